import json

import pytest

BEFORE = {"x.lua": "function fetch_rows()\nend\n", "docs/api.md": "# API\n\nCall fetch_rows, @octocat.\n"}
AFTER = {"x.lua": "function get_rows()\nend\n"}
WHY = "The function fetch_rows left the code in this change (now get_rows)."


def test_a_lead_is_shown_and_leaves_the_status_clean(project, drift):
    project(BEFORE, AFTER)
    status, out, _ = drift("--since", "HEAD", "--json")
    lead = {"name": "fetch_rows", "doc": "docs/api.md:3", "also_at_lines": [], "code": "x.lua:1", "why": WHY}
    lead |= {"source": "declared", "id": "DD-79e3b5cc"}
    assert (status, json.loads(out)["leads"]) == (0, [lead | {"doc_quote": "Call fetch_rows, @octocat."}])
    assert f"  {WHY} (x.lua:1)\n    docs/api.md:3  Call" in drift("--since", "HEAD").out
    assert (
        "- `docs/api.md:3`: The function `fetch_rows` left the code"
        in drift("--since", "HEAD", "--format", "markdown").out
    )


@pytest.mark.parametrize(
    "options", [["--format", "sarif"], ["--format", "github"], ["--diff"], ["--no-leads"], ["--no-leads", "--json"]]
)
def test_where_a_lead_never_goes(project, drift, options):
    project(BEFORE, AFTER)
    status, out, _ = drift("--since", "HEAD", *options)
    assert (status, "fetch_rows" in out) == (0, False)


@pytest.mark.parametrize("options", [["--format", "sarif"], ["--format", "github"], ["--diff"], ["--no-leads"]])
def test_leads_are_not_looked_for_if_they_are_not_shown(project, drift, monkeypatch, options):
    project()
    monkeypatch.setattr("docsdrift.leads.audit.scan_for_leads", None)  # to call it is an internal error
    assert (drift().status, drift(*options).status) == (2, 0)


def test_the_id_of_a_lead_is_explained(project, drift):
    project(BEFORE, AFTER)
    status, out, _ = drift("--explain", "DD-79e3b5cc")
    assert (status, out.splitlines()[:2]) == (0, ["docs/api.md:3: lead fetch_rows", f"  {WHY}"])
    assert "> 3 | Call fetch_rows" in out and "This is a lead, not a finding" in out
    assert "function get_rows" not in out  # another line stands at its place now


def test_the_project_setting_turns_them_off(project, drift):
    root = project(BEFORE, AFTER)
    (root / ".docs-drift.toml").write_text("report_leads = false\n")
    assert json.loads(drift("--since", "HEAD", "--json").out)["leads"] == []
    (root / ".docs-drift.toml").write_text('report_leads = "no"\n')
    assert "report_leads must be true or false" in drift("--since", "HEAD").err


def test_related_passages_are_listed_on_request(project, drift):
    project(BEFORE, AFTER)
    assert "related" not in json.loads(drift("--since", "HEAD", "--json").out)
    (passage,) = json.loads(drift("--since", "HEAD", "--json", "--related").out)["related"]
    assert (passage["doc"], passage["end_line"], passage["text"]) == ("docs/api.md:1", 3, BEFORE["docs/api.md"].strip())
    assert "    | Call fetch_rows, @octocat." in drift("--since", "HEAD", "--related").out
    assert "- `docs/api.md:1-3`" in drift("--since", "HEAD", "--related", "--format", "markdown").out
    assert "--related needs a page" in drift("--related").err
