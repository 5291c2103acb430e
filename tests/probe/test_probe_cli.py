"""Contracts, verdicts, reports, exit statuses, discover and the MCP server."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import docsdrift

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses cat and echo")

VERSION_1 = {
    "version": 1,
    "run": "echo hello",
    "timeout": 30.0,
    "accepted": {"exit_status": 0, "stdout": ["hello"], "stderr": []},
    "verdicts": [],
}


def test_version_1_is_read_and_written(project):
    project.write({project.contract: json.dumps(VERSION_1)})
    assert project.verify() == {"name": "p", "status": "holds", "changes": [], "docs": []}
    assert project.run("accept", "p")[0] == 0
    assert project.contract.read_text() == json.dumps(VERSION_1, indent=2) + "\n"
    assert os.listdir(project.contract.parent) == ["p.json"]


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        ("<<<<<<< HEAD", "cannot be read"),
        ("[]", "type list where dict belongs"),
        ("{}", "lacks the key 'version'"),
        ({"version": 2}, "it has version 2"),
        ({"timeout": 0}, "its timeout"),
        ({"timeout": 10**400}, "its timeout"),
        ({"timeout": None}, "its timeout"),
        ({"version": "1"}, "type str where int belongs"),
        ({"run": ["echo"]}, "type list where str belongs"),
        ({"url": ""}, 'either "run" or "url"'),
        ({"accepted": []}, "type list where dict belongs"),
        ({"verdicts": [{"verdict": "safe"}]}, "lacks the key 'date'"),
        ({"verdicts": [{"verdict": "fine"}]}, "safe or breaking"),
    ],
)
def test_a_damaged_contract_failed_and_says_why(project, damage, reason):
    project.write({project.contract: damage if isinstance(damage, str) else json.dumps(VERSION_1 | damage)})
    outcome = project.verify()
    assert outcome["status"] == "failed"
    assert reason in outcome["reason"]


def test_a_damaged_contract_does_not_hold_up_the_rest(project):
    project.accept_output("old")
    project.write({"out.txt": "new", ".docs-drift/contracts/a.json": "{"})
    assert project.run("accept")[0] == 2
    assert project.verify()["status"] == "holds"
    assert project.run("verify")[1].endswith("failed: 1, holds: 1.\n")
    assert project.run("verify", "--strict")[0] == 1


def test_a_write_that_fails_leaves_the_old_contract(project, monkeypatch):
    def fail(*paths):
        raise OSError(28, "No space left")

    project.accept_output("old")
    project.write({"out.txt": "new"})
    before = project.files()
    monkeypatch.setattr(os, "replace", fail)
    assert project.run("accept") == (2, "p: failed, cannot write .docs-drift/contracts/p.json: No space left\n")
    assert project.files() == before


def test_verify_exits_with_1_only_if_strict_and_writes_nothing(project):
    project.accept_output("the old banner")
    assert project.run("verify", "--strict", "--quiet") == (0, "")
    project.write({"out.txt": "the new banner", "README.md": "the old banner"})
    before = project.files()
    status, printed = project.run("verify", "--quiet")
    assert status == 0
    assert "    -the old banner\n    +the new banner\n  still in README.md:1" in printed
    assert project.run("verify", "--strict")[0] == 1
    assert project.files() == before


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("", "give one subcommand"),
        ("verify", "holds no contract"),
        ("accept", "nothing new"),
        ("accept --run true", "give --name"),
        ("accept --name ../p --run true", "no name for a probe"),
        ("accept --name p --run true --header A=B", "goes with --url"),
        ("accept --name p --run true --timeout 0", "above 0"),
        ("history p", "there is no probe p"),
        ("verdict p safe", "there is no probe p"),
    ],
)
def test_misuse_exits_with_2(project, arguments, reason):
    status, printed = project.run(*arguments.split())
    assert status == 2
    assert reason in printed


def test_the_latest_verdict_predicts_the_next_change_of_its_kind(project):
    def predicted_for(text):
        project.write({"out.txt": text})
        (change,) = project.verify()["changes"]
        return change.get("predicted")

    project.accept_output("a")
    assert project.run("verdict", "p", "safe")[0] == 2  # nothing has changed
    assert predicted_for("b") is None
    project.run("verdict", "p", "safe")
    assert project.verify()["status"] == "holds"
    assert predicted_for("b\nmore") is None
    assert predicted_for("c") == "safe"
    project.run("verdict", "p", "breaking")
    project.run("accept")
    assert predicted_for("d") == "breaking"
    history = [line.split("  ")[1] for line in project.run("history", "p")[1].splitlines()]
    assert history == ["safe: stdout lines changed", "breaking: stdout lines changed"]


def test_output_stays_text_in_markdown(project):
    project.accept_output("<b>old</b> `@ann`")
    project.write({"out.txt": "```\n# @ann\r<img>\n::error::x", "README.md": "<b>old</b> `@ann`"})
    project.write({".docs-drift/contracts/a|<b>.json": "{}"})
    lines = project.run("verify", "--format", "markdown")[1].splitlines()
    assert lines[-7:] == [
        "    -<b>old</b> `@ann`",
        "    +```",
        "    +# @ann",
        "    +<img>",
        "    +: :error::x",
        "",
        "- still in `README.md:1`: `` <b>old</b> `@ann` ``",
    ]
    assert lines[6].startswith(r"| `a\|<b>` | failed | `")


def test_discover_runs_nothing_and_accept_keeps_what_works(project):
    program = """import argparse
open("ran", "w").close()
parser = argparse.ArgumentParser(prog="ferry")
commands = parser.add_subparsers()
commands.add_parser("sail")
parser.parse_args()
"""
    manifest = '[project]\nname = "ferry"\n[project.scripts]\nferry = "ferry.__main__:main"\n'
    project.write({"pyproject.toml": manifest, "ferry/__init__.py": "", "ferry/__main__.py": program})
    before = project.files()
    assert project.run("discover")[1].splitlines()[:-1] == [
        "ferry-help: python3 -m ferry --help",
        "ferry-version: python3 -m ferry --version",
        "ferry-sail-help: python3 -m ferry sail --help",
    ]
    assert project.files() == before
    status, printed = project.run("accept", "--discovered")
    assert status == 0
    assert "ferry-version: skipped, it exits with 2" in printed
    assert sorted(os.listdir(project.contract.parent)) == ["ferry-help.json", "ferry-sail-help.json"]


def test_the_mcp_server_works_only_on_existing_contracts(project):
    project.accept_output("old")
    project.write({"out.txt": "new"})
    calls = [
        ("probe_list", {}),
        ("probe_verify", {}),
        ("probe_verdict", {"name": "p", "verdict": "safe"}),
        ("probe_history", {"name": "p"}),
        ("probe_verify", {"name": "p", "run": "echo other"}),
        ("probe_verdict", {"name": "other", "verdict": "safe"}),
        ("probe_verdict", {"name": "p", "verdict": "fine"}),
    ]
    requests = [("initialize", {}), ("tools/list", {})]
    requests += [("tools/call", {"name": name, "arguments": arguments}) for name, arguments in calls]
    lines = [
        json.dumps({"jsonrpc": "2.0", "id": number, "method": method, "params": params}) + "\n"
        for number, (method, params) in enumerate(requests)
    ]
    done = subprocess.run(
        [sys.executable, "-m", "docsdrift.probe", "--mcp"],
        input="".join(lines),
        env={**os.environ, "PYTHONPATH": str(Path(docsdrift.__file__).parents[1])},
        capture_output=True,
        text=True,
        check=True,
    )
    _, offered, *results = [json.loads(line)["result"] for line in done.stdout.splitlines()]
    assert {tool["name"] for tool in offered["tools"]} == {name for name, _ in calls}
    assert [result["isError"] for result in results] == [False] * 4 + [True] * 3
    listed, verified, judged, history = [result["structuredContent"] for result in results[:4]]
    assert listed["probes"] == [{"name": "p", "run": "cat out.txt"}]
    assert verified["probes"][0]["status"] == "drifted"
    assert [one["verdict"] for one in history["verdicts"]] == ["safe"]
    assert history == judged
    assert os.listdir(project.contract.parent) == ["p.json"]


def test_discover_names_a_python_that_is_there(project, monkeypatch):
    manifest = '[project]\nname = "ferry"\n[project.scripts]\nferry = "ferry.__main__:main"\n'
    project.write({"pyproject.toml": manifest, "ferry/__init__.py": "", "ferry/__main__.py": "def main(): ..."})
    which = shutil.which
    monkeypatch.setattr(
        shutil, "which", lambda name, **more: {"python3": None, "python": "python"}.get(name, which(name))
    )
    assert "ferry-help: python -m ferry --help" in project.run("discover")[1]
