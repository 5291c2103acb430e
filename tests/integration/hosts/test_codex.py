"""The real Codex CLI, with the plugin installed from a git URL and a scripted model."""

import json
import os
from itertools import pairwise

import pytest
from integration.extras import missing, published_copy
from integration.hosts.scratch import DOC_LINE, NEW_CODE, NEW_DOC, OLD_CODE, OLD_DOC, OLD_FLAG, Scratch
from integration.hosts.scripted_model import scripted_model
from repos import git, write

CONFIG = """\
model = "gpt-5.5"  # an unknown name gets no apply_patch tool
model_provider = "mock"
check_for_update_on_startup = false
web_search = "disabled"
analytics.enabled = false
feedback.enabled = false
otel.metrics_exporter = "none"

[features]
apps = false
remote_plugin = false
daemon_auto_start = false
daemon_updates = false
plugins = true

[model_providers.mock]
name = "mock"
base_url = "{url}/v1"
env_key = "MOCK_KEY"
wire_api = "responses"
"""


class Codex:
    def __init__(self, executable, folder, model):
        self.executable = executable
        self.model = model
        self.scratch = Scratch(folder, model)
        self.scratch.environment["MOCK_KEY"] = "dummy"
        write(self.scratch.home, {".codex/config.toml": CONFIG.format(url=model.url)})

    def install(self, repository):
        """Codex takes no file URL, so git is told that a loopback URL stands for the folder."""
        url = f"{self.model.url}/docs-drift.git"
        self.scratch.run("git", "config", "--global", f"url.{repository.as_uri()}.insteadOf", url)
        self.scratch.run(self.executable, "plugin", "marketplace", "add", url)
        self.scratch.run(self.executable, "plugin", "add", "docs-drift@docs-drift")
        # Or else the first session does this in the background, and replaces the plugin's folder under its hooks.
        self.scratch.run(self.executable, "plugin", "marketplace", "upgrade")

    def plugin_folders(self):
        """The identity on disk of each installed plugin."""
        return [folder.stat().st_ino for folder in self.scratch.home.glob(".codex/plugins/cache/*/*/*")]

    def session(self, *items):
        """The model answers with each item in turn. Returns, for each, the text that Codex sent back after it."""
        for number, item in enumerate(items):
            call = {} if item["type"] == "message" else {"call_id": f"call{number}"}
            done = {"type": "response.output_item.done", "item": {**item, **call}}
            self.model.answers.append([done, {"type": "response.completed", "response": {"id": f"answer{number}"}}])
        # A user trusts a plugin's hooks in /hooks, which a run without a terminal cannot open.
        trust = "--dangerously-bypass-hook-trust"
        installed = self.plugin_folders()
        self.scratch.run(self.executable, "exec", "--sandbox", "workspace-write", trust, "Rename the flag.")
        assert self.plugin_folders() == installed != [], "Codex replaced the plugin during the session"
        histories = [request["input"] for request in self.model.requests]
        assert len(histories) == len(items)
        # Each history is the one before, the model's own item, and what is new.
        told = [json.dumps(after[len(before) + 1 :]) for before, after in pairwise(histories)]
        print(*told, sep="\n")
        return told


@pytest.fixture
def codex(tmp_path):
    executable = os.environ.get("DOCS_DRIFT_CODEX") or missing("Codex CLI (DOCS_DRIFT_CODEX)")
    with scripted_model() as model:
        codex = Codex(executable, tmp_path, model)
        codex.install(published_copy(tmp_path / "published"))
        yield codex


def patch(path, old, new):
    text = f"*** Begin Patch\n*** Update File: {path}\n@@\n-{old}\n+{new}\n*** End Patch\n"
    return {"type": "custom_tool_call", "name": "apply_patch", "input": text}


def shell(command):
    return {"type": "function_call", "name": "exec_command", "arguments": json.dumps({"cmd": command})}


def scan(**arguments):
    tool = {"namespace": "mcp__docs_drift", "name": "docs_drift_scan"}
    return {"type": "function_call", **tool, "arguments": json.dumps(arguments)}


def say(text):
    return {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": text}]}


def test_the_model_is_told_then_reminded_once_and_fixes_the_doc(codex):
    after_rename, after_stop, after_fix = codex.session(
        patch("cli.py", OLD_CODE, NEW_CODE),
        say("Done."),
        patch("README.md", OLD_DOC, NEW_DOC),
        say("The README is fixed too."),
    )
    assert DOC_LINE in after_rename and OLD_FLAG in after_rename
    assert "hook_prompt" in after_stop and DOC_LINE in after_stop
    assert "resolved" in after_fix and DOC_LINE not in after_fix
    assert NEW_DOC in (codex.scratch.project / "README.md").read_text()
    assert git(codex.scratch.project, "status", "--porcelain").split() == ["M", "README.md", "M", "cli.py"]


def test_a_shell_edit_is_seen_and_a_model_that_ignores_the_reminder_may_end(codex):
    after_rename, after_stop = codex.session(
        shell(f"sed -i 's/{OLD_CODE}/{NEW_CODE}/' cli.py"),
        say("Done."),
        say("I leave the README as it is."),
    )
    assert DOC_LINE in after_rename
    assert DOC_LINE in after_stop


def test_the_plugin_brings_the_server_and_the_skill(codex):
    project = codex.scratch.project
    write(project, {"cli.py": (project / "cli.py").read_text().replace(OLD_CODE, NEW_CODE)})
    without_path, with_path = codex.session(scan(), scan(path=str(project)), say("The README is stale."))
    # The server starts in the plugin's folder, which it must not take for the project.
    assert "absolute path" in without_path and "findings" not in without_path
    assert "README.md" in with_path and OLD_FLAG in with_path
    offered = json.dumps(codex.model.requests[0]["input"])
    assert "docs-drift:review-prose" in offered and "docs-drift:audit-docs" in offered
