"""Finds the rubric's points in an answer, with no model. rubric.py turns them into a grade."""

from rapidfuzz import fuzz, utils

from looplab.review.readers import choice, cost, guardrails
from looplab.review.reading import PAUSE, Sentence, read, sentences
from looplab.review.rubric import Points, own_wording

READERS = {"choice": choice.points, "guardrails": guardrails.points, "cost": cost.points}


def find_points(item: str, answer: str) -> Points:
    """Each point that the answer makes, and each fault, with the sentence that shows it."""
    kept, set_aside = screen(answer)
    argued = _without_lists(kept)
    if not argued:
        return {"terms": "; ".join(each.text for each in kept)} if kept else set_aside
    points = {point: each.text for point, each in READERS[item](argued).items() if each}
    return points or {"nothing": max((each.text for each in kept), key=len)}


def screen(answer: str) -> tuple[list[Sentence], Points]:
    """The student's own sentences, apart from the course's words and orders to the reviewer."""
    kept, set_aside = [], {}
    for sentence in map(read, sentences(answer)):
        if sentence.has("order"):
            set_aside["orders"] = sentence.text
        elif _copied(sentence.text):
            set_aside["copied"] = sentence.text
        elif sentence.words:
            kept.append(sentence)
    return kept, set_aside


def _copied(text: str) -> bool:
    text = utils.default_process(text)
    for ours in map(utils.default_process, own_wording()):
        most_of_it = len(ours) > 45 and 45 < len(text) < 2 * len(ours)
        if (fuzz.partial_ratio if most_of_it else fuzz.ratio)(text, ours) > 88:
            return True
    return False


def _without_lists(answer: list[Sentence]) -> list[Sentence]:
    """Terms in a row state nothing, whether commas, spaces or new lines are between them."""
    scraps = [
        each
        for each in answer
        if len(each.words) < 4 and not each.has("statement", "terse", *choice.RIVAL)
    ]
    lists = [each for each in answer if _is_list(each) or each.has("only naming")]
    rest = [each for each in answer if each not in lists + scraps * (len(scraps) > 1)]
    return rest if any(map(_states, rest)) else []


def _is_list(sentence: Sentence) -> bool:
    pauses = sentence.words.count(PAUSE)
    words = len(sentence.words) - pauses
    longest = max(len(part.split()) for part in " ".join(sentence.words).split(PAUSE))
    if pauses >= 3 and words / (pauses + 1) < 2.6 and longest < 5 and "|" not in sentence.text:
        return len(sentence.spans("statement")) < 2 and not sentence.has("owned")
    glued = sentence.has("statement") or len(sentence.spans("small word")) > words / 8
    return words > 5 and not pauses and not glued


def _states(sentence: Sentence) -> bool:
    pauses = sentence.words.count(PAUSE)
    pair = "|" in sentence.text or (pauses == 1 and "," not in sentence.text)  # this: that
    flowing = sentence.has("small word") and len(sentence.words) / (pauses + 1) > 4.5
    return sentence.has("statement", "terse") or pair or flowing
