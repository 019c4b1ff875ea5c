"""A review as text, as HTML, and as one file to hand in."""

from pathlib import Path

from markupsafe import Markup

from looplab.errors import LoopLabError
from looplab.review.report import Item, Review
from looplab.views import html

LOOKS = {"Strong": (html.GREEN, "●"), "Adequate": (html.ORANGE, "◐"), "Missing": (html.RED, "○")}
OPENING = '<!doctype html>\n<html lang="en" data-looplab-review="1">'
PAGE = Markup(
    OPENING + '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    '<meta name="color-scheme" content="light dark"><title>Loop Lab review</title>'
    '<body style="font-family:system-ui,sans-serif;max-width:920px;margin:2em auto;padding:0 1em">'
    "<h1>Loop Lab review</h1>{}</body></html>\n"
)


def report_text(review: Review) -> str:
    lines = [f"{label}: {words}" for label, words in _header(review)] + review.notes
    for number, item in enumerate(review.items, 1):
        lines += ["", f"{number}. {item.title}: {_grade(item)}", f"   {item.evidence}"]
        lines += [f"   {label}: {words}" for label, words in _own(item)]
        lines += [f"   Strong looks like: {item.strong}"]
    lines += ["", "Challenge", f"   {review.challenge}", "", "Questions before production"]
    lines += [f"   - {question}" for question in review.questions]
    lines += ["", "The one improvement", f"   {review.improvement}"]
    # A terminal obeys control characters, and these lines quote students and models.
    return "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)


def report_html(review: Review, *, with_work: bool = True) -> Markup:
    """A fragment with inline styles. `with_work` adds the answers and the trail."""
    questions = html.join(Markup("<li>{}</li>").format(each) for each in review.questions)
    parts = [
        *(_labelled(*pair) for pair in _header(review)),
        html.panel(html.GREY, *map(html.line, review.notes)) if review.notes else "",
        *(_item(number, item, with_work) for number, item in enumerate(review.items, 1)),
        _section("Challenge", review.challenge),
        _section(
            "Questions before production", Markup('<ul style="margin:0">{}</ul>').format(questions)
        ),
        _section("The one improvement", review.improvement),
    ]
    if with_work and review.trail:
        parts.append(_section("The trail", html.code(review.trail, None)))
    return html.page(*parts)


def save_report(review: Review, path: str | Path) -> None:
    """Write one HTML file, with the answers and the trail. It replaces only an earlier report."""
    path = Path(path)
    if path.exists() and not path.read_bytes().startswith(OPENING.encode()):
        raise LoopLabError(
            f"{path} exists and is not a report, so it was left alone. Choose another name."
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(PAGE.format(report_html(review)).encode(errors="replace"))


def _header(review: Review) -> list[tuple[str, str]]:
    return [("Feature", review.feature)] * bool(review.feature) + [("Graded", review.run)]


def _grade(item: Item) -> str:
    return item.grade + " (provisional)" * item.provisional


def _own(item: Item) -> list[tuple[str, str]]:
    pairs = [("Your own grade", item.own_grade), ("You meant", item.meant and f"“{item.meant}”")]
    return [pair for pair in pairs if pair[1]]


def _item(number: int, item: Item, with_work: bool) -> Markup:
    colour, mark = LOOKS[item.grade]
    example = Markup("<details><summary>An example</summary>{}</details>").format(item.example)
    answer = Markup('<span style="white-space:pre-wrap">{}</span>').format(item.answer)
    return html.panel(
        colour,
        html.line(html.bold(f"{number}. {item.title}: {mark} {_grade(item)}")),
        html.line(item.evidence),
        *(_labelled(*pair) for pair in _own(item)),
        _labelled("Your answer", answer) if with_work and item.answer else "",
        Markup('<div style="font-size:0.92em">{}{}</div>').format(
            _labelled("Strong looks like", item.strong), example
        ),
    )


def _labelled(label: str, words: str) -> Markup:
    return html.line(html.bold(f"{label}: "), words)


def _section(title: str, body: str) -> Markup:
    return Markup('<div style="margin:12px 0 0">{}{}</div>').format(
        html.bold(title), html.line(body)
    )
