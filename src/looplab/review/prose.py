"""Finds the rubric's points in an answer, with no model. rubric.py turns them into a grade."""

from collections.abc import Callable, Iterable

from rapidfuzz import fuzz, utils

from looplab.review.reading import PAUSE, Sentence, Span, read, sentences
from looplab.review.rubric import KINDS, Points, own_wording

Found = dict[str, Sentence | None]


def find_points(item: str, answer: str) -> Points:
    """Each point that the answer makes, and each fault, with the sentence that shows it."""
    kept, set_aside = screen(answer)
    argued = [sentence for sentence in kept if not _only_terms(sentence)]
    if not any(sentence.has("statement") for sentence in argued):
        return {"terms": kept[0].text} if kept else set_aside
    found = READERS[item](argued)
    points = {point: sentence.text for point, sentence in found.items() if sentence}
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
    ours = map(utils.default_process, own_wording())
    return any(
        (fuzz.partial_ratio if len(each) > 45 < len(text) < 2 * len(each) else fuzz.ratio)(
            text, each
        )
        > 88
        for each in ours
    )


def _only_terms(sentence: Sentence) -> bool:
    """A row of short fragments, or a long string of words, in which nothing is stated."""
    pauses = sentence.words.count(PAUSE)
    words = len(sentence.words) - pauses
    if pauses >= 3 and words / (pauses + 1) < 2.6:
        return len(sentence.spans("statement")) < 2 and not sentence.has("owned")
    return words > 5 and not sentence.has("statement", "small word") and not pauses


def _first(answer: Iterable[Sentence], *ideas: str) -> Sentence | None:
    """The first sentence that asserts one of these ideas."""
    return next((each for each in answer if _asserted(each, *ideas)), None)


def _asserted(sentence: Sentence, *ideas: str) -> list[Span]:
    return [span for span in sentence.spans(*ideas) if not _negated(sentence, span)]


def _negated(sentence: Sentence, span: Span) -> bool:
    """ "Not linear" is negated. "With no cap it would" is not, nor "never pays without approval"."""
    if _waved_away(sentence, span):
        return True
    return sentence.before(span, "not", 3) and not sentence.before(span, "supposing", 3)


def _waved_away(sentence: Sentence, span: Span) -> bool:
    if sentence.before(span, "supposing", 1):
        return False
    return sentence.before(span, "needs no", 3) or sentence.after(span, "is needless", 3)


def _choice(answer: list[Sentence]) -> Found:
    pick, where = _pick(answer)

    def reason(yes: str, no: str, needed: str | None) -> Sentence | None:
        """A sentence on this test. One that points away from the choice is no argument for it."""
        for each in answer:
            spans = [s for s in each.spans(yes, no) if not _waved_away(each, s)]
            leans = {yes if (s in each.spans(yes)) != _negated(each, s) else no for s in spans}
            if leans and (needed is None or needed in leans):
                return each
        return None

    steps = reason("fixed steps", "open steps", "open steps" if pick == "agent" else None)
    if (
        pick == "workflow"
        and steps
        and not any(e.has("fixed steps", "not", "contrast") for e in answer)
    ):
        steps = None
    return {
        pick or "undecided": where or answer[0],
        "steps": steps,
        "checkable": reason("checkable", "uncheckable", "checkable" if pick == "agent" else None),
        "hype": _first(answer, "hype"),
    }


def _pick(answer: list[Sentence]) -> tuple[str | None, Sentence | None]:
    """The option that the student commits to, or opens with, or is left with."""
    other = {"workflow": "agent", "agent": "workflow"}
    named = [
        (option, each, span) for each in answer for option in other for span in each.spans(option)
    ]
    named.sort(key=lambda mention: (answer.index(mention[1]), mention[2].start))
    named = [
        (o, each, span)
        for o, each, span in named
        if not each.text.endswith("?") or len(answer) == 1
    ]
    standing = [(o, each, span) for o, each, span in named if not _negated(each, span)]
    unsure = _first(answer, "unsure")
    for option, each, span in standing:
        if each.before(span, "commit", 3) or each.after(span, "is best", 2):
            hedged = each.has("if") and any(o != option and e.has("if") for o, e, _ in standing)
            if (
                not hedged
                and not (unsure and answer.index(unsure) > answer.index(each))
                and not each.has("cannot say")
            ):
                return option, each
    if unsure or _first(answer, "cannot say") or not named:
        return None, unsure
    if not standing:
        return other[named[0][0]], named[0][1]
    option, each, span = standing[0]
    opens = span.start <= 3 and each.words[span.end : span.end + 1] in ([], [PAUSE])
    rivals = [e for o, e, s in standing if o != option and not e.after(s, "would", 1)]
    if opens or each.after(span, "because", 2) or not rivals:
        return option, each
    return None, each


def _guardrails(answer: list[Sentence]) -> Found:
    found: Found = {}
    for kind in KINDS:
        named = [each for each in answer if _asserted(each, kind)]
        dismissed = (
            e for e in answer if any(_waved_away(e, s) for s in e.spans(kind, "guardrail"))
        )
        if denial := next(dismissed, None):
            found["denial"] = denial
        elif named and not any(_lacks(each, kind) for each in answer):
            # A failure belongs to a guardrail in its own sentence, or in one that names no other.
            free = [
                each
                for each in answer
                if each in named or not each.has(*KINDS) or _beside(each, named, answer)
            ]
            failure = next((each for each in free if each.has(f"{kind} failure")), None)
            found[kind] = named[0]
            found[f"{kind}_failure"] = failure or _purpose(kind, named, answer)
    return found


def _beside(sentence: Sentence, named: list[Sentence], answer: list[Sentence]) -> bool:
    """Whether it comes straight after a naming, and points back at it."""
    at = answer.index(sentence)
    return at > 0 and answer[at - 1] in named and any(s.start == 0 for s in sentence.spans("back"))


def _lacks(sentence: Sentence, kind: str) -> bool:
    return any(
        sentence.before(span, "lacks", 2) and not sentence.before(span, "supposing", 3)
        for span in sentence.spans(kind)
    )


def _purpose(kind: str, named: list[Sentence], answer: list[Sentence]) -> Sentence | None:
    """A failure in words that the vocabulary lacks: "so that", and then something specific."""
    others = [other for other in KINDS if other != kind]
    following = [
        b for a, b in zip(answer, answer[1:], strict=False) if a in named and not a.has(*others)
    ]
    for each in named + following:
        start = min((span.start for span in each.spans(kind)), default=0)
        end = min(
            (s.start for s in each.spans(*others) if s.start > start), default=len(each.words)
        )
        empty = each.spans("vague", *(f"{other} failure" for other in others))
        for link in each.spans("purpose"):
            if start <= link.start <= end - 5 and not any(
                link.start <= s.start < end for s in empty
            ):
                return each
    return None


def _cost(answer: list[Sentence]) -> Found:
    cause, effect = _first(answer, "re-sent"), _first(answer, "superlinear")
    if not cause and _first(answer, "transcript grows"):
        cause = _first(answer, "sent each turn")
    effect = effect or next((e for e in answer if _refutes(e, "linear")), None)
    wrong = (
        next((each for each in answer if _claims_linear(each, effect)), None)
        or _first(answer, "wrong claim")
        or (None if effect else next((e for e in answer if _refutes(e, "superlinear")), None))
        or (None if cause else _first(answer, "wrong cause"))
        or (None if cause else next((e for e in answer if _refutes(e, "re-sent")), None))
    )
    return {"cause": cause, "effect": effect, "wrong": wrong}


def _refutes(sentence: Sentence, idea: str) -> bool:
    return sentence.has(idea) and not _asserted(sentence, idea)


def _claims_linear(sentence: Sentence, effect: Sentence | None) -> bool:
    """One request does grow linearly, and so does a first guess, or a compacted run."""
    if not _asserted(sentence, "linear"):
        return False
    return not (
        effect
        and sentence.has("linear aside")
        or _asserted(sentence, "superlinear")
        and sentence.has("contrast")
    )


READERS: dict[str, Callable[[list[Sentence]], Found]] = {
    "choice": _choice,
    "guardrails": _guardrails,
    "cost": _cost,
}
