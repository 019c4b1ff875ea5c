"""How often the offline reviewer agrees with the labels, and how long a review takes."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import ROOT, Row, quietly, seconds, timed
from looplab import Shop, last_trail, practice
from looplab.agent.desk import run_desk
from looplab.data import read_yaml
from looplab.review.prose import find_points
from looplab.review.reviewer import LONGEST_ANSWER, review_run
from looplab.review.rubric import WRITTEN, grade, words
from looplab.trail.store import save_trail

SETS = ROOT / "tests/review"


def rows() -> Iterator[Row]:
    for name in ("held_out", "tuning"):
        labelled = read_yaml(SETS / f"{name}.yaml")
        pairs = [
            (r["grade"], grade(r["item"], find_points(r["item"], r["text"]))) for r in labelled
        ]
        agreed, worst = sum(a == b for a, b in pairs), pairs.count(("Missing", "Strong"))
        share = agreed / len(pairs)
        yield Row(
            f"Agreement, {name}", f"{agreed} of {len(pairs)}, {share:.1%}", "85%", share >= 0.85
        )
        yield Row(f"Missing graded Strong, {name}", str(worst), "0", not worst)
    for turns, length in (5, 400), (200, LONGEST_ANSWER):
        yield from timings(turns, length)


def timings(turns: int, length: int) -> Iterator[Row]:
    run_desk(*practice("loops", turn_limit=turns), "Where is A1002?", Shop(), max_turns=turns)
    trail, labelled = last_trail(), read_yaml(SETS / "tuning.yaml")
    answers = [" ".join(r["text"] for r in labelled if r["item"] == i)[:length] for i in WRITTEN]
    size = f"{turns} turns, answers of {length:,} characters"
    yield timed(f"Review in a notebook, {size}", seconds(partial(review_run, trail, *answers)), 0.5)
    with TemporaryDirectory() as scratch:
        files = Path(scratch, "trail.json"), Path(scratch, "answers.md")
        save_trail(trail, files[0])
        parts = (f"# {words()[i]['title']}\n{a}" for i, a in zip(WRITTEN, answers, strict=True))
        files[1].write_text("\n".join(parts), encoding="utf-8")
        command = partial(quietly, sys.executable, "-m", "looplab", "review", *files)
        yield timed(f"`looplab review`, {size}", seconds(command))
