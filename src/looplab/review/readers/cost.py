"""Cost: the cause, the effect, and any wrong claim."""

from looplab.review.readers.claims import Found, asserted, first, refuting
from looplab.review.reading import Sentence


def points(answer: list[Sentence]) -> Found:
    cause = first(answer, "re-sent")
    if not cause and first(answer, "transcript grows"):
        cause = first(answer, "sent each turn")
    effect = first(answer, "superlinear") or refuting(answer, "linear")
    linear = [
        each for each in answer if asserted(each, "linear") and not asserted(each, "superlinear")
    ]
    if linear and not effect:
        effect = next((each for each in answer if each.has("not so")), None)
    # One request does grow linearly, and so does a first guess, or a compacted run.
    claimed = [
        each
        for each in linear
        if not each.has("first guess") and not (effect and each.has("linear aside"))
    ]
    wrong = [
        *claimed,
        first([each for each in answer if not each.has("first guess")], "wrong claim"),
        None if effect else refuting(answer, "superlinear"),
        None if cause else first(answer, "wrong cause") or refuting(answer, "re-sent"),
    ]
    return {"cause": cause, "effect": effect, "wrong": next(filter(None, wrong), None)}
