"""Labs, policies and commands are found by their folder, so adding one means adding a file."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType


@cache
def modules_in(package: str) -> list[ModuleType]:
    names = sorted(found.name for found in iter_modules(import_module(package).__path__))
    return [import_module(f"{package}.{name}") for name in names]
