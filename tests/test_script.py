import subprocess
import sys

import pytest

from looplab.course.catalog import CONTENT

REFUND = "My order A1001 arrived broken, I want a refund"


def script(*arguments, typed=""):
    command = [sys.executable, CONTENT / "labs/0005-agent-loop.py", *arguments]
    done = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", check=True)
    return done.stdout.splitlines()


@pytest.mark.parametrize(
    ("typed", "paid"), [("y\ny\n", 1), (" YES\r\n", 1), ("n\n", 0), ("yn\n", 0), ("", 0)]
)
def test_it_chains_calls_and_pays_only_on_a_yes(typed, paid):
    lines = script(REFUND, typed=typed)
    assert sum("model asks" in line for line in lines) >= 3
    assert lines[-1] == f"Stopped: finished after 5 turns; refunds paid: {paid}"


def test_with_no_argument_it_shows_two_turns_the_cap_and_the_refund():
    assert [line for line in script(typed="y\n") if line.startswith("Stopped")] == [
        "Stopped: finished after 2 turns; refunds paid: 0",
        "Stopped: max_turns after 8 turns; refunds paid: 0",
        "Stopped: finished after 5 turns; refunds paid: 1",
    ]
