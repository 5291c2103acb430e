"""A folder of clones with one small project in it, and a way to run a benchmark on it."""

import json
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from repos import commit, git, git_environment, make_repo, write

BENCHMARKS = Path(__file__).resolve().parents[2] / "benchmarks"
CLI = """\
import argparse
from os import getenv


def main():
    parser = argparse.ArgumentParser(prog="tool")
    parser.add_argument("--batch-size", type=int, default=5)
    parser.add_argument("--dry-run", action="store_true")
    parser.add_argument("--quiet", action="store_true")
    arguments = parser.parse_args()
    print(arguments.batch_size, getenv("TOOL_HOME"))  # private words
"""
README = """\
# tool

| Option | Default | Meaning |
| --- | --- | --- |
| `--batch-size` | `5` | private words |
| `--dry-run` | | private words |
| `--quiet` | | private words |

Set the environment variable `TOOL_HOME`. See the [guide](docs/guide.md), private words.

## Development

```sh
npm run lint
make check
```
"""
FILES = {
    "pyproject.toml": '[project]\nname = "tool"\n\n[project.scripts]\ntool = "cli:main"\n',
    "package.json": '{"name": "tool", "scripts": {"lint": "eslint"}}\n',
    "Makefile": ".PHONY: check\ncheck:\n\techo check\n",
    "cli.py": CLI,
    "README.md": README,
    "docs/guide.md": "# Guide\n",
}


class Project:
    name = "acme/tool"

    def __init__(self, folder):
        self.folder, self.clones, self.evidence = folder, folder / "clones", folder / "evidence"
        self.root = make_repo(self.clones / "acme+tool", FILES)
        self.pin(git(self.root, "rev-parse", "HEAD"))

    def store(self, name, content):
        write(self.evidence, {name: json.dumps(content)})

    def pin(self, commit_id):
        self.store("repositories.json", {"tuned": {self.name: commit_id}, "unseen": {self.name: None}})

    def change(self, path, old, new):
        """Commits the change and pins that commit."""
        write(self.root, {path: (self.root / path).read_text("utf-8").replace(old, new)})
        self.pin(commit_id := commit(self.root))
        return commit_id

    def label(self, name, verdicts):
        labels = {key: {"true": verdict, "reason": "Read."} for key, verdict in verdicts.items()}
        self.store(f"labels/{name}.json", {self.name: labels})

    def run(self, script, *options, clones=True):
        output = self.folder / "result.json"
        output.unlink(missing_ok=True)
        command = [sys.executable, BENCHMARKS / f"{script}.py", *([self.clones] if clones else []), *options]
        command += ["--evidence", self.evidence, "--output", output]
        done = subprocess.run(command, env=git_environment(), capture_output=True, text=True)
        assert "Traceback" not in done.stderr, done.stderr
        text = output.read_text("utf-8") if output.exists() else "null"
        assert "private words" not in text
        return SimpleNamespace(status=done.returncode, said=done.stdout + done.stderr, result=json.loads(text))


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)
