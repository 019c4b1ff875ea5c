"""Grades one notebook: runs it until it gets through, leaving out each step that ended a run."""

import json
import secrets
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from pydantic import BaseModel, ValidationError

from looplab.checks.judge import Verdict
from looplab.course.progress import ENDINGS, saved_verdicts
from looplab.grading import limits
from looplab.grading.notebooks import Notebook, Ungradable, lab_of, read_notebook
from looplab.grading.sandbox import Sandbox
from looplab.grading.watch import Watch

MOST_NOTES = 30
OUT_OF_TIME = "took too long in all"
WORDS = ENDINGS | {"failed": "failed"}  # once work is handed in, "not yet" is out of place


@dataclass(frozen=True)
class Mark:
    id: str
    title: str
    required: bool
    verdict: Verdict
    saved: str | None  # the status that the notebook's saved output shows, if it shows one

    @property
    def passed(self) -> bool:
        return self.verdict.status == "passed"

    @property
    def flag(self) -> str:
        if self.saved in (None, self.verdict.status):
            return ""
        saved, fresh = WORDS[str(self.saved)], WORDS[self.verdict.status]
        return f'The saved output of check {self.id} says "{saved}". Run afresh: "{fresh}".'


@dataclass(frozen=True)
class Result:
    lab: str
    seed: int
    marks: list[Mark]
    notes: list[str]  # what happened to the notebook as a whole; `backticks` mark code

    @property
    def score(self) -> int:
        return sum(mark.passed for mark in self.marks if mark.required)

    @property
    def possible(self) -> int:
        return sum(mark.required for mark in self.marks)

    @property
    def flags(self) -> list[str]:
        return [mark.flag for mark in self.marks if mark.flag]


class Event(BaseModel):
    """A line from the child. The student's code could have written it, so it is validated."""

    exercises: list[tuple[str, str, bool]] = []  # in the first line, before any such code runs
    step: str = ""
    notes: list[str] = []
    id: str = ""
    verdict: Verdict | None = None
    done: bool = False


def fresh_seed() -> int:
    return secrets.randbelow(10**9)


def grade_notebook(path: Path, *, seed: int | None = None, unconfined: bool = False) -> Result:
    """Raises Ungradable, with a status and a reason, if the file is not one of the labs."""
    notebook = read_notebook(path.read_bytes())
    lab = lab_of(notebook)
    with Sandbox([lab], unconfined=unconfined) as sandbox:
        return mark(sandbox, notebook, lab, fresh_seed() if seed is None else seed)


def mark(sandbox: Sandbox, notebook: Notebook, lab: str, seed: int) -> Result:
    """An answer that fails is tried again without the spare code, which no answer needs.

    That may have left threads, a patch or a full memory behind, and be to blame.
    """
    job = {"lab": lab, "cells": notebook.cells, "seed": seed, "stopped": {}}
    events = _run_to_the_end(sandbox, job, only_needed=False)
    failed = {id_ for id_, verdict in _verdicts(events).items() if verdict.status == "failed"}
    again = {}
    if failed and any(_is_spare(event.step) for event in events):
        with suppress(Ungradable):
            again = _verdicts(_run_to_the_end(sandbox, job, only_needed=True))
    for id_, verdict in again.items():
        if id_ in failed and verdict.status == "passed":
            note = f"Code outside the answers broke exercise {id_}, which passes without it."
            events.append(Event(id=id_, verdict=verdict, notes=[note]))
    return _result(notebook, lab, seed, events)


def _run_to_the_end(sandbox: Sandbox, job: dict[str, Any], *, only_needed: bool) -> list[Event]:
    """A step that an answer needs is left out only if it also ends a run with no spare code."""
    events: list[Event] = []
    spent, suspected = 0.0, ""
    for _ in range(limits.RUNS):
        stops = sum(map(_is_spare, job["stopped"]))
        enough = stops >= limits.SPARE_STOPS or spent > limits.NOTEBOOK_SECONDS
        narrow = only_needed or enough or bool(suspected)
        latest, watch = _run(sandbox, job | {"only_needed": narrow})
        events += latest
        if latest and latest[-1].done:
            why = f"Code outside the answers {suspected or 'was stopped too often'}"
            notes = [f"{why}, so only what the answers need was run."] if narrow else []
            return [*events, Event(notes=notes)]
        spent += watch.spent
        step = watch.culprit or watch.step
        how = watch.reason or "ended the Python process (an exit or a crash)"
        if not step or sandbox.closed:
            break
        if how != OUT_OF_TIME and (narrow or _is_spare(step)):
            job["stopped"][step], suspected = how, ""
        else:
            suspected = how
    raise Ungradable("not run", f"The notebook could not be run to its end: it {how}.")


def _is_spare(step: str) -> bool:
    return step.startswith("spare")


def _run(sandbox: Sandbox, job: dict[str, object]) -> tuple[list[Event], Watch]:
    events = []
    with sandbox.child() as child, Watch(sandbox, child) as watch, suppress(ConnectionError):
        child.jobs.write(json.dumps(job).encode() + b"\n")
        child.jobs.flush()
        for event in _events(child.reports):
            events.append(event)
            watch.step = event.step or watch.step
            if watch.spent > limits.NOTEBOOK_SECONDS and not job["only_needed"]:
                watch.reason = OUT_OF_TIME
            if event.done or watch.reason:
                break
    return events, watch


def _events(reports: IO[bytes]) -> Iterator[Event]:
    left = limits.REPORT_BYTES
    while text := reports.readline(left):
        left -= len(text)
        try:
            yield Event.model_validate_json(text)
        except ValidationError:
            return


def _verdicts(events: list[Event]) -> dict[str, Verdict]:
    """The last for each exercise, except that a pass stands."""
    told = [(event.id, event.verdict) for event in events if event.verdict]
    return dict(told) | {id_: verdict for id_, verdict in told if verdict.status == "passed"}


def _result(notebook: Notebook, lab: str, seed: int, events: list[Event]) -> Result:
    verdicts = _verdicts(events)
    try:
        saved = saved_verdicts(notebook.document)
    except (TypeError, AttributeError):  # outputs of a shape that Jupyter never writes
        saved = {}
    never = Verdict("failed", "The notebook ended before this check.", "It runs to its end.")
    marks = [
        Mark(id_, title, required, verdicts.get(id_, never), saved.get(id_))
        for id_, title, required in events[0].exercises
    ]
    notes = list(dict.fromkeys(note[:600] for event in events for note in event.notes))
    if len(notes) > MOST_NOTES:
        notes[MOST_NOTES:] = [f"There are {len(notes) - MOST_NOTES:,} more notes like these."]
    return Result(lab, seed, marks, notes)
