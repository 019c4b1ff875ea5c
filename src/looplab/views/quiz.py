"""Quizzes. A wrong pick stays on screen with its reason, and the other options stay live."""

from functools import partial
from typing import Any

from looplab.course.catalog import Option, Question, unit
from looplab.views import html
from looplab.views.screen import show

WRAP = "<style>.looplab-option{white-space:normal;text-align:left;line-height:1.4;padding:6px 10px}</style>"


def quiz(number: str) -> None:
    """The quiz at the end of a unit."""
    show_questions(unit(number).quiz)


def show_questions(questions: list[Question]) -> None:
    show(*listing(questions), partial(questions_widget, questions))


def listing(questions: list[Question]) -> tuple[str, str]:
    """The questions as text and as HTML, for when nobody is there to answer."""
    text = "\n".join(f"{i}. {question.ask}" for i, question in enumerate(questions, 1))
    lines = [html.line(html.prose(line)) for line in text.splitlines()]
    return text, html.page(*lines, html.line("Run this cell in JupyterLab to answer."))


def questions_widget(questions: list[Question], *, in_a_row: bool = False) -> Any:
    """Short options can go `in_a_row`, with their reasons below it."""
    import ipywidgets as w

    parts = []
    for number, question in enumerate(questions, 1):
        heading = html.page(html.bold(html.prose(f"{number}. {question.ask}")))
        parts.append(w.HTML(WRAP + str(heading), layout={"margin": "12px 0 2px"}))
        pairs = [_choice(option, named=in_a_row) for option in question.options]
        if in_a_row:
            buttons, answers = zip(*pairs, strict=True)
            parts += [w.Box(buttons, layout={"flex_flow": "row wrap"}), *answers]
        else:
            parts += [part for pair in pairs for part in pair]
    return w.VBox(parts, layout={"max_width": "760px"})


def _choice(option: Option, *, named: bool) -> tuple[Any, Any]:
    """A button, and the verdict that it reveals."""
    import ipywidgets as w

    colour, verdict = (html.GREEN, "✓ Right. ") if option.right else (html.RED, "✗ Not this one. ")
    why = f"{option.say}: {option.why}" if named else option.why
    size = {"width": "auto", "height": "auto"}
    button = w.Button(description=option.say.replace("`", ""), layout=size)
    answer = w.HTML(layout={"display": "none"})

    def reveal(_: object) -> None:
        answer.value = html.page(html.panel(colour, html.bold(verdict), html.prose(why)))
        answer.layout.display = None

    button.add_class("looplab-option")
    button.on_click(reveal)
    return button, answer
