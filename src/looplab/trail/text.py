"""A trail as lines of text, in the form that labs/0005-agent-loop.py prints."""

import json
from collections import defaultdict

from looplab.trail.record import Call, Event, Message, Trail, is_observation, text_of

Entry = tuple[str, str]  # who did what, and the words
SHOP_TOOLS = {"look_up_order", "search_kb", "issue_refund"}


def entries(trail: Trail) -> dict[int, list[Entry]]:
    """What happened on each turn, in order."""
    story: dict[int, list[Entry]] = defaultdict(list)
    calls: dict[int, list[Call]] = defaultdict(list)
    for call in trail.calls():
        calls[call.turn].append(call)
    for number in range(1, len(trail.turns) + 1):
        if words := text_of(trail.reply(number)):
            story[number].append(("model says", words))
        story[number] += [("model asks", f"{c.name} {c.arguments}") for c in calls[number]]
    for event in trail.events:
        if event.kind != "stop":
            story[event.turn].append(_describe(event))
    for number, asked in calls.items():
        story[number] += [
            ("no result", f"the run ended before the model was sent one for {c.name}")
            if c.result is None
            else ("code returns", c.result)
            for c in asked
        ]
    for number in range(1, len(trail.turns)):
        if observation := _observation(trail, number):
            story[number].append(("code returns", text_of(observation)))
    return story


def _observation(trail: Trail, number: int) -> Message | None:
    """The result of an action that the model wrote as text. It travels as a user message."""
    added = (
        trail.turns[number].added if number and not trail.reply(number).get("tool_calls") else []
    )
    last = trail.messages[added[-1]] if added else {}
    return last if is_observation(last) else None


def last_line(trail: Trail) -> str:
    """Refunds are counted only where there could have been one, or was."""
    paid = len(trail.events_of("payment"))
    offered = {tool["function"]["name"] for tools in trail.tool_sets for tool in tools}
    refunds = f"; refunds paid: {paid}" if paid or offered & SHOP_TOOLS else ""
    return f"Stopped: {trail.stopped} after {len(trail.turns)} turns{refunds}"


def as_text(trail: Trail) -> str:
    story = entries(trail)
    lines = [f"Model: {trail.author}"]
    lines += [f"[turn 0] {label}: {words}" for label, words in story[0]]
    for number, turn in enumerate(trail.turns, 1):
        added = [trail.messages[position] for position in turn.added]
        replies = [i for i, message in enumerate(added) if message.get("role") == "assistant"]
        fresh = added[replies[-1] :] if replies and number > 1 else added
        fresh = [message for message in fresh if message is not _observation(trail, number - 1)]
        lines += [f"User: {text_of(m)}" for m in fresh if m.get("role") == "user"]
        lines += [f"[turn {number}] {label}: {words}" for label, words in story[number]]
    # One entry to a line, so that no text can pose as another entry.
    return "\n".join(" ".join(line.split()) for line in [*lines, last_line(trail)])


def _describe(event: Event) -> Entry:
    details = event.details
    if event.kind == "approval":
        verdict = "approved" if details["approved"] else "denied"
        reason = f": {details['reason']}" if details["reason"] else ""
        call = f"{details['tool']} {json.dumps(details['arguments'], ensure_ascii=False)}"
        return "gate", f"{verdict} {call} (by {details['by']}{reason})"
    if event.kind == "payment":
        return "shop pays", f"${details['amount']} on {details['order_id']}"
    return event.kind, str(details.get("message", details))
