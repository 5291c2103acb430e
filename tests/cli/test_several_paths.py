"""`docs-drift AGENTS.md README.md`: one scan, which reports on the docs that were named."""

import json

import pytest
from cli.tool_project import DEAD, DEAD_LINK, RENAME, RENAMED, brief
from repos import git, make_repo, write

NOT_ASKED_FOR = {"AGENTS.md": "See the [rules](rules.md).\n"}
EDITS = RENAME | DEAD_LINK | NOT_ASKED_FOR


@pytest.mark.parametrize("mode", [[], ["--since", "HEAD"], ["--staged"]])
@pytest.mark.parametrize("paths", [["README.md", "docs"], ["docs/guide.md", "docs/", "./README.md", "README.md"]])
def test_files_and_folders_in_each_mode(project, report, mode, paths):
    git(project(edited=EDITS), "add", "--all")
    assert brief(report(*mode, *paths)["findings"]) == [RENAMED, DEAD]


@pytest.mark.parametrize("between", [["--json"], ["--json", "--"]])
def test_an_option_may_stand_between_them(project, drift, between):
    project(edited=EDITS)
    assert brief(json.loads(drift("README.md", *between, "docs").out)["findings"]) == [RENAMED, DEAD]


def test_the_root_among_them_is_the_whole_project(project, report):
    project(edited=EDITS)
    assert report("README.md", ".")["total"] == 3


def test_a_folder_with_no_doc_is_named(project, report, drift):
    project(edited=EDITS | {"tools/run.py": ""})
    found = report("sprig", "README.md")
    assert brief(found["findings"]) == [RENAMED]
    assert [note.partition(",")[0] for note in found["notes"]] == ["sprig holds no doc"]
    assert drift("sprig", "tools").out.startswith("Nothing was checked at or below sprig, tools.")


@pytest.mark.parametrize("place", ["beside", "repo/inside"])
def test_paths_of_two_repositories_are_refused(project, drift, tmp_path, place):
    project()
    other = make_repo(tmp_path / place, {"README.md": "# Other\n"})
    status, out, err = drift("README.md", other / "README.md")
    assert (status, out) == (2, "")
    assert "lie in different projects" in err


def test_outside_git_the_outermost_folder_is_the_project(tmp_path, monkeypatch, drift):
    write(tmp_path, {"README.md": "[a](lost.md) [b](docs/guide.md)\n", "api/index.md": "# API\n", **DEAD_LINK})
    monkeypatch.chdir(tmp_path)
    findings = json.loads(drift("--json", "docs/guide.md", "README.md").out)["findings"]
    assert brief(findings) == [DEAD, ("path-missing", "lost.md", "README.md:1")]
    assert "outside git, name the folder that holds both" in drift("docs", "api").err
