"""Finds the exercises: every labNN.py here lists its own in EXERCISES."""

from importlib import import_module
from importlib.util import find_spec

from looplab.checks.exercise import Exercise
from looplab.errors import LoopLabError


def exercises_of(unit: str) -> list[Exercise]:
    module = f"looplab.checks.lab{unit.zfill(2)}"
    return list(import_module(module).EXERCISES) if unit.isdigit() and find_spec(module) else []


def exercise(exercise_id: str) -> Exercise:
    for each in exercises_of(str(exercise_id).partition(".")[0]):
        if each.id == exercise_id:
            return each
    raise LoopLabError(f'There is no exercise {exercise_id!r}. An id looks like "1.2", in quotes.')
