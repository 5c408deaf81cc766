"""Run Fullround from a clone. This needs nothing but Python 3.11 or later.

    python run.py [ARGUMENTS]         the `fullround` program
    python run.py test [ARGUMENTS]    its tests, through pytest on every core

The first run installs the versions in constraints.txt into .venv.
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "fullround-installed"


def step(*command: object) -> bool:
    # Standard input and output belong to the program, which scripts pipe through.
    arguments = [str(part) for part in command]
    return subprocess.call(arguments, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def fingerprint(target: str) -> str:
    # The folder counts, since an editable install points at it.
    pins = (ROOT / "constraints.txt").read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    return hashlib.sha256(pins + os.fsencode(ROOT) + target.encode()).hexdigest()


def has_pip() -> bool:
    probe = [str(PYTHON), "-m", "pip", "--version"]
    return PYTHON.exists() and subprocess.run(probe, capture_output=True).returncode == 0


def set_up(target: str) -> None:
    installed = STAMP.read_text().split() if STAMP.exists() and PYTHON.exists() else []
    if fingerprint(target) in installed:
        return
    print(f"Setting up {VENV}. This takes a minute, and happens once.", file=sys.stderr)
    if not has_pip() and not step(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit("Python could not make .venv. On Debian or Ubuntu, install python3-venv.")
    options = ("--quiet", "--disable-pip-version-check", "--constraint", "constraints.txt")
    if not step(PYTHON, "-m", "pip", "install", *options, "--editable", target):
        sys.exit("The install failed, for the reason above. Run this again to retry.")
    STAMP.write_text(f"{fingerprint('.')} {fingerprint(target)}")


def main(arguments: "list[str]") -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Fullround needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        set_up(".[test]")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", "-n", "auto", "--dist", "loadfile", *arguments[1:]]
    else:
        set_up(".")
        command = [str(PYTHON), "-P", "-m", "fullround", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no exec. Ctrl+C reaches the child too, so wait while it finishes.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main(sys.argv[1:])
