"""The plugin files for Claude Code and Codex, and the settings for Gemini CLI, without the hosts themselves."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from cli.tool_project import CLI, FILES, ROOT
from repos import git_environment, make_repo, write

import docsdrift

needs_sh = pytest.mark.skipif(os.name == "nt", reason="runs the commands in /bin/sh")


def read(path):
    return json.loads((ROOT / path).read_text(encoding="utf-8"))


PLUGIN = read(".claude-plugin/plugin.json")


def commands(path):
    """Each event's command."""
    return {event: groups[0]["hooks"][0]["command"] for event, groups in read(path)["hooks"].items()}


def test_all_that_states_a_version_has_that_of_the_package():
    """A host updates a plugin only when its version changes."""

    def stated(path, pattern):
        return re.search(pattern, (ROOT / path).read_text(encoding="utf-8"), re.MULTILINE)[1]

    assert PLUGIN["version"] == docsdrift.__version__
    assert stated("plugin.yaml", r'^version: "(.+)"') == docsdrift.__version__
    assert stated("docs/changelog.md", r"^## (\S+)") == docsdrift.__version__
    assert stated("pyproject.toml", r'^version = \{ attr = "(.+)"') == "docsdrift.__version__"


def test_the_manifests_name_real_files():
    [listed] = read(".claude-plugin/marketplace.json")["plugins"]
    assert listed["name"] == PLUGIN["name"]
    assert (ROOT / listed["source"] / ".claude-plugin/plugin.json").is_file()
    skills = [f"{folder}/SKILL.md" for folder in PLUGIN["skills"]]
    assert {ROOT / path for path in skills} == set(ROOT.glob("docsdrift/**/SKILL.md"))
    for path in (PLUGIN["hooks"], PLUGIN["mcpServers"], *skills):
        assert path.startswith("./")  # the hosts take no other form
        assert (ROOT / path).is_file()


@pytest.fixture(params=["sh", "bash", "zsh", "pwsh", "powershell"])
def shell(request):
    """The start of a command line that runs a command as a host does."""
    program = shutil.which(request.param)
    is_powershell = request.param in ("pwsh", "powershell")
    if not program or (os.name == "nt" and not is_powershell):
        pytest.skip(f"needs {request.param}")
    return [program, "-NoProfile", "-NonInteractive", "-Command"] if is_powershell else [program, "-c"]


def run_hook(shell, command, folder, event=""):
    """The hook's output, with only the programs in `folder` on PATH."""
    variables = os.environ | {"PATH": str(folder), "XDG_STATE_HOME": str(folder / "state")}
    command = command.replace("${CLAUDE_PLUGIN_ROOT}", str(ROOT))
    done = subprocess.run([*shell, command], env=variables, input=event, capture_output=True, text=True)
    assert done.returncode == 0
    return done.stdout


@pytest.mark.parametrize("path", [PLUGIN["hooks"], "examples/gemini-settings.json"])
def test_with_no_program_to_run_each_hook_exits_0_and_the_user_is_told_at_the_start(shell, path, tmp_path):
    by_event = commands(path)
    assert "checks nothing" in json.loads(run_hook(shell, by_event.pop("SessionStart"), tmp_path))["systemMessage"]
    for command in set(by_event.values()):
        assert run_hook(shell, command, tmp_path) == ""


@needs_sh
@pytest.mark.parametrize("name", ["python3", "python", "py"])
def test_the_hook_runs_once_in_the_first_python_that_works(shell, name, tmp_path):
    write(tmp_path, {"python3": "#!/bin/sh\nexit 2\n", "state": "a file, so the hook has something to say"})
    write(tmp_path, {name: f'#!/bin/sh\nexec "{sys.executable}" "$@"\n'})
    for program in ("python3", name):
        (tmp_path / program).chmod(0o755)
    event = json.dumps({"hook_event_name": "SessionStart", "session_id": "one", "cwd": str(tmp_path)})
    output = run_hook(shell, commands(PLUGIN["hooks"])["SessionStart"], tmp_path, event)
    assert "cannot write" in json.loads(output)["systemMessage"]


@pytest.mark.parametrize("path", [PLUGIN["hooks"], "examples/gemini-settings.json"])
def test_no_command_has_an_operator_that_windows_powershell_lacks(path):
    assert [command for command in commands(path).values() if "||" in command or "&&" in command] == []


def scan_without_a_path(plugin_root, cwd):
    """Starts the server as a host would that puts `plugin_root` for the variable.

    The entry's one line of Python takes the plugin's folder from that argument, or else from the current folder.
    """
    entry = read(PLUGIN["mcpServers"])["mcpServers"]["docs-drift"]
    arguments = [argument.replace("${CLAUDE_PLUGIN_ROOT}", plugin_root) for argument in entry["args"]]
    client = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    messages = [
        {"id": 1, "method": "initialize", "params": client},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "docs_drift_scan", "arguments": {}}},
    ]
    lines = "".join(json.dumps({"jsonrpc": "2.0", **message}) + "\n" for message in messages)
    command = [sys.executable, *arguments]
    done = subprocess.run(command, cwd=cwd, env=git_environment(), input=lines, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])["result"]


def test_a_server_that_starts_in_the_project_scans_it(tmp_path):
    """Claude Code expands the variable."""
    project = make_repo(tmp_path, FILES)
    write(project, {"sprig/cli.py": CLI.replace("SPRIG_HOME", "SPRIG_ROOT")})
    result = scan_without_a_path(str(ROOT), cwd=project)
    assert not result.get("isError")
    assert "SPRIG_HOME" in result["content"][0]["text"]


@pytest.mark.parametrize("plugin_root", ["${CLAUDE_PLUGIN_ROOT}", str(ROOT)], ids=["not expanded", "expanded"])
def test_a_server_that_starts_in_the_plugins_folder_asks_for_the_path(plugin_root):
    """Codex leaves the variable as it is, and takes "cwd" for a folder of the plugin."""
    result = scan_without_a_path(plugin_root, cwd=ROOT)
    assert result["isError"]
    assert "absolute path" in result["content"][0]["text"]
