"""One run of the grader, from the paths that were given to the folder of results."""

import os
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import datetime
from importlib.metadata import version
from pathlib import Path

from looplab.errors import LoopLabError
from looplab.grading.batch import Batch
from looplab.grading.files import gather
from looplab.grading.gradebook import Row, files_csv, grades_csv
from looplab.grading.intake import GRADED, IGNORED, SUPERSEDED, Entry, sort_out
from looplab.grading.marking import fresh_seed
from looplab.grading.pages import class_page
from looplab.grading.results import Results, page_names
from looplab.grading.sheets import fill, read_sheet


@dataclass(frozen=True)
class Request:
    paths: list[Path]
    out: Path
    sheet: Path | None = None
    column: str | None = None
    due: datetime | None = None
    seed: int | None = None
    jobs: int | None = None
    unconfined: bool = False


def grade(request: Request, advance: Callable[[int], None] = lambda total: None) -> list[str]:
    """Returns what to tell the instructor. `advance` is called after each notebook."""
    if request.column and not request.sheet:
        raise LoopLabError("--column names a column of your sheet. Give that with --sheet.")
    sheet = read_sheet(request.sheet, request.column) if request.sheet else None
    results = Results(request.out)
    seed = results.before.get("seed", fresh_seed()) if request.seed is None else request.seed
    with ExitStack() as stack:
        entries = sort_out(gather(request.paths, request.out, stack), request.due)
        work = [entry for entry in entries if entry.status != IGNORED]
        if not work:
            raise LoopLabError(
                f"There is nothing to grade in {', '.join(map(str, request.paths))}."
            )
        stack.callback(results.tidy)
        results.begin()
        total = sum(entry.status == GRADED for entry in work)
        pages = page_names({entry.student.name for entry in work})
        jobs = request.jobs or _cores()
        batch = Batch(seed, jobs, request.unconfined, pages, results.write, lambda: advance(total))
        rows = batch.grade(work)
        others = [entry for entry in entries if entry.status in (IGNORED, SUPERSEDED)]
        results.write("class.html", class_page(rows, seed, not request.unconfined))
        results.write("files.csv", files_csv([*(row.entry for row in rows), *others]))
        told = _summary(rows, others, seed, request.out)
        if request.due and not all(row.entry.upload.time for row in rows):
            told.append("--due was applied only to Blackboard's files: no others give their time.")
        if sheet:
            text, remarks = fill(sheet, rows, request.column)
            results.write(name := f"{sheet.lms.lower()}-import.csv", text)
            told += [f"For {sheet.lms}: {request.out / name}", *(f"  {each}" for each in remarks)]
        results.write("grades.csv", grades_csv(rows))
        kept = results.finish(
            seed=seed, confined=not request.unconfined, looplab=version("looplab")
        )
    return told + [f"A file that had been edited is kept as {path}." for path in kept]


def _cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def _summary(rows: list[Row], others: list[Entry], seed: int, out: Path) -> list[str]:
    statuses = Counter(entry.status for entry in [*(row.entry for row in rows), *others])
    counts = [f"{statuses.pop(GRADED, 0):,} graded", *(f"{n:,} {s}" for s, n in statuses.items())]
    flagged = sum(bool(row.result and row.result.flags) for row in rows)
    return [
        f"Files: {', '.join(counts)}. Seed: {seed}.",
        *[f"Notebooks whose saved outputs differ from the fresh ones: {flagged:,}."]
        * bool(flagged),
        f"Grades: {out / 'grades.csv'}",
        f"Feedback: {out / 'feedback'}",
        f"The class: {out / 'class.html'}",
    ]
