import os
from importlib import import_module

# The environment outranks .env, and kernels inherit it, so no test or solution can spend money.
os.environ["LOOPLAB_MODEL"] = "practice"


def pytest_configure(config):
    """Matplotlib lists a new machine's fonts once. If that is slow, it says so in a cell's output."""
    if config.getoption("nbval", False) and not hasattr(config, "workerinput"):
        import_module("matplotlib.font_manager")
