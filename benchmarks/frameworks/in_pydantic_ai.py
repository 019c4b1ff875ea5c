from collections.abc import Callable

from openai import OpenAI
from pydantic_ai import Agent, UsageLimits
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider

from looplab.agent.desk import SYSTEM_PROMPT
from looplab.models.asynchronous import asynchronous


def build(
    client: OpenAI, model: str, tools: list[Callable[..., str]], max_turns: int
) -> Callable[[str], str]:
    provider = OpenAIProvider(openai_client=asynchronous(client))
    agent = Agent(
        OpenAIChatModel(model, provider=provider), instructions=SYSTEM_PROMPT, tools=tools
    )
    limits = UsageLimits(request_limit=max_turns)
    return lambda request: agent.run_sync(request, usage_limits=limits).output
