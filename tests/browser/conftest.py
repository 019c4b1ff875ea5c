import os

import pytest

from tests.browser.lab import find_browser, running_lab


@pytest.fixture(scope="module")
def jupyterlab(tmp_path_factory):
    if not find_browser():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("No Chromium or Chrome on PATH. Install one, or set CHROMIUM to its path.")
    with running_lab(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture
def lab(jupyterlab):
    yield jupyterlab
    jupyterlab.close_all()
