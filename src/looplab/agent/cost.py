"""Why the bill is quadratic: every turn sends all the turns before it again."""

from looplab.models.prices import Price
from looplab.trail.record import Trail


def total_input_tokens(turns: int, base: float, step: float) -> float:
    """The first request holds `base` tokens, and each later one holds `step` more."""
    return turns * base + step * turns * (turns - 1) / 2


def cost_by_turn(trail: Trail, price: Price, *, caching: bool = True) -> list[float]:
    """Dollars for each turn, from the usage that the server reported."""
    return [
        price.of(turn.input_tokens, turn.output_tokens, turn.cached_tokens, turn.cache_write_tokens)
        if caching
        else price.of(turn.input_tokens, turn.output_tokens)
        for turn in trail.turns
    ]
