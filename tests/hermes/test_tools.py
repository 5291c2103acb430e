"""The three tools, /drift and `hermes docs-drift`."""

import argparse
import json

import pytest
from hermes.fake_hermes import PROJECT, Agent, Hermes, replace
from repos import commit, make_repo, write

from docsdrift.checks import LISTED


@pytest.fixture
def drifted(root):
    """One old dead link, one old dead path in inline code, and one uncommitted rename."""
    write(root, {"docs/guide.md": "See [more](gone.md).\n", "docs/development.md": "It starts in `docs/start.md`.\n"})
    commit(root)
    replace(root / "cli.py", "--alpha", "--first")


def names(report):
    return sorted(finding["name"] for finding in report["findings"])


@pytest.mark.parametrize(
    ("args", "expected"),
    [
        ({}, ["--alpha", "docs/gone.md"]),
        ({"path": None, "checks": "", "max_findings": None}, ["--alpha", "docs/gone.md"]),
        ({"changed_only": True}, ["--alpha"]),
        ({"changed_only": "false", "path": "docs"}, ["docs/gone.md"]),
        ({"path": "README.md", "min_confidence": "high", "changed_only": "true"}, ["--alpha"]),
        ({"checks": "path-missing"}, ["docs/gone.md"]),
        ({"checks": ["-path-missing"]}, ["--alpha"]),
    ],
)
def test_scan(agent, drifted, args, expected):
    report = agent.tool("scan", **args)
    assert (names(report), report["total"], report["schema"]) == (expected, len(expected), 1)


def test_scan_of_a_folder_of_code_is_no_all_clear(agent, root, drifted):
    write(root, {"src/app.py": "x = 1\n"})
    assert agent.tool("scan", path="src")["note"] == "Nothing was checked at or below src."


def test_scan_lists_as_many_as_asked_and_counts_all(agent, drifted):
    report = agent.tool("scan", max_findings="1")
    assert (len(report["findings"]), report["total"]) == (1, 2)


def test_scan_with_no_path_covers_the_project_that_the_terminal_is_in(agent, tmp_path, drifted):
    other = make_repo(tmp_path / "other", {**PROJECT, "more.md": "[x](lost.md)\n"})
    agent.cd(other / "docs")
    report = agent.tool("scan")
    assert (names(report), report["repository"]) == (["lost.md"], str(other))


@pytest.mark.parametrize(
    ("tool", "args", "hint"),
    [
        ("scan", {"folder": "."}, "valid: path, changed_only, checks, min_confidence, max_findings"),
        ("scan", {"path": "nowhere"}, "no such file or folder: nowhere"),
        ("scan", {"path": "\0"}, "no such file or folder"),
        ("scan", {"path": 3}, "path must be a string"),
        ("scan", {"path": ".git"}, "name a folder or doc of the project"),
        ("scan", {"changed_only": "maybe"}, "true or false"),
        ("scan", {"checks": "path-mising"}, "path-missing"),
        ("scan", {"min_confidence": "low"}, '"high" or "medium"'),
        ("scan", {"max_findings": -1}, "a whole number, 0 or more"),
        ("explain", {}, "such as DD-1a2b3c4d"),
        ("explain", {"finding_id": "--alpha"}, "such as DD-1a2b3c4d"),
        ("explain", {"finding_id": "DD-00000000"}, "no finding DD-00000000"),
        ("related", {"max_passages": "many"}, "a whole number"),
        ("related", {"path": "cli.py"}, "is not a doc that is checked"),
        ("related", {"from_line": 40}, "give that doc as `path`"),
    ],
)
def test_a_bad_argument_is_answered_with_what_is_valid(agent, tool, args, hint):
    answer = agent.tool(tool, **args)
    assert list(answer) == ["error"] and hint in answer["error"]


def test_explain_knows_ids_from_hooks_even_after_a_commit(agent, root):
    entry = agent.patch("cli.py", "    arguments =", '    parser.add_argument("--delta")\n    arguments =')
    (finding,) = entry["added"]
    commit(root)
    explained = agent.tool("explain", finding_id=finding["id"].lower())
    assert {key: explained[key] for key in finding} == finding
    assert {"line": 10, "text": '    parser.add_argument("--delta")'} in explained["code_context"]
    assert explained["why"] and explained["doc_context"]


def test_explain_does_not_give_a_hooks_finding_that_the_user_has_fixed(agent, root):
    (finding,) = agent.patch("cli.py", "TOOL_HOME", "TOOL_ROOT")["new"]
    assert agent.tool("explain", finding_id=finding["id"])["replacements"]
    (root / "README.md").write_text((root / "README.md").read_text().replace("TOOL_HOME", "TOOL_ROOT"))
    assert "it is fixed" in agent.tool("explain", finding_id=finding["id"])["error"]


def test_explain_knows_ids_from_a_scan_of_another_project(agent, tmp_path):
    other = make_repo(tmp_path / "other", {"README.md": "[x](lost.md)\n"})
    (finding,) = agent.tool("scan", path=str(other))["findings"]
    assert agent.tool("explain", finding_id=finding["id"])["doc_context"] == [{"line": 1, "text": "[x](lost.md)"}]


def test_explain_finds_ids_from_an_earlier_process(agent, root, monkeypatch, drifted):
    for finding in agent.tool("scan")["findings"]:
        assert Agent(Hermes(monkeypatch, root)).tool("explain", finding_id=finding["id"])["name"] == finding["name"]


def test_related_gives_passages_beside_the_code(agent, root):
    assert agent.tool("related")["related"] == []
    replace(root / "cli.py", 'action="store_true"', 'action="count"')
    (passage,) = agent.tool("related")["related"]
    assert [passage[key] for key in ("kind", "name", "doc", "code")] == ["flag", "--gamma", "README.md:1", "cli.py:9"]
    assert "the third" in passage["text"]
    assert agent.tool("related", max_passages=0)["related"] == []


def test_related_gives_the_code_of_a_page_and_still_its_passages(agent, root):
    unchanged = agent.tool("related", path="README.md")
    (family,) = unchanged["sections"][0]["families"]
    assert [member["name"] for member in family["members"]] == ["--alpha", "--beta", "--gamma"]
    assert (unchanged["related"], unchanged["more_sections"]) == ([], 0)
    replace(root / "cli.py", 'action="store_true"', 'action="count"')
    assert agent.tool("related", path="README.md")["related"] == agent.tool("related")["related"] != []
    assert "sections" not in agent.tool("related", path=".")


def test_related_gives_a_long_page_in_parts(agent, root):
    write(root, {"AGENTS.md": "".join(f"# Step {number}\nRead `cli.py` and [it](cli.py).\n" for number in range(200))})
    first = agent.tool("related", path="AGENTS.md")
    assert (len(first["sections"]), first["more_sections"]) == (150, 50)
    assert "`from_line` 301" in first["note"]
    second = agent.tool("related", path="AGENTS.md", from_line=301)
    assert (second["sections"][0]["title"], len(second["sections"]), second["more_sections"]) == ("Step 150", 50, 0)


def test_related_gives_the_code_of_a_page_outside_git(agent, tmp_path):
    write(tmp_path / "plain", PROJECT)
    assert agent.tool("related", path=str(tmp_path / "plain" / "README.md"))["sections"]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("", ["--alpha", "docs/gone.md"]),
        ("docs", ["docs/gone.md"]),
        ("--changed", ["--alpha"]),
        ("\u2014changed", ["--alpha"]),
        ("docs --changed", []),
        ("docs/guide.md  README.md", ["--alpha", "docs/gone.md"]),
        ("'docs/development.md' --changed README.md", ["--alpha"]),
        ("--all 'docs'", ["docs/start.md", "docs/gone.md"]),
    ],
)
def test_drift_scans(hermes, drifted, typed, expected):
    lines = hermes.commands["drift"](typed).splitlines()
    assert [line.split()[-1] for line in lines if line.startswith(("README.md:", "docs/"))] == expected


def test_drift_takes_a_path_with_spaces(hermes, root):
    write(root, {"my docs/README.md": "[x](lost.md)\n"})
    assert hermes.commands["drift"]("my docs").startswith("my docs/README.md:1: path-missing")


def test_drift_refuses_paths_of_two_projects(hermes, tmp_path):
    other = make_repo(tmp_path / "other", PROJECT)
    assert "lie in different projects" in hermes.commands["drift"](f"README.md {other}")


@pytest.fixture
def twelve_leads(root):
    """Links to headings that are not there. The check for those gives findings only for a change."""
    links = "".join(f"See [this](#lost{number}).\n\n" for number in range(12))
    write(root, {"AGENTS.md": f"{links}# Rules\n\n" + "See the [rules](#rules).\n\n" * 20})
    commit(root)


@pytest.mark.parametrize(("args", "listed"), [({}, 12), ({"max_findings": 5}, 5), ({"max_findings": 0}, 0)])
def test_a_full_scan_lists_its_leads_and_counts_the_others(agent, twelve_leads, args, listed):
    report = agent.tool("scan", **args)
    assert [lead["doc"] for lead in report["leads"]] == [f"AGENTS.md:{2 * number + 1}" for number in range(listed)]
    assert (report["more_leads"], report["total"]) == (12 - listed, 0)
    assert "12 leads" in report["note"]


def test_drift_lists_the_first_leads_and_says_where_the_others_are(hermes, twelve_leads):
    text = hermes.commands["drift"]("")
    assert text.count("See [this]") == 10
    assert "and 2 more; `hermes docs-drift --json` lists them" in text


@pytest.mark.parametrize("args", [{}, {"path": "."}])
def test_explain_knows_a_lead_and_says_that_it_is_one(agent, hermes, root, monkeypatch, twelve_leads, args):
    lead = agent.tool("scan")["leads"][0]
    for asked in (agent, Agent(Hermes(monkeypatch, root))):
        explained = asked.tool("explain", finding_id=lead["id"], **args)
        assert (explained["id"], explained["is_lead"]) == (lead["id"], True)
        assert explained["doc_context"][0] == {"line": 1, "text": "See [this](#lost0)."}
    assert "This is a lead, not a finding" in hermes.commands["drift"](f"explain {lead['id']}")


def test_drift_explains_an_id_from_a_hook(agent, hermes):
    (finding,) = agent.patch("cli.py", "--alpha", "--first")["new"]
    assert "> 5 | | `--alpha` |" in hermes.commands["drift"](f"explain {finding['id']}")


def test_drift_lists_the_checks(hermes):
    assert [line.split()[0] for line in hermes.commands["drift"]("checks").splitlines()] == list(LISTED)


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("--chnged", "/drift --changed [paths]"),
        ("help", "/drift explain <id>"),
        ("explain", "/drift explain <id>"),
        ("explain 12", "such as DD-1a2b3c4d"),
        ("nowhere", "no such file or folder"),
        ("no where", "no such file or folder: no where"),
        ("README.md nowhere", "no such file or folder: nowhere"),
    ],
)
def test_drift_says_what_is_valid(hermes, typed, hint):
    assert hint in hermes.commands["drift"](typed)


@pytest.mark.parametrize(("options", "status"), [([], 1), (["--exit-zero"], 0)])
def test_the_hermes_subcommand_is_the_command_line(hermes, root, drifted, capsys, options, status):
    set_up, handle = hermes.cli_commands["docs-drift"]
    set_up(parser := argparse.ArgumentParser())
    with pytest.raises(SystemExit) as stop:
        handle(parser.parse_args([str(root), "--since", "HEAD", "--json", *options]))
    assert (stop.value.code, names(json.loads(capsys.readouterr().out))) == (status, ["--alpha"])


def test_a_source_file_is_refused_rather_than_called_clean(agent):
    agent.patch("cli.py", "--alpha", "--first")
    assert "is not a doc that is checked" in agent.tool("scan", path="cli.py")["error"]


def test_scan_explain_and_the_slash_command_know_a_name_that_a_list_lacks(agent, hermes, root):
    replace(root / "cli.py", "    arguments =", '    parser.add_argument("--delta")\n    arguments =')
    report = agent.tool("scan", changed_only=True)
    (entry,) = report["added"]
    assert (entry["name"], report["total"], "New names are missing" in report["note"]) == ("--delta", 0, True)
    assert agent.tool("explain", finding_id=entry["id"])["name"] == "--delta"
    assert entry["id"] in hermes.commands["drift"]("--changed")
