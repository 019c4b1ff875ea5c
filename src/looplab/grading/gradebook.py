"""grades.csv and files.csv, written so that a spreadsheet shows every name, and runs nothing."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from looplab.grading.intake import Entry
from looplab.grading.marking import Result

COLUMNS = """student lab score possible status late attempts passed not_passed optional_passed
review flags notes file feedback""".split()
FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
HARMLESS = re.compile(r"[-+]?[\d.,]*")  # a number, or a dash


@dataclass(frozen=True)
class Row:
    entry: Entry
    result: Result | None = None  # None if the file could not be graded
    review: str = ""  # as HTML
    rubric: str = ""  # its grades, in a line
    attempts: int = 1
    page: str = ""


def as_csv(rows: Iterable[Sequence[object]], separator: str = ",") -> str:
    """Excel needs the byte order mark to read UTF-8."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([map(_inert, row) for row in rows])
    return "\ufeff" + text.getvalue()


def _inert(value: object) -> str:
    """Where the usual separator is a semicolon, Excel also starts a cell after each of those."""
    text = re.sub(r"(?<=;)(?=\s*[=+@-])", "'", str(value))
    return f"'{text}" if FORMULA.match(text) and not HARMLESS.fullmatch(text) else text


def grades_csv(rows: Iterable[Row]) -> str:
    lines = (_cells(row) for row in rows)
    return as_csv([COLUMNS, *([cells.get(name, "") for name in COLUMNS] for cells in lines)])


def _cells(row: Row) -> dict[str, object]:
    entry, result = row.entry, row.result
    cells: dict[str, object] = {
        "student": entry.student.name,
        "lab": entry.lab,
        "status": entry.status,
        "late": "late" * entry.upload.late,
        "notes": entry.reason,
        "file": entry.file.path,
        "feedback": row.page,
    }
    if not result:
        return cells  # no score, which is not a score of zero

    def listed(required: bool, passed: bool) -> str:
        """In words, as a spreadsheet would read a lone 1.2 as a number or a date."""
        ids = [m.id for m in result.marks if (m.required, m.passed) == (required, passed)]
        return f"ex. {' '.join(ids)}" if ids else ""

    return cells | {
        "score": result.score,
        "possible": result.possible,
        "attempts": row.attempts,
        "passed": listed(required=True, passed=True),
        "not_passed": listed(required=True, passed=False),
        "optional_passed": listed(required=False, passed=True),
        "review": row.rubric,
        "flags": " ".join(result.flags),
        "notes": " ".join(result.notes),
    }


def files_csv(entries: Iterable[Entry]) -> str:
    lines = ([e.file.path, e.student.name, e.lab, e.status, e.reason] for e in entries)
    return as_csv([["file", "student", "lab", "status", "reason"], *lines])
