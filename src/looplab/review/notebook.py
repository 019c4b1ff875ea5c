"""Reads a student's work out of saved notebooks, and runs none of their code."""

import ast
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from looplab.errors import LoopLabError
from looplab.review.report import Review
from looplab.review.reviewer import review, self_assessed
from looplab.review.rubric import WRITTEN
from looplab.review.work import Work, runs_of
from looplab.trail.printed import PrintedRun, parse_runs
from looplab.trail.record import Trail


def review_notebook(notebook: Mapping[str, Any], trail: Trail | None = None) -> Review:
    """Review lab 06 as it was saved, with no model. Whatever is absent is Missing.

    Without `trail`, the runs are those that the notebook's saved outputs show.
    """
    values = _literals(notebook)
    texts = {name: value for name, value in values.items() if isinstance(value, str)}
    answers = {item: texts.get(item.upper(), "") for item in WRITTEN}
    runs = runs_of(trail) if trail else _printed_runs(notebook)
    report = review(Work(runs, answers, texts.get("FEATURE", ""), trail))
    own: list[dict[str, str]] = [{}, {}]
    for at, name in enumerate(("MY_GRADES", "I_MEANT")):
        entries = values.get(name)
        for key, value in entries.items() if isinstance(entries, dict) else ():
            with suppress(LoopLabError):  # one bad entry must not hide the others
                trial = [each | {key: value} if i == at else each for i, each in enumerate(own)]
                report, own = self_assessed(report, *trial), trial
    return report


def _literals(notebook: Mapping[str, Any]) -> dict[str, Any]:
    """Each name that a cell sets to a literal. The last one wins, as it would in a run."""
    values = {}
    for statement in (each for _, tree in code_cells(notebook) for each in tree.body):
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)]):
                with suppress(ValueError, TypeError, RecursionError):
                    values[name] = ast.literal_eval(statement.value)
    return values


def code_cells(notebook: Mapping[str, Any]) -> list[tuple[str, ast.Module]]:
    """The source and the syntax tree of each cell that is plain Python."""
    cells = []
    for cell in notebook.get("cells", []):
        if cell.get("cell_type") == "code":
            source = "".join(cell.get("source", ""))
            with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
                cells.append((source, ast.parse(source)))
    return cells


def _printed_runs(notebook: Mapping[str, Any]) -> list[PrintedRun]:
    runs = []
    for cell in notebook.get("cells", []):
        outputs = cell.get("outputs", [])
        streams = "".join("".join(output.get("text", "")) for output in outputs)
        shown = ["".join(output.get("data", {}).get("text/plain", "")) for output in outputs]
        for text in (streams, *shown):
            with suppress(LoopLabError):
                runs += parse_runs(text)
    return list({tuple(run.lines): run for run in runs}.values())
