"""Workflow or agent: which one is chosen, and which of the two tests support it."""

from looplab.review.readers.claims import Found, asserted, first, negated, refuted, waved_away
from looplab.review.reading import PAUSE, Sentence

RIVAL = {"workflow": "agent", "agent": "workflow"}


def points(answer: list[Sentence]) -> Found:
    pick, where = _pick(answer)

    def reason(*ideas: str, against: str | None) -> Sentence | None:
        """A sentence on this test. One that plainly points the other way is no argument."""
        for each in answer:
            made = {i for i in ideas for span in each.spans(i) if not waved_away(each, span)}
            backwards = made - {"steps"} == {against} and not refuted(each, against)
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
        "hype": first(answer, "hype"),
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
    standing = [(option, each, span) for option, each, span in named if not negated(each, span)]
    conditional = {option for option, each, _ in standing if each.has("if")} == set(RIVAL)
    doubt = first(reversed(answer), "unsure")
    for option, each, span in standing:
        commits = each.before(span, "commit", 5) or each.after(span, "is best", 1)
        commits = commits or (each.has(RIVAL[option]) and not asserted(each, RIVAL[option]))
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
