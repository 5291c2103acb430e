"""What could not be told is named, and an all-clear says what it covers."""

import json
import re

import pytest
from cli.tool_project import CLI, RENAME, make_project
from repos import commit, make_repo, write
from safety.rig import report, run, skipped

from docsdrift import code
from docsdrift.docs.formats import markdown
from docsdrift.model.errors import GitError
from docsdrift.repo import files, history
from docsdrift.service import Request, Service

TOO_LARGE = "#\n" * files.MAX_FILE_BYTES


@pytest.mark.parametrize("arguments", [(), ("--since", "HEAD"), ("--since", "HEAD", "--exit-zero")])
def test_a_bug_in_a_reader_is_called_that(tmp_path, monkeypatch, arguments):
    monkeypatch.setattr(markdown, "read", lambda text, mdx: {}[text])
    done = run(make_project(tmp_path, edited=RENAME), "--json", *arguments)
    report = json.loads(done.out)
    reason = {one["path"]: one["reason"] for one in report["skipped"]}["README.md"]
    assert re.search(r"a bug in docs-drift.* KeyError at safety/test_no_false_all_clear.py:\d+", reason)
    assert (done.status, report["complete"]) == (2, False)


@pytest.mark.parametrize("path", ["docs/large.md", "sprig/large.py"])
@pytest.mark.parametrize("arguments", [(), ("--since", "HEAD")])
def test_an_unchanged_file_that_was_needed_is_named(tmp_path, path, arguments):
    assert skipped(make_project(tmp_path, {path: TOO_LARGE}, RENAME), *arguments) == {path: "larger than 4 MiB"}


def test_a_git_that_fails_in_history_is_no_all_clear(tmp_path, monkeypatch):
    root = with_drift_that_only_history_proves(tmp_path)
    monkeypatch.setattr(history, "edits", failing_git)
    done = run(root, "--exit-zero")
    assert (done.status, "could not finish" in done.out, "git log failed" in done.out) == (2, True, True)


NOT_PROSE = "Only flags and variables are checked, not the meaning of prose."
NO_STATEMENT = f"No statement in the docs was verified against this change. {NOT_PROSE}"


@pytest.mark.parametrize(
    ("edited", "said"),
    [
        ({}, "No file changed."),
        ({"tests/test_a.py": "x = 1\n"}, f"{NO_STATEMENT} Read 1 changed file."),
        (
            {"tide.zig": "const a = 1;\n"},
            f"{NO_STATEMENT} No reader understands tide.zig, so only the removed text was looked for in the docs. "
            "Read 1 changed file.",
        ),
    ],
)
def test_an_all_clear_says_what_it_knows(tmp_path, edited, said):
    root = make_project(tmp_path, {"tests/test_a.py": "x = 0\n"}, edited)
    out = run(root, "--since", "HEAD", "--checks", "cli-flag-undefined,env-undefined").out
    assert out == f"No new drift found since HEAD. {said}\n"


@pytest.mark.parametrize("arguments", [(), ("--since", "HEAD")])
def test_an_all_clear_counts_what_it_verified(tmp_path, arguments):
    root = make_repo(tmp_path, {"README.md": "Hello.\n", "a.md": "A\n", "b.md": "B\n"})
    write(root, {"README.md": "See [a](a.md) and [b](b.md).\n"})
    assert "Verified 2 statements in the docs" in run(root, *arguments).out
    assert report(root, *arguments)["verified"] == 2


@pytest.mark.parametrize("path", ["sprig", "out/ignored.md"])
@pytest.mark.parametrize("arguments", [(), ("--since", "HEAD")])
def test_a_path_with_no_doc_gets_no_all_clear(tmp_path, path, arguments):
    root = make_project(tmp_path, {".gitignore": "out/\n"}, RENAME | {"out/ignored.md": "[a](gone.md)\n"})
    assert run(root / path, *arguments).out.startswith(f"Nothing was checked at or below {path}. There is no doc")
    said = report(root / path, *arguments)
    assert (said["docs_read"], said["covers"], path in said["notes"][0]) == (0, [], True)


def test_a_change_in_a_project_without_docs_is_not_called_harmless(tmp_path):
    root = make_repo(tmp_path, {"cli.py": CLI})
    write(root, {"cli.py": CLI.replace("--output-dir", "--out-dir")})
    assert "There is no doc to read here" in run(root, "--since", "HEAD").out


def test_a_bug_on_an_unchanged_script_without_an_extension_is_named(tmp_path, monkeypatch):
    script = "#!/usr/bin/env python\nimport argparse\nargparse.ArgumentParser().add_argument('--output-dir')\n"
    read = code.read
    monkeypatch.setattr(code, "read", lambda path, *rest: {}[path] if path == "bin/sprig" else read(path, *rest))
    done = run(make_project(tmp_path, {"bin/sprig": script}, RENAME), "--since", "HEAD", "--exit-zero")
    assert (done.status, "skipped bin/sprig: a bug in docs-drift" in done.out) == (2, True)


def with_drift_that_only_history_proves(tmp_path):
    root = make_project(tmp_path, {"README.md": "Pass `--output-dir`.\n"}, RENAME)
    commit(root)
    return root


def failing_git(*_):
    raise GitError("git log failed: exit status -9")


def test_a_git_that_fails_drops_no_entry_of_the_baseline(tmp_path, monkeypatch):
    root = with_drift_that_only_history_proves(tmp_path)
    write(tmp_path, {"old.json": run(root, "--json").out})
    monkeypatch.setattr(history, "edits", failing_git)
    now = json.loads(run(root, "--json", "--baseline", str(tmp_path / "old.json")).out)
    assert ([entry["name"] for entry in now["accepted"]], now["baseline_unmatched"]) == (["--output-dir"], [])


def test_a_scan_that_git_cut_short_is_not_remembered(tmp_path, monkeypatch):
    service, request = Service(), Request((str(with_drift_that_only_history_proves(tmp_path)),))
    with monkeypatch.context() as patched:
        patched.setattr(history, "edits", failing_git)
        assert service.scan(request).result.is_incomplete
    assert [finding.name for finding in service.scan(request).result.findings] == ["--output-dir"]
