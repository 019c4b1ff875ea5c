from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from looplab.agent.desk import ticket
from looplab.models.connection import live
from looplab.models.live import fuse
from looplab.models.live.failures import LiveError
from looplab.models.live.settings import OPENAI
from looplab.models.prices import Price, list_price
from tests.loopback import call, error, says


def test_by_default_it_stops_an_endless_loop_with_no_usage_and_no_price(provider, work):
    provider.otherwise = says(None, call()) | {"usage": None}
    with pytest.raises(LiveError, match="(?s)raise LOOPLAB_MAX_DOLLARS.*LOOPLAB_PRICE"):
        work()
    assert 1.5 < fuse.FUSE.dollars <= 2


def test_the_request_limit_spans_clients_and_can_be_raised(provider, work):
    provider.otherwise = says(None, call())
    for limit in (3, 3, 5):
        with pytest.raises(LiveError, match="raise LOOPLAB_MAX_REQUESTS"):
            work(max_requests=limit, max_dollars=0, price=Price(0, 0, 0))
        assert len(provider.requests) == limit


def test_parallel_requests_cannot_slip_past_it(provider):
    client, model = live("m", provider.url, max_requests=5)

    def ask(_):
        with suppress(LiveError):
            client.chat.completions.create(model=model, messages=ticket("Hi"))

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(ask, range(20)))
    assert len(provider.requests) == 5


def test_it_charges_reported_usage_and_nothing_for_a_refusal(provider, work):
    cache = {"cached_tokens": 600, "cache_write_tokens": 100}
    usage = {"prompt_tokens": 1000, "completion_tokens": 50, "prompt_tokens_details": cache}
    provider.replies = [error(500, "Oops."), says("Hi.") | {"usage": usage}]
    work(price=Price(2, 8, 0.2, 2.5))
    assert fuse.FUSE.dollars == pytest.approx((300 * 2 + 600 * 0.2 + 100 * 2.5 + 50 * 8) / 1e6)


def test_a_list_price_is_known_only_for_a_known_model_at_its_own_server():
    price = list_price("gpt-5.5", OPENAI)
    assert 0 < price.cached_input < price.input < price.output
    assert list_price("no-such-model", OPENAI) is None
    assert list_price("gpt-5.5", "http://localhost:8080/v1") is None
