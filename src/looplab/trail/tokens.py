"""An estimate of token counts, with no vocabulary to download. docs/figures.md gives its error."""

import json
import re
from functools import lru_cache
from typing import Any

# A word of up to nine letters, up to three digits, up to two marks, or any other character.
PIECE = re.compile(r"[A-Za-z]{1,9}|[0-9]{1,3}|[!-/:-@\[-`{-~]{1,2}|\S")
FRAMING = 4  # the markers that open and close a message


@lru_cache(maxsize=4096)
def estimate(text: str) -> int:
    return PIECE.subn("", text)[1]


def estimate_message(message: dict[str, Any]) -> int:
    calls = [call["function"] for call in message.get("tool_calls") or []]
    asked = sum(FRAMING + estimate(f"{call['name']} {call['arguments']}") for call in calls)
    return FRAMING + estimate(str(message.get("content") or "")) + asked


def estimate_tools(tools: list[dict[str, Any]]) -> int:
    return estimate(json.dumps(tools)) if tools else 0
