"""The agent loop. It is the one from lab 01, with each piece passed in."""

from collections.abc import Callable, Mapping

from looplab.agent.calls import RunTool, answer_call
from looplab.agent.model import Ask
from looplab.agent.run import Run
from looplab.trail.logbook import note_stop
from looplab.trail.record import Message

MAX_TURNS = 10
Bound = Callable[[Run], bool]  # true when the run must stop
Prepare = Callable[[list[Message]], list[Message]]  # chooses what the model is sent


def run_loop(
    ask: Ask,
    messages: list[Message],
    run_tool: RunTool,
    *,
    max_turns: int = MAX_TURNS,
    bounds: Mapping[str, Bound] | None = None,
    prepare: Prepare = list,
) -> Run:
    """Ask, act and repeat. `run.stopped` is "finished", "max_turns", or the name of a bound."""
    run = Run(messages)
    limits = {"max_turns": lambda run: run.turns >= max_turns, **(bounds or {})}
    while not (reason := next((name for name in limits if limits[name](run)), None)):
        reply = ask(prepare(messages))
        results = [answer_call(call, run_tool) for call in reply.calls]
        messages += [reply.message, *results]
        run.count(reply, results)
        if not results:
            break
    run.stopped = reason or "finished"
    if run.turns:  # with no request there is no trail
        note_stop(run.stopped)
    return run
