"""`--show-withheld` lists what the summary only counts."""

import pytest
from cli.tool_project import CLI, RENAME, brief

FILES = {
    "docs/guide.md": "# Guide\n\nPass `--fast` to skip that.\n\n```sh\ngit clone --depth 1 x\n```\n\nOr `--fast`.\n",
    "CHANGELOG.md": "Added `--output-dir`.\n",
    "docs/history.md": "# History\n\n## 1.0.0\n\nAdded `--output-dir`.\n",
}
UNSURE = 'The sentence does not say whose flag it is: "Pass `--fast` to skip that".'
FOREIGN = "It is typed after, or said to belong to, another program."
A_CHANGELOG = "a changelog, release notes or a post"
COUNTS = f"""\
1 withheld as uncertain (flag with no sure owner: 1).
1 name of other programs passed over.
2 pages left out ({A_CHANGELOG}: 2).
"""


def test_text(project, drift):
    project(FILES)
    status, out, err = drift("--show-withheld")
    listing, _, summary = out.partition("No drift found.")
    assert (status, err, summary.partition("\n")[2]) == (0, "", COUNTS)
    assert listing.splitlines() == [
        f"Withheld: flag with no sure owner. {UNSURE}",
        "  docs/guide.md:3: cli-flag-undefined --fast",
        "  docs/guide.md:9: cli-flag-undefined --fast",
        "",
        f"Passed over: another program's flag. {FOREIGN}",
        "  docs/guide.md:6: cli-flag-undefined --depth",
        "",
        "Pages left out. To have one checked, list it in the setting include_paths.",
        f"  CHANGELOG.md: {A_CHANGELOG}",
        f"  docs/history.md: {A_CHANGELOG}",
        "",
    ]


def test_without_it_the_text_has_the_counts_and_a_hint(project, drift):
    project(FILES)
    assert drift().out.partition("\n")[2] == COUNTS + "`docs-drift --show-withheld` lists them, with reasons.\n"


def test_json(project, report):
    project(FILES)
    counted, listed = report(), report("--show-withheld")
    unsure = {
        "name": "--fast",
        "reason": "flag with no sure owner",
        "why": UNSURE,
        "doubt": "only_mentioned",
        "foreign": False,
    }
    foreign = {"name": "--depth", "reason": "another program's flag", "why": FOREIGN, "doubt": "", "foreign": True}
    assert listed.pop("withheld") == [
        {"doc": f"docs/guide.md:{line}", "check": "cli-flag-undefined", **entry}
        for line, entry in ((3, unsure), (6, foreign), (9, unsure))
    ]
    assert listed.pop("left_out") == [
        {"path": path, "reason": A_CHANGELOG} for path in ("CHANGELOG.md", "docs/history.md")
    ]
    assert listed == counted
    assert counted["not_reported"] == {"another program's flag": 1, "flag with no sure owner": 1}
    assert counted["pages_left_out"] == 2


def test_a_change_lists_only_what_it_put_in_doubt(project, report):
    project(FILES, {"sprig/cli.py": CLI.replace("--output-dir", "--to") + 'MORE = ["output-dir"]\n'})
    listed = report("--since", "HEAD", "--show-withheld")
    withheld = [(one["doc"], one["name"], one["reason"]) for one in listed["withheld"]]
    assert withheld == [("README.md:4", "--output-dir", "definition may have moved")]
    assert [page["path"] for page in listed["left_out"]] == ["CHANGELOG.md", "docs/history.md"]


def test_a_finding_below_the_minimum_confidence_is_listed(project, report):
    project({"docs/guide.md": "Use `--retries` and `--ouptut-dir`.\n"})
    (entry,) = report("--min-confidence", "high", "--show-withheld")["withheld"]
    assert (entry["name"], entry["reason"]) == ("--ouptut-dir", "below the minimum confidence")


def test_the_setting_brings_a_page_back(project, report):
    project(FILES | {".docs-drift.toml": 'include_paths = ["CHANGELOG.md"]\n'}, RENAME)
    listed = report("--since", "HEAD", "--show-withheld")
    assert [doc for _, _, doc in brief(listed["findings"])] == ["CHANGELOG.md:1", "README.md:4"]
    assert [page["path"] for page in listed["left_out"]] == ["docs/history.md"]


@pytest.mark.parametrize("shape", ["text", "json"])
def test_repository_text_is_cleaned(project, drift, shape):
    project({"docs/a\u202eb.md": "Pass `--fast`. [a](/pri\u202ecing)\n", "docs/blog/c\u202ed.md": "Hello.\n"})
    out = drift("--show-withheld", "--format", shape).out
    assert [text in out for text in ("docs/ab.md:1", "/pricing", "docs/blog/cd.md")] == [True] * 3
    assert "\u202e" not in out and "u202e" not in out


@pytest.mark.parametrize("other", [["--format", "sarif"], ["--diff"], ["--explain", "DD-1a2b3c4d"], ["--list-checks"]])
def test_it_is_refused_where_it_would_show_nothing(project, drift, other):
    project()
    status, out, err = drift("--show-withheld", *other)
    assert (status, out, "--show-withheld is part of the text and json reports only" in err) == (2, "", True)
