"""The example project works and agrees with its docs, and the first demo finds drift in it."""

import json
import os
import subprocess
import sys

import pytest

from demo.harness.hermes import find_hermes
from demo.harness.project import ROOT, DemoError, copy_example


def python(*arguments, cwd, **variables):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("NOTESYNC_")}
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=cwd,
        env={**inherited, "PYTHONUTF8": "1", **variables},
        capture_output=True,
        encoding="utf-8",
    )


@pytest.fixture
def project(tmp_path):
    return copy_example(tmp_path / "notesync")


@pytest.mark.parametrize(
    ("arguments", "variables", "copies"),
    [
        pytest.param([], {}, ["backup/garden.txt", "backup/groceries.txt"], id="defaults"),
        pytest.param(["--output-dir", "x", "--pattern", "ga*"], {}, ["x/garden.txt"], id="folder and pattern"),
        pytest.param([], {"NOTESYNC_SKIP": "garden.txt"}, ["backup/groceries.txt"], id="a skipped note"),
        pytest.param([], {"NOTESYNC_SOURCE": "docs"}, [], id="another source"),
        pytest.param(["--max-size", "0"], {}, [], id="too large"),
        pytest.param(["--dry-run"], {}, [], id="dry run"),
    ],
)
def test_notesync_copies_what_its_docs_say(project, arguments, variables, copies):
    before = set(project.rglob("*.txt"))
    assert python("-m", "notesync", *arguments, cwd=project, **variables).returncode == 0
    assert sorted(path.relative_to(project).as_posix() for path in set(project.rglob("*.txt")) - before) == copies


def test_notesync_logs_a_note_only_when_it_changed(project):
    for _ in range(2):
        python("-m", "notesync", cwd=project, NOTESYNC_LOG_FILE="sync.log")
    assert (project / "sync.log").read_text().split() == ["garden.txt", "groceries.txt"]


def test_no_check_finds_drift_in_the_example(project):
    done = python("-m", "docsdrift", project, "--checks", "all", "--json", cwd=ROOT)
    assert (done.returncode, json.loads(done.stdout)["findings"]) == (0, [])


def test_try_it_shows_the_edits_and_what_the_readme_quotes_with_nothing_installed(tmp_path):
    done = python("-S", ROOT / "demo" / "try_it.py", cwd=tmp_path)
    edit, _, findings = done.stdout.partition("--since HEAD")
    assert done.returncode == 0, done.stderr
    assert '+ parser.add_argument("--out-dir"' in edit
    readme = (ROOT / "README.md").read_text("utf-8")
    shown = readme.partition("```text\n")[2].partition("```")[0].splitlines()
    assert [name for name in ("--output-dir", "--patterns", "--compress") if name not in "".join(shown)] == []
    assert [line for line in shown if line not in findings.splitlines()] == []


def test_hermes_is_taken_from_the_variable_then_the_checkout_then_the_path(tmp_path, monkeypatch):
    scripts, name = ("Scripts", "hermes.exe") if os.name == "nt" else ("bin", "hermes")
    named, local, on_path = (tmp_path / folder / scripts / name for folder in ("named", ".venv-hermes", "path"))
    for path in (named, local, on_path):
        path.parent.mkdir(parents=True)
        path.touch(0o755)
    monkeypatch.setenv("PATH", str(on_path.parent))
    monkeypatch.setenv("DOCS_DRIFT_HERMES", str(named))
    assert find_hermes(tmp_path) == named
    named.unlink()
    with pytest.raises(DemoError, match="not an executable file"):
        find_hermes(tmp_path)
    monkeypatch.delenv("DOCS_DRIFT_HERMES")
    for path in (local, on_path):
        assert find_hermes(tmp_path) == path
        path.unlink()
    with pytest.raises(DemoError, match="Hermes was not found"):
        find_hermes(tmp_path)
