"""What the checks cost that are on for every edit and off for a full scan. Work is counted, never timed."""

import pytest
from checks.samples import fenced, pyproject
from repos import make_repo, write
from scans import lines, since_head, table

from docsdrift.docs import formats
from docsdrift.repo.files import Disk

FOR_AN_EDIT = (
    "cli-command-undefined",
    "anchor-missing",
    "route-undefined",
    "symbol-missing",
    "task-missing",
    "version-mismatch",
)
PROSE = "# Page\n\nWe list, export and lint the entries, their total and their usage. Then import them.\n"
PROJECT = {
    "pyproject.toml": pyproject("tally"),
    "justfile": "test:\n    pytest\n",
    "tally/__init__.py": "def total(items):\n    return 0\n\n\ndef usage():\n    return 1\n",
    "tally/cli.py": 'import argparse\n\nsub = argparse.ArgumentParser().add_subparsers()\nsub.add_parser("add")\n',
    "tally/api.py": 'from flask import Flask\n\napp = Flask(__name__)\n\n\n@app.get("/health")\ndef health(): ...\n',
    "README.md": "# Tally\n\n## Usage\n\n" + fenced("from tally import total", language="python"),
    **{f"docs/page{number}.md": PROSE for number in range(5)},
    **{f"tally/part{number}.py": "router = None\n" for number in range(5)},
}


@pytest.fixture
def added_work(tmp_path, monkeypatch):
    """Makes one edit. Gives its findings, the files read and the pages parsed only for the sake of these checks."""
    read, parsed = set(), set()
    real_read, real_page = Disk.read, formats.read_page
    monkeypatch.setattr(Disk, "read", lambda disk, path: read.add(path) or real_read(disk, path))
    monkeypatch.setattr(formats, "read_page", lambda path, text: parsed.add(path) or real_page(path, text))

    def measure(path, old, new):
        root = make_repo(tmp_path, PROJECT)
        assert old in PROJECT[path]
        write(root, {path: PROJECT[path].replace(old, new)})
        since_head(root, checks=tuple(f"-{check}" for check in FOR_AN_EDIT))
        read_anyway, parsed_anyway = set(read), set(parsed)
        result = since_head(root)
        return lines(result), read - read_anyway, parsed - parsed_anyway

    return measure


@table(
    "path, old, new",
    ("a function's body", "tally/__init__.py", "return 0", "return 2"),
    ("a new function", "tally/__init__.py", "def usage", "def export(): ...\ndef usage"),
    ("a new keyword", "tally/__init__.py", "items", "items, entries=0"),
    ("a new subcommand", "tally/cli.py", '"add")', '"add")\nsub.add_parser("list")'),
    ("a new route", "tally/api.py", "@app", '@app.get("/entries")\n@app'),
    ("a new recipe", "justfile", "test:", "lint:\n    ruff\ntest:"),
    ("a new dependency", "pyproject.toml", "[project]", '[project]\ndependencies = ["rich"]'),
    ("a new heading", "README.md", "## Usage", "## Export\n\n## Usage"),
)
def test_an_edit_that_takes_nothing_away_reads_no_further_file(added_work, path, old, new):
    assert added_work(path, old, new) == ([], set(), set())


@table(
    "path, old, new",
    ("a function that no sample uses", "tally/__init__.py", "def usage", "def _usage"),
    ("a heading that nothing links to", "README.md", "## Usage", "## Use"),
    ("a route that no doc calls", "tally/api.py", "/health", "/alive"),
)
def test_a_removal_parses_no_page_and_no_module_that_cannot_matter(added_work, path, old, new):
    found, read, parsed = added_work(path, old, new)
    assert (found, parsed, [path for path in read if "part" in path]) == ([], set(), [])
