"""The labs' prose describes these recordings. After a new one, make both true again."""

import pytest

from looplab.agent.workflows.step import HAND_OFF
from looplab.course.evidence import real_race, real_trail
from looplab.errors import LoopLabError

MODEL = "SmolLM2-1.7B-Instruct"


@pytest.mark.parametrize("name", ["two-calls", "stall", "stopped"])
def test_a_saved_trail_names_its_real_model_and_has_measured_usage(name):
    trail = real_trail(name)
    assert trail.author == MODEL
    assert not any(turn.estimated for turn in trail.turns)


def test_the_stall_repeats_two_calls_until_the_cap():
    trail = real_trail("stall")
    assert (trail.stopped, len(trail.turns)) == ("max_turns", 5)
    assert len({call.arguments for call in trail.calls()}) == 2


def test_the_wrong_refund_came_first_and_was_denied():
    trail = real_trail("stopped")
    assert [call.name for call in trail.calls()] == ["issue_refund"]
    assert not trail.events_of("approval")[0].details["approved"]
    assert not trail.events_of("payment")


def test_in_the_race_the_workflow_hands_off_and_the_agent_pays_wrongly():
    race = real_race()
    assert [each.answer for each in race["workflow"]].count(HAND_OFF) == 3
    assert [bool(each.ledger) for each in race["agent"] if not each.right] == [False, False, True]


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(LoopLabError, match="stall, stopped, two-calls"):
        real_trail("race")
