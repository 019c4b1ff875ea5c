"""The rubric: its words, from rubric.yaml, and the rule that turns points into a grade."""

from functools import cache
from pathlib import Path
from typing import Any, Literal

from looplab.data import read_yaml
from looplab.review.reading import sentences

Grade = Literal["Strong", "Adequate", "Missing"]
GRADES: tuple[Grade, ...] = ("Missing", "Adequate", "Strong")  # weakest first
WRITTEN = ("choice", "guardrails", "cost")
KINDS = ("bound", "gate", "check")
Points = dict[str, str]  # each point or fault in an answer, with the student's sentence


@cache
def words(name: str = "rubric") -> Any:
    return read_yaml(Path(__file__).with_name(f"{name}.yaml"))


@cache
def own_wording() -> list[str]:
    """What the report itself says. Pasting it back is no answer."""
    fields = ("question", "example", *GRADES)
    return [each for item in WRITTEN for f in fields for each in sentences(words()[item][f])]


def grade(item: str, points: Points) -> Grade:
    if "wrong" in points or "denial" in points:
        return "Missing"
    if item == "choice":
        chose = "workflow" in points or "agent" in points
        return GRADES[chose * (("steps" in points) + ("checkable" in points))]
    if item == "cost":
        return GRADES[("cause" in points) + ("effect" in points)]
    named = [kind for kind in KINDS if kind in points]
    tied = sum(f"{kind}_failure" in points for kind in named)
    return "Strong" if tied == 3 else "Adequate" if tied == 2 or len(named) == 3 else "Missing"


def feature_text(feature: str) -> str:
    """A customer's request from features.yaml, or the student's own words."""
    return str(words("features").get(feature.strip().lower(), feature.strip()))
