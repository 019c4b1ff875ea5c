"""Fills in the instructor's own Canvas gradebook or Moodle grading worksheet, for import."""

import csv
import io
import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from looplab.course.catalog import unit
from looplab.errors import LoopLabError
from looplab.grading import limits
from looplab.grading.gradebook import Row, as_csv
from looplab.grading.marking import Result
from looplab.grading.students import Student

PARTICIPANT = re.compile(r"[^\d]+?(\d+)")  # "Participant 123", in any language
ASSIGNMENT = re.compile(r"(.*?) ?\(\d+\)")  # Canvas puts its id after each title
TITLE_ROWS = 10  # the header is within this many lines of the top
NEITHER = (
    "{} is neither a Canvas gradebook export, which has the columns Student and ID, nor a Moodle "
    'grading worksheet, whose first column has "Participant 123" and the like. Download it again.'
)


@dataclass(frozen=True)
class Sheet:
    name: str
    lms: str
    separator: str
    head: list[str]
    rows: list[list[str]]

    def column(self, title: str) -> int | None:
        titles = [_plain(each) for each in self.head]
        return titles.index(_plain(title)) if _plain(title) in titles else None

    def id_of(self, line: list[str]) -> str:
        """Empty for a line that is no student's."""
        if self.lms == "Canvas":
            return re.sub(r"[.,]0+$", "", _plain(line[self.column("ID") or 0]))
        found = PARTICIPANT.fullmatch(_plain(line[self.column("Identifier") or 0]))
        return found[1] if found else ""

    def assignments(self) -> dict[int, str]:
        titles = enumerate(ASSIGNMENT.fullmatch(_plain(title)) for title in self.head)
        return {index: found[1] for index, found in titles if found}

    def points_line(self) -> list[str] | None:
        """Canvas's "Points Possible" is above the students, with no id."""
        above = takewhile(lambda line: not self.id_of(line), self.rows)
        fits = (
            line
            for line in above
            if "points possible" in map(_plain, line) or any(map(_number, line))
        )
        return next(fits, None)


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("_", " ").split())


def _number(text: str) -> float | None:
    try:
        number = float(_plain(text).replace(",", "."))
    except ValueError:
        return None
    return number if math.isfinite(number) and number >= 0 else None


def read_sheet(path: Path, column: str | None = None) -> Sheet:
    """Whatever is wrong with the sheet is found here, before anything is graded."""
    if path.stat().st_size > limits.SHEET_BYTES:
        raise LoopLabError(f"{path.name} is over {limits.SHEET_BYTES >> 20} MB.")
    try:
        text = path.read_bytes().decode("utf-8-sig")
        tables = {s: list(csv.reader(io.StringIO(text, None), delimiter=s)) for s in ",;\t|"}
    except (UnicodeDecodeError, csv.Error):
        raise LoopLabError(f'{path.name} is not UTF-8 text. Save it as "CSV UTF-8".') from None
    for separator, table in tables.items():
        rows = [row for row in table if any(cell.strip() for cell in row)]
        for index, head in enumerate(rows[:TITLE_ROWS]):
            body = [row + [""] * (len(head) - len(row)) for row in rows[index + 1 :]]
            if {"student", "id"} <= set(map(_plain, head)):
                sheet = Sheet(path.name, "Canvas", separator, head, body)
            else:
                sheet = Sheet(path.name, "Moodle", separator, head, body)
                if sum(map(bool, head)) < 5 or not any(map(sheet.id_of, body[:TITLE_ROWS])):
                    continue
            if column or sheet.lms == "Moodle":
                _grade_column(sheet, column)
            return sheet
    raise LoopLabError(NEITHER.format(path.name))


def _grade_column(sheet: Sheet, title: str | None) -> int:
    """Moodle's headers are translated, but its grade is always left of the maximum grade."""
    if title:
        fits = [index for index, each in sheet.assignments().items() if each == _plain(title)]
        index = fits[0] if len(fits) == 1 else sheet.column(title)
        if index is None:
            raise LoopLabError(
                f"{sheet.name} has no one column {title!r}. It has: {', '.join(sheet.head)}."
            )
        return index
    if (index := sheet.column("Grade")) is not None and sheet.column("Maximum grade") is not None:
        return index
    people = [row for row in sheet.rows if sheet.id_of(row)]
    for index in reversed(range(3, len(sheet.head))):
        values = {row[index].strip() for row in people}
        if len(values) == 1 and _number(values.pop()):
            return index - 1
    raise LoopLabError(
        f"{sheet.name} has no maximum grade. Set the assignment's grade type to Point."
    )


def fill(sheet: Sheet, rows: Sequence[Row], column: str | None = None) -> tuple[str, list[str]]:
    """The sheet as CSV, and what the instructor should know. Other cells stay as they are."""
    results: dict[Student, dict[str, Result]] = defaultdict(dict)
    for row in rows:
        if row.result:
            results[row.entry.student][row.entry.lab] = row.result
    lines, told = _lines_of(sheet, list(results))
    handed_in = Counter(lab for student in lines for lab in results[student])
    # A lab that few handed in is a slip, such as the wrong file, and is not this assignment.
    labs = sorted(lab for lab, n in handed_in.items() if 2 * n >= max(handed_in.values()))
    possible = {lab: result.possible for each in results.values() for lab, result in each.items()}
    if column or sheet.lms == "Moodle":
        columns = {_grade_column(sheet, column): labs} if labs else {}
    else:
        columns = defaultdict(list)
        for lab in sorted(handed_in):
            columns[_canvas_column(sheet, lab, possible[lab])].append(lab)
    for index, group in columns.items():
        most, filled = sum(possible[lab] for lab in group), 0
        for student, line in lines.items():
            scores = [results[student][lab].score for lab in group if lab in results[student]]
            maximum = _maximum(sheet, line, index)
            if scores and (points := _number(maximum)) is not None:
                grade = f"{sum(scores) * (points or most) / most:.2f}"
                line[index], filled = (
                    grade.replace(".", ",") if "," in maximum else grade,
                    filled + 1,
                )
            elif scores:
                told.append(
                    f"Not entered: {student.name}, as the most points are {maximum!r}, not a number."
                )
        told.append(
            f'Grades entered under "{sheet.head[index]}", from lab {", ".join(group)}: {filled:,}.'
        )
    entered = {lab for group in columns.values() for lab in group}
    told += [
        f"Not entered: lab {lab} of {student.name}, as most of the class handed in another."
        for student in lines
        for lab in sorted(results[student].keys() - entered)
    ]
    return as_csv([sheet.head, *sheet.rows], sheet.separator), told


def _lines_of(sheet: Sheet, students: list[Student]) -> tuple[dict[Student, list[str]], list[str]]:
    """Matched by the LMS's id, or for a loose file by login or address. Never by name."""
    by_id, by_login = defaultdict(list), defaultdict(list)
    logins = [i for title in ("SIS Login ID", "SIS User ID") if (i := sheet.column(title))]
    for line in sheet.rows:
        by_id[sheet.id_of(line)].append(line)
        known = [line[index] for index in logins] + [cell for cell in line if "@" in cell]
        for login in {part.strip().casefold() for k in known for part in (k, k.split("@")[0])}:
            by_login[login].append(line)
    found_for = {
        each: by_id[each.id] if each.lms == sheet.lms else by_login[each.name.casefold()]
        for each in students
    }
    claims = Counter(id(line) for lines in found_for.values() for line in lines)
    matched = {s: f[0] for s, f in found_for.items() if len(f) == 1 and claims[id(f[0])] == 1}
    return matched, [
        f"Not entered: {each.name}, who has {'no single' if found_for[each] else 'no'} line in the sheet."
        for each in students
        if each not in matched
    ]


def _canvas_column(sheet: Sheet, lab: str, possible: int) -> int:
    """The one assignment whose title names the lab, or else a new one."""
    names = re.compile(rf"lab[ _-]*0?{int(lab)}\b|{re.escape(unit(lab).name)}", re.IGNORECASE)
    if len(fits := [i for i, title in sheet.assignments().items() if names.search(title)]) == 1:
        return fits[0]
    if (index := sheet.column(f"Loop Lab {lab}")) is not None:
        return index
    index, points = len(sheet.head), sheet.points_line()
    sheet.head.append(f"Loop Lab {lab}")
    for line in sheet.rows:
        line.insert(index, str(possible) if line is points else "")
    return index


def _maximum(sheet: Sheet, line: list[str], index: int) -> str:
    """The assignment's points, as the sheet spells them. With none, the score goes in as it is."""
    if sheet.lms == "Moodle":
        at = sheet.column("Maximum grade")
        return "".join(line[index + 1 : index + 2]) if at is None else line[at]
    points = sheet.points_line()
    return points[index] if points else "0"
