"""Whether a sentence asserts an idea, or only mentions it to deny it."""

from collections.abc import Iterable

from looplab.review.reading import Sentence, Span

Found = dict[str, Sentence | None]  # each point or fault, with the sentence that shows it


def first(answer: Iterable[Sentence], *ideas: str) -> Sentence | None:
    """The first sentence that asserts one of these ideas."""
    return next((each for each in answer if asserted(each, *ideas)), None)


def refuting(answer: Iterable[Sentence], idea: str) -> Sentence | None:
    return next((each for each in answer if each.has(idea) and not asserted(each, idea)), None)


def refuted(sentence: Sentence, *ideas: str | None) -> bool:
    return any(negated(sentence, span) for span in sentence.spans(*filter(None, ideas)))


def asserted(sentence: Sentence, *ideas: str) -> list[Span]:
    return [span for span in sentence.spans(*ideas) if not negated(sentence, span)]


def negated(sentence: Sentence, span: Span) -> bool:
    """As in "not linear", but not as in "not only linear", or "with no cap it would"."""
    denied = sentence.before(span, "not", 3) and not sentence.before(span, "supposing", 3)
    return denied or waved_away(sentence, span)


def waved_away(sentence: Sentence, span: Span) -> bool:
    if sentence.before(span, "supposing", 1):
        return False
    return sentence.before(span, "needs no", 3) or sentence.after(span, "is needless", 3)
