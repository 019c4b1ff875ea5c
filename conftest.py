import os

# The environment outranks .env, and kernels inherit it, so no test or solution can spend money.
os.environ["LOOPLAB_MODEL"] = "practice"
