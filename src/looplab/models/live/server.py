"""A live server, made to look like the practice one: the same rules, and the same reply shape."""

import time
from collections import defaultdict

import httpx2
import orjson

from looplab.models.live import fuse
from looplab.models.live.failures import BadRequest, LiveError, Refusal, explain
from looplab.models.live.habits import Habits
from looplab.models.live.history import ITEMS, History
from looplab.models.live.link import Link
from looplab.models.live.meter import metered
from looplab.models.live.ollama import refuse_if_cut
from looplab.models.live.repairs import Json, repair_choices, repair_usage, request_tokens
from looplab.models.live.responses import from_responses, to_responses
from looplab.models.live.settings import Settings
from looplab.models.protocol import Rejected, validate

WAITS = (0.5, 2.0)  # seconds before each retry, unless the server names its own
LONGEST_WAIT = 30


class LiveServer(httpx2.BaseTransport):
    def __init__(self, settings: Settings) -> None:
        self.settings, self._link, self._history = settings, Link(settings), History()
        self._habits: dict[str, Habits] = defaultdict(lambda: Habits(settings.api))

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        seconds = request.extensions.get("timeout", {}).get("read") or self.settings.timeout
        notes: list[str] = []
        if request.url.path.endswith("/chat/completions"):
            checked = self._checked(orjson.loads(request.read()))
            with metered(self.settings, checked["model"]):
                answer = self._complete(checked, seconds, notes)
        elif request.url.path.endswith("/models"):
            listing, _ = self._link.exchange("models", None, seconds)
            if isinstance(listing, Refusal):
                raise explain(listing, self.settings, self.settings.model)
            answer = listing
        else:  # the fuse could not count it
            raise LiveError("This client serves only client.chat.completions and client.models.")
        kind = {"content-type": "application/json"}
        content = orjson.dumps(answer)
        return httpx2.Response(200, headers=kind, content=content, extensions={"repairs": notes})

    def _checked(self, given: Json) -> Json:
        """A loop's own mistakes get the same 400 on every server, and cost nothing."""
        request = {name: value for name, value in given.items() if value is not None}
        model = request["model"] = str(request.get("model"))
        if isinstance(request.get("messages"), list):
            request["messages"] = [self._history.restore(model, m) for m in request["messages"]]
        try:
            validate(request)
            if request.pop("stream", False):
                raise Rejected("Loop Lab's client does not stream.", "stream", "unsupported_value")
        except Rejected as no:
            body = no.response().json()["error"]
            raise BadRequest(f"The request was not sent. {no}", "other", body) from None
        return request

    def _complete(self, request: Json, seconds: float, notes: list[str]) -> Json:
        """A retry only asks the model again. Tools run above this layer, so none is repeated."""
        model, waits = request["model"], list(WAITS)
        habits, size = self._habits[model], request_tokens(request)
        while True:
            changes: list[str] = []
            path, body = _outgoing(request, habits, changes)
            reserved = fuse.FUSE.reserve(self.settings, model, size)
            # If this raises, the reserve stays spent: a reply that was lost may still be billed.
            answer, retry_after = self._link.exchange(path, body, seconds)
            if not isinstance(answer, Refusal):
                notes += changes
                answer = self._incoming(path, answer, request, reserved, notes)
                refuse_if_cut(self._link, answer, model, size)
                return answer
            fuse.FUSE.settle(reserved, 0)
            if habits.learn(answer, body):
                continue
            asked = float(retry_after) if retry_after.replace(".", "", 1).isdecimal() else None
            if not (answer.may_pass and waits) or (asked or 0) > LONGEST_WAIT:
                raise explain(answer, self.settings, model)
            usual = waits.pop(0)
            time.sleep(usual if asked is None else asked)
            notes.append(f"The server answered HTTP {answer.status}, and was asked again.")

    def _incoming(
        self, path: str, answer: Json, request: Json, reserved: float, notes: list[str]
    ) -> Json:
        model, items = request["model"], None
        if path == "responses":
            answer, items = from_responses(answer)
        repair_choices(answer, request, notes)
        repair_usage(answer, request, notes)
        usage, price = answer["usage"], fuse.price_of(self.settings, model) or fuse.ASSUMED_PRICE
        counts = usage["prompt_tokens"], usage["completion_tokens"]
        fuse.FUSE.settle(reserved, price.of(*counts, **usage["prompt_tokens_details"]))
        for choice in answer["choices"]:
            self._history.remember(model, choice["message"], items)
        # llama.cpp answers with the model that it has loaded, whatever name it is sent.
        if (served := str(answer.get("model") or model)) not in model and model not in served:
            notes.append(f"The server says that the model which answered is {served}.")
        return answer


def _outgoing(request: Json, habits: Habits, notes: list[str]) -> tuple[str, Json]:
    body = habits.adapt(request, notes)
    if habits.api == "responses":
        notes.append("Requests and replies were translated for the Responses API.")
        translated = to_responses(body, notes)
        return "responses", {k: v for k, v in translated.items() if k not in habits.refused}
    plain = [{k: v for k, v in message.items() if k != ITEMS} for message in body["messages"]]
    return "chat/completions", body | {"messages": plain}
