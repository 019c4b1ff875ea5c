from collections.abc import Callable

from agents import Agent, OpenAIChatCompletionsModel, Runner, function_tool
from openai import OpenAI

from looplab.agent.desk import SYSTEM_PROMPT
from looplab.models.asynchronous import asynchronous


def build(
    client: OpenAI, model: str, tools: list[Callable[..., str]], max_turns: int
) -> Callable[[str], str]:
    agent = Agent(
        name="desk",
        instructions=SYSTEM_PROMPT,
        tools=[function_tool(each) for each in tools],
        model=OpenAIChatCompletionsModel(model, asynchronous(client)),
    )
    return lambda request: Runner.run_sync(agent, request, max_turns=max_turns).final_output
