import pytest
from openai.types.responses import ResponseInputParam, ToolParam
from pydantic import TypeAdapter

from looplab import last_trail
from looplab.agent.desk import schemas, ticket
from looplab.models.connection import live
from looplab.models.live.failures import LiveError
from tests.loopback import call, error

THOUGHT = {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "c2VjcmV0"}
CALL = {"type": "function_call", "id": "fc_1", "call_id": "c1", **call()["function"]}
ANSWER = {"type": "message", "content": [{"type": "output_text", "text": "It is on its way."}]}
NO_EFFORT = error(400, "Tools are not supported with reasoning.", param="reasoning_effort")


def output(*items, status="completed"):
    usage = {"input_tokens": 90, "output_tokens": 9, "input_tokens_details": {"cached_tokens": 40}}
    return {"status": status, "error": None, "output": list(items), "usage": usage}


@pytest.mark.parametrize(
    "refusals",
    [
        [NO_EFFORT, error(400, "Unsupported value: 'none'.", param="reasoning_effort")],
        [error(404, "This model is only supported in v1/responses.", param="model")],
        [error(400, "To use function tools with this model, use the Responses API.")],
    ],
)
def test_a_model_that_needs_it_is_moved_to_responses_with_its_reasoning(provider, work, refusals):
    provider.replies = [*refusals, output(THOUGHT, CALL), output(ANSWER)]
    assert work() == "It is on its way."
    assert provider.paths[len(refusals) :] == ["/v1/responses"] * 2
    request = provider.requests[-1]
    *opening, thought, asked, result = request["input"]
    assert (opening, thought, asked) == (ticket("Where is order A1002?"), THOUGHT, CALL)
    assert result["call_id"] == "c1" and "desk lamp" in result["output"]
    assert request["store"] is False and "reasoning" not in request
    assert [(t.input_tokens, t.cached_tokens) for t in last_trail().turns] == [(90, 40)] * 2
    TypeAdapter(ResponseInputParam).validate_python(request["input"])
    TypeAdapter(list[ToolParam]).validate_python(request["tools"])


def test_a_repaired_call_goes_back_as_repaired(provider, work):
    cut = CALL | {"call_id": "", "arguments": '{"order'}
    provider.replies = [output(THOUGHT, cut, status="incomplete"), output(ANSWER)]
    work(api="responses")
    *_, asked, result = provider.requests[1]["input"]
    assert asked["call_id"] == result["call_id"] != ""
    assert "unreadable_arguments" in asked["arguments"] and not work.ran


def test_options_take_their_responses_form(provider):
    provider.replies = [error(400, "Unsupported parameter.", param="temperature"), output(ANSWER)]
    client, model = live("m", provider.url, api="responses")
    answer = client.chat.completions.create(
        model=model,
        messages=ticket("Hi"),
        tools=schemas("search_kb"),
        tool_choice={"type": "function", "function": {"name": "search_kb"}},
        response_format={"type": "json_schema", "json_schema": {"name": "n", "schema": {}}},
        max_tokens=50,
        temperature=0,
        stop=" on",
    )
    sent = provider.requests[-1]
    assert sent["tool_choice"] == {"type": "function", "name": "search_kb"}
    assert sent["text"] == {"format": {"type": "json_schema", "name": "n", "schema": {}}}
    assert (sent["max_output_tokens"], sent["tools"][0]["strict"]) == (50, False)
    assert not sent.keys() & {"stop", "temperature", "max_tokens"}
    assert answer.choices[0].message.content == "It is"


def test_a_student_who_chose_chat_is_not_moved(provider, work):
    provider.otherwise = NO_EFFORT
    with pytest.raises(LiveError, match="not supported"):
        work(api="chat")
    assert set(provider.paths) == {"/v1/chat/completions"}
