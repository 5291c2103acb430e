import json

import pytest
from cli.tool_project import Run, make_project

from docsdrift.cli import main


@pytest.fixture
def project(tmp_path, monkeypatch):
    """Makes the project and enters it."""

    def make(committed=None, edited=None):
        root = make_project(tmp_path, committed, edited)
        monkeypatch.chdir(root)
        return root

    monkeypatch.delenv("GIT_INDEX_FILE", raising=False)
    return make


@pytest.fixture
def drift(capsys):
    def run(*arguments):
        status = main([*map(str, arguments)])
        out, err = capsys.readouterr()
        return Run(status, out, err.replace("docs-drift: scanning...\n", ""))  # a busy machine may take a second

    return run


@pytest.fixture
def report(drift):
    def run(*arguments):
        status, out, err = drift("--json", *arguments)
        assert not err
        parsed = json.loads(out)
        assert status == (1 if parsed["total"] else 0)
        return parsed

    return run
