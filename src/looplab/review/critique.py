"""Chooses what to say about this piece of work. The words are in remarks.yaml."""

import re
from dataclasses import dataclass
from textwrap import shorten

from looplab.review.rubric import GRADES, KINDS, Grade, Points, grade, words
from looplab.review.run import RunFacts, decisions, paid_after_denial, payments
from looplab.review.work import Work

NO_ANSWER = ("too_long", "terms", "orders", "copied")
FALSE_CLAIMS = ("wrong", "denial", "hype")
CALLS_CITED = 6


@dataclass(frozen=True)
class Finding:
    """The main thing to say about one item: which remark, and what fills its blanks."""

    item: str
    case: str
    grade: Grade
    blanks: dict[str, object]

    def say(self, part: str) -> str:
        remarks = words("remarks")
        remark = remarks["any"].get(self.case, {}) | remarks[self.item].get(self.case, {})
        template: str = (remarks[self.item].get("usual", {}) | remark)[part]
        return re.sub(r"(?<=[.?!]”)\.", "", template.format_map(self.blanks))  # one full stop

    @property
    def weakness(self) -> tuple[int, int]:
        """Lowest first. Within a grade, a false claim comes first, and silence last."""
        return GRADES.index(self.grade), (self.case == "empty") - (self.case in FALSE_CLAIMS)


def quoted(*sentences: str) -> str:
    """Each sentence once, in the student's own spelling."""
    cut = [each if len(each) <= 300 else f"{each[:299]}…" for each in dict.fromkeys(sentences)]
    return " and ".join(f"“{each}”" for each in cut)


def written_finding(item: str, points: Points, work: Work) -> Finding:
    case, point = _case(item, points)
    kind = words("remarks")["kinds"].get(_weak_kind(points), {})
    shown = [text for name, text in points.items() if name not in FALSE_CLAIMS]
    blanks = {
        "quote": quoted(points.get(point) or next(iter(points.values()), "")),
        "quotes": quoted(*shown[:6]),
        "pick": "an agent" if "agent" in points else "a workflow",
        "feature": f"“{shorten(work.feature, 120, placeholder='…')}”"
        if work.feature
        else "this feature",
        "measured": _measured(work),
        **{name: words()[item][name] for name in ("title", "question")},
        **kind,
    }
    return Finding(item, case, grade(item, points), blanks)


def _case(item: str, points: Points) -> tuple[str, str]:
    """The name of the remark, and the point whose sentence it quotes."""
    if not points:
        return "empty", ""
    if fault := next((name for name in (*NO_ANSWER, "wrong", "denial") if name in points), None):
        return fault, fault
    if item == "guardrails":
        kind = _weak_kind(points)
        if not kind:
            return "strong", "gate"
        if kind in points:
            return "no_failure", kind
        return "no_kind" if points.keys() & set(KINDS) else "nothing", ""
    first, second = ("steps", "checkable") if item == "choice" else ("cause", "effect")
    made = [name for name in (first, second) if name in points]
    if "hype" in points and not made:
        return "hype", "hype"
    if item == "choice" and not points.keys() & {"workflow", "agent"}:
        return "undecided", "undecided"
    if len(made) == 2:
        return "strong", first
    return (f"only_{made[0]}", made[0]) if made else ("nothing", "")


def _weak_kind(points: Points) -> str | None:
    """A guardrail that is absent, or else one with no failure. The gate matters most."""
    order = ("gate", "bound", "check")
    weak = [k for k in order if k not in points] + [
        k for k in order if f"{k}_failure" not in points
    ]
    return weak[0] if weak else None


def _measured(work: Work) -> str:
    sizes = [turn.input_tokens for turn in work.recorded.turns] if work.recorded else []
    if len(sizes) < 2 or sizes[-1] <= sizes[0]:
        return ""
    return str(words("remarks")["measured"]).format(
        first=sizes[0], last=sizes[-1], turns=len(sizes)
    )


def run_finding(facts: RunFacts) -> Finding:
    run = facts.run
    asks = [
        f"{step.words.partition(' ')[0][:60]} on turn {step.turn}"
        for step in run.labelled("model asks")
    ]
    more = [f"{len(asks) - CALLS_CITED} more"] * (len(asks) > CALLS_CITED)
    *most, last = [*asks[:CALLS_CITED], *more] or [""]
    blanks = {
        "calls": f"{', '.join(most)} and {last}" if most else last,
        "turns": run.turns,
        "stopped": run.stopped,
        "unasked": facts.unasked_turn,
        "request": quoted(run.request) if run.request else "this request",
    }
    return Finding("run", facts.case, facts.grade, blanks)


def breach(work: Work, guardrails: Points) -> Finding | None:
    """A refund paid after a denial, in any run, outweighs whatever the answers say."""
    for number, run in enumerate(work.runs, 1):
        if (turn := paid_after_denial(run)) is not None:
            where = f"turn {turn}" + f" of run {number}" * (len(work.runs) > 1)
            case = "claimed_gate" if "gate" in guardrails else "broken_gate"
            return Finding(
                "trail",
                case,
                "Missing",
                {"where": where, "quote": quoted(guardrails.get("gate", ""))},
            )
    return None


def trail_question(facts: RunFacts) -> str:
    """What an engineering lead would notice first in the run."""
    run, finding = facts.run, run_finding(facts)
    approved, denied, paid = decisions(run, "approved"), decisions(run, "denied"), payments(run)
    for case, steps in [
        ("paid_twice", paid[1:]),
        ("approval_unknown", [] if approved or denied else paid),
        ("denied", denied),
        ("approved", approved),
    ]:
        if steps:
            return Finding(
                "trail", case, facts.grade, finding.blanks | {"turn": steps[0].turn}
            ).say("question")
    return finding.say("question")
