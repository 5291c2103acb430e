"""Baselines, settings and skip comments, from the user's side."""

import json

import pytest
from cli.tool_project import DEAD, DEAD_LINK, FILES, README, RENAME, RENAMED, brief
from repos import commit, write

STALE = {"README.md": README + "\nRun `tool --lost` first.\n\n```sh\ntool --gone\n```\n"}
GONE = [("cli-flag-undefined", "--gone", "README.md:14"), ("cli-flag-undefined", "--lost", "README.md:11")]


def test_a_committed_baseline_hides_old_drift_wherever_its_lines_move(project, report):
    root = project({**STALE, **DEAD_LINK})
    old = report()
    assert brief(old["findings"]) == [*GONE, DEAD]
    write(root, {"old.json": json.dumps(old, indent=2), ".docs-drift.toml": 'baseline = "old.json"'})
    commit(root)
    write(root, {"README.md": STALE["README.md"] + "\ntext\n", "docs/guide.md": "\n\n" + DEAD_LINK["docs/guide.md"]})
    now = report()
    assert (now["findings"], now["suppressed"], now["baseline_unmatched"]) == ([], {"baseline": 3}, [])
    write(root, RENAME)
    assert brief(report()["findings"]) == brief(report("--since", "HEAD")["findings"]) == [RENAMED]


def test_a_name_in_the_baseline_or_the_settings_is_no_definition(project, report):
    root = project(STALE)
    write(root, {"old.json": json.dumps(report(), indent=2), "new.md": STALE["README.md"]})
    commit(root)
    assert [name for _, name, _ in brief(report("--baseline", "old.json")["findings"])] == ["--gone", "--lost"]
    write(root, {"old.json": False, ".docs-drift.toml": 'ignore_names = ["--gone", "--lost"]'})
    assert report()["suppressed"] == {"ignore_names": 4}


@pytest.fixture
def baseline(project, report, tmp_path):
    """Two accepted links, of which the one in the README has been mended since."""
    root = project({**DEAD_LINK, "README.md": "[a](gone.md)\n"})
    old = report()
    for finding in old["findings"]:
        finding["reason"] = f"about {finding['name']}"
    write(tmp_path, {"old.json": json.dumps(old)})
    write(root, {"README.md": README})
    commit(root)
    return tmp_path / "old.json"


def test_a_refresh_keeps_reasons_and_drops_what_no_longer_matches(baseline, report, drift):
    status, out, _ = drift("--baseline", baseline)
    assert (status, "(path-missing gone.md in README.md) no longer matches." in out) == (0, True)
    baseline.write_text(json.dumps(report("--baseline", baseline)))
    again = report("--baseline", baseline)
    assert [entry["reason"] for entry in again["accepted"]] == ["about docs/manual.md"]
    assert (again["findings"], again["baseline_unmatched"]) == ([], [])


@pytest.mark.parametrize("narrowed", [["--since", "HEAD"], ["--staged"], ["docs"], ["--checks", "env-undefined"]])
def test_an_entry_that_a_run_did_not_look_for_is_kept(baseline, report, narrowed):
    now = report("--baseline", baseline, *narrowed)
    assert (len(now["accepted"]), now["baseline_unmatched"]) == (2, [])


@pytest.mark.parametrize(
    ("settings", "expected", "suppressed"),
    [
        ('ignore_names = ["--output-dir"]', [DEAD], {"ignore_names": 1}),
        ('ignore_paths = ["docs/**"]', [RENAMED], {"ignore_paths": 1}),
        ('checks = ["-path-missing"]', [RENAMED], {}),
    ],
)
@pytest.mark.parametrize("scope", [[], ["--since", "HEAD"]])
def test_settings_in_pyproject(project, report, scope, settings, expected, suppressed):
    project({"pyproject.toml": f"{FILES['pyproject.toml']}[tool.docs-drift]\n{settings}\n"}, {**RENAME, **DEAD_LINK})
    now = report(*scope)
    assert (brief(now["findings"]), now["suppressed"]) == (expected, suppressed)


def test_commands_names_an_alias_of_the_program(project, report):
    root = project({"README.md": "```sh\nsp --gone\n```\n"})
    assert report()["findings"] == []
    write(root, {".docs-drift.toml": 'commands = ["sp"]'})
    assert brief(report()["findings"]) == [("cli-flag-undefined", "--gone", "README.md:2")]


A, B = "[a](a.md)", "[b](b.md)"
RST_A, RST_B = "`a <a.md>`_", "`b <b.md>`_"


@pytest.mark.parametrize(
    ("name", "text", "reported"),
    [
        pytest.param("x.md", f"{A} <!-- docs-drift: skip -->\n{B}", "b", id="its own line"),
        pytest.param("x.md", f"<!-- docs-drift: skip --> {A}\n\n{B}", "b", id="at the start of its own line"),
        pytest.param("x.md", f"<!-- docs-drift: skip -->\n\ntext\n{A}\n\n{B}", "b", id="the next block"),
        pytest.param("x.md", f"<!-- docs-drift: skip -->\n- {A}\n- {B}", "", id="a whole list"),
        pytest.param("x.md", f"<!-- docs-drift: skip -->\n\n| h |\n| - |\n| {A} |\n| {B} |", "", id="a whole table"),
        pytest.param("x.md", f"<!-- docs-drift: skip -->\n- {A}\n\n1. {B}", "b", id="not a second list"),
        pytest.param(
            "x.md", f"<!-- docs-drift: skip -->\n\nh|\n-|\n{A}|\n\nh|\n-|\n{B}|", "b", id="not a second table"
        ),
        pytest.param("x.md", f"- x\n\n<!-- docs-drift: skip -->\n- {A}\n- {B}", "", id="a list after a list"),
        pytest.param("x.md", f"<!-- docs-drift: skip path-mising -->\n{A} {B}", "ab", id="a mistyped id"),
        pytest.param("x.md", f"<!-- docs-drift: off-topic -->\n{A} {B}", "ab", id="another word"),
        pytest.param(
            "x.md", f"<!-- docs-drift: off -->\n{A}\n\n<!-- docs-drift: on path-missing -->\n{B}", "b", id="one on"
        ),
        pytest.param("x.md", f"<!-- docs-drift: skip -->\n![](a.md)\n\n{B}", "b", id="an image"),
        pytest.param("x.md", f"<!-- docs-drift: skip path-missing: built later -->\n{A}\n\n{B}", "b", id="id, reason"),
        pytest.param("x.md", f"<!-- docs-drift: skip built later -->\n{A}\n\n{B}", "b", id="a reason only"),
        pytest.param("x.md", f"<!-- docs-drift: skip env-undefined -->\n{A} {B}", "ab", id="another check"),
        pytest.param("x.md", f"<!-- docs-drift: off -->\n# h\n{A}\n<!-- docs-drift: on -->\n{B}", "b", id="a range"),
        pytest.param("x.md", f"{A}\n\n<!-- docs-drift: off -->\n\n# h\n\n{B}", "a", id="off to the end"),
        pytest.param("x.md", f"```\n<!-- docs-drift: off -->\n```\n{A} {B}", "ab", id="in a code block"),
        pytest.param("x.md", f"`<!-- docs-drift: skip -->` {A} {B}", "ab", id="in inline code"),
        pytest.param("x.mdx", f"{{/* docs-drift: skip */}}\n\n{A}\n\n{B}", "b", id="MDX"),
        pytest.param("x.rst", f".. docs-drift: skip\n\n{RST_A}\n\n{RST_B}", "b", id="reStructuredText"),
        pytest.param("x.adoc", "// docs-drift: skip\nlink:a.md[a]\n\nlink:b.md[b]", "b", id="AsciiDoc"),
    ],
)
def test_skip_comments(project, report, name, text, reported):
    project({name: f"{text}\n"})
    now = report()
    assert [finding["name"] for finding in now["findings"]] == [f"{letter}.md" for letter in reported]
    assert now["suppressed"].get("comment", 0) == 2 - len(reported)


def test_an_entry_that_is_only_in_doubt_is_kept_with_its_reason(project, report):
    root = project(STALE)
    entries = [{**finding, "reason": "next release"} for finding in report()["findings"]]
    write(root, {"accepted.json": json.dumps({"findings": entries}), "sprig/names.py": 'LATER = ["--gone"]\n'})
    now = report("--baseline", "accepted.json", "--show-withheld")
    assert "--gone" in [one["name"] for one in now["withheld"]]
    assert now["baseline_unmatched"] == []
    assert [entry["reason"] for entry in now["accepted"]] == ["next release"] * 2
