"""Works out whose each file is. In doubt two files are two students, since a merge loses a grade."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import PurePosixPath

from looplab.course.catalog import units
from looplab.grading.files import File

NUMBER = r"[1-9]\d*"
MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_.*")
BLACKBOARD = re.compile(r"(?P<head>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?P<file>_.+|\.txt)")
ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[^_]+)_(?:(?P<upload>\d+)_)?.+")
CANVAS = re.compile(
    rf"(?P<name>.*?)(?P<late>_LATE|_late)?_(?P<id>{NUMBER})_"
    rf"(?:(?P<upload>{NUMBER})_.+|(?:text|link)\.html)"
)
# Words in the name of a file or folder that say nothing about whose it is.
COMMON = """lab labs unit loop looplab untitled copy of final draft old new v version my work hw
homework assignment submission submissions solution solutions answer answers attempt notebook
notebooks lessons hand in backup done fixed latest main ipynb"""


@dataclass(frozen=True, order=True)
class Student:
    name: str  # no two students have the same
    lms: str = ""
    id: str = ""  # the LMS's


@dataclass(frozen=True)
class Upload:
    student: Student
    number: int = 0  # greater for a later attempt, where the LMS says
    late: bool = False
    time: str = ""  # as YYYY-MM-DD-HH-MM-SS, where the LMS says
    receipt: bool = False


def owners(files: Sequence[File], labs: Mapping[PurePosixPath, str]) -> list[Upload]:
    """`labs` has the lab of each file that is a notebook of this course."""
    named = _named_by_an_lms({part for file in files for part in file.path.parts})
    uploads = [next((named[p] for p in file.path.parts if p in named), None) for file in files]
    loose = _loose([file for file, upload in zip(files, uploads, strict=True) if not upload], labs)
    return [upload or Upload(loose[file.path]) for file, upload in zip(files, uploads, strict=True)]


def _named_by_an_lms(names: set[str]) -> dict[str, Upload]:
    uploads = _canvas(names) | _blackboard(names)
    for name in names:
        if found := MOODLE.fullmatch(name):
            uploads[name] = Upload(
                Student(f"{found['name']} ({found['id']})", "Moodle", found["id"])
            )
    return uploads


def _canvas(names: set[str]) -> dict[str, Upload]:
    """A name such as cs_2027_1_ada only looks like Canvas's, which numbers each upload once."""
    matches = [m for name in names if (m := ANONYMOUS.fullmatch(name) or CANVAS.fullmatch(name))]
    numbers = Counter((found["name"], found["id"], found["upload"]) for found in matches)
    return {
        found.string: Upload(
            Student(f"{found['name']} ({found['id']})".strip(), "Canvas", found["id"]),
            int(found["upload"] or 0),
            bool(found["late"]),
        )
        for found in matches
        if not found["upload"] or numbers[found["name"], found["id"], found["upload"]] == 1
        if _telling(found["name"]) or not found["name"]
    }


def _blackboard(names: set[str]) -> dict[str, Upload]:
    """The assignment and the user may both hold underscores. The assignment is what all share."""
    matches = [found for name in names if (found := BLACKBOARD.fullmatch(name))]
    heads = {found["head"] for found in matches}
    beginnings = Counter(head[: gap.end()] for head in heads for gap in re.finditer("_", head))
    users = {}
    for head in heads:
        own = [head[: gap.end()] for gap in re.finditer("_", head)]
        users[head] = head.removeprefix(max(own, key=lambda b: (beginnings[b], len(b)), default=""))
    return {
        found.string: Upload(
            Student(users[found["head"]], "Blackboard", users[found["head"]]),
            int(found["time"].replace("-", "")),
            time=found["time"],
            receipt=found["file"] == ".txt",
        )
        for found in matches
    }


@cache
def _common_words() -> set[str]:
    return set(COMMON.split()).union(*(each.name[3:].split("-") for each in units()))


def _words(name: str) -> list[str]:
    return re.findall(r"\d+|[^\d\s_.,()\[\]-]+", name.casefold())


def _telling(name: str, folder: str = "") -> tuple[str, ...]:
    """The words that could name a student. `01-raw-loop (2)` and `lab3_final` have none."""
    words, common = _words(name), _common_words() | set(_words(folder))
    left = [word for word in words if word not in common]
    numbering = len(left) < len(words) and all(w.isdigit() and len(w) < 3 for w in left)
    return () if numbering else tuple(left)


def _home(path: PurePosixPath) -> PurePosixPath | None:
    """The nearest folder, or zip, whose name could be a student's."""
    return next((folder for folder in path.parents if _telling(_name(folder))), None)


def _name(place: PurePosixPath) -> str:
    return place.stem if place.suffix.lower() == ".zip" else place.name


def _loose(files: list[File], labs: Mapping[PurePosixPath, str]) -> dict[PurePosixPath, Student]:
    homes = {file.path: _home(file.path) for file in files}
    stems = {p: _telling(p.stem, _name(home) if home else "") for p, home in homes.items()}
    notebooks = defaultdict(set)
    for path, home in homes.items():
        if path in labs or path.suffix == ".ipynb":
            notebooks[home].add((labs.get(path), stems[path]))
    shared = {home: _is_shared(held, len(notebooks) == 1) for home, held in notebooks.items()}
    places = {}
    for file in files:
        home = homes[file.path]
        alone = (
            file.named
            or shared.get(home)
            or (home and home.suffix.lower() == ".zip" and len(notebooks) == 1)
        )
        by_stem = (
            not home
            or (alone and stems[file.path])
            or (shared.get(home) and _crowd(notebooks[home]))
        )
        places[file.path] = (
            file.path.with_name(file.path.stem or "_") if by_stem or not home else home
        )
    names = Counter(_name(place) for place in set(places.values()))
    students = {p: Student(_name(p)) for p in places.values()}
    return {
        path: replace(students[place], name=str(place))
        if names[_name(place)] > 1
        else students[place]
        for path, place in places.items()
    }


def _is_shared(notebooks: set[tuple[str | None, tuple[str, ...]]], only_folder: bool) -> bool:
    """One student's folder has one name for each lab, copies aside."""
    names = Counter(lab for lab, _ in notebooks if lab)
    return max(names.values(), default=0) > 1 or (only_folder and _crowd(notebooks))


def _crowd(notebooks: set[tuple[str | None, tuple[str, ...]]]) -> bool:
    return len({stem for _, stem in notebooks if stem}) > 1
