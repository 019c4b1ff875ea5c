"""Grows one trail from the requests and replies that cross the wire."""

import time
from typing import Any

import orjson

from looplab.trail.record import Event, Message, Trail, Turn
from looplab.trail.tokens import estimate_message, estimate_tools


class Recorder:
    def __init__(self, model: str, simulated: bool) -> None:
        self.trail = Trail(model, simulated)
        self._began = time.monotonic()
        self._previous: list[Message] = []
        self._positions: dict[bytes, int] = {}

    def add_turn(self, request: dict[str, Any], completion: dict[str, Any], sent_at: float) -> None:
        messages, tools = request["messages"], request.get("tools") or []
        reply = completion["choices"][0]["message"]
        kept = shared_start(self._previous, messages)
        self._previous = messages
        if tools not in self.trail.tool_sets:
            self.trail.tool_sets.append(tools)
        self.trail.turns.append(
            Turn(
                kept=kept,
                added=[self._store(message) for message in messages[kept:]],
                reply=self._store(reply),
                tools=self.trail.tool_sets.index(tools),
                started=round(max(sent_at - self._began, 0), 6),
                seconds=round(time.monotonic() - sent_at, 6),
                **_usage(completion.get("usage"), messages, tools, reply),
            )
        )

    def note(self, kind: str, details: dict[str, Any]) -> None:
        self.trail.events.append(Event(len(self.trail.turns), kind, details))

    def replied(self, message: Message) -> bool:
        """Whether this is the last thing that the model said in this run."""
        last = len(self.trail.turns)
        return last > 0 and _essence(message) == self.trail.reply(last)

    def _store(self, message: Message) -> int:
        essence = _essence(message)
        position = self._positions.setdefault(orjson.dumps(essence), len(self.trail.messages))
        if position == len(self.trail.messages):
            self.trail.messages.append(essence)
        return position


def shared_start(before: list[Message], after: list[Message]) -> int:
    """How many leading messages two requests have in common."""
    if after[: len(before)] == before:
        return len(before)
    pairs = enumerate(zip(before, after, strict=False))
    return next((i for i, (old, new) in pairs if old != new), len(after))


def _essence(message: Message) -> Message:
    """A message without nulls or vendor fields, so that a reply and its echo are one entry."""
    essence = {key: message[key] for key in ("role", "content", "tool_call_id") if message.get(key)}
    if calls := message.get("tool_calls"):
        essence["tool_calls"] = [
            {
                "id": call.get("id"),
                "type": "function",
                "function": {
                    key: call.get("function", {}).get(key) for key in ("name", "arguments")
                },
            }
            for call in calls
        ]
    return essence


def _usage(
    usage: dict[str, Any] | None,
    messages: list[Message],
    tools: list[dict[str, Any]],
    reply: Message,
) -> dict[str, Any]:
    if not usage or not usage.get("prompt_tokens"):
        return {
            "input_tokens": estimate_tools(tools) + sum(map(estimate_message, messages)),
            "output_tokens": estimate_message(reply),
            "estimated": True,
        }
    details = usage.get("prompt_tokens_details") or {}
    return {
        "input_tokens": usage["prompt_tokens"],
        "output_tokens": usage.get("completion_tokens") or 0,
        "cached_tokens": details.get("cached_tokens") or 0,
        "cache_write_tokens": details.get("cache_write_tokens") or 0,
        "estimated": bool(usage.get("estimated")),
    }
