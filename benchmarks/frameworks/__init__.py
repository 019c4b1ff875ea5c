"""One agent, built in each of three frameworks. These run in an environment of their own.

Each module's `build` takes a client, a model name, plain functions and a cap on turns. It returns
a function from a request to an answer.
"""

import os

# Left alone, the frameworks report to their makers.
os.environ.update(
    DO_NOT_TRACK="1",
    HF_HUB_DISABLE_TELEMETRY="1",
    HF_HUB_OFFLINE="1",
    OPENAI_AGENTS_DISABLE_TRACING="1",
    OTEL_SDK_DISABLED="true",
    PYDANTIC_AI_NO_BANNER="1",
    PYDANTIC_AI_NO_VERSION_CHECK="1",
)

NAMES = ("smolagents", "openai-agents", "pydantic-ai")
