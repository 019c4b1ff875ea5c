"""Chooses what to run: all that the student wrote, and whatever of the lab's own that needs."""

import __future__

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache

from looplab.checks.registry import exercises_of
from looplab.grading.notebooks import Cell, lab_cells
from looplab.grading.statements import Statement, parse


@dataclass(frozen=True)
class Step:
    statement: Statement
    cell: int  # counted from 1; 0 if it was missing, and is taken from the lab
    own: bool  # the student wrote or changed it


@dataclass
class Plan:
    steps: list[Step]
    names: dict[str, tuple[str, ...]]  # each exercise's answers
    needs: dict[str, set[str]] = field(default_factory=dict)  # every name that they lead to
    notes: list[str] = field(default_factory=list)
    unreadable: dict[int, str] = field(default_factory=dict)  # the syntax error in each cell


@cache
def lab_statements(lab: str) -> list[Statement]:
    code = (cell.source for cell in lab_cells(lab) if cell.kind == "code")
    return [statement for source in code for statement in parse(source, 0).statements]


def plan_for(lab: str, cells: Sequence[Cell]) -> Plan:
    given = {statement.shape for statement in lab_statements(lab)}
    prose = {cell.source for cell in lab_cells(lab) if cell.kind != "code"}
    plan = Plan([], {each.id: tuple(each.reference) for each in exercises_of(lab)})
    postponed = any("from __future__ import annotations" in cell.source for cell in cells)
    flags = __future__.annotations.compiler_flag * postponed  # it holds for the other cells too
    dormant: list[Step] = []
    for number, cell in enumerate(cells, 1):
        if cell.kind != "code" and cell.source in prose:
            continue
        parsed = parse(cell.source, flags)
        steps = [Step(each, number, each.shape not in given) for each in parsed.statements]
        if cell.kind != "code":
            dormant += [] if parsed.error else steps
            continue
        plan.steps += steps
        if parsed.error:
            plan.unreadable[number] = parsed.error
            plan.notes.append(f"Cell {number} is not valid Python: {parsed.error}.")
        if {"!", "pip", "conda", "uv", "run", "bash", "sh"} & set(parsed.magics):
            plan.notes.append(f"Cell {number} has a shell command or a magic, which was left out.")
    _follow_checks(plan)
    _wake(plan, dormant, cells)
    _restore(plan, lab)
    _drop_spare_blanks(plan)
    _keep_what_is_needed(plan)
    return plan


def _written(steps: Iterable[Step]) -> set[str]:
    """The names that these define, unless with a blank that is still as the lab gave it."""
    return {n for s in steps if s.own or not s.statement.blank for n in s.statement.defines}


def _answers(plan: Plan) -> set[str]:
    return {name for names in plan.names.values() for name in names}


def _reach(names: Iterable[str], steps: Sequence[Step]) -> set[str]:
    """These names, and all that their definitions use, and so on."""
    reached, size = set(names), -1
    while size < (size := len(reached)):
        for step in reversed(steps):
            if not reached.isdisjoint(step.statement.changes):
                reached |= step.statement.uses
    return reached


def _follow_checks(plan: Plan) -> None:
    """A student may give an answer another name, and pass that to the check."""
    written = _written(plan.steps)
    checks = {
        s.statement.checks[0]: s.statement.checks[1:] for s in plan.steps if s.statement.checks
    }
    for id_, names in plan.names.items():
        passed = checks.get(id_)
        if passed is None:
            plan.notes.append(f"The check of exercise {id_} is missing. It was run all the same.")
        elif len(passed) == len(names) and written >= set(passed) and not written >= set(names):
            plan.names[id_] = passed


def _wake(plan: Plan, dormant: list[Step], cells: Sequence[Cell]) -> None:
    """Code in a Markdown or raw cell is run if no code cell defines what it does."""
    missing = _reach(_answers(plan), plan.steps + dormant) - _written(plan.steps)
    woken = {step.cell for step in dormant if missing & _written([step])}
    plan.steps += [step for step in dormant if step.cell in woken]
    plan.steps.sort(key=lambda step: step.cell)
    for number in sorted(woken):
        kind = "raw" if cells[number - 1].kind == "raw" else "Markdown"
        plan.notes.append(f"Cell {number} is a {kind} cell that holds code. It was run as code.")


def _restore(plan: Plan, lab: str) -> None:
    """Imports and helpers that the lab gave, and that the notebook has lost, are put back."""
    defined = _answers(plan).union(*(step.statement.defines for step in plan.steps))
    lost = [Step(s, 0, False) for s in lab_statements(lab) if s.defines and not s.defines & defined]
    missing = _reach(_answers(plan), lost + plan.steps)
    if restored := [step for step in lost if missing & step.statement.defines]:
        names = ", ".join(f"`{name}`" for name in sorted(_written(restored) & missing))
        plan.notes.append(f"The notebook does not define {names}, so the lab's own was used.")
        plan.steps[:0] = restored


def _drop_spare_blanks(plan: Plan) -> None:
    """A copy of a cell that is still blank must not undo the copy that was filled in."""
    written, answers = _written(plan.steps), _answers(plan)
    defined = (step for step in plan.steps if not step.statement.borrows)
    counts = Counter(name for step in defined for name in step.statement.defines & answers)
    plan.notes += [
        f"`{name}` is defined {count} times. The last one written above its check counts, or, if "
        "that fails, the last in the notebook."
        for name, count in sorted(counts.items())
        if count > 1 and name in written
    ]
    plan.steps = [
        step
        for step in plan.steps
        if step.own or not (step.statement.blank and step.statement.defines <= written)
    ]


def _keep_what_is_needed(plan: Plan) -> None:
    plan.needs = {id_: _reach(names, plan.steps) for id_, names in plan.names.items()}
    own = [step.statement.uses for step in plan.steps if step.own and not step.statement.checks]
    needed = _reach(_answers(plan).union(*own), plan.steps)
    plan.steps = [
        step
        for step in plan.steps
        if step.own or step.statement.checks or not needed.isdisjoint(step.statement.changes)
    ]
