"""Guardrails: which kinds the agent has, and which are tied to a failure."""

from looplab.review.readers.claims import Found, first, waved_away
from looplab.review.reading import Sentence
from looplab.review.rubric import KINDS

MISMATCHED = {  # failures that this guardrail plainly cannot prevent
    "bound": ("gate failure", "check failure"),
    "gate": ("bound failure",),
    "check": ("bound failure",),
}


def points(answer: list[Sentence]) -> Found:
    answer = [each for each in answer if not each.has("only a prompt")]
    dismissed = (e for e in answer if any(waved_away(e, s) for s in e.spans("guardrail", *KINDS)))
    found: Found = {"denial": next(dismissed, None) or first(answer, "disowned")}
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
    for each in answer:  # a short answer may have matched it with the wrong guardrail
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
