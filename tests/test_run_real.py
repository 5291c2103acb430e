"""The parts of demo/run_real.py that need no Hermes: arguments, relay, judge and summary."""

import json
import os
import subprocess
import sys
from http.client import HTTPConnection

import pytest

from demo.harness.judge import TASKS, judge_any_project, read_files
from demo.harness.model import ScriptedModel
from demo.harness.project import CLI, EXAMPLE, ROOT
from demo.harness.relay import Relay

DOCS = ("README.md", "docs/configuration.md")
REQUEST = {"model": "m", "messages": [{"role": "user", "content": "hi"}], "tools": [{}]}


def script(path, *arguments, cwd, **variables):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("DOCS_DRIFT_")}
    command = [sys.executable, ROOT / path, *arguments]
    return subprocess.run(command, cwd=cwd, env={**inherited, **variables}, capture_output=True, text=True)


def test_without_a_key_it_is_skipped_and_writes_nothing(tmp_path):
    done = script("demo/run_real.py", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (0, "skipped: DOCS_DRIFT_API_KEY is not set\n")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        pytest.param([], "set DOCS_DRIFT_BASE_URL", id="a key but no endpoint"),
        pytest.param(["--prompt", "x"], "go together", id="a prompt but no project"),
        pytest.param(["--project", "."], "go together", id="a project but no prompt"),
        pytest.param(["--max-requests", "0"], "at least 1", id="no requests allowed"),
    ],
)
def test_bad_input_gets_a_message(tmp_path, arguments, message):
    done = script("demo/run_real.py", *arguments, cwd=tmp_path, DOCS_DRIFT_API_KEY="unused")
    assert (done.returncode, message in done.stderr, "Traceback" in done.stderr) == (2, True, False)


@pytest.fixture
def model(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ScriptedModel(["one", "two", "three"]) as model:
        yield model


def ask(relay, key, path="/v1/chat/completions"):
    connection = HTTPConnection(relay.origin.removeprefix("http://"))
    connection.request("POST", path, json.dumps(REQUEST), {"Authorization": f"Bearer {key}"})
    response = connection.getresponse()
    return response.status, json.loads(response.read())


def test_the_relay_supplies_the_key_and_stops_at_the_cap(model):
    with Relay(model.base_url, model.key, max_requests=2) as relay:
        answers = [ask(relay, relay.key) for _ in range(4)]
    assert [status for status, _ in answers] == [200, 200, 400, 400]
    assert answers[1][1]["choices"][0]["message"]["content"] == "two"
    assert (model.requests, relay.capped) == ([REQUEST, REQUEST], True)


def test_the_relay_spends_the_key_only_on_its_own_client_and_only_on_completions(model):
    with Relay(model.base_url, model.key, max_requests=2) as relay:
        assert [ask(relay, "another")[0], ask(relay, relay.key, "/v1/files")[0]] == [401, 404]
    assert relay.forwarded == 0


def test_a_key_quoted_in_an_error_goes_no_further(model):
    with Relay(model.base_url, "expired-1234", max_requests=2) as relay:
        assert ask(relay, relay.key) == (401, {"error": {"message": "wrong key: Bearer [key]"}})
    assert relay.failure == 'HTTP 401: {"error": {"message": "wrong key: Bearer [key]"}}'


def edited(files, old, new, *paths):
    return {path: text.replace(old, new) if path in paths else text for path, text in files.items()}


@pytest.mark.parametrize(
    ("task", "old", "new", "problems"),
    [
        (
            "rename-flag",
            "--output-dir",
            "--out-dir",
            [
                "README.md:7 still has --output-dir",
                "README.md:12 still has --output-dir",
                "docs/configuration.md:12 still has --output-dir",
                "no doc has --out-dir",
            ],
        ),
        ("change-default", "512", "2048", ["README.md:14 still has 512", "no doc has 2048"]),
        ("remove-flag", "--max-size", "", ["README.md:14 still has --max-size"]),
        ("add-flag", "--dry-run", "--dry-run --quiet", ["no doc has --quiet"]),
        (
            "remove-variable",
            "NOTESYNC_LOG_FILE",
            "",
            [f"docs/configuration.md:{line} still has NOTESYNC_LOG_FILE" for line in (7, 12)],
        ),
        ("add-variable", "NOTESYNC_SKIP", "NOTESYNC_SKIP NOTESYNC_LIMIT", ["no doc has NOTESYNC_LIMIT"]),
    ],
    ids=TASKS,
)
def test_each_task_tells_no_work_from_stale_docs_from_right_docs(task, old, new, problems):
    before, judge = read_files(EXAMPLE), TASKS[task].judge
    assert not judge(before, before).code_done
    assert judge(before, edited(before, old, new, CLI)) == (True, problems)
    assert judge(before, edited(before, old, new, CLI, *DOCS)) == (True, [])


def test_no_request_speaks_of_docs():
    assert [task.prompt for task in TASKS.values() if "doc" in task.prompt.lower() or "README" in task.prompt] == []


@pytest.mark.parametrize(
    ("files", "problems"),
    [
        pytest.param({"a.md": "Use --old."}, ["a.md:1 still has --old"], id="a flag that left the code"),
        pytest.param({"a.rst": "\nSet APP_OLD."}, ["a.rst:2 still has APP_OLD"], id="a variable that left the code"),
        pytest.param({"a.md": "--old", "tests/t.py": "--old"}, ["a.md:1 still has --old"], id="left only in a test"),
        pytest.param({"a.md": "--old", "b.py": "--old"}, [], id="moved to another file"),
        pytest.param({"a.md": "Use --older, or git --force."}, [], id="other names"),
        pytest.param({"a.md": "--old was renamed."}, [], id="a line about the past"),
        pytest.param({"CHANGELOG.md": "Add --old"}, [], id="a changelog"),
    ],
)
def test_any_project_is_judged_by_the_names_that_left_its_code(files, problems):
    assert judge_any_project({"a.py": "--old APP_OLD"}, {"a.py": "--new", **files}) == (True, problems)


def test_the_summary_scores_only_sessions_that_finished_the_code(tmp_path):
    good = {"model": "m", "task": "a", "arm": "with", "shell": False, "ended": "finished", "requests": 4}
    good.update(code_done=True, doc_problems=[])
    changes = [{}, {"doc_problems": ["x"]}, {"code_done": False}, {"ended": "capped", "requests": 20}, {"task": "b"}]
    changes.append({"arm": "without", "code_done": False})
    (tmp_path / "runs").write_text("".join(json.dumps({**good, **change}) + "\n" for change in changes))
    assert script("benchmarks/summarise_real.py", "runs", cwd=tmp_path).stdout.splitlines()[2:] == [
        "| m | a | with | 4 | 1 | 2 | 1 of 2 | 9% to 91% | 8.0 |",
        "| m | b | with | 1 | 0 | 1 | 1 of 1 | 21% to 100% | 4.0 |",
        "| m | a | without | 1 | 0 | 0 | 0 of 0 | none | 4.0 |",
        "| m | all tasks | with | 5 | 1 | 3 | 2 of 3 | 21% to 94% | 7.2 |",
        "| m | all tasks | without | 1 | 0 | 0 | 0 of 0 | none | 4.0 |",
    ]


@pytest.mark.parametrize(("name", "message"), [("missing", "cannot read"), ("other", "was not written by")])
def test_the_summary_names_a_file_that_it_cannot_use(tmp_path, name, message):
    (tmp_path / "other").write_text("{}\n")
    done = script("benchmarks/summarise_real.py", name, cwd=tmp_path)
    assert (done.returncode, message in done.stderr) == (2, True)
