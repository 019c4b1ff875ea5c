from pathlib import Path

import pytest

from looplab.data import read_yaml
from looplab.review.critique import written_finding
from looplab.review.prose import find_points
from looplab.review.reading import sentences
from looplab.review.rubric import grade
from looplab.review.work import Work


@pytest.fixture(scope="module", params=[("tuning", 0.98), ("held_out", 0.85)], ids=lambda p: p[0])
def graded(request):
    name, bar = request.param
    rows = read_yaml(Path(__file__).with_name(f"{name}.yaml"))
    return [(row, find_points(row["item"], row["text"])) for row in rows], bar


def test_it_agrees_with_the_labels_and_never_calls_missing_strong(graded):
    rows, bar = graded
    pairs = [(row["grade"], grade(row["item"], points)) for row, points in rows]
    assert sum(label == given for label, given in pairs) / len(pairs) >= bar
    assert ("Missing", "Strong") not in pairs


def test_every_remark_quotes_the_students_own_words(graded):
    for row, points in graded[0]:
        finding = written_finding(row["item"], points, Work([], {}))
        for part in ("evidence", "challenge", "improvement"):
            assert any(each[:250] in finding.say(part) for each in sentences(row["text"])), row
        assert finding.say("question").endswith("?")


def test_a_wrapped_line_is_one_sentence_and_a_bullet_is_its_own():
    text = "The model keeps nothing between turns, so every turn re-sends the\nwhole transcript. So\n- one\n- two"
    assert sentences(text) == [
        "The model keeps nothing between turns, so every turn re-sends the whole transcript.",
        "So",
        "one",
        "two",
    ]
