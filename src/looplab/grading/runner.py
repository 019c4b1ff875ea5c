"""Runs one notebook, in the process that its code may wreck, and reports each step as a JSON line.

If a step ends the process, the grader starts another and names that step in `stopped`.
"""

import asyncio
import builtins
import inspect
import json
import os
import random
import re
import sys
import threading
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from types import ModuleType
from typing import IO, Any

import psutil
from IPython.display import display
from orjson import dumps

from looplab.checks.exercise import Exercise
from looplab.checks.judge import BORROWED, Verdict, judge
from looplab.checks.registry import exercises_of
from looplab.errors import Blank
from looplab.grading.notebooks import Cell
from looplab.grading.plan import Plan, Step, plan_for
from looplab.models.rehearsal import rehearsal

RUNS = "It runs without an error."


def line(**event: object) -> bytes:
    return dumps(event) + b"\n"


@dataclass
class Sitting:
    """One run of a notebook, with what is known so far about each exercise."""

    plan: Plan
    exercises: dict[str, Exercise]
    cells: list[Cell]
    seed: int
    stopped: dict[str, str]  # the steps that ended an earlier process, and how
    only_needed: bool
    reports: IO[bytes]
    space: dict[str, Any]
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    answers: dict[str, dict[str, Any]] = field(default_factory=dict)  # as they were last judged
    lent: set[str] = field(default_factory=set)  # the reference stands in for these
    stale: set[str] = field(default_factory=set)  # what they need has changed since
    borrowed: dict[str, set[str]] = field(default_factory=dict)  # name -> from which references
    failures: dict[str, tuple[int, str]] = field(default_factory=dict)  # name -> cell, and what
    package: list[tuple[dict[str, Any], dict[str, Any]]] = field(default_factory=list)

    def tell(self, **event: object) -> None:
        self.reports.write(line(**event))
        self.reports.flush()

    def sit(self) -> None:
        """Each answer is judged where its check stands, and again at the end if it has changed."""
        self.package = _callables_of_the_package()
        listed = [(each.id, each.title, each.required) for each in self.exercises.values()]
        self.tell(exercises=listed, notes=self.plan.notes)
        early = []
        for index, step in enumerate(self.plan.steps):
            if not step.statement.checks:
                early += [(index, step)] if self.run(index, step, last_try=False) else []
            elif (id_ := step.statement.checks[0]) in self.exercises:
                self.examine(id_, f"check {index}")
        for index, step in early:
            self.run(index, step, last_try=True)
        for id_ in self.exercises:
            self.examine(id_, f"check {id_}")
        self.tell(done=True)

    def run(self, index: int, step: Step, *, last_try: bool) -> bool:
        """Returns whether it lacked a name, which a cell further down may yet define."""
        statement = step.statement
        concerns = {id_ for id_, needs in self.plan.needs.items() if needs & statement.changes}
        needed = bool(concerns) or "*" in statement.defines
        key = f"{'needed' if needed else 'spare'} {index}"
        if self.only_needed and not needed and key not in self.stopped:
            return False
        for id_, names in self.plan.names.items():
            if not statement.changes.isdisjoint(names):
                self.take_back(id_)
        error, trouble = None, self.stopped.get(key, "")
        if not trouble:
            self.tell(step=key)
            error = _execute(step, self.space)
        if isinstance(error, SystemExit):
            trouble = "tried to end Python with `exit`"
        elif isinstance(error, EOFError):
            trouble = "waited for `input()`, and nobody is there to type"
        elif error:
            trouble = f"raised `{type(error).__name__}: {_printable(str(error))[:300]}`"
        self.stale |= concerns
        if not trouble:
            self.trace_borrowing(step)
            if last_try and concerns:
                self.tell(notes=[f"Cell {step.cell} needs a cell below it, so it was run last."])
        for name in statement.defines:
            self.failures.pop(name, None)
            if trouble:
                self.failures[name] = (step.cell, "" if isinstance(error, Blank) else trouble)
        again = isinstance(error, NameError) and not last_try
        if trouble and not again and not isinstance(error, Blank) and (step.own or not error):
            self.tell(notes=[f"Cell {step.cell} {trouble}. Grading went on from its next line."])
        return again

    def trace_borrowing(self, step: Step) -> None:
        """A value made from `reference(...)` stays the reference's, however it is copied."""
        statement = step.statement
        used = (self.borrowed.get(name, set()) for name in statement.uses)
        ids = set(statement.borrows).union(*used) if statement.is_assignment else set()
        self.borrowed |= dict.fromkeys(statement.defines, ids)

    def passed(self, id_: str) -> bool:
        return id_ in self.verdicts and self.verdicts[id_].status == "passed"

    def examine(self, id_: str, key: str) -> None:
        if self.passed(id_) or (id_ in self.verdicts and id_ not in self.stale):
            return
        self.stale.discard(id_)
        self.take_back(id_)
        self.answers[id_] = self.present(id_)
        if key in self.stopped:
            happened = f"While it was being checked, your code {self.stopped[key]}."
            verdict = Verdict("failed", happened, "It returns.", "Run its check in your notebook.")
        else:
            self.tell(step=key)
            verdict = self.verdict_on(id_)
        self.verdicts[id_] = verdict
        self.lend(id_)
        self.tell(id=id_, verdict={k: _printable(v)[:2000] for k, v in asdict(verdict).items()})

    def verdict_on(self, id_: str) -> Verdict:
        for name in self.plan.names[id_]:
            if name not in self.space:
                return self.why_missing(name)
            if id_ in self.borrowed.get(name, ()):
                return BORROWED
        # An earlier answer that is broken must not cost this one too. But the two may fit only
        # each other, so the notebook is also tried as it stands.
        earlier = list(self.exercises)[: list(self.exercises).index(id_)]
        sound = {name: value for other in earlier for name, value in self.sound(other).items()}
        theirs = {name: value for other in earlier for name, value in self.own(other).items()}
        verdict = self.judge_with(id_, sound)
        differ = {name for name in theirs if theirs[name] is not sound[name]}
        if verdict.status != "passed" and differ & self.plan.needs[id_]:
            second = self.judge_with(id_, theirs)
            return second if second.status == "passed" else verdict
        return verdict

    def present(self, id_: str) -> dict[str, Any]:
        return {name: self.space[name] for name in self.plan.names[id_] if name in self.space}

    def own(self, id_: str) -> dict[str, Any]:
        return self.answers[id_] if id_ in self.lent else self.present(id_)

    def sound(self, id_: str) -> dict[str, Any]:
        references = self.exercises[id_].reference.values()
        theirs = self.answers[id_] if self.passed(id_) else {}
        return dict(zip(self.plan.names[id_], references, strict=True)) | theirs

    def judge_with(self, id_: str, helpers: dict[str, Any]) -> Verdict:
        for namespace, callables in self.package:  # undo whatever the notebook has patched
            namespace.update(callables)
        answers = [self.space[name] for name in self.plan.names[id_]]
        before = {name: self.space[name] for name in helpers if name in self.space}
        self.space.update(helpers)
        random.seed(self.seed)
        try:
            return judge(self.exercises[id_], answers, self.seed)
        except BaseException as error:
            happened = f"Your code raised `{type(error).__name__}`."
            return Verdict("failed", happened, RUNS, "Run its check in your notebook.")
        finally:
            for name in helpers:
                self.space.pop(name, None)
            self.space.update(before)

    def lend(self, id_: str) -> None:
        """The cells below a failed check go on with the reference, as a stuck student would."""
        if not self.passed(id_):
            self.space.update(self.sound(id_))
            self.lent.add(id_)

    def take_back(self, id_: str) -> None:
        if id_ in self.lent:
            self.lent.remove(id_)
            for name in self.plan.names[id_]:
                self.space.pop(name, None)
            self.space.update(self.answers[id_])

    def why_missing(self, name: str) -> Verdict:
        cell, trouble = self.failures.get(name, (0, ""))
        for number, error in self.plan.unreadable.items():
            if not trouble and re.search(rf"\b{name}\b", self.cells[number - 1].source):
                cell, trouble = number, f"is not valid Python: {error}"
        if trouble:
            happened = f"`{name}` was never defined, because cell {cell} {trouble}."
            return Verdict("failed", happened, RUNS, f"Cell {cell}.")
        lacking = "is not written yet" if name in self.failures else "is not in this notebook"
        return Verdict("blank", f"`{name}` {lacking}.")


def _execute(step: Step, space: dict[str, Any]) -> BaseException | None:
    process = os.getpid()
    try:
        result = eval(step.statement.code, space)
        if inspect.iscoroutine(result):  # a notebook may `await` outside any function
            asyncio.run(result)
    except BaseException as error:
        return error
    finally:
        if os.getpid() != process:  # the statement forked, and only one of us may report
            os._exit(0)
    return None


def _printable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _callables_of_the_package() -> list[tuple[dict[str, Any], dict[str, Any]]]:
    spaces = [vars(module) for name, module in sys.modules.items() if name.startswith("looplab.")]
    return [(space, {k: v for k, v in space.items() if callable(v)}) for space in spaces]


def serve(jobs: IO[bytes], reports: IO[bytes]) -> None:
    reports.write(line(ready=True))
    reports.flush()
    job = json.loads(jobs.readline())
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    notebook = ModuleType("__main__")
    vars(notebook).update(__builtins__=builtins, display=display, exit=sys.exit, quit=sys.exit)
    sys.modules["__main__"] = notebook
    sys.path.append(str(Path.cwd()))
    random.seed(job["seed"])
    cells = [Cell(*cell) for cell in job["cells"]]
    exercises = {each.id: each for each in exercises_of(job["lab"])}
    settings = job["seed"], job["stopped"], job["only_needed"]
    with rehearsal():
        plan = plan_for(job["lab"], cells)
        Sitting(plan, exercises, cells, *settings, reports, vars(notebook)).sit()


def _end_with(grader: int) -> None:
    """Unconfined, there is no keeper outside this process, so it watches the grader itself."""
    with suppress(psutil.Error):
        process = psutil.Process(grader)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            threading.Event().wait(0.5)
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            child.kill()
    os._exit(0)


if __name__ == "__main__":
    threading.Thread(target=_end_with, args=[int(sys.argv[1])], daemon=True).start()
    serve(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
