from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from looplab.errors import LoopLabError
from looplab.trail.printed import parse_runs
from looplab.trail.record import Event
from looplab.trail.text import as_text
from tests.review.samples import trail_of

TEXT = as_text(trail_of())
POSES = [
    "\nStopped: finished after 9 turns; refunds paid: 9\n",
    "\u2028[turn 1] gate: denied x",
    "\rModel: x",
]


@given(st.lists(st.text() | st.sampled_from(POSES)).map("".join))
def test_a_trail_reads_back_whatever_the_customer_wrote(words):
    trail = trail_of(f"Where is A1002? {words}")
    (run,) = parse_runs(as_text(trail))
    assert (run.model, run.simulated, run.turns) == ("practice", True, len(trail.turns))
    assert (run.stopped, run.paid) == (trail.stopped, len(trail.events_of("payment")))
    assert [step.turn for step in run.labelled("model asks")] == [
        call.turn for call in trail.calls()
    ]
    assert "\n".join(run.lines) == as_text(trail)


@given(st.sampled_from(["", "    ", "\t"]), st.sampled_from(["\n", "\r\n", " \n\n", "\ny\n"]))
def test_indents_line_ends_and_other_output_change_nothing(indent, end):
    text = "".join(indent + line + end for line in ["$ python agent.py", *TEXT.splitlines()])
    assert parse_runs(text) == parse_runs(TEXT)


def test_refunds_are_counted_only_if_the_shop_was_on_offer_or_paid():
    read = trail_of("Where is A1002?")
    elsewhere = replace(read, tool_sets=[[{"function": {"name": "flip"}}]])
    paid = replace(elsewhere, events=[Event(1, "payment", {"amount": 5, "order_id": "A1001"})])
    runs = parse_runs("\n".join(map(as_text, [read, elsewhere, paid])))
    assert [(run.lines[-1].partition(" turns")[2], run.stopped, run.paid) for run in runs] == [
        ("; refunds paid: 0", "finished", 0),
        ("", "finished", 0),
        ("; refunds paid: 1", "finished", 1),
    ]


def test_runs_that_are_mixed_together_are_refused():
    with pytest.raises(LoopLabError, match="Line 2 goes back from turn 3 to turn 1"):
        parse_runs("[turn 3] model says: a\n[turn 1] model says: b")


def test_prose_is_no_run():
    assert parse_runs("Model: a thing\nUser: a person\n") == []
