"""Makes the history that a loop sends back acceptable to the server that wrote it."""

import json
import re
from typing import Any

from looplab.models.live.repairs import Json, parsed
from looplab.trail.record import Message

ITEMS = "_items"  # where a remembered reply keeps its Responses output. It is never sent as such.


class History:
    """Remembers each reply, since a loop that rebuilds one by hand drops its reasoning fields."""

    def __init__(self) -> None:
        self._replies: dict[str, Message] = {}

    def remember(self, model: str, reply: Message, items: list[Json] | None) -> None:
        self._replies[_identity(model, reply)] = reply | ({ITEMS: items} if items else {})

    def restore(self, model: str, message: Any) -> Any:
        if not isinstance(message, dict) or message.get("role") != "assistant":
            return message
        try:
            original = self._replies.get(_identity(model, message), {})
            whole = _filled(original) | _filled(message) | {"content": message.get("content")}
            firsts = {call["id"]: call for call in original.get("tool_calls", [])}
            calls = whole.get("tool_calls", [])
            if calls:
                whole["tool_calls"] = [_echo(firsts.get(c["id"], {}) | _filled(c)) for c in calls]
        except (LookupError, TypeError):
            return message  # it is malformed, and `validate` says how
        return whole


def _identity(model: str, reply: Message) -> str:
    """Arguments count by their value, since a loop may write them out again with other spacing."""
    calls = [(c["id"], parsed(c["function"]["arguments"])) for c in reply.get("tool_calls") or []]
    return repr((model, calls or reply.get("content")))


def _filled(fields: Json) -> Json:
    """Without the nulls that `model_dump()` adds, which strict servers refuse."""
    return {name: value for name, value in fields.items() if value is not None}


def _echo(call: Json) -> Json:
    """A server may refuse its own model's bad call. The call's result says what was wrong."""
    name, arguments = call["function"]["name"], call["function"]["arguments"]
    if isinstance(arguments, str) and not isinstance(parsed(arguments), dict):
        arguments = json.dumps({"unreadable_arguments": arguments})
    legal = re.sub(r"[^A-Za-z0-9_-]", "_", name)[:64]
    return call | {"function": call["function"] | {"name": legal, "arguments": arguments}}
