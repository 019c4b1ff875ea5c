import pytest

from tests.browser.lab import running_lab


@pytest.fixture(scope="module")
def jupyterlab(tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture
def lab(jupyterlab):
    yield jupyterlab
    jupyterlab.close_all()
