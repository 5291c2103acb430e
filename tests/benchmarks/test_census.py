"""The census tells a finding from a lead from a passage, and its labels hold none of the repositories' text."""

import json
import re
from pathlib import Path

import pytest
from repos import commit, git, write

EVIDENCE = Path(__file__).resolve().parents[2] / "evidence"
GUIDE = """\
# Guide

To give up, call abort_upload.

## Retries

Each retry waits for the backoff and the jitter, up to the ceiling.

## Colours

The logo is green.
"""
CODE = """\
def pause(backoff, jitter, ceiling):
    return min(backoff + jitter, ceiling)


def abort_upload():
    raise OSError
"""
LABEL = {"repo": "acme/tool", "commit": "HEAD", "doc": "README.md", "line": 6, "label": "stale", "kind": "flag"}


def store(path, labels):
    write(path.parent, {path.name: "".join(json.dumps(label) + "\n" for label in labels)})
    return path


def test_each_line_counts_for_the_strongest_thing_that_holds_it(project):
    write(project.root, {"docs/guide.md": GUIDE, "upload.py": CODE})
    commit(project.root)
    write(project.root, {"README.md": "# tool\n"})  # the commit corrects the doc too
    flag = project.change("cli.py", "--dry-run", "--pretend")
    function = project.change("upload.py", "abort_upload", "cancel_upload")
    behaviour = project.change("upload.py", "min(backoff + jitter, ceiling)", "1")
    prose = LABEL | {"doc": "docs/guide.md", "kind": "prose"}
    labels = [
        LABEL | {"commit": flag, "provable": "yes"},
        prose | {"commit": function, "line": 3, "provable": "yes"},
        prose | {"commit": behaviour, "line": 7},
        prose | {"commit": behaviour, "line": 11},
        LABEL | {"commit": flag, "label": "fine"},
        prose | {"commit": function, "line": 3, "label": "fine"},  # a lead is no false alarm
    ]
    store(project.evidence / "census.jsonl", labels)
    done = project.run("census")
    assert [line["outcome"] for line in done.result["lines"]] == ["finding", "lead", "passage", "nothing", "finding"]
    assert (done.status, done.result["by_kind"]["prose"]) == (0, {"stale": 3, "found": 0, "led_to": 1, "reached": 2})
    assert done.result["summary"] == {
        "stale": 4,
        "found": 1,
        "led_to": 2,
        "reached": 3,
        "provable": 2,
        "provable_found": 1,
        "fine": 2,
        "false_alarms": 1,
        "crashes": 0,
    }


def test_another_sample_is_scored_with_no_pin(project, tmp_path):
    label = LABEL | {"commit": project.change("cli.py", "--dry-run", "--pretend")}
    project.store("repositories.json", {})
    sample = store(tmp_path / "sample.jsonl", [label, label | {"label": "fine"}])
    summary = project.run("census", "--labels", sample, "--stale-only").result["summary"]
    assert (summary["stale"], summary["found"], summary["fine"]) == (1, 1, 0)


def test_each_repository_weighs_the_same_in_the_mean(project, tmp_path):
    found = LABEL | {"commit": project.change("cli.py", "--dry-run", "--pretend")}
    git(tmp_path, "clone", project.root, project.clones / "acme+other")
    missed = [found | {"repo": "acme/other", "line": line} for line in (12, 13, 14)]
    done = project.run("census", "--labels", store(tmp_path / "census_other.jsonl", [found, *missed]))
    assert (done.result["summary"]["found"], done.result["summary"]["stale"]) == (1, 4)
    assert (done.result["benchmark"], done.result["mean_over_repositories"]["found"]) == ("census_other", 0.5)
    assert "mean over 2 repositories: found 50.0%" in done.said


def test_a_crash_fails_the_run(project):
    write(project.root, {".docs-drift.toml": "unknown = 1\n"})
    store(project.evidence / "census.jsonl", [LABEL | {"commit": commit(project.root), "label": "fine"}])
    done = project.run("census")
    assert (done.status, done.result["summary"]["crashes"]) == (1, 1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has no line to score"),
        ("{", "sample.jsonl:1 is not JSON"),
        ("[]", 'needs "repo"'),
        (json.dumps(LABEL | {"line": "6"}), 'needs "line"'),
        (json.dumps(LABEL | {"label": "maybe"}), 'must be "stale" or "fine"'),
        (json.dumps(LABEL | {"repo": "acme/other"}), "no clone of acme/other"),
        (json.dumps(LABEL | {"commit": "1" * 40}), "has no commit"),
    ],
)
def test_a_bad_sample_is_named(project, tmp_path, text, message):
    write(tmp_path, {"sample.jsonl": text})
    done = project.run("census", "--labels", tmp_path / "sample.jsonl")
    assert (done.status, done.result, message in done.said) == (2, None, True), done.said


def test_the_stored_labels_quote_only_short_names_and_their_repositories_are_pinned():
    labels = [json.loads(row) for row in (EVIDENCE / "census.jsonl").read_text("utf-8").splitlines()]
    assert {key for label in labels for key in label} == {*LABEL, "name", "provable", "why"}
    assert all(re.fullmatch(r"\S{0,40}", label.get("name", "")) for label in labels)
    pinned = json.loads((EVIDENCE / "repositories.json").read_text("utf-8"))["census"]
    assert {label["repo"] for label in labels} == set(pinned)
