"""The replay and precision benchmarks count what the scanner and the labels say."""

import json

import pytest
from repos import commit, git, write


def test_replay_counts_hits_misses_and_false_alarms(project):
    renamed = project.change("cli.py", "--dry-run", "--pretend")
    fixed = project.change("README.md", "--dry-run", "--pretend")
    write(project.root, {"README.md": "# tool\n"})  # the next commit corrects the doc too
    both = project.change("cli.py", "--quiet", "--silent")
    quiet = {"name": "--quiet", "line": 7}
    base = {"repo": project.name, "check": "cli-flag-undefined", "doc": "README.md", "name": "--dry-run", "line": 6}
    cases = [
        base | {"commit": renamed, "mode": "replay", "label": "stale"},
        base | {"commit": renamed, "mode": "replay", "label": "stale", "line": 7},
        base | {"commit": renamed, "mode": "late", "label": "fine"},
        base | {"commit": fixed, "mode": "late", "label": "stale"},
        base | {"commit": fixed, "mode": "late", "label": "fine"},
        base | {"commit": both, "mode": "replay", "label": "stale", "picked": True} | quiet,
        base | {"commit": both, "mode": "commit", "label": "stale", "picked": True} | quiet,
        base | {"commit": renamed, "mode": "commit", "label": "stale", "picked": True},
    ]
    project.store("replay_cases.json", {"cases": cases})
    done = project.run("replay")
    assert [case["reported"] for case in done.result["cases"]] == [True, False, False, True, True, True, False, True]
    assert done.result["summary"] == {
        "edit_recall": {"reported": 1, "of": 2},
        "plain_recall": {"reported": 1, "of": 1},
        "plain_recall_with_leads": {"reported": 1, "of": 1},
        "false_alarms": {"reported": 1, "of": 2},
        "false_leads": {"reported": 0, "of": 2},
        "picked": {"reported": 2, "of": 3},
        "crashes": 0,
    }


def test_replay_counts_a_lead_of_a_full_scan_apart(project):
    write(project.root, {"AGENTS.md": "Pass `--dry-run`, or `--quiets`.\n"})
    commit(project.root)
    fixed = project.change("AGENTS.md", "--quiets", "--quiet")
    case = {"repo": project.name, "check": "cli-flag-undefined", "doc": "AGENTS.md", "name": "--quiets", "line": 1}
    project.store("replay_cases.json", {"cases": [case | {"commit": fixed, "mode": "late", "label": "stale"}]})
    summary = project.run("replay").result["summary"]
    assert (summary["plain_recall"]["reported"], summary["plain_recall_with_leads"]["reported"]) == (0, 1)


def test_precision_fails_until_every_finding_is_labelled(project, tmp_path):
    project.change("cli.py", "--dry-run", "--pretend")
    project.change("README.md", "guide.md", "absent.md")
    assert project.run("precision", "--unlabelled", tmp_path / "todo").status == 1
    todo = {entry["name"]: entry for entry in map(json.loads, (tmp_path / "todo").read_text().splitlines())}
    assert "6: | `--dry-run` | | private words |" in todo["--dry-run"]["doc_context"]
    project.label("tuned", {todo["--dry-run"]["key"]: True, todo["docs/absent.md"]["key"]: False})
    done = project.run("precision")
    assert (done.status, "findings that are true: 1/2" in done.said) == (0, True)


def test_precision_judges_the_first_ten_leads(project):
    write(project.root, {f"docs/gone{n}.md": "# Page\n" for n in range(12)})
    project.change("README.md", "## Dev", "".join(f"Read `docs/gone{n}.md`.\n\n" for n in range(12)) + "## Dev")
    write(project.root, {f"docs/gone{n}.md": False for n in range(12)})
    project.pin(commit(project.root))
    unlabelled = project.run("precision")
    keys = [lead["key"] for lead in unlabelled.result["leads"]]
    assert (unlabelled.status, len(keys)) == (1, 10)
    project.label("tuned", {key: number < 7 for number, key in enumerate(keys)})
    done = project.run("precision")
    assert (done.status, "first leads that deserve an edit: 7/10" in done.said) == (0, True)


def test_a_set_is_pinned_once(project):
    assert project.run("precision", "--set", "unseen").status == 2
    scanned = project.run("precision", "--set", "unseen", "--pin").result["scanned"]
    assert scanned == {project.name: git(project.root, "rev-parse", "HEAD")}
    git(project.root, "commit", "--allow-empty", "--message", "Later")
    assert project.run("precision", "--set", "unseen", "--pin").result["scanned"] == scanned


@pytest.mark.parametrize(("name", "options"), [("acme+tool", []), ("acme__tool", ["--bare"])], ids=["plain", "bare"])
def test_other_layouts_of_clones(project, tmp_path, name, options):
    project.clones = tmp_path / "other"
    git(tmp_path, "clone", *options, project.root, project.clones / name)
    assert project.run("precision").status == 0


def test_a_file_that_the_clone_lacks_is_not_taken_for_removed(project):
    blob = git(project.root, "rev-parse", "HEAD:docs/guide.md")
    stored = project.root / ".git" / "objects" / blob[:2] / blob[2:]
    stored.chmod(0o600)
    stored.unlink()
    assert project.run("precision").result["findings"] == []
    assert project.run("inject", "--kind", "variable").result["summary"]["plain"] == 1


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        pytest.param(lambda p: p.root.rename(p.folder / "moved"), "no clone of acme/tool", id="no clone"),
        pytest.param(lambda p: p.pin("1" * 40), "has no commit", id="the clone lacks the pinned commit"),
        pytest.param(lambda p: p.label("tuned", {"DD-0": "yes"}), 'needs "true"', id="a label that is no verdict"),
    ],
)
def test_what_stops_a_run_is_named(project, spoil, message):
    spoil(project)
    done = project.run("precision")
    assert (done.status, done.result, message in done.said) == (2, None, True)
