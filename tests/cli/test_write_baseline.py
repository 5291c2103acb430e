"""`--write-baseline`, and the baseline that is found at the root."""

import json
import os
from pathlib import Path

import pytest
from cli.tool_project import DEAD, DEAD_LINK, FILES, RENAME, RENAMED, brief
from repos import git, write

from docsdrift import service
from docsdrift.report import baseline_format

BASELINE = ".docs-drift-baseline.json"
EMPTY = '{"findings": []}'
needs_links = pytest.mark.skipif(os.name == "nt", reason="makes symbolic links")


def entries(path=BASELINE):
    return json.loads(Path(path).read_text())["findings"]


def page_of_leads(count, head=""):
    """Each line links to a heading that is not there."""
    lines = "".join(f"See [part {number}](guide.md#part-{number}).\n\n" for number in range(count))
    return {"docs/parts.md": f"{head}# Parts\n\n{lines}"}


def test_the_next_scan_is_quiet_and_new_drift_is_not(project, drift, report):
    root = project(DEAD_LINK)
    said = f"Wrote {root / BASELINE}, which accepts 1 finding and 0 leads: 1 new, 0 kept, 0 dropped.\n"
    assert drift("--write-baseline") == (0, said, "")
    assert git(root, "status", "--porcelain").split() == ["??", BASELINE]
    assert json.loads(Path(BASELINE).read_text())["schema"] == 1
    status, out, _ = drift()
    assert (status, "1 suppressed (baseline: 1)." in out) == (0, True)
    write(root, RENAME)
    assert brief(report()["findings"]) == [RENAMED]


@pytest.mark.parametrize(
    "head", ["", "<!-- This file is generated. Do not edit. -->\n\n"], ids=["written", "generated"]
)
def test_all_leads_are_accepted(project, drift, report, head):
    project(page_of_leads(60, head))
    assert report()["leads"]
    assert "0 findings and 60 leads" in drift("--write-baseline").out
    after = report()
    assert (after["leads"], after["suppressed_leads"], after["baseline_unmatched"]) == ([], 60, [])
    assert "60 leads silenced" in drift().out


def test_each_finding_of_a_generated_page_is_accepted(project, drift, report):
    project({"docs/api.md": "<!-- This file is generated. Do not edit. -->\n\n[a](a.md)\n\n[b](b.md)\n"})
    drift("--write-baseline")
    assert report()["suppressed"] == {"baseline": 2}


def test_a_refresh_keeps_reasons_and_drops_what_was_mended(project, drift):
    root = project({**DEAD_LINK, **page_of_leads(2)})
    drift("--write-baseline")
    reason = "due in\nspring, says Zoë"
    write(root, {BASELINE: json.dumps({"findings": [entry | {"reason": reason} for entry in entries()]})})
    write(root, {**RENAME, **page_of_leads(1)})
    out = drift("--write-baseline").out
    assert "part-1 in docs/parts.md) no longer matches" in out
    assert out.endswith("2 findings and 1 lead: 1 new, 2 kept, 1 dropped.\n")
    reasons = {entry["check"]: entry.get("reason") for entry in entries()}
    assert reasons == {"cli-flag-undefined": None, "path-missing": reason, "lead": reason}


def test_the_file_stays_the_same_when_lines_move(project, drift):
    root = project({**DEAD_LINK, **page_of_leads(2)})
    drift("--write-baseline")
    first = Path(BASELINE).read_bytes()
    write(root, {"docs/guide.md": "\n\n" + DEAD_LINK["docs/guide.md"]})
    drift("--write-baseline")
    assert Path(BASELINE).read_bytes() == first


@pytest.mark.parametrize("narrower", [["README.md"], ["--checks", "env-undefined"], ["README.md", "--no-leads"]])
def test_an_entry_that_the_run_could_not_have_met_is_kept(project, drift, narrower):
    project({**DEAD_LINK, **page_of_leads(1)})
    drift("--write-baseline")
    first = entries()
    assert "0 new, 2 kept, 0 dropped" in drift("--write-baseline", *narrower).out
    assert entries() == first


@pytest.mark.parametrize(
    ("narrower", "edited"),
    [(["--no-leads"], {}), (["--no-git"], {}), ([], {"docs/parts.md": b"\0" * 20})],
    ids=["no leads", "no history", "skipped page"],
)
def test_an_entry_with_only_an_id_outlasts_a_scan_that_saw_less(project, drift, report, narrower, edited):
    root = project(page_of_leads(1))
    (lead,) = report()["leads"]
    entry = {"id": lead["id"], "reason": "due in spring"}
    write(root, {BASELINE: json.dumps({"findings": [entry]}), **edited})
    assert drift("--write-baseline", *narrower).status == 0
    assert entry.items() <= entries()[0].items()


def test_a_mended_lead_is_dropped_while_stray_file_is_on(project, drift):
    root = project({".docs-drift.toml": 'checks = ["+stray-file"]', **page_of_leads(2)})
    drift("--write-baseline")
    write(root, page_of_leads(1))
    assert "0 new, 1 kept, 1 dropped" in drift("--write-baseline").out


def test_a_baseline_that_is_not_checked_out_is_not_replaced_but_a_deleted_one_is(project, drift):
    root = project({**DEAD_LINK, BASELINE: EMPTY})
    git(root, "update-index", "--skip-worktree", BASELINE)
    os.remove(BASELINE)
    status, _, err = drift("--write-baseline")
    assert (status, "not checked out" in err, Path(BASELINE).exists()) == (2, True, False)
    git(root, "update-index", "--no-skip-worktree", BASELINE)
    assert (drift("--write-baseline").status, len(entries())) == (0, 1)


def test_it_is_written_at_the_root_from_any_folder(project, drift, monkeypatch):
    root = project(DEAD_LINK)
    monkeypatch.chdir("docs")
    drift("--write-baseline")
    assert (len(entries(root / BASELINE)), drift().status) == (1, 0)


def test_the_setting_and_the_option_name_other_files(project, drift, tmp_path):
    root = project({**DEAD_LINK, ".docs-drift.toml": 'baseline = "docs/accepted.json"'})
    assert drift("--write-baseline").status == drift().status == 0
    assert drift("--write-baseline", "--baseline", "../mine.json").status == 0
    assert entries("docs/accepted.json") == entries(root.parent / "mine.json") != []
    assert not Path(BASELINE).exists()


def test_a_named_baseline_replaces_the_one_at_the_root(project, drift, report):
    project({**DEAD_LINK, "none.json": EMPTY})
    drift("--write-baseline")
    assert brief(report("--baseline", "none.json")["findings"]) == [DEAD]


def test_staged_takes_the_baseline_from_the_index(project, drift, report):
    root = project(edited=RENAME)
    git(root, "add", ".")
    drift("--write-baseline")
    assert (report("--since", "HEAD")["total"], report("--staged")["total"]) == (0, 1)
    git(root, "add", BASELINE)
    write(root, {BASELINE: "{"})
    assert report("--staged")["suppressed"] == {"baseline": 1}


@pytest.mark.parametrize(
    ("content", "why"),
    [
        ("", "is empty"),
        ('<<<<<<< HEAD\n{"findings": []}', "is not valid JSON"),
        ('{"name": "sprig"}', "is not the output of"),
        ('{"schema": 2, "findings": []}', "has schema 2"),
        ('{"findings": [{"reason": "no id"}]}', "entry 1 has no"),
    ],
)
@pytest.mark.parametrize("named", [[], ["--baseline", BASELINE]])
def test_a_damaged_baseline_is_never_overwritten(project, drift, content, why, named):
    project({**DEAD_LINK, BASELINE: content})
    status, out, err = drift("--write-baseline", *named)
    assert (status, out, why in err, Path(BASELINE).read_text()) == (2, "", True, content)


def test_a_scan_that_could_not_finish_writes_nothing(project, drift, monkeypatch):
    project({**DEAD_LINK, BASELINE: EMPTY})
    whole = service.Service._result
    monkeypatch.setattr(service.Service, "_result", lambda *given: whole(*given)._replace(is_incomplete=True))
    status, _, err = drift("--write-baseline", "--exit-zero")
    assert (status, "could not finish" in err, entries()) == (2, True, [])


def test_a_write_that_fails_leaves_the_old_file_and_no_other(project, drift, monkeypatch):
    root = project({**DEAD_LINK, BASELINE: EMPTY})

    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    status, _, err = drift("--write-baseline")
    assert (status, "cannot be written: No space left" in err) == (2, True)
    assert not git(root, "status", "--porcelain")


def test_a_baseline_too_large_to_read_back_is_not_written(project, drift, monkeypatch):
    project(DEAD_LINK)
    monkeypatch.setattr(baseline_format, "MAX_FILE_BYTES", 100)
    assert "would be larger than" in drift("--write-baseline").err
    assert not Path(BASELINE).exists()


@needs_links
@pytest.mark.parametrize("is_there", [True, False], ids=["to a baseline", "to nothing"])
@pytest.mark.parametrize(
    ("link", "target", "settings", "named"),
    [
        (BASELINE, "b.json", "", []),
        (BASELINE, "b.json", "", ["--baseline", BASELINE]),
        ("away", "", 'baseline = "away/b.json"', []),
        ("away", "", "", ["--baseline", "away/b.json"]),
    ],
)
def test_nothing_is_written_through_a_link_that_leaves(
    project, drift, tmp_path_factory, is_there, link, target, settings, named
):
    outside = tmp_path_factory.mktemp("outside")
    held = {"b.json": EMPTY} if is_there else {}
    write(outside, held)
    project({**DEAD_LINK, ".docs-drift.toml": settings})
    Path(link).symlink_to(outside / target)
    assert drift("--write-baseline", *named).status == 2
    assert {path.name: path.read_text() for path in outside.iterdir()} == held
    assert Path(link).is_symlink()


@needs_links
def test_a_link_inside_the_repository_and_the_files_mode_are_kept(project, drift):
    project({**DEAD_LINK, "docs/b.json": EMPTY})
    Path(BASELINE).symlink_to("docs/b.json")
    os.chmod("docs/b.json", 0o640)
    assert drift("--write-baseline").status == 0
    assert (len(entries("docs/b.json")), os.stat("docs/b.json").st_mode & 0o777) == (1, 0o640)


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ("--since HEAD", "needs a full scan, and --since shows only what is new"),
        ("--staged", "leave --staged out"),
        ("--json", "prints no report: leave --json out"),
        ("--diff", "leave --diff out"),
        ("--max-findings 0", "leave --max-findings out"),
        ("--list-checks", "not allowed with"),
        ("--baseline .git/b.json", "inside git's own folder"),
        ("--baseline secrets.json", "a secrets file"),
        ("--baseline nowhere/b.json", "cannot be written: No such file"),
        ("--baseline README.md", "is not valid JSON"),
    ],
)
def test_a_wrong_call_says_why_and_writes_nothing(project, drift, arguments, why):
    root = project()
    status, out, err = drift("--write-baseline", *arguments.split())
    assert (status, out, why in err) == (2, "", True), err
    assert not git(root, "status", "--porcelain")
    assert Path("README.md").read_text() == FILES["README.md"]
