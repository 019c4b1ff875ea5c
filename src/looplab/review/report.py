"""A review, and its JSON form."""

import json
from dataclasses import asdict, dataclass

from looplab.review.rubric import Grade

FORMAT, VERSION = "looplab-review", 1


@dataclass(frozen=True)
class Item:
    key: str  # its name in rubric.yaml
    title: str
    grade: Grade
    evidence: str
    provisional: bool  # prose, unless a live model and the offline reader agree
    strong: str  # what Strong looks like
    example: str
    answer: str = ""
    own_grade: str = ""
    meant: str = ""  # the sentence that the student pointed to


@dataclass(frozen=True)
class Review:
    items: list[Item]
    challenge: str
    questions: list[str]
    improvement: str
    run: str  # which run was graded
    notes: list[str]  # how far to trust this review
    feature: str
    trail: str


def to_json(review: Review) -> str:
    return json.dumps({"format": FORMAT, "version": VERSION, **asdict(review)}, indent=1)
