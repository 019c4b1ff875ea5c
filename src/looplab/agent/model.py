"""The model, as the loop sees it: a function from messages to a reply."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import orjson
from openai import OpenAI

from looplab.trail.record import Message


@dataclass(frozen=True)
class Function:
    name: str
    arguments: str  # JSON text, if the model got it right


@dataclass(frozen=True)
class ToolCall:
    """Has the same shape as the calls that the `openai` client returns."""

    id: str
    function: Function


@dataclass(frozen=True)
class Reply:
    message: Message
    input_tokens: int = 0
    output_tokens: int = 0

    @property
    def calls(self) -> list[ToolCall]:
        return [
            ToolCall(call["id"], Function(call["function"]["name"], call["function"]["arguments"]))
            for call in self.message.get("tool_calls") or []
        ]


Ask = Callable[[list[Message]], Reply]


def opening(system: str, request: str) -> list[Message]:
    """The messages that open a run."""
    return [{"role": "system", "content": system}, {"role": "user", "content": request}]


def asker(client: OpenAI, model: str, tools: Sequence[dict[str, Any]] = (), **options: Any) -> Ask:
    """Sends what `client.chat.completions.create` sends, without its slow walk over the history."""
    fixed = {"model": model, **({"tools": list(tools)} if tools else {}), **options}

    def ask(messages: list[Message]) -> Reply:
        body = orjson.dumps(fixed | {"messages": messages}, default=lambda m: m.to_dict())
        answer = orjson.loads(client.post("/chat/completions", content=body, cast_to=bytes))
        usage = answer["usage"]
        message = answer["choices"][0]["message"]
        return Reply(message, usage["prompt_tokens"], usage["completion_tokens"])

    return ask
