"""A turn through the live layer: validation, repairs, the fuse and real HTTP on loopback."""

import json
import statistics
import threading
import time
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, HTTPServer

from benchmarks import Row
from looplab import Shop
from looplab.agent.desk import run_desk
from looplab.models.connection import live
from looplab.models.prices import Price

# With no id and no usage, so that every reply needs repairs.
CALL = {"function": {"name": "look_up_order", "arguments": {"order_id": "A1002"}}}
REPLY = json.dumps({"choices": [{"message": {"tool_calls": [CALL]}}]}).encode()


class Canned(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["content-length"]))
        self.send_response_only(200)
        self.end_headers()
        self.wfile.write(REPLY)


def rows() -> Iterator[Row]:
    with HTTPServer(("127.0.0.1", 0), Canned) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/v1"
        for turns in (10, 200):
            cost = statistics.median(cpu_a_turn(url, turns) for _ in range(5))
            yield Row(f"CPU a turn on a live server, at {turns} turns", f"{1000 * cost:.1f} ms")
        server.shutdown()


def cpu_a_turn(url: str, turns: int) -> float:
    """The server answers in another thread, so its time is left out."""
    client, model = live("m", url, price=Price(0, 0, 0), max_requests=10_000)
    started = time.thread_time()
    run = run_desk(client, model, "Where is order A1002?", Shop(), max_turns=turns)
    return (time.thread_time() - started) / run.turns
