"""What surrounds a student's code while it is checked."""

import ctypes
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from types import FunctionType


class Borrowed(BaseException):
    """The answer called the reference."""


class Endless(BaseException):
    """The answer used up its processor time."""


def _refuse(*args: object, **kwargs: object) -> None:
    from looplab.checks.fences import Borrowed  # this code runs with another module's globals

    raise Borrowed


@contextmanager
def off_limits(functions: Iterable[Callable[..., object]]) -> Iterator[None]:
    """Make these functions raise. Their code is swapped, so every alias of them raises too."""
    saved = {f: f.__code__ for f in functions if isinstance(f, FunctionType)}
    try:
        for function, code in saved.items():
            function.__code__ = _refuse.__code__.replace(co_freevars=code.co_freevars)
        yield
    finally:
        for function, code in saved.items():
            function.__code__ = code


@contextmanager
def time_limit(cpu_seconds: float) -> Iterator[None]:
    """Raise Endless in this thread. Processor time is counted, so a busy machine fails nobody."""
    thread, end = ctypes.c_ulong(threading.get_ident()), time.process_time() + cpu_seconds
    over = threading.Event()

    def watch() -> None:
        while not over.wait(0.1):
            if time.process_time() > end:  # signals would not work on Windows
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(Endless))
                over.wait(1)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        over.set()
