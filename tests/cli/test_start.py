import os
import socket
import subprocess
import sys
import urllib.error
import urllib.request

import pytest

import start
from tests.browser.lab import wait_for_server


def test_it_serves_on_loopback_with_a_token_despite_a_busy_port_and_an_odd_path(tmp_path):
    folder, runtime = tmp_path / os.fsdecode("mes leçons".encode()), tmp_path / "runtime"
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        command = [
            sys.executable,
            "-m",
            "looplab",
            "start",
            folder,
            "--no-browser",
            f"--port={port}",
        ]
        server = subprocess.Popen(command, env=os.environ | {"JUPYTER_RUNTIME_DIR": str(runtime)})
        try:
            info = wait_for_server(runtime, server)
            assert info["hostname"] == "127.0.0.1" and info["port"] != port
            get = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
            page = f"{info['url']}api/contents/labs/01-raw-loop.ipynb"
            with pytest.raises(urllib.error.HTTPError, match="403"):
                get(page)
            assert get(f"{page}?token={info['token']}").status == 200
        finally:
            server.terminate()
            server.wait()


def test_doctor_finds_nothing_wrong():
    done = subprocess.run(
        [sys.executable, "-m", "looplab", "doctor"], capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0 and "answered a ticket" in done.stdout


@pytest.fixture
def commands(tmp_path, monkeypatch):
    """The commands that start.py runs, none of which really runs."""
    ran = []
    monkeypatch.setattr(start, "STAMP", str(tmp_path / "stamp"))
    monkeypatch.setattr(start, "PYTHON", sys.executable)
    monkeypatch.setattr(start, "succeeds", lambda *command: not ran.append(command))
    monkeypatch.setattr(start, "hand_over", lambda arguments: 0)
    return ran


def test_a_second_start_installs_nothing(commands):
    start.main()
    first = len(commands)
    start.main()
    assert len(commands) == first > 0


def interrupt(*_):
    raise KeyboardInterrupt


@pytest.mark.parametrize(
    ("outcome", "said"), [(lambda *c: "venv" in c, "install failed"), (interrupt, "interrupted")]
)
def test_an_install_that_does_not_finish_says_so_and_is_tried_again(
    commands, monkeypatch, outcome, said
):
    monkeypatch.setattr(start, "succeeds", outcome)
    with pytest.raises(SystemExit, match=said):
        start.main()
    assert not start.installed()


def test_an_old_python_gets_a_plain_message(commands, monkeypatch):
    monkeypatch.setattr(start.sys, "version_info", (3, 10, 9))
    with pytest.raises(SystemExit, match="this is Python 3.10"):
        start.main()
    assert commands == []
