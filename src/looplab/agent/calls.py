"""One tool call: read what the model asked for, run it, and answer with a message."""

import json
from collections.abc import Callable
from typing import Any

from looplab.agent.model import ToolCall
from looplab.trail.record import Message

RunTool = Callable[[str, dict[str, Any]], object]  # takes a tool's name and its arguments


def answer_call(call: ToolCall, run_tool: RunTool) -> Message:
    """Whatever goes wrong becomes a result that the model can read, so the loop goes on."""
    try:
        result = run_tool(call.function.name, parse_arguments(call.function.arguments))
        content = json.dumps(result, ensure_ascii=False, default=str)
    except Exception as error:
        content = json.dumps({"error": str(error) or type(error).__name__})
    return {"role": "tool", "tool_call_id": call.id, "content": content}


def parse_arguments(text: str) -> dict[str, Any]:
    try:
        arguments = json.loads(text)
    except json.JSONDecodeError as error:
        raise ValueError(f"The arguments are not valid JSON: {error}.") from None
    if not isinstance(arguments, dict):
        raise ValueError("The arguments must be a JSON object.")
    return arguments
