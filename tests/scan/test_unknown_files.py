"""A file whose content cannot be told is unknown: never empty, and never clean."""

import pytest
from checks.samples import CLI, cli, fenced, scan_sprig
from repos import commit, git, make_repo, write

from docsdrift.docs.formats import rst
from docsdrift.repo import files, history
from docsdrift.repo.git import Git

TYPED = {"README.md": fenced("sprig --retries 2"), "CONTRIBUTING.md": fenced("npm run docs")}
PACKAGE = {"package.json": '{"scripts": {"docs": "x"}}'}


@pytest.mark.parametrize(
    ("path", "content"),
    [
        pytest.param("sprig/cli.py", b"\0" * 500, id="zeroed by a crash"),
        pytest.param("package.json", b"", id="an emptied manifest"),
        pytest.param("sprig/cli.py", f"x = '{'a' * 60_000} --retries'\n" + "y = 1\n" * 100, id="generated"),
    ],
)
def test_it_removes_nothing_and_is_named(tmp_path, path, content):
    result = scan_sprig(tmp_path, "edit", TYPED | PACKAGE, {path: content})
    assert (result.findings, [name for name, _ in result.skipped]) == ((), [path])


def test_an_earlier_version_that_cannot_be_read_is_said(tmp_path):
    before = TYPED | {"sprig/cli.py": CLI + "#\n" * files.MAX_FILE_BYTES}
    result = scan_sprig(tmp_path, "edit", before, cli("--retries", "--tries"))
    assert result.skipped == (("sprig/cli.py", "its earlier version is unknown"),)
    assert "larger than 4 MiB" in result.notes[0]


def test_a_bug_in_a_reader_costs_one_file(tmp_path, monkeypatch):
    monkeypatch.setattr(rst, "read", lambda text: text.no_such_thing)
    result = scan_sprig(tmp_path, "full", {"a.rst": "Text\n", "README.md": fenced("sprig --gone")}, {})
    assert ([one.name for one in result.findings], [name for name, _ in result.skipped]) == (["--gone"], ["a.rst"])


def test_history_reads_no_secret_of_a_folder_that_became_a_file(tmp_path):
    root = make_repo(tmp_path, {"tool/.env": "KEY=hunter2\n"})
    git(root, "rm", "-rq", "tool")
    write(root, {"tool": "one\n"})
    commit(root)
    outputs = []

    class Spy(Git):
        def run(self, *arguments, **options):
            outputs.append(super().run(*arguments, **options))
            return outputs[-1]

    history.edits(Spy(str(root)), ["tool"])
    assert (b"+one" in outputs[-1], b"hunter2" in outputs[-1]) == (True, False)
