"""The replies here have the shapes, and the counts, that Ollama 0.24 really gave."""

import pytest

from looplab.agent.desk import ticket
from looplab.models.connection import live
from looplab.models.live import ollama
from looplab.models.live.failures import LiveError
from tests.loopback import call, error, says

LOADED = {"models": [{"name": "m:latest", "context_length": 4096}]}


def from_ollama(reply, prompt_tokens):
    usage = {"prompt_tokens": prompt_tokens, "completion_tokens": 2}
    return reply | {"system_fingerprint": "fp_ollama", "usage": usage}


def test_a_reply_to_a_history_that_was_cut_is_not_acted_on(provider, work):
    provider.replies = [from_ollama(says(None, call()), 4059), LOADED]
    with pytest.raises(LiveError, match="too long.*4,096.*OLLAMA_CONTEXT_LENGTH"):
        work()
    assert not work.ran
    assert provider.paths == ["/v1/chat/completions", "/api/ps"]


def test_over_the_responses_api_it_is_known_by_its_port(provider, work, monkeypatch):
    monkeypatch.setattr(ollama, "PORT", provider.server_address[1])
    answer = {"type": "message", "content": [{"type": "output_text", "text": "Hello."}]}
    usage = {"input_tokens": 4059, "output_tokens": 2}
    provider.replies = [{"output": [answer], "usage": usage}, LOADED]
    with pytest.raises(LiveError, match="too long.*4,096"):
        work(api="responses")


def test_one_huge_message_that_was_dropped_whole_is_noticed(provider):
    provider.replies = [from_ollama(says("Hello."), 60), LOADED]
    client, model = live("m:latest", provider.url)
    messages = [*ticket("teapot " * 5000), {"role": "user", "content": "Well?"}]
    with pytest.raises(LiveError, match="too long"):
        client.chat.completions.create(model=model, messages=messages)


@pytest.mark.parametrize(
    ("tokens", "loaded"), [(1471, LOADED), (4059, {"models": []}), (4059, error(404, "no"))]
)
def test_a_reply_stands_if_it_fits_or_the_context_is_unknown(provider, work, tokens, loaded):
    provider.replies = [from_ollama(says("It is in transit."), tokens), loaded]
    assert work() == "It is in transit."
