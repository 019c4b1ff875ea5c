"""The trail view: the whole run at a glance, or one turn at a time."""

from typing import Any

from markupsafe import Markup

from looplab.trail.logbook import last_trail
from looplab.trail.record import Message, Trail, text_of
from looplab.trail.text import Entry, as_text, entries, last_line
from looplab.views import html
from looplab.views.screen import show

ENDS = 6  # a long run's overview shows this many turns from each end
RESENT_SHOWN = 8


def show_trail(trail: Trail | None = None, *, turn: int | None = None) -> None:
    """Show a trail, by default the latest. With `turn`, open it at that turn."""
    shown = trail or last_trail()
    story, new = entries(shown), shown.new_tokens()
    overview = _overview(shown, story, new)
    lines = as_text(shown).splitlines()
    text = "\n".join(lines if len(lines) < 40 else [*lines[:20], "…", *lines[-10:]])

    def widget() -> Any:
        return _tabs(shown, story, new, overview, turn)

    show(text, overview, widget if shown.turns else None)


def _tabs(
    trail: Trail, story: dict[int, list[Entry]], new: list[int], overview: str, turn: int | None
) -> Any:
    import ipywidgets as w

    slider = w.IntSlider(turn or 1, min=1, max=len(new), description="Turn")
    back, forward = w.Button(description="Previous turn"), w.Button(description="Next turn")
    detail = w.HTML()

    def draw(_: object = None) -> None:
        detail.value = _one_turn(trail, slider.value, story[slider.value], new[slider.value - 1])

    back.on_click(lambda _: setattr(slider, "value", slider.value - 1))
    forward.on_click(lambda _: setattr(slider, "value", slider.value + 1))
    slider.observe(draw, "value")
    draw()
    pages = [w.HTML(overview), w.VBox([w.HBox([back, forward, slider]), detail])]
    titles, layout = ["Whole run", "Turn by turn"], {"max_width": "950px"}
    return w.Tab(pages, titles=titles, selected_index=int(bool(turn)), layout=layout)


def _overview(trail: Trail, story: dict[int, list[Entry]], new: list[int]) -> Markup:
    count = len(trail.turns)
    rows: list[list[object]] = [["", _entries(story[0]), "", ""]] if story[0] else []
    for number, turn in enumerate(trail.turns, 1):
        if number <= ENDS or number > count - ENDS:
            fresh = new[number - 1]
            happened = _entries(story[number], 320)
            rows.append([number, happened, _figure(fresh), _figure(turn.input_tokens - fresh)])
        elif number == ENDS + 1:
            rows.append(["…", f"{count - 2 * ENDS:,} more turns", "", ""])
    asked = [text_of(m) for m in trail.sent(1) if m.get("role") == "user"]
    estimated = " Token counts are estimates." * any(turn.estimated for turn in trail.turns)
    return html.page(
        html.line(html.bold("Model: "), trail.author),
        *(html.line(html.bold("User: "), html.code(words, 400)) for words in asked[:1]),
        html.table(["Turn", "What happened", "New tokens", "Re-sent"], rows),
        html.line(html.bold(last_line(trail)), estimated),
    )


def _one_turn(trail: Trail, number: int, story: list[Entry], new: int) -> Markup:
    turn, sent = trail.turns[number - 1], trail.sent(number)
    earlier = {position for before in trail.turns[: number - 1] for position in before.added}
    ages = ["re-sent"] * turn.kept + ["re-sent" if i in earlier else "new" for i in turn.added]
    hidden = max(turn.kept - RESENT_SHOWN, 0)
    rows: list[list[object]] = [["re-sent", "…", f"{hidden:,} earlier messages"]] if hidden else []
    for age, message in zip(ages[hidden:], sent[hidden:], strict=True):
        words = html.code(_words(message), html.LONGEST if age == "new" else 110)
        rows.append(
            [_whole(html.bold(age) if age == "new" else age), _whole(message.get("role")), words]
        )
    tools = ", ".join(tool["function"]["name"] for tool in trail.tool_sets[turn.tools]) or "none"
    model_part = [entry for entry in story if entry[0].startswith("model")]
    code_part = _entries([entry for entry in story if entry not in model_part])
    return html.page(
        html.line(html.bold(f"Turn {number} of {len(trail.turns)}"), f" · {trail.author}"),
        _token_bar(new, turn.input_tokens - new, turn.output_tokens),
        html.panel(
            html.GREY,
            html.line(
                html.bold("Your code sent"), f" {len(sent)} messages. Tools on offer: {tools}"
            ),
            html.table(["", "Role", "Message"], rows),
        ),
        html.panel(html.BLUE, html.line(html.bold("The model replied")), _entries(model_part)),
        html.panel(html.GREEN, html.line(html.bold("Your code did")), code_part or "Nothing more."),
    )


def _token_bar(new: int, resent: int, output: int) -> Markup:
    part = Markup('<div style="flex:{};background-color:{};height:10px"></div>')
    bar = part.format(resent, html.ORANGE) + part.format(new, html.BLUE)
    words = f"Input: {resent:,} tokens re-sent (left) + {new:,} new (right). Output: {output:,}."
    return html.line(words) + Markup('<div style="display:flex;margin-bottom:8px">{}</div>').format(
        bar
    )


def _entries(story: list[Entry], limit: int = html.LONGEST) -> Markup:
    return html.join(
        html.line(html.bold(f"{who}: "), html.code(what, limit)) for who, what in story
    )


def _words(message: Message) -> str:
    calls = (call["function"] for call in message.get("tool_calls", []))
    return " ".join([text_of(message), *(f"{c['name']} {c['arguments']}" for c in calls)]).strip()


def _figure(number: int) -> Markup:
    return _whole(f"{number:,}")


def _whole(text: object) -> Markup:
    return Markup('<span style="white-space:nowrap">{}</span>').format(text)
