"""What tokens cost."""

from dataclasses import dataclass
from functools import cache


@dataclass(frozen=True)
class Price:
    """Dollars per million tokens."""

    input: float
    output: float
    cached_input: float
    cache_write: float | None = None  # if writing to the cache costs more than plain input

    def of(
        self,
        input_tokens: float,
        output_tokens: float = 0,
        cached_tokens: float = 0,
        cache_write_tokens: float = 0,
    ) -> float:
        """The cost in dollars. What is read from the cache or written to it is part of the input."""
        fresh = (input_tokens - cached_tokens - cache_write_tokens) * self.input
        written = cache_write_tokens * (self.cache_write or self.input)
        read = cached_tokens * self.cached_input
        return (fresh + written + read + output_tokens * self.output) / 1e6


# The practice model is free. These are round numbers to reckon with, and no vendor's list price.
EXAMPLE_PRICE = Price(input=2.00, output=8.00, cached_input=0.20)


@cache
def list_price(model: str, base_url: str) -> Price | None:
    """The price at that server, if genai-prices knows it. Tiers for huge requests are left out."""
    from genai_prices import Usage, calc_price

    try:
        listed = calc_price(Usage(), model, provider_api_url=base_url).model_price
    except LookupError:
        return None
    kinds = ("input", "output", "cache_read", "cache_write")
    rates = [getattr(listed, f"{kind}_mtok", None) for kind in kinds]
    sent, written, read, stored = (r if r is None else float(getattr(r, "base", r)) for r in rates)
    if sent is None or written is None:
        return None
    return Price(sent, written, sent if read is None else read, stored)
