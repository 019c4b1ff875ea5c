"""The course's client in the asynchronous form that most agent frameworks ask for."""

import httpx2
from openai import AsyncOpenAI, OpenAI


def asynchronous(client: OpenAI) -> AsyncOpenAI:
    """Requests cross the same wire, one at a time, so they leave the same trail."""
    wire = client._client._transport  # the client has no public way to its transport
    http = httpx2.AsyncClient(transport=httpx2.MockTransport(wire.handle_request), trust_env=False)
    return AsyncOpenAI(
        api_key=client.api_key, base_url=client.base_url, http_client=http, max_retries=0
    )
