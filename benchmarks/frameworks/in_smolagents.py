from collections.abc import Callable

from openai import OpenAI
from smolagents import LogLevel, OpenAIModel, ToolCallingAgent, tool

from looplab.agent.desk import SYSTEM_PROMPT


def build(
    client: OpenAI, model: str, tools: list[Callable[..., str]], max_turns: int
) -> Callable[[str], str]:
    chat = OpenAIModel(model, api_key="none")
    chat.client = client
    agent = ToolCallingAgent(
        [tool(each) for each in tools],
        chat,
        instructions=SYSTEM_PROMPT,
        max_steps=max_turns,
        verbosity_level=LogLevel.OFF,
    )
    return lambda request: str(agent.run(request))
