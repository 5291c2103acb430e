"""Set up .venv and run the tests. Arguments go to pytest.

The tests in tests/integration, and those of the benchmark scripts in tests/benchmarks, are run by .ci/run.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# Each package, with the name that it is imported by.
TOOLS = {
    "pytest": "pytest",
    "pytest-xdist": "xdist",
    "pyyaml": "yaml",
    "docutils": "docutils",
    "markdown-it-py": "markdown_it",
}


def has_tools(python):
    """False too for an environment whose own Python has since been removed."""
    command = [python, "-c", f"import {', '.join(TOOLS.values())}"]
    return python.exists() and subprocess.run(command, capture_output=True).returncode == 0


def main():
    if sys.version_info < (3, 11):  # noqa: UP036 - this is what an older Python is told
        sys.exit("docs-drift needs Python 3.11 or newer")
    home = ROOT / ".venv" / "{}.{}.{}".format(*sys.version_info)  # 3.11.0 and 3.11.7 differ in what they get right
    python = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not has_tools(python):
        venv.create(home, clear=True, with_pip=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", *TOOLS], check=True)
    arguments = sys.argv[1:] or [
        "--numprocesses=auto",
        "--maxprocesses=8",
        "--dist=worksteal",
        "--ignore=tests/integration",
        "--ignore=tests/benchmarks",
    ]
    # Many tests start Python, which would otherwise compile the package each time if bytecode is switched off.
    variables = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(home / "bytecode")}
    return subprocess.run([python, "-m", "pytest", "--quiet", *arguments], cwd=ROOT, env=variables).returncode


if __name__ == "__main__":
    sys.exit(main())
