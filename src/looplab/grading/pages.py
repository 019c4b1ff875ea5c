"""The page of feedback for each student, and the page for the class."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from looplab.checks.judge import Verdict
from looplab.course.catalog import unit
from looplab.grading.gradebook import Row
from looplab.grading.marking import WORDS, Mark
from looplab.grading.notebooks import Notebook
from looplab.views import html

COMMONEST = 3
REVIEWED = "06"


@dataclass(frozen=True)
class Tally:
    """How the class did on one exercise."""

    lab: str
    marks: list[Mark]

    def count(self, status: str) -> int:
        return sum(mark.verdict.status == status for mark in self.marks)

    def percent(self, status: str) -> float:
        return 100 * self.count(status) / len(self.marks)

    def mistakes(self) -> list[list[Verdict]]:
        """Failures that got the same advice are one mistake."""
        groups = defaultdict(list)
        for verdict in (mark.verdict for mark in self.marks if mark.verdict.status == "failed"):
            error = re.search(r"\b\w+Error\b", verdict.happened)
            groups[error[0] if error else (verdict.expected, verdict.look_at)].append(verdict)
        return sorted(groups.values(), key=len, reverse=True)[:COMMONEST]


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters["prose"] = html.prose
    templates.globals.update(unit=cache(unit), LOOKS=html.STATUS_LOOKS, WORDS=WORDS)
    return templates


def review_of(lab: str, notebook: Notebook) -> tuple[str, str]:
    """The reviewer's report on the saved trail and answers, as HTML and as a line of grades."""
    if lab != REVIEWED:
        return "", ""
    from looplab.review.notebook import review_notebook
    from looplab.views.report import report_html

    try:
        review = review_notebook(notebook.document)
    except Exception as error:  # outputs can have any shape, and must not stop the batch
        return html.line(f"The saved trail and answers could not be read: {error}"), "unreadable"
    grades = (f"{i.title}: {i.grade}{' (provisional)' * i.provisional}." for i in review.items)
    return report_html(review), " ".join(grades)


def feedback_page(rows: Sequence[Row], seed: int) -> str:
    template = _templates().get_template("feedback.html")
    return template.render(student=rows[0].entry.student.name, rows=rows, seed=seed)


def class_page(rows: Sequence[Row], seed: int, confined: bool) -> str:
    marks = defaultdict(list)
    for result in (row.result for row in rows if row.result):
        for mark in result.marks:
            marks[result.lab, mark.id].append(mark)
    tallies = [Tally(lab, group) for (lab, _), group in sorted(marks.items())]
    required = [each for each in tallies if each.marks[0].required and each.percent("passed") < 100]
    return (
        _templates()
        .get_template("class.html")
        .render(
            rows=rows,
            tallies=tallies,
            hardest=min(required, key=lambda each: each.percent("passed"), default=None),
            students=len({row.entry.student for row in rows}),
            seed=seed,
            confined=confined,
        )
    )
