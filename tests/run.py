"""Set up .venv and run the tests. Arguments go to pytest. The tests in tests/integration are run by .ci/run."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TOOLS = ("pytest", "pytest-xdist", "pyyaml")


def main():
    if sys.version_info < (3, 11):  # noqa: UP036 - this is what an older Python is told
        sys.exit("docs-drift needs Python 3.11 or newer")
    home = ROOT / ".venv" / "{}.{}".format(*sys.version_info)
    python = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        venv.create(home, with_pip=True)
    if subprocess.run([python, "-c", "import pytest, xdist, yaml"], capture_output=True).returncode:
        subprocess.run([python, "-m", "pip", "install", "--quiet", *TOOLS], check=True)
    arguments = sys.argv[1:] or ["--numprocesses=auto", "--maxprocesses=8", "--ignore=tests/integration"]
    return subprocess.run([python, "-m", "pytest", "--quiet", *arguments], cwd=ROOT).returncode


if __name__ == "__main__":
    sys.exit(main())
