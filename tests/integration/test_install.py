"""Installed outside the checkout, docs-drift does the same job and brings no other package."""

import json
import shlex
import shutil
import sys
import venv

import pytest
from cli.tool_project import RENAME, RENAMED, brief, make_project, run_module, run_program
from integration.extras import module, published_copy
from repos import write

PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
INSTALLED = """
import importlib.metadata, json
print(json.dumps({d.name: [f.as_posix() for f in d.files] for d in importlib.metadata.distributions()}))
"""


def output_of(command, folder):
    status, out, err = run_program(command, folder)
    assert status == 0, out + err
    return out


def wheel(source):
    output_of([*PIP, "wheel", "--no-deps", "--wheel-dir", source.parent / "wheels", source], source.parent)
    (built,) = (source.parent / "wheels").glob("*.whl")
    return built


def git_url(source):
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_an_install(tmp_path, package):
    module("pip")
    source = published_copy(tmp_path / "source")
    shipped = {path.relative_to(source).as_posix() for path in (source / "docsdrift").rglob("*") if path.is_file()}
    venv.create(tmp_path / "venv")
    scripts = tmp_path / "venv" / ("Scripts" if sys.platform == "win32" else "bin")
    python = shutil.which("python", path=scripts)
    output_of([*PIP, "--python", python, "install", "--no-compile", package(source)], tmp_path)

    installed = json.loads(output_of([python, "-I", "-c", INSTALLED], tmp_path))
    assert list(installed) == ["hermes-docs-drift"]
    files = installed["hermes-docs-drift"]
    assert {name for name in files if not name.startswith("../") and ".dist-info/" not in name} == shipped

    root = make_project(tmp_path, edited=RENAME)
    assert brief(json.loads(run_module(root, "--json").out)["findings"]) == [RENAMED]
    for arguments in (["--json"], ["--since", "HEAD", "--surface"], ["--format", "sarif"], ["--since=HEAD", "--diff"]):
        expected = run_module(root, *arguments)
        for command in ([shutil.which("docs-drift", path=scripts)], [python, "-m", "docsdrift"]):
            assert run_program([*command, *arguments], root, PYTHONPATH="")[:2] == (1, expected.out)

    probe = shutil.which("docs-drift-probe", path=scripts)
    show_guide = shlex.join([python, "-c", "print(open('docs/guide.md').read())"])
    assert run_program([probe, "accept", "--name", "guide", "--run", show_guide], root, PYTHONPATH="").status == 0
    for command in ([probe], [python, "-m", "docsdrift.probe"]):
        assert run_program([*command, "verify", "--strict", "--quiet"], root, PYTHONPATH="") == (0, "", "")
    write(root, {"docs/guide.md": "# Guide\n\nBegin elsewhere.\n"})
    status, out, _ = run_program([probe, "verify", "--strict", "--json"], root, PYTHONPATH="")
    assert (status, [one["status"] for one in json.loads(out)["probes"]]) == (1, ["drifted"])
