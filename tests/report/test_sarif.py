import json

import pytest
from report.samples import FULL, RENAMED

from docsdrift.checks import LISTED
from docsdrift.model.findings import Location, Result
from docsdrift.report.sarif_format import render_sarif


def run_of(result):
    (run,) = json.loads(render_sarif(result))["runs"]
    return run


def place(uri, line, snippet=None):
    region = {"startLine": line, **({"snippet": {"text": snippet}} if snippet else {})}
    return {"physicalLocation": {"artifactLocation": {"uri": uri, "uriBaseId": "%SRCROOT%"}, "region": region}}


def test_a_result_has_its_rule_fingerprint_code_side_and_fix():
    run = run_of(FULL)
    rules = [rule["id"] for rule in run["tool"]["driver"]["rules"]]
    assert rules == list(LISTED)
    fixes = [
        {
            "deletedRegion": {"startLine": line, "startColumn": 6, "endColumn": 18},
            "insertedContent": {"text": "--out-dir"},
        }
        for line in (8, 16)
    ]
    readme = {"uri": "README.md", "uriBaseId": "%SRCROOT%"}
    assert run["results"][0] == {
        "ruleId": "cli-flag-undefined",
        "ruleIndex": rules.index("cli-flag-undefined"),
        "level": "error",
        "message": {
            "text": "`tool` no longer accepts `--output-dir`.\nWrite `--out-dir`.\nSee [the code](1), [line 16](2)."
        },
        "locations": [place("README.md", 8, RENAMED.doc_quote)],
        "relatedLocations": [
            {"id": 1, **place("tool/cli.py", 12, RENAMED.code_quote), "message": {"text": "The code"}},
            {"id": 2, **place("README.md", 16), "message": {"text": "Also here"}},
        ],
        "partialFingerprints": {"docsDriftId/v1": "DD-1a2b3c4d", "primaryLocationLineHash": "DD-1a2b3c4d"},
        "properties": {"name": "--output-dir", "confidence": "high", "evidence": "edit"},
        "fixes": [{"artifactChanges": [{"artifactLocation": readme, "replacements": fixes}]}],
    }
    assert run["results"][1]["level"] == "warning"
    assert [note["level"] for note in run["invocations"][0]["toolExecutionNotifications"]] == ["warning", "note"]


@pytest.mark.parametrize(
    ("path", "uri"),
    [("a b/c#d.md", "a%20b/c%23d.md"), ("c:x\n.md", "c%3Ax%0A.md"), ("\u00e9\udcff.md", "%C3%A9%FF.md")],
)
def test_a_path_becomes_an_exact_relative_uri(path, uri):
    (result,) = run_of(Result((RENAMED._replace(doc=Location(path), doc_quote=""),)))["results"]
    assert result["locations"] == [place(uri, 1)]


@pytest.mark.parametrize(("lines", "links"), [((), []), ((16, 20), ["See [line 16](1), [line 20](2)."])])
def test_the_message_links_to_each_related_location_and_no_other(lines, links):
    (result,) = run_of(Result((RENAMED._replace(code=None, also_at_lines=lines),)))["results"]
    assert result["message"]["text"].split("\n")[2:] == links
    related = [(one["id"], one["physicalLocation"]["region"]["startLine"]) for one in result["relatedLocations"]]
    assert related == list(enumerate(lines, 1))


@pytest.mark.parametrize("is_incomplete", [False, True])
def test_a_scan_that_could_not_finish_is_no_success(is_incomplete):
    (invocation,) = run_of(Result(is_incomplete=is_incomplete))["invocations"]
    assert invocation["executionSuccessful"] is not is_incomplete


def test_a_name_on_very_many_lines_stays_within_what_github_takes_and_counts_the_rest():
    (result,) = run_of(Result((RENAMED._replace(also_at_lines=tuple(range(20, 1220))),)))["results"]
    assert len(result["locations"]) + len(result["relatedLocations"]) == 1000
    assert result["message"]["text"].endswith("It is also on 202 further lines.")


def test_findings_past_what_github_takes_are_counted_in_a_note(monkeypatch):
    monkeypatch.setattr("docsdrift.report.sarif_format.MAX_RESULTS", 2)
    run = run_of(Result((RENAMED,) * 3))
    (note,) = run["invocations"][0]["toolExecutionNotifications"]
    assert (len(run["results"]), run["properties"]["total"]) == (2, 3)
    assert note["message"]["text"].startswith("only the first 2 of 3 findings")
