"""The transport under the client. It sees every request and reply, so it keeps the trail."""

import time

import httpx2
import orjson

from looplab.trail.logbook import recorder_for


class Wire(httpx2.BaseTransport):
    def __init__(self, server: httpx2.BaseTransport, *, simulated: bool) -> None:
        self.server, self.simulated = server, simulated

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        if not request.url.path.endswith("/chat/completions"):
            return self.server.handle_request(request)
        body = orjson.loads(request.read())
        messages = body.get("messages")
        if not isinstance(messages, list) or not all(isinstance(m, dict) for m in messages):
            return self.server.handle_request(request)  # the server will say what is wrong
        run = recorder_for(messages, str(body.get("model")), self.simulated)
        sent_at = time.monotonic()
        response = self.server.handle_request(request)
        answer = orjson.loads(response.read())
        if response.is_success:
            run.add_turn(body, answer, sent_at)
        else:
            run.note(
                "error", {"status": response.status_code, "message": answer["error"]["message"]}
            )
        return response

    def close(self) -> None:
        self.server.close()
