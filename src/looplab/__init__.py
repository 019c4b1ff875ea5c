"""Loop Lab: build an LLM agent loop, bound it, gate it and cost it."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from looplab.checks.notebook import check as check
    from looplab.checks.notebook import reference as reference
    from looplab.errors import blank as blank
    from looplab.models.connection import connect as connect
    from looplab.models.connection import practice as practice
    from looplab.trail.logbook import last_trail as last_trail
    from looplab.views.quiz import quiz as quiz
    from looplab.views.stepper import show_trail as show_trail
    from looplab.worlds.shop import Shop as Shop

# Each name is imported when first used, so that a script never waits for the widgets.
_HOMES = {
    "Shop": "worlds.shop",
    "blank": "errors",
    "check": "checks.notebook",
    "connect": "models.connection",
    "last_trail": "trail.logbook",
    "practice": "models.connection",
    "quiz": "views.quiz",
    "reference": "checks.notebook",
    "show_trail": "views.stepper",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'looplab' has no attribute {name!r}")
    return getattr(import_module(f"looplab.{_HOMES[name]}"), name)
