"""All that release 0.1.0 offered, written out. Users rely on it: add to these expectations, and never change them.

Its settings files and baselines are held by tests/settings/test_stored_files.py.
"""

import json
import tomllib
from pathlib import Path

import pytest
import yaml
from cli.tool_project import CLI, DEAD_LINK, RENAME, make_project
from hermes.fake_hermes import Agent, Context, Hermes
from repos import commit, write

import docsdrift
from docsdrift.cli import commands, main
from docsdrift.hermes import register

ROOT = Path(__file__).resolve().parents[1]
FLAG_ID, LINK_ID = "DD-cd587487", "DD-d529f4d9"  # of the findings that RENAME and DEAD_LINK cause
REPORT_KEYS = {
    *("schema", "findings", "total", "not_reported", "suppressed"),
    *("docs_read", "code_read", "files_skipped", "skipped", "notes"),
}
FINDING_KEYS = {
    *("id", "check", "name", "confidence", "evidence", "doc", "doc_quote", "also_at_lines"),
    *("problem", "code", "code_quote", "suggestion"),
}
EXPLANATION_KEYS = FINDING_KEYS | {"why", "doc_context", "code_context"}


@pytest.fixture
def root(tmp_path, monkeypatch):
    """A project with two uncommitted edits, each of which makes one doc line false."""
    root = make_project(tmp_path, edited=RENAME | DEAD_LINK)
    monkeypatch.chdir(root)
    monkeypatch.delenv("GIT_INDEX_FILE", raising=False)
    return root


@pytest.fixture
def report(capsys):
    def run(*arguments):
        main(["--json", *map(str, arguments)])
        return json.loads(capsys.readouterr().out)

    return run


def ids(report):
    return [finding["id"] for finding in report["findings"]]


def read_yaml(name):
    return yaml.safe_load((ROOT / name).read_text("utf-8"))


def test_the_python_names():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert project["scripts"]["docs-drift"] == "docsdrift.cli:main"
    assert project["entry-points"]["hermes_agent.plugins"]["docs-drift"] == "docsdrift.hermes"
    assert isinstance(docsdrift.__version__, str)
    assert (main(["--version"]), register(Context())) == (0, None)


# The command line


@pytest.mark.parametrize(
    ("arguments", "status", "shown"),
    [
        ("", 1, "2 findings"),
        ("docs", 1, "1 finding"),
        ("--help", 0, "usage: docs-drift"),
        ("--version", 0, "docs-drift "),
        ("--since HEAD", 1, "2 new findings"),
        ("--since main...", 1, "2 new findings"),
        ("--staged", 0, "No new drift"),
        ("--no-git", 1, "2 findings"),
        ("--checks all", 1, "2 findings"),
        ("--checks path-missing,env-undefined", 1, "1 finding"),
        ("--checks +task-missing --checks -path-missing", 1, "1 finding"),
        ("--min-confidence high", 1, "2 findings"),
        ("--min-confidence medium", 1, "2 findings"),
        ("--max-findings 1", 1, "1 more finding"),
        ("--since HEAD --surface", 1, "renamed to --out-dir"),
        ("--exit-zero", 0, "2 findings"),
        ("--format text", 1, "README.md:4: cli-flag-undefined --output-dir"),
        ("--format json", 1, '"schema": 1'),
        ("--json", 1, '"schema": 1'),
        ("--format sarif", 1, f'"docsDriftId/v1": "{FLAG_ID}"'),
        ("--format github", 1, "::error file=README.md,line=4"),
        ("--format markdown", 1, "`--output-dir`"),
        ("--diff", 1, "+sprig --out-dir out --verbose"),
        (f"--explain {FLAG_ID}", 0, "--output-dir"),
        ("--list-checks", 0, "path-missing"),
        ("--since no-such-revision --exit-zero", 2, ""),
        ("--no-such-option", 2, ""),
    ],
)
def test_options_and_exit_statuses(root, capsys, arguments, status, shown):
    assert main(arguments.split()) == status
    assert shown in capsys.readouterr().out


def test_an_interrupted_run_exits_with_130(root, monkeypatch):
    def interrupt(namespace):
        raise KeyboardInterrupt

    monkeypatch.setattr(commands, "dispatch", interrupt)
    assert main([]) == 130


def test_check_ids_and_defaults(report):
    listed = report("--list-checks")
    assert all(check.keys() >= {"id", "default", "summary"} for check in listed["checks"])
    assert {check["id"]: check["default"] for check in listed["checks"]}.items() >= {
        "path-missing": "on",
        "cli-flag-undefined": "on",
        "env-undefined": "on",
        "default-mismatch": "on",
        "npm-script-missing": "on",
        "make-target-missing": "on",
        "path-ref-missing": "edit",
        "cli-flag-undocumented": "opt-in",
        "env-undocumented": "opt-in",
        "cli-command-undefined": "edit",
        "anchor-missing": "edit",
        "route-undefined": "edit",
        "symbol-missing": "edit",
        "task-missing": "edit",
    }.items()


# JSON


def test_the_report_of_a_change(root, report):
    found = report("--since", "HEAD", "--surface")
    flag, link = found["findings"]
    assert found.keys() >= REPORT_KEYS
    assert (found["schema"], found["total"], found["since"]) == (1, 2, "HEAD")
    assert flag.keys() >= FINDING_KEYS
    assert (
        flag.items()
        >= {
            "check": "cli-flag-undefined",
            "name": "--output-dir",
            "confidence": "high",
            "evidence": "edit",
            "doc": "README.md:4",
            "also_at_lines": [],
            "code": "sprig/cli.py:7",
        }.items()
    )
    assert flag["replacements"] == [{"line": 4, "column": 6, "old": "--output-dir", "new": "--out-dir"}]
    assert (link["name"], link["code"]) == ("docs/manual.md", None)
    assert (
        found["surface"][0].items()
        >= {
            "kind": "flag",
            "name": "--output-dir",
            "impact": "breaking",
            "change": "renamed to --out-dir",
            "code": "sprig/cli.py:7",
            "mentioned_at": ["README.md:4"],
        }.items()
    )


def test_the_report_of_a_full_scan(root, report):
    write(root, {"docs/broken.md": b"\0" * 500})
    removal = commit(root)
    found = report()
    flag, link = found["findings"]
    assert (flag["evidence"], flag["commit"], link["evidence"]) == ("history", removal, "tree")
    assert (found["files_skipped"], found["skipped"][0].keys() >= {"path", "reason"}) == (1, True)


def test_an_explanation(root, report):
    explained = report("--explain", FLAG_ID)
    assert explained.keys() >= EXPLANATION_KEYS
    assert explained["doc_context"][0].keys() >= {"line", "text"}


def test_a_baseline(root, report):
    write(root, {"b.json": json.dumps({"schema": 1, "findings": [{"id": FLAG_ID}, {"id": "DD-00000000"}]})})
    found = report("--baseline", "b.json")
    assert (ids(found), found["suppressed"]) == ([LINK_ID], {"baseline": 1})
    assert (found["accepted"][0]["id"], found["baseline_unmatched"][0]["id"]) == (FLAG_ID, "DD-00000000")


def test_finding_ids(root, report):
    write(root, {"sprig/cli.py": CLI.replace("--output-dir", "--to").replace("=5", "=6").replace("_HOME", "_ROOT")})
    assert {finding["name"]: finding["id"] for finding in report("--since", "HEAD")["findings"]} == {
        "--output-dir": FLAG_ID,
        "docs/manual.md": LINK_ID,
        "--retries": "DD-fe2eee0b",
        "SPRIG_HOME": "DD-c0c0b36f",
    }


def test_not_reported_below_the_minimum_confidence(root, report):
    write(root, {"docs/guide.md": "Use `--retries` and `--verbsoe`.\n"})
    assert report("--min-confidence", "high")["not_reported"] == {"below the minimum confidence": 1}


# Settings


@pytest.mark.parametrize(
    ("setting", "left", "suppressed"),
    [
        ('checks = ["-path-missing"]', [FLAG_ID], {}),
        ('min_confidence = "high"', [FLAG_ID, LINK_ID], {}),
        ('ignore_names = ["--output-*"]', [LINK_ID], {"ignore_names": 1}),
        ('ignore_paths = ["docs/**"]', [FLAG_ID], {"ignore_paths": 1}),
        ('baseline = "b.json"', [LINK_ID], {"baseline": 1}),
        ('commands = ["sp"]', [FLAG_ID, LINK_ID], {}),
    ],
)
def test_project_settings(root, report, setting, left, suppressed):
    write(root, {".docs-drift.toml": setting, "b.json": json.dumps({"schema": 1, "findings": [{"id": FLAG_ID}]})})
    found = report()
    assert (ids(found), found["suppressed"]) == (left, suppressed)


def test_a_skip_comment(root, report):
    write(root, {"docs/guide.md": "<!-- docs-drift: skip path-missing -->\n[Manual](manual.md)\n"})
    assert report()["suppressed"] == {"comment": 1}


def test_plugin_settings():
    declared = {key: (one["type"], one["default"]) for key, one in read_yaml("plugin.yaml")["config_schema"].items()}
    assert (
        declared.items()
        >= {
            "checks": ("list", []),
            "min_confidence": ("str", "medium"),
            "report_after_edit": ("bool", True),
            "nudge_before_finish": ("bool", True),
            "report_added": ("bool", True),
            "review_prose": ("bool", False),
            "hook_time_budget_s": ("float", 8),
            "max_reported": ("int", 8),
            "ignore_names": ("list", []),
            "ignore_paths": ("list", []),
        }.items()
    )


# The plugin


def test_what_is_registered():
    register(ctx := Context())
    assert ctx.hooks.keys() >= {"pre_tool_call", "transform_tool_result", "pre_verify", "pre_llm_call"}
    assert ("drift" in ctx.commands, "docs-drift" in ctx.cli_commands, "review-prose" in ctx.skills) == (True,) * 3


@pytest.mark.parametrize(
    ("name", "types", "required"),
    [
        (
            "docs_drift_scan",
            {
                "path": "string",
                "changed_only": "boolean",
                "checks": "string",
                "min_confidence": "string",
                "max_findings": "integer",
            },
            [],
        ),
        ("docs_drift_explain", {"finding_id": "string"}, ["finding_id"]),
        ("docs_drift_related", {"path": "string", "max_passages": "integer"}, []),
    ],
)
def test_tool_arguments(name, types, required):
    register(ctx := Context())
    parameters = ctx.tools[name].schema["parameters"]
    assert {key: one["type"] for key, one in parameters["properties"].items()}.items() >= types.items()
    assert (ctx.tools[name].toolset, parameters.get("required", [])) == ("docs_drift", required)


def test_tool_answers(root, monkeypatch):
    agent = Agent(Hermes(monkeypatch, root))
    scanned = agent.tool("scan", path=".", changed_only=True, checks="all", min_confidence="high", max_findings=1)
    assert scanned.keys() >= REPORT_KEYS | {"note", "repository"}
    assert (ids(scanned), scanned["total"]) == ([FLAG_ID], 2)
    assert agent.tool("explain", finding_id=FLAG_ID).keys() >= EXPLANATION_KEYS | {"note", "repository"}
    assert agent.tool("related", path=".", max_passages=1).keys() >= {"note", "repository", "related"}


# The Action and pre-commit


def test_the_action():
    action = read_yaml("action.yml")
    assert "findings" in action["outputs"]
    assert {name: one["default"] for name, one in action["inputs"].items()}.items() >= {
        "path": ".",
        "since": "auto",
        "checks": "",
        "min-confidence": "",
        "baseline": "",
        "surface": "false",
        "comment": "false",
        "report-only": "false",
        "github-token": "${{ github.token }}",
    }.items()


def test_the_pre_commit_hooks():
    entries = {hook["id"]: hook["entry"] for hook in read_yaml(".pre-commit-hooks.yaml")}
    assert entries.items() >= {"docs-drift": "docs-drift --staged", "docs-drift-all": "docs-drift"}.items()
