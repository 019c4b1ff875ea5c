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
    text = "\n".join(f"{i}. {question.ask}" for i, question in enumerate(questions, 1))
    lines = [html.line(html.prose(line)) for line in text.splitlines()]
    listing = html.page(*lines, html.line("Run this cell in JupyterLab to answer."))
    show(text, listing, partial(questions_widget, questions))


def questions_widget(questions: list[Question]) -> Any:
    import ipywidgets as w

    parts = []
    for number, question in enumerate(questions, 1):
        heading = html.page(html.bold(html.prose(f"{number}. {question.ask}")))
        parts.append(w.HTML(WRAP + str(heading), layout={"margin": "12px 0 2px"}))
        for option in question.options:
            size = {"width": "auto", "height": "auto"}
            button, answer = (
                w.Button(description=option.say.replace("`", ""), layout=size),
                w.HTML(),
            )
            button.add_class("looplab-option")
            button.on_click(partial(_reveal, option, answer))
            answer.layout.display = "none"
            parts += [button, answer]
    return w.VBox(parts, layout={"max_width": "760px"})


def _reveal(option: Option, answer: Any, _: object) -> None:
    colour, verdict = (html.GREEN, "✓ Right. ") if option.right else (html.RED, "✗ Not this one. ")
    answer.value = html.page(html.panel(colour, html.bold(verdict), html.prose(option.why)))
    answer.layout.display = None
