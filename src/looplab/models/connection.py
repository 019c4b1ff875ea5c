"""A real `openai` client, and the model name to pass to it."""

import httpx2
from openai import OpenAI

from looplab.errors import LoopLabError
from looplab.models.policies import all_flaws
from looplab.models.server import NAME, TURN_LIMIT, PracticeServer
from looplab.models.wire import Wire


def connect() -> tuple[OpenAI, str]:
    """The course's model."""
    return practice()


def practice(*flaws: str, seed: int = 0, turn_limit: int = TURN_LIMIT) -> tuple[OpenAI, str]:
    """The practice model, a simulation that runs in this process, with any built-in flaws."""
    for flaw in flaws:
        if flaw not in all_flaws():
            known = ", ".join(all_flaws())
            raise LoopLabError(f"The practice model has no flaw {flaw!r}. It has: {known}.")
    return client_for(PracticeServer(seed, turn_limit)), "+".join([NAME, *flaws])


def client_for(server: httpx2.BaseTransport) -> OpenAI:
    """A recorded client for a simulated server. It ignores proxies, so it opens no socket."""
    http = httpx2.Client(transport=Wire(server, simulated=True), trust_env=False)
    return OpenAI(
        api_key="none", base_url="http://practice.invalid/v1", http_client=http, max_retries=0
    )
