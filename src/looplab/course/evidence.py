"""What a real model did, as tools/record_trails.py saved it. Nothing in real/ is edited."""

import json
from pathlib import Path

from pydantic import TypeAdapter

from looplab.agent.workflows.comparison import Outcome
from looplab.errors import LoopLabError
from looplab.trail.record import Trail
from looplab.trail.store import load_trail

FOLDER = Path(__file__).with_name("real")
RACE = FOLDER / "race.json"
FORMAT, VERSION = "looplab-race", 1
Results = dict[str, list[Outcome]]  # by design


def real_trail(name: str) -> Trail:
    """A saved run of a real model."""
    names = sorted(path.stem for path in FOLDER.glob("*.json") if path != RACE)
    if name not in names:
        raise LoopLabError(f"There is no saved trail {name!r}. There are: {', '.join(names)}.")
    return load_trail(FOLDER / f"{name}.json")


def real_race() -> Results:
    """Lab 05's workflow and agent, on a real model."""
    return TypeAdapter(Results).validate_python(json.loads(RACE.read_bytes())["results"])


def save_race(results: Results) -> None:
    data = TypeAdapter(Results).dump_python(results, mode="json")
    saved = {"format": FORMAT, "version": VERSION, "results": data}
    RACE.write_text(json.dumps(saved, indent=1) + "\n", encoding="utf-8")
