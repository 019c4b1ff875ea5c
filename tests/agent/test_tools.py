import socket
from collections.abc import Callable
from typing import Optional

import pytest

from looplab.agent.tools import dispatch, tool
from looplab.errors import LoopLabError


def starred(*words: str):
    """Join words."""


def by_position(word: str, /):
    """Echo."""


def not_json(connection: socket.socket):
    """Send."""


def takes_code(then: Callable[[], None]):
    """Call back."""


def only_arguments(word: str):
    """
    Args:
        word: Any word.
    """


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (starred, "'words'"),
        (by_position, "'word'"),
        (not_json, "socket"),
        (takes_code, "JSON"),
        (only_arguments, "docstring"),
    ],
)
def test_a_function_that_cannot_be_a_tool_is_refused_by_name(function, cause):
    with pytest.raises(LoopLabError, match=cause) as caught:
        tool(function)
    assert function.__name__ in str(caught.value)


def test_an_optional_argument_may_be_null_or_absent_but_not_nan():
    @tool
    def scale(by: Optional[float] = None):  # noqa: UP045
        """Scale."""
        return by

    run_tool = dispatch([scale])
    assert [run_tool("scale", each) for each in ({}, {"by": None}, {"by": 2})] == [None, None, 2]
    with pytest.raises(ValueError, match="by: Input should be a finite number"):
        run_tool("scale", {"by": float("nan")})
