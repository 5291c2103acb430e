"""The real Gemini CLI, with the settings in examples/ and a scripted model. CI may skip it."""

import json
import os
import shlex

import pytest
from cli.tool_project import ROOT
from integration.hosts.scratch import DOC_LINE, NEW_CODE, NEW_DOC, OLD_CODE, OLD_DOC, OLD_FLAG, Scratch
from integration.hosts.scripted_model import scripted_model
from repos import write

GEMINI = os.environ.get("DOCS_DRIFT_GEMINI")
OFFLINE = {
    "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
    "privacy": {"usageStatisticsEnabled": False},
    "telemetry": {"enabled": False},
    "security": {"auth": {"selectedType": "gemini-api-key"}},
}

pytestmark = pytest.mark.skipif(not GEMINI, reason="Gemini CLI (DOCS_DRIFT_GEMINI) is not installed")


def install(scratch, model):
    """Puts this checkout on PATH as `docs-drift`, and the example's settings in the home."""
    launcher = scratch.programs / "docs-drift"
    launcher.write_text(f'#!/bin/sh\nexec python3 -I {shlex.quote(str(ROOT / "docsdrift"))} "$@"\n')
    launcher.chmod(0o755)
    example = json.loads((ROOT / "examples/gemini-settings.json").read_text())
    write(scratch.home, {".gemini/settings.json": json.dumps({**OFFLINE, **example})})
    scratch.environment |= {
        "GEMINI_API_KEY": "dummy",
        "GOOGLE_GEMINI_BASE_URL": model.url,
        "GEMINI_CLI_TRUST_WORKSPACE": "true",
        "GEMINI_CLI_SYSTEM_SETTINGS_PATH": str(scratch.home / "none.json"),
    }


def session(scratch, model, *parts):
    """The model answers with each part in turn. Returns, for each, the text that Gemini CLI sent back after it."""
    for part in parts:
        model.answers.append(
            [{"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}]
        )
    scratch.run(GEMINI, "--model", "gemini-2.5-flash", "--approval-mode", "yolo", "--prompt", "Rename the flag.")
    assert len(model.requests) == len(parts)
    told = [json.dumps(request["contents"][-1]) for request in model.requests[1:]]
    print(*told, sep="\n")
    return told


def call(tool, **arguments):
    return {"functionCall": {"name": tool, "args": arguments}}


def replace(path, old, new):
    return call("replace", file_path=path, instruction="Rename the flag.", old_string=old, new_string=new)


def test_the_model_is_told_then_reminded_once_scans_and_fixes_the_doc(tmp_path):
    with scripted_model() as model:
        scratch = Scratch(tmp_path, model)
        install(scratch, model)
        after_rename, after_stop, after_scan, after_fix = session(
            scratch,
            model,
            replace("cli.py", OLD_CODE, NEW_CODE),
            {"text": "Done."},
            call("mcp_docs-drift_docs_drift_scan"),
            replace("README.md", OLD_DOC, NEW_DOC),
            {"text": "The README is fixed too."},
        )
    assert "hook_context" in after_rename and DOC_LINE in after_rename
    assert DOC_LINE in after_stop
    assert "README.md" in after_scan and OLD_FLAG in after_scan
    assert "resolved" in after_fix and DOC_LINE not in after_fix
    assert NEW_DOC in (scratch.project / "README.md").read_text()
