"""Errors that are written for people. A notebook shows their message and no traceback."""

from typing import Any


class Plain(BaseException):
    def _render_traceback_(self) -> list[str]:  # IPython's hook
        return [str(self)]


class LoopLabError(Plain, Exception):
    """Something that the user can put right. The message names the cause."""


class Interrupted(Plain, KeyboardInterrupt):
    """The Interrupt button, pressed while we were waiting for it."""


class Blank(Plain):
    """An exercise that is not written yet. It is no Exception, so `except` cannot hide it."""


def blank(exercise: str) -> Any:
    """Marks where your code goes."""
    raise Blank(
        f'Your turn: exercise {exercise} is not written yet.\nReplace blank("{exercise}") with '
        "your code, run that cell, then run the check below it."
    )
