"""Past a limit a file is named and unknown, and one bad file never costs the rest of the scan."""

import pytest
from cli.tool_project import CLI, DEAD, DEAD_LINK, RENAME, RENAMED, make_project
from repos import commit, write
from safety.rig import drifted, found, run, skipped

from docsdrift.code import manifests
from docsdrift.docs.formats import rst
from docsdrift.repo import history, queries, walk
from docsdrift.repo.files import MAX_FILE_BYTES
from docsdrift.repo.git import Git

TOO_LARGE = "# a comment\n" * (MAX_FILE_BYTES // 12 + 1)
BAD_SOURCE = {
    "too large": (CLI + TOO_LARGE, "larger than 4 MiB"),
    "one long line": (CLI + "x = 1;" * 20_000, "could not be parsed"),
    "nested too deep": (CLI.replace("=5", "=" + "[" * 3000 + "]" * 3000), "could not be parsed"),
    "zeroed by a crash": ("\0" * 500, "is not text"),
    "half written": (CLI.replace('dest="target")', "dest="), "could not be parsed"),
}


@pytest.mark.parametrize(("text", "reason"), BAD_SOURCE.values(), ids=BAD_SOURCE)
def test_source_past_a_limit_is_named_and_its_flags_are_not_called_gone(tmp_path, text, reason):
    root = make_project(tmp_path, edited={"sprig/cli.py": text, **DEAD_LINK})
    for mode in ((), ("--since", "HEAD")):
        assert (found(root, *mode), skipped(root, *mode)) == ([DEAD], {"sprig/cli.py": reason})
        assert "sprig/cli.py" in run(root, *mode).out


def test_a_makefile_that_multiplies_its_rules_is_cut_off_and_may_have_any_target():
    rules = "".join(f"run{number}-$(1):\n" for number in range(400))
    facts = manifests.read("Makefile", f"define R\n{rules}endef\n" + "$(eval $(call R,a))\n" * 400)
    assert len(facts.tasks) < 20_000
    assert "%" in {task.name for task in facts.tasks}


def test_an_earlier_version_past_the_limit_is_named(tmp_path):
    root = make_project(tmp_path, {"sprig/cli.py": CLI + TOO_LARGE}, RENAME)
    assert "the earlier sprig/cli.py is unknown" in run(root, "--since", "HEAD").out


def test_a_doc_past_the_size_limit_is_named(tmp_path):
    root = drifted(tmp_path, {"big.md": "[a](gone.md)\n" + TOO_LARGE})
    assert (found(root), skipped(root)) == ([RENAMED, DEAD], {"big.md": "larger than 4 MiB"})


def test_earlier_versions_are_limited_singly_and_in_all(tmp_path, monkeypatch):
    root = make_project(tmp_path, {"big": TOO_LARGE, "a": "12345", "b": "12345"})
    monkeypatch.setattr(queries, "MAX_BLOB_BYTES", 8)
    answers = queries.contents(Git(str(root)), "HEAD", ["big", "a", "b"])
    assert (str(answers["big"]), answers["a"], str(answers["b"])) == (
        "larger than 4 MiB",
        b"12345",
        "too many files changed",
    )


def test_history_holds_no_lines_of_a_file_past_the_size_limit(tmp_path):
    root = make_project(tmp_path, {"big.py": TOO_LARGE}, {"big.py": "small\n"})
    commit(root)
    assert not history.edits(Git(str(root)), ["big.py"]).found


@pytest.mark.parametrize(
    "name", ["package.json", "pyproject.toml", "Makefile", "a.py", "a.ts", "a.go", "a.rs", "a.md", "a.rst", "a.1"]
)
def test_deep_nesting_and_noise_cost_no_other_file(tmp_path, name):
    root = drifted(tmp_path)
    for number, content in enumerate(["a = " + "[\n" * 5000, '{"a":\n' * 5000, bytes(range(1, 256)) * 20, b"\0" * 99]):
        write(root, {f"part{number}/{name}": content})
    assert found(root) == [RENAMED, DEAD]


@pytest.mark.parametrize("error", [RecursionError, IndexError, AttributeError])
def test_a_reader_that_fails_costs_one_file(tmp_path, monkeypatch, error):
    def read(text):
        raise error

    monkeypatch.setattr(rst, "read", read)
    root = drifted(tmp_path, {"a.rst": "Text\n"})
    assert (found(root), list(skipped(root))) == ([RENAMED, DEAD], ["a.rst"])


def test_a_walk_past_the_file_limit_is_an_error(tmp_path, monkeypatch):
    monkeypatch.setattr(walk, "MAX_FILES", 3)
    done = run(make_project(tmp_path), "--no-git")
    assert (done.status, "more than 3 files" in done.err) == (2, True)
