"""Finds the rubric's points in an answer, with no model. rubric.py turns them into a grade."""

from collections.abc import Callable, Iterable

from rapidfuzz import fuzz, utils

from looplab.review.reading import PAUSE, Sentence, Span, read, sentences
from looplab.review.rubric import KINDS, Points, own_wording

Found = dict[str, Sentence | None]
MISMATCHED = {  # failures that this guardrail plainly cannot prevent
    "bound": ("gate failure", "check failure"),
    "gate": ("bound failure",),
    "check": ("bound failure",),
}
RIVAL = {"workflow": "agent", "agent": "workflow"}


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
        if len(each.words) < 4 and not each.has("statement", "terse", *RIVAL)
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


def _first(answer: Iterable[Sentence], *ideas: str) -> Sentence | None:
    """The first sentence that asserts one of these ideas."""
    return next((each for each in answer if _asserted(each, *ideas)), None)


def _refuting(answer: Iterable[Sentence], idea: str) -> Sentence | None:
    return next((each for each in answer if each.has(idea) and not _asserted(each, idea)), None)


def _refuted(sentence: Sentence, *ideas: str | None) -> bool:
    return any(_negated(sentence, span) for span in sentence.spans(*filter(None, ideas)))


def _asserted(sentence: Sentence, *ideas: str) -> list[Span]:
    return [span for span in sentence.spans(*ideas) if not _negated(sentence, span)]


def _negated(sentence: Sentence, span: Span) -> bool:
    """As in "not linear", but not as in "not only linear", or "with no cap it would"."""
    denied = sentence.before(span, "not", 3) and not sentence.before(span, "supposing", 3)
    return denied or _waved_away(sentence, span)


def _waved_away(sentence: Sentence, span: Span) -> bool:
    if sentence.before(span, "supposing", 1):
        return False
    return sentence.before(span, "needs no", 3) or sentence.after(span, "is needless", 3)


def _choice(answer: list[Sentence]) -> Found:
    pick, where = _pick(answer)

    def reason(*ideas: str, against: str | None) -> Sentence | None:
        """A sentence on this test. One that plainly points the other way is no argument."""
        for each in answer:
            made = {i for i in ideas for span in each.spans(i) if not _waved_away(each, span)}
            backwards = made - {"steps"} == {against} and not _refuted(each, against)
            if made and not backwards:
                return each
        return None

    steps_against = {"agent": "fixed steps", "workflow": "open steps"}.get(pick)
    if pick == "workflow" and any(e.has("uncheckable", "conceding") for e in answer):
        steps_against = None  # open steps alone do not earn an agent
    return {
        pick: where,
        "steps": reason("fixed steps", "open steps", "steps", against=steps_against),
        "checkable": reason(
            "checkable", "uncheckable", against="uncheckable" if pick == "agent" else None
        ),
        "hype": _first(answer, "hype"),
    }


def _pick(answer: list[Sentence]) -> tuple[str, Sentence]:
    """The option that the student commits to, or opens with, or is left with."""
    named = [
        (option, each, span)
        for each in answer
        for span, option in sorted(
            (span, option) for option in RIVAL for span in each.spans(option)
        )
    ]
    standing = [(option, each, span) for option, each, span in named if not _negated(each, span)]
    conditional = {option for option, each, _ in standing if each.has("if")} == set(RIVAL)
    doubt = _first(reversed(answer), "unsure")
    for option, each, span in standing:
        commits = each.before(span, "commit", 5) or each.after(span, "is best", 1)
        commits = commits or (each.has(RIVAL[option]) and not _asserted(each, RIVAL[option]))
        hedged = (conditional and each.has("if")) or doubt in answer[answer.index(each) :]
        concludes = (
            each.before(span, "in the end", 6) and doubt not in answer[answer.index(each) + 1 :]
        )
        if commits and (concludes or not hedged):
            return option, each
    if doubt or not named:
        return "undecided", doubt or answer[0]
    if not standing:
        return RIVAL[named[0][0]], named[0][1]
    option, each, span = standing[0]
    opens = (
        span.start <= 3
        and not (conditional and each.has("if"))
        and each.words[span.end : span.end + 1] in ([], [PAUSE])
    )
    rivals = [e for o, e, s in standing if o != option and not e.after(s, "would", 1)]
    general = each.after(span, "in general", 1) and not any(e.has("this case") for e in answer)
    if opens or each.after(span, "because", 0) or not (rivals or general or conditional):
        return option, each
    applied = [(o, e) for o, e, _ in standing if e.has("this case") and not e.has(RIVAL[o])]
    return applied[-1] if applied else ("undecided", each)


def _guardrails(answer: list[Sentence]) -> Found:
    answer = [each for each in answer if not each.has("only a prompt")]
    dismissed = (e for e in answer if any(_waved_away(e, s) for s in e.spans("guardrail", *KINDS)))
    found: Found = {"denial": next(dismissed, None) or _first(answer, "disowned")}
    for kind in KINDS:
        named = [each for each in answer if each.has(kind)]
        if named and not any(_lacks(each, kind) for each in named):
            found[kind] = named[0]
            found[f"{kind}_failure"] = _failure(kind, answer)
    return found


def _lacks(sentence: Sentence, kind: str) -> bool:
    return any(
        (sentence.before(span, "lacks", 2) or sentence.before(span, "also lacks", 1))
        and not sentence.before(span, "supposing", 3)
        for span in sentence.spans(kind)
    )


def _failure(kind: str, answer: list[Sentence]) -> Sentence | None:
    """A known failure of this kind, or else "so that" and then something specific."""
    others = [other for other in KINDS if other != kind]
    about: list[Sentence] = []  # each naming, and what follows it until another guardrail
    for before, each in zip([None, *answer], answer, strict=False):
        goes_on = about and about[-1] is before and not before.has(*others)
        if each.has(kind) or (goes_on and not each.has(*others)):
            about.append(each)
    for each in answer:
        if each.has(f"{kind} failure") and (
            each.has(kind) or not each.has(*others) or len(answer) > 3
        ):
            return each
    return next((each for each in about if _gives_purpose(each, kind, others)), None)


def _gives_purpose(sentence: Sentence, kind: str, others: list[str]) -> bool:
    at = min((span.start for span in sentence.spans(kind)), default=0)
    start = at if sentence.has(*others) else 0
    end = min(
        (s.start for s in sentence.spans(*others) if s.start > at), default=len(sentence.words)
    )
    for link in sorted(sentence.spans("purpose")):
        if start <= link.start <= end - 4:
            empty = [*MISMATCHED[kind], *["vague"] * (end - link.end <= 10)]
            return not any(link.start <= span.start < end for span in sentence.spans(*empty))
    return False


def _cost(answer: list[Sentence]) -> Found:
    cause = _first(answer, "re-sent")
    if not cause and _first(answer, "transcript grows"):
        cause = _first(answer, "sent each turn")
    effect = _first(answer, "superlinear") or _refuting(answer, "linear")
    linear = [
        each for each in answer if _asserted(each, "linear") and not _asserted(each, "superlinear")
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
        _first([each for each in answer if not each.has("first guess")], "wrong claim"),
        None if effect else _refuting(answer, "superlinear"),
        None if cause else _first(answer, "wrong cause") or _refuting(answer, "re-sent"),
    ]
    return {"cause": cause, "effect": effect, "wrong": next(filter(None, wrong), None)}


READERS: dict[str, Callable[[list[Sentence]], Found]] = {
    "choice": _choice,
    "guardrails": _guardrails,
    "cost": _cost,
}
