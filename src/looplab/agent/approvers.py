"""Approvers that need no screen. The one with buttons is `looplab.views.card.card`."""

from typing import Any

from looplab.agent.gate import Approver, Decision
from looplab.trail.logbook import note


def decide(
    name: str, arguments: dict[str, Any], approved: bool, *, by: str, reason: str = ""
) -> Decision:
    """Make a decision and put it on the trail, since the wire cannot see it."""
    note("approval", tool=name, arguments=dict(arguments), approved=approved, by=by, reason=reason)
    return Decision(approved, arguments, reason)


def nobody(name: str, arguments: dict[str, Any]) -> Decision:
    """The default. With no one to ask, the answer is no."""
    return decide(name, arguments, False, by="default", reason="nobody was there to approve it")


def scripted(approved: bool, reason: str = "", **edits: Any) -> Approver:
    """A stand-in for a person, which always gives one answer. The trail says that it did."""

    def approve(name: str, arguments: dict[str, Any]) -> Decision:
        return decide(name, arguments | edits, approved, by="a script", reason=reason)

    return approve
