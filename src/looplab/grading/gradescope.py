"""Grades one Gradescope submission. The zip that `looplab release` makes runs this."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer

from looplab.checks.registry import exercises_of
from looplab.course.catalog import units
from looplab.grading.marking import WORDS, Mark, Result, grade_notebook
from looplab.grading.notebooks import Ungradable


def results_for(folder: Path, *, unconfined: bool) -> dict[str, Any]:
    """Gradescope's results.json. Of two notebooks for one lab, the better counts."""
    best: dict[str, Result] = {}
    lines = []
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        try:
            result = grade_notebook(path, unconfined=unconfined)
        except Ungradable as error:
            lines.append(f"{path.name} was not graded. {error}")
            continue
        lines.append(
            f"{path.name}: lab {result.lab}, {result.score} of {result.possible} (seed {result.seed})"
        )
        lines += [f"  {note}" for note in result.notes]
        if result.lab not in best or result.score > best[result.lab].score:
            best[result.lab] = result
    tests = [test for unit in units() for test in _tests(unit.number, best.get(unit.number))]
    return {
        "score": sum(test["score"] for test in tests),
        "output": "\n".join(lines) or "No file was handed in.",
        "output_format": "text",
        "test_output_format": "text",
        "tests": tests,
    }


def _tests(lab: str, result: Result | None) -> Iterator[dict[str, Any]]:
    marks = {mark.id: mark for mark in result.marks} if result else {}
    for each in exercises_of(lab):
        mark = marks.get(each.id)
        passed = bool(mark and mark.passed)
        yield {
            "name": f"Exercise {each.id}: {each.title}" + " (optional)" * (not each.required),
            "score": int(passed and each.required),
            "max_score": int(each.required),
            "status": "passed" if passed else "failed",
            "output": _feedback(mark) if mark else f"No notebook for lab {lab} was graded.",
            "visibility": "visible",
        }


def _feedback(mark: Mark) -> str:
    verdict = mark.verdict
    parts = {"": verdict.happened, "Expected: ": verdict.expected, "Look at: ": verdict.look_at}
    told = [label + text for label, text in parts.items() if text]
    return "\n".join([f"{WORDS[verdict.status].capitalize()}.", *told, mark.flag]).strip()


def main(submission: Path, results: Path, unconfined: bool = False) -> None:
    report = json.dumps(results_for(submission, unconfined=unconfined), indent=1)
    results.write_text(report, encoding="utf-8")


if __name__ == "__main__":
    typer.run(main)
