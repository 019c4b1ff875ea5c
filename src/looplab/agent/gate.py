"""The gate: reads run freely, and everything else waits for a person."""

from collections.abc import Callable, Collection
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from looplab.agent.calls import RunTool


@dataclass(frozen=True)
class Decision:
    approved: bool
    arguments: dict[str, Any]  # what the person saw, with their edits
    reason: str = ""

    def __bool__(self) -> bool:
        return self.approved


Approver = Callable[[str, dict[str, Any]], Decision]


def gate(run_tool: RunTool, approve: Approver, reads: Collection[str]) -> RunTool:
    """It lists the reads, not the writes, so that a tool which nobody listed is gated."""

    def run_gated(name: str, arguments: dict[str, Any]) -> object:
        if name in reads:
            return run_tool(name, arguments)
        decision = approve(name, deepcopy(arguments))
        if decision.approved is not True:
            return {"error": f"Denied: {decision.reason or 'no reason was given'}"}
        return run_tool(name, decision.arguments)

    return run_gated
