"""What the loop knows about a run so far. Bounds read it, and the loop returns it."""

from dataclasses import dataclass, field
from time import monotonic
from typing import NamedTuple

from looplab.agent.model import Reply
from looplab.trail.record import Message, text_of
from looplab.trail.tokens import estimate


class Action(NamedTuple):
    """A tool call and its result, all as text."""

    name: str
    arguments: str
    result: str


@dataclass
class Run:
    messages: list[Message] = field(default_factory=list, repr=False)
    actions: list[list[Action]] = field(default_factory=list, repr=False)  # a list for each turn
    input_tokens: int = 0
    output_tokens: int = 0
    next_input_tokens: int = 0  # an estimate: the last request, its reply, and the results
    started: float = field(default_factory=monotonic, repr=False)
    stopped: str | None = None

    @property
    def turns(self) -> int:
        return len(self.actions)

    @property
    def answer(self) -> str | None:
        """The model's last words, if it was the model that ended the run."""
        return text_of(self.messages[-1]) if self.stopped == "finished" else None

    def count(self, reply: Reply, results: list[Message]) -> None:
        texts = [result["content"] for result in results]
        pairs = zip(reply.calls, texts, strict=True)
        self.actions.append([Action(c.function.name, c.function.arguments, t) for c, t in pairs])
        self.input_tokens += reply.input_tokens
        self.output_tokens += reply.output_tokens
        self.next_input_tokens = (
            reply.input_tokens + reply.output_tokens + sum(map(estimate, texts))
        )
