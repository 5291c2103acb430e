"""The whole-commit benchmark counts each sort of note, and can be labelled after it has been played."""

import json

import pytest
from repos import commit, git, write

COPIED = "all of these private words are in the guide too"


def reword_what_a_doc_copied(project):
    write(project.root, {"docs/guide.md": f"# Guide\n\nNote that {COPIED}.\n", "help.py": f'HELP = "{COPIED}"\n'})
    commit(project.root)
    return project.change("help.py", COPIED, "something else")


def relabelled(project, result):
    """The run that labels an earlier result, with no clone to play."""
    project.store("earlier.json", result)
    return project.run("quiet_commits", "--relabel", project.evidence / "earlier.json", clones=False)


def test_a_commit_with_a_finding_fails_until_it_is_labelled(project):
    renamed = project.change("cli.py", '"--dry-run"', '"--quiet"')
    project.change("docs/guide.md", "Guide", "Manual")
    done = project.run("quiet_commits")
    [finding] = done.result["findings"]
    assert (done.status, finding["commit"], finding["true"]) == (1, renamed, None)
    project.label("quiet_commits", {finding["key"]: False})
    done = project.run("quiet_commits")
    summary = done.result["summary"]
    assert (done.status, summary["commits"], summary["findings"]["commits_with_a_false_one"]) == (0, 2, 1)
    assert summary["findings"]["entries_deserving_an_edit"] == summary["leads"]["commits"] == 0


def test_a_lead_is_labelled_afterwards_from_its_context(project, tmp_path):
    reworded = reword_what_a_doc_copied(project)
    done = project.run("quiet_commits", "--unlabelled", tmp_path / "todo")
    [todo] = map(json.loads, (tmp_path / "todo").read_text("utf-8").splitlines())
    assert (done.status, todo["commit"], todo["subject"]) == (
        1,
        reworded,
        git(project.root, "log", "-1", "--format=%s"),
    )
    assert f"3: Note that {COPIED}." in todo["doc_context"]
    assert relabelled(project, done.result).result == done.result
    project.label("quiet_commits", {todo["key"]: True})
    done = relabelled(project, done.result)
    assert (done.status, done.result["leads"][0]["true"]) == (0, True)
    assert "leads: in 1/2 (50.0%) of commits" in done.said


def test_several_sets_are_played_with_each_repository_once(project, tmp_path):
    newest = reword_what_a_doc_copied(project)
    git(tmp_path, "clone", project.root, project.clones / "acme+other")
    project.store(
        "repositories.json", {"other": {project.name: newest}, "docs": {project.name: newest, "acme/other": newest}}
    )
    result = project.run("quiet_commits", "--set", "docs", "--set", "other", "--jobs", "2", "--commits", "1").result
    assert (result["benchmark"], result["played"]) == ("quiet_commits_other_docs", {project.name: 1, "acme/other": 1})
    assert result["summary"]["leads"]["commits"] == 2


def test_entries_and_commits_that_deserve_an_edit_are_counted_apart(project):
    entry = dict.fromkeys(("id", "check", "name", "confidence", "evidence", "doc", "also_at_lines", "code"), "")
    added = [
        entry | {"repository": project.name, "commit": key[0], "key": key} for key in ("a1", "a2", "a3", "b1", "c1")
    ]
    project.label("quiet_commits", {"a1": True, "a2": True, "a3": False, "b1": False})
    earlier = {"benchmark": "quiet_commits", "played": {project.name: 10}, "crashes": [], "findings": [], "leads": []}
    done = relabelled(project, earlier | {"added": added})
    assert done.status == 1
    assert done.result["summary"]["added"] == {
        "entries": 5,
        "entries_deserving_an_edit": 2,
        "commits": 3,
        "commits_deserving_an_edit": 1,
        "commits_with_a_false_one": 2,
        "unlabelled": 1,
    }


@pytest.mark.parametrize(
    ("options", "message"),
    [((), "give the folder of clones"), (("--relabel", "result", "--unlabelled", "todo"), "need the commits")],
)
def test_options_that_cannot_work_are_refused(project, options, message):
    done = project.run("quiet_commits", *options, clones=False)
    assert (done.status, message in done.said) == (2, True)


def test_another_file_is_not_relabelled(project):
    done = relabelled(project, {"benchmark": "census"})
    assert (done.status, "is not a result of quiet_commits.py" in done.said) == (2, True)


def test_an_entry_of_added_is_given_to_the_labeller_with_its_list(project, tmp_path):
    project.change("cli.py", "    arguments =", '    parser.add_argument("--colour")\n    arguments =')
    done = project.run("quiet_commits", "--unlabelled", tmp_path / "todo")
    [todo] = map(json.loads, (tmp_path / "todo").read_text("utf-8").splitlines())
    assert (done.status, done.result["summary"]["added"]["commits"], todo["name"]) == (1, 1, "--colour")
    assert "7: | `--quiet` | | private words |" in todo["doc_context"]
    project.label("quiet_commits", {todo["key"]: True})
    assert relabelled(project, done.result).result["summary"]["added"]["entries_deserving_an_edit"] == 1
