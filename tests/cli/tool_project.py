"""A small project whose docs are true, the edits that make them false, and ways to run the command line on it."""

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from repos import git_environment, make_repo, write

ROOT = Path(__file__).resolve().parents[2]
CLI = """\
import argparse
import os


def main():
    parser = argparse.ArgumentParser(prog="sprig")
    parser.add_argument("--output-dir", dest="target")
    parser.add_argument("--retries", type=int, default=5)
    parser.add_argument("--verbose", action="store_true")
    start(parser.parse_args(), os.environ.get("SPRIG_HOME"), os.environ.get("SPRIG_CACHE"))
"""
README = """\
# sprig

```sh
sprig --output-dir out --verbose
```

`--retries` (default: `5`) is how often it tries.

Set the `SPRIG_HOME` environment variable. See the [guide](docs/guide.md).
"""
FILES = {
    "pyproject.toml": '[project]\nname = "sprig"\n\n[project.scripts]\ntool = "sprig.cli:main"\n',
    "sprig/__init__.py": "",
    "sprig/cli.py": CLI,
    "README.md": README,
    "docs/guide.md": "# Guide\n\nStart here.\n",
}
RENAME = {"sprig/cli.py": CLI.replace("--output-dir", "--out-dir")}
DEAD_LINK = {"docs/guide.md": "# Guide\n\nSee the [manual](manual.md).\n"}
RENAMED = ("cli-flag-undefined", "--output-dir", "README.md:4")
DEAD = ("path-missing", "docs/manual.md", "docs/guide.md:3")


class Run(NamedTuple):
    status: int
    out: str
    err: str


def make_project(folder, committed=None, edited=None):
    root = make_repo(folder, {**FILES, **(committed or {})})
    write(root, edited or {})
    return root


def brief(findings):
    return sorted((finding["check"], finding["name"], finding["doc"]) for finding in findings)


def run_program(command, folder, **variables):
    """`python -m docsdrift` and its like, in a process of its own."""
    environment = {**git_environment(), **{name: str(value) for name, value in variables.items()}}
    done = subprocess.run([*map(str, command)], cwd=folder, env=environment, capture_output=True, timeout=600)
    return Run(done.returncode, *(data.decode("utf-8", "replace") for data in (done.stdout, done.stderr)))


def run_module(folder, *arguments, **variables):
    return run_program([sys.executable, "-m", "docsdrift", *arguments], folder, PYTHONPATH=ROOT, **variables)
