"""What tokens cost."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Price:
    """Dollars per million tokens."""

    input: float
    output: float
    cached_input: float

    def of(self, input_tokens: float, output_tokens: float = 0, cached_tokens: float = 0) -> float:
        """The cost in dollars. `cached_tokens` is the part of the input read from the cache."""
        fresh = (input_tokens - cached_tokens) * self.input
        return (fresh + cached_tokens * self.cached_input + output_tokens * self.output) / 1e6


# The practice model is free. These are round numbers to reckon with, and no vendor's list price.
EXAMPLE_PRICE = Price(input=2.00, output=8.00, cached_input=0.20)
