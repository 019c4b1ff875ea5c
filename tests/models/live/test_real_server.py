"""Against a real server. A small model may do anything, so these test the protocol, not its wits."""

import os
import re
import subprocess
import sys

import pytest

from looplab import Shop, last_trail
from looplab.agent.desk import schemas, ticket, tool_runner
from looplab.course.catalog import CONTENT
from looplab.models.connection import live
from looplab.models.live.failures import LiveError

MODEL, URL = (os.environ.get(f"LOOPLAB_TEST_{name}") for name in ("MODEL", "BASE_URL"))
REASON = "no real server: set LOOPLAB_TEST_MODEL and LOOPLAB_TEST_BASE_URL, or use tools/with-llama"
pytestmark = [
    pytest.mark.skipif(not (MODEL and URL), reason=REASON),
    pytest.mark.parametrize("api", ["chat", "responses"]),
]


def test_the_script_works_a_ticket(api):
    settings = {"LOOPLAB_MODEL": MODEL, "LOOPLAB_BASE_URL": URL, "LOOPLAB_API": api}
    command = [sys.executable, CONTENT / "labs/0005-agent-loop.py", "Where is order A1002?"]
    done = subprocess.run(
        command, env=os.environ | settings, input="", capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    lines = done.stdout.splitlines()
    assert lines[0] == f"Model: {MODEL}"
    assert re.fullmatch(r"Stopped: (finished|max_turns) after \d turns; refunds paid: 0", lines[-1])


def test_lab_01s_loop_runs_a_real_call_and_sends_its_result(api, lab01, monkeypatch):
    client, model = live(MODEL, URL, api=api)
    create, choices = client.chat.completions.create, iter(["required"])

    def steered(**request):  # a call, then an answer, whatever the model would have liked
        return create(**request, tool_choice=next(choices, "none"))

    monkeypatch.setattr(client.chat.completions, "create", steered)
    messages, tools = ticket("Look up order A1002."), schemas("look_up_order")
    answer = lab01["agent_loop"](client, model, messages, tools, tool_runner(Shop()))
    trail = last_trail()
    assert answer and (trail.author, len(trail.turns)) == (MODEL, 2)
    assert trail.calls()[0].name == "look_up_order" and trail.calls()[0].result
    assert not any(turn.estimated for turn in trail.turns)


def test_an_overlong_context_is_explained(api):
    client, model = live(MODEL, URL, api=api)
    with pytest.raises(LiveError, match="too long"):
        client.chat.completions.create(model=model, messages=ticket("teapot 7 " * 9000))
