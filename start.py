"""Set Loop Lab up and start it. This file needs nothing but Python.

python start.py           open the course in JupyterLab
python start.py test      run the tests
python start.py doctor    any other arguments go on to the looplab command
"""

# Types are in comments, and there are no f-strings, so that even Python 2 can read this file
# far enough to say that it is too old.

import hashlib
import os
import signal
import subprocess
import sys

ROOT = os.path.dirname(os.path.abspath(__file__))
VENV = os.path.join(ROOT, ".venv")
PYTHON = os.path.join(VENV, *(("Scripts", "python.exe") if os.name == "nt" else ("bin", "python")))
STAMP = os.path.join(VENV, "looplab-installed")
UV = "uv==0.14.0"


def succeeds(*command):
    # type: (str) -> bool
    return subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL) == 0


def fingerprint():
    # type: () -> bytes
    """What an install depends on. The folder counts: a moved .venv points at the old place."""
    digest = hashlib.sha256(os.fsencode(ROOT))
    for name in ("requirements.txt", "pyproject.toml"):
        with open(os.path.join(ROOT, name), "rb") as file:
            digest.update(file.read())
    return digest.digest()


def installed():
    # type: () -> bool
    if not (os.path.exists(PYTHON) and os.path.exists(STAMP)):
        return False
    with open(STAMP, "rb") as file:
        return file.read() == fingerprint()


def install():
    # type: () -> None
    """The stamp is written last, so an install that was cut short is done again from nothing."""
    print("Setting up Loop Lab in .venv. This happens once.")
    sys.stdout.flush()
    if not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit(
            "Python could not make the .venv folder. Check that you can write to this folder.\n"
            "On Windows, stop JupyterLab, and use a terminal in which .venv is not active.\n"
            "On Debian or Ubuntu, first run: sudo apt install python3-venv"
        )
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    uv = (PYTHON, "-m", "uv", "pip", "install", "--quiet", "--python", PYTHON)
    wanted = ("-r", "requirements.txt")
    # uv is several times faster, but only pip knows about a mirror that is set up in pip.conf.
    if not (succeeds(*pip + (UV,)) and (succeeds(*uv + wanted) or succeeds(*pip + wanted))):
        sys.exit(
            "The install failed; the lines above say why. Most often the network is down.\n"
            "Your work is untouched. Run the same command to try again."
        )
    with open(STAMP, "wb") as file:
        file.write(fingerprint())


def hand_over(arguments):
    # type: (list[str]) -> int
    if arguments[:1] == ["test"]:
        os.chdir(ROOT)
        command = ["pytest", "--nbval", "-n", "auto", "--dist", "loadfile"] + arguments[1:]
    else:
        command = ["looplab"] + (arguments or ["start", os.path.join(ROOT, "my-work")])
    command = [PYTHON, "-m"] + command
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the child, which also gets it
    return subprocess.call(command)


def main():
    # type: () -> int
    version = tuple(sys.version_info[:2])
    if version < (3, 11):
        sys.exit(
            "Loop Lab needs Python 3.11 or later, and this is Python %s.%s.\n" % version
            + "Try `python3 start.py`, or get a newer Python from https://www.python.org/downloads/"
        )
    try:
        if not installed():
            install()
    except KeyboardInterrupt:
        sys.exit("\nSet-up was interrupted. Run the same command to start it again.")
    return hand_over(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
