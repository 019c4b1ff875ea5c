"""An agent is the pieces put together: a model, tools behind a gate, and a bounded loop."""

from collections.abc import Collection, Sequence
from typing import Any

from openai import OpenAI

from looplab.agent.approvers import nobody
from looplab.agent.gate import Approver, gate
from looplab.agent.loop import run_loop
from looplab.agent.model import asker
from looplab.agent.run import Run
from looplab.agent.tools import Tool, dispatch
from looplab.trail.record import Message


def run_agent(
    client: OpenAI,
    model: str,
    messages: list[Message],
    tools: Sequence[Tool],
    *,
    reads: Collection[str] = (),
    approve: Approver = nobody,
    **loop_options: Any,
) -> Run:
    """By default the run is bounded, and every tool that is not in `reads` is denied."""
    ask = asker(client, model, [each.schema for each in tools])
    return run_loop(ask, messages, gate(dispatch(tools), approve, reads), **loop_options)
