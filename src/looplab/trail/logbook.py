"""The runs of this kernel or script, and which of them a request or an event belongs to."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from looplab.errors import LoopLabError
from looplab.trail.record import Message, Trail
from looplab.trail.recorder import Recorder


class Logbook(threading.local):
    """Each thread has its own `active` run, so that parallel runs keep their events apart."""

    active: Recorder | None = None

    def __init__(self, recent: deque[Recorder], collected: list[Trail] | None = None) -> None:
        self.recent, self.collected = recent, collected

    def current(self) -> Recorder | None:
        return self.active or (self.recent[-1] if self.recent else None)


RUNS_KEPT = 50
_books = [Logbook(deque(maxlen=RUNS_KEPT))]


def recorder_for(messages: list[Message], model: str, simulated: bool) -> Recorder:
    """A request with no assistant message starts a run. Any other goes on with one."""
    book = _books[-1]
    echo = next((m for m in reversed(messages) if m.get("role") == "assistant"), None)
    found = None
    if echo:
        runs = [run for run in (book.active, *reversed(book.recent)) if run]
        runs = [run for run in runs if run.trail.model == model]
        found = next((run for run in runs if run.replied(echo)), None)
        if found is None and book.active in runs and not _ended(book.active):
            found = book.active  # the code rewrote the reply before it sent it back
    if found is None:
        found = Recorder(model, simulated)
        book.recent.append(found)
        if book.collected is not None:
            book.collected.append(found.trail)
    book.active = found
    return found


def note(kind: str, **details: Any) -> None:
    """Add an event to the run in progress, if there is one."""
    run = _books[-1].current()
    if run and not _ended(run):
        run.note(kind, details)


def note_stop(reason: str) -> None:
    """Put on the trail why your loop stopped. The wire cannot see that."""
    note("stop", reason=reason)


def last_trail() -> Trail:
    """The trail of the latest run."""
    if run := _books[-1].current():
        return run.trail
    raise LoopLabError("There is no trail yet. Run a cell that calls the model first.")


@contextmanager
def recording() -> Iterator[list[Trail]]:
    """Collect the trails of the runs in this block, and keep them out of `last_trail` after it."""
    trails: list[Trail] = []
    book = Logbook(deque(maxlen=RUNS_KEPT), trails)
    _books.append(book)
    try:
        yield trails
    finally:
        _books.remove(book)


def _ended(run: Recorder | None) -> bool:
    last = run.trail.events[-1:] if run else []
    return bool(run and last and last[0].kind == "stop" and last[0].turn == len(run.trail.turns))
