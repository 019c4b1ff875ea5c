"""A real JupyterHub, with the shipped configuration. Only the sign-in and the accounts are fake."""

import os
import shutil
import subprocess
import sys
import time
import urllib.request
from contextlib import suppress
from importlib.util import find_spec

import pytest
from playwright.sync_api import expect

from looplab.course.catalog import CONTENT
from tests.browser.lab import PATIENCE, Lab, chromium, free_port
from tests.browser.test_card import start


@pytest.fixture
def hub(tmp_path):
    wanted = "JupyterHub is not installed; docs/hosting.md says how."
    if not (find_spec("jupyterhub") and shutil.which("configurable-http-proxy")):
        (pytest.fail if os.environ.get("LOOPLAB_TEST_HUB") else pytest.skip)(wanted)
    url = f"http://127.0.0.1:{free_port()}"
    options = [
        f"--config={CONTENT / 'hub/jupyterhub_config.py'}",
        f"--JupyterHub.bind_url={url}",
        f"--JupyterHub.hub_port={free_port()}",
        f"--ConfigurableHTTPProxy.api_url=http://127.0.0.1:{free_port()}",
        "--JupyterHub.authenticator_class=dummy",
        "--JupyterHub.spawner_class=simple",
        f"--SimpleLocalProcessSpawner.home_dir_template={tmp_path}/{{username}}",
        *("--Spawner.args=--allow-root", "--Spawner.args=--LabApp.expose_app_in_browser=True"),
        "--Spawner.environment=LOOPLAB_MODEL=practice",
    ]
    process = subprocess.Popen([sys.executable, "-m", "jupyterhub", *options], cwd=tmp_path)
    try:
        get = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
        for _ in range(PATIENCE // 200):
            with suppress(OSError), get(f"{url}/hub/login"):
                break
            time.sleep(0.2)
        yield url
    finally:
        process.terminate()
        process.wait()


def sign_in(browser, url, name, folder):
    page = browser.new_page()
    page.set_default_timeout(PATIENCE)
    page.goto(f"{url}/hub/login")
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill("practice-only")
    page.keyboard.press("Enter")
    return Lab(page, folder)


def test_two_students_each_get_their_own_copy_and_approve_their_own_refund(hub, tmp_path):
    with chromium() as browser:
        first, second = (sign_in(browser, hub, n, tmp_path / n / "loop-lab") for n in ("s1", "s2"))
        start(first, "Refund A1001")
        start(second, "Refund A1004")
        first.button("Approve").click()
        expect(first.output(2)).to_contain_text("rows ['39.50']")
        expect(second.output(2)).to_be_empty()
        second.button("Approve").click()
        expect(second.output(2)).to_contain_text("rows ['28.90']")
    mine, theirs = (
        {path.name for path in each.folder.glob("labs/*.ipynb")} for each in (first, second)
    )
    assert "03-gated-refund.ipynb" in mine & theirs
    assert len(mine - theirs) == len(theirs - mine) == 1
