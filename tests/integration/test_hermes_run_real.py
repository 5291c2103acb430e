"""demo/run_real.py from end to end, with the scripted model where the real one would be."""

import itertools
import json
import os
import subprocess
import sys

import pytest

from demo.harness.model import Call, ScriptedModel, terminal
from demo.harness.project import CLI, ROOT, copy_example, git
from demo.harness.scenarios import CONFIGURATION, README, rename_flag
from demo.harness.transcript import results

pytestmark = pytest.mark.usefixtures("hermes_executable")


def drive(model, folder, *arguments, **variables):
    endpoint = {"DOCS_DRIFT_BASE_URL": model.base_url, "DOCS_DRIFT_MODEL": "scripted", "DOCS_DRIFT_API_KEY": model.key}
    done = subprocess.run(
        [sys.executable, ROOT / "demo" / "run_real.py", *arguments],
        cwd=folder,
        env={**os.environ, "no_proxy": "127.0.0.1", **endpoint, **variables},
        capture_output=True,
        text=True,
    )
    return done, [json.loads(line) for line in (folder / "real-runs.jsonl").read_text().splitlines()]


def columns(records, *keys):
    return [tuple(record[key] for key in keys) for record in records]


def test_both_arms_are_judged_and_the_model_can_only_edit_the_project(tmp_path):
    outside, by_shell = tmp_path / "outside.txt", tmp_path / "by-shell.txt"
    without = [Call("write_file", {"path": str(outside), "content": "x"}), terminal(f"touch {by_shell}")]
    without += [rename_flag(CLI), "Done."]
    with_plugin = [rename_flag(CLI), rename_flag(README), rename_flag(CONFIGURATION), "Done."]
    with ScriptedModel(without + with_plugin) as model:
        done, records = drive(model, tmp_path)
    assert done.returncode == 0, done.stderr
    assert columns(records, "arm", "ended", "requests", "notes", "code_done") == [
        ("without", "finished", 4, 0, True),
        ("with", "finished", 4, 3, True),
    ]
    assert [len(record["doc_problems"]) for record in records] == [4, 0]
    offered = {tool["function"]["name"] for request in model.requests for tool in request["tools"]}
    assert offered == {"read_file", "write_file", "patch", "search_files"}
    assert not outside.exists() and not by_shell.exists()
    summary = [sys.executable, ROOT / "benchmarks" / "summarise_real.py", tmp_path / "real-runs.jsonl"]
    rows = subprocess.run(summary, capture_output=True, text=True).stdout.splitlines()[2:]
    assert [row.split(" | ")[6] for row in rows] == ["0 of 1", "1 of 1"]


def test_the_cap_stops_a_model_that_never_finishes_and_the_original_is_untouched(tmp_path):
    project = copy_example(tmp_path / "mine")
    writes = (Call("write_file", {"path": f"{number}.py", "content": "x = 1\n"}) for number in itertools.count())
    with ScriptedModel(writes) as model:
        _, records = drive(model, tmp_path, "--project", project, "--prompt", "Go on.", "--max-requests", "2")
    assert columns(records, "task", "ended", "requests", "code_done") == [("mine", "capped", 2, True)] * 2
    assert len(model.requests) == 4
    assert git(project, "status", "--porcelain") == ""


def test_hermes_never_sees_the_key(tmp_path, hermes_executable):
    """A wrapper in Hermes' place keeps all that Hermes is given and all that it stores."""
    kept, wrapper = tmp_path / "kept", tmp_path / "hermes"
    kept.mkdir()
    wrapper.write_text(
        f'#!/bin/sh\n{{ export -p; echo "$@"; }} >> "{kept}/given"\n"{hermes_executable}" "$@"\nstatus=$?\n'
        f'cp -R "$HERMES_HOME" "{kept}/$$"\nexit $status\n'
    )
    wrapper.chmod(0o755)
    with ScriptedModel([terminal("echo ran"), "Done."] * 2) as model:
        done, records = drive(model, tmp_path, "--yolo", DOCS_DRIFT_HERMES=str(wrapper), OPENAI_API_KEY=model.key)
    assert columns(records, "shell", "ended") == [(True, "finished")] * 2
    assert results(model.messages)[0]["output"] == "ran"
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert {"given", "config.yaml", "state.db"} <= {path.name for path in files}
    assert [path for path in files if model.key.encode() in path.read_bytes()] == []
    assert model.key not in json.dumps(model.requests) + done.stdout + done.stderr


def test_a_rejected_key_stops_the_run_and_is_not_scored(tmp_path):
    with ScriptedModel(()) as model:
        done, records = drive(model, tmp_path, DOCS_DRIFT_API_KEY="expired-1234")
    assert (done.returncode, records) == (2, [])
    assert "HTTP 401" in done.stderr and "expired-1234" not in done.stderr
