import json

from looplab import Shop, last_trail, practice
from looplab.agent.desk import schemas, tool_runner

FINAL = {"type": "function", "function": {"name": "final_answer"}}


def test_it_follows_a_history_that_is_retold_as_text_and_ends_through_final_answer():
    client, model = practice()
    messages = [{"role": "user", "content": "New task:\nWhere are A1001 and A1002?"}]

    def ask():
        options = {"tools": [*schemas(), FINAL], "tool_choice": "required"}
        response = client.chat.completions.create(model=model, messages=messages, **options)
        calls = [call.to_dict() for call in response.choices[0].message.tool_calls]
        for call in calls:
            call["function"]["arguments"] = json.loads(call["function"]["arguments"])
        return calls

    calls = ask()
    results = "\n".join(json.dumps(tool_runner(Shop())(**call["function"])) for call in calls)
    messages.append({"role": "assistant", "content": f"Calling tools:\n{calls}"})
    messages.append({"role": "user", "content": f"Observation:\n{results}"})
    (ending,) = ask()
    assert ending["function"]["name"] == "final_answer"
    assert "A1002 (desk lamp) is still in transit" in ending["function"]["arguments"]["answer"]
    assert len(last_trail().turns) == 2 and "teapot" in last_trail().calls()[0].result
