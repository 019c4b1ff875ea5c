"""A tool is a function with a contract. The model sees the contract, and never the code."""

import inspect
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, get_type_hints

import docstring_parser
from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from looplab.agent.calls import RunTool
from looplab.errors import LoopLabError


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    parameters: dict[str, Any]  # a JSON Schema
    function: Callable[..., object]
    validator: type[BaseModel] | None = None

    @property
    def schema(self) -> dict[str, Any]:
        contract = {"name": self.name, "description": self.description}
        return {"type": "function", "function": contract | {"parameters": self.parameters}}

    def __call__(self, *args: Any, **kwargs: Any) -> object:
        return self.function(*args, **kwargs)


def tool(function: Callable[..., object]) -> Tool:
    """Build a tool's contract from its type hints and its docstring."""
    name = function.__name__
    doc = docstring_parser.parse(inspect.getdoc(function) or "")
    if not (doc.description or "").strip():
        raise LoopLabError(
            f"{name} needs a docstring: it is all that tells the model what it does."
        )
    hints = get_type_hints(function, include_extras=True)
    fields: dict[str, Any] = {}
    for parameter in inspect.signature(function).parameters.values():
        if parameter.name not in hints:
            raise LoopLabError(f"{name} needs a type hint on its parameter '{parameter.name}'.")
        default = ... if parameter.default is parameter.empty else parameter.default
        fields[parameter.name] = (hints[parameter.name], default)
    config = ConfigDict(extra="forbid", allow_inf_nan=False)
    validator = create_model(name, __config__=config, **fields)
    parameters = validator.model_json_schema()
    notes = {entry.arg_name: entry.description for entry in doc.params}
    del parameters["title"]
    for argument, entry in parameters["properties"].items():
        entry.pop("title", None)
        if notes.get(argument):
            entry["description"] = notes[argument]
    return Tool(name, " ".join(str(doc.description).split()), parameters, function, validator)


def validate(chosen: Tool, arguments: dict[str, Any]) -> dict[str, Any]:
    """Arguments come from the model, so they are untrusted input."""
    if chosen.validator is None:
        return arguments
    try:
        # Strict, so that `true` is never read as 1. The model reads the error and tries again.
        return dict(chosen.validator.model_validate_json(json.dumps(arguments), strict=True))
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        raise ValueError(f"Bad arguments for {chosen.name}. {'; '.join(faults)}.") from None


def dispatch(tools: Iterable[Tool]) -> RunTool:
    """A `run_tool` for these tools. It runs whatever it is asked to: put a gate around it."""
    by_name = {each.name: each for each in tools}

    def run_tool(name: str, arguments: dict[str, Any]) -> object:
        if name not in by_name:
            raise ValueError(f"There is no tool {name!r}. The tools are: {', '.join(by_name)}.")
        return by_name[name](**validate(by_name[name], arguments))

    return run_tool
