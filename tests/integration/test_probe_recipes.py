"""The recipes of docs/probe.md, run as printed: a job in real Hermes, and a step against a stand-in for `gh`."""

import json
import os
import re
import shlex
import sys
import textwrap

import pytest
from cli.tool_project import ROOT, run_program
from integration.extras import module, program
from repos import make_repo, write

from demo.harness.hermes import Hermes
from demo.harness.model import ScriptedModel

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the recipes and the stand-ins are shell scripts")

PAGE = (ROOT / "docs" / "probe.md").read_text(encoding="utf-8")
CRON = "A periodic check in Hermes"
PULL_REQUEST = "A pull-request comment that never blocks"

OLD_BANNER = "Ferry carries files across the river"
NEW_BANNER = "Ferry moves folders between machines"
FERRY = {"banner.txt": f"{OLD_BANNER}\n", "README.md": f"# Ferry\n\n```\n{OLD_BANNER}\n```\n"}

# `gh api` for the comments of pull request 7, which are kept in the file that STAND_IN names.
GH = """
import argparse, json, os, pathlib, subprocess
parser = argparse.ArgumentParser()
parser.add_argument("command", choices=["api"])
parser.add_argument("endpoint")
parser.add_argument("--method", default="GET")
parser.add_argument("--jq")
parser.add_argument("-f")
parser.add_argument("--paginate", action="store_true")
parser.add_argument("--silent", action="store_true")
given = parser.parse_intermixed_args()
assert os.environ["GH_TOKEN"] == "stand-in"
store = pathlib.Path(os.environ["STAND_IN"])
comments = json.loads(store.read_text())
if given.method == "PATCH":
    comment = comments[int(given.endpoint.removeprefix("repos/ann/ferry/issues/comments/"))]
    comment["body"] = given.f.removeprefix("body=")
else:
    assert given.endpoint == "repos/ann/ferry/issues/7/comments"
if given.method == "POST":
    body = given.f.removeprefix("body=")
    comments.append({"id": len(comments), "user": {"login": "github-actions[bot]"}, "body": body})
if given.method == "GET":
    subprocess.run(["jq", given.jq, store], check=True)
store.write_text(json.dumps(comments))
"""


def section(heading):
    return PAGE.split(f"\n## {heading}\n")[1].partition("\n## ")[0]


def recipe(heading, language):
    """The one code block in this language under a heading of the page."""
    (block,) = re.findall(f"```{language}\n(.*?)```", section(heading), re.DOTALL)
    return block


@pytest.fixture
def path(tmp_path):
    """A PATH that starts with this checkout's docs-drift-probe and the stand-in for gh."""
    commands = {
        "docs-drift-probe": ["env", f"PYTHONPATH={ROOT}", sys.executable, "-m", "docsdrift.probe"],
        "gh": [sys.executable, "-I", "-c", GH],
    }
    for name, command in commands.items():
        write(tmp_path / "bin", {name: f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n'})
        (tmp_path / "bin" / name).chmod(0o755)
    return f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}"


def accepted_project(folder, path):
    root = make_repo(folder, FERRY).rename(folder / "ferry")
    done = run_program(["docs-drift-probe", "accept", "--name", "banner", "--run", "cat banner.txt"], root, PATH=path)
    assert done.status == 0, done
    return root


def tick(hermes):
    """Make the one job due, let `hermes cron tick` fire it, and return the output that Hermes kept."""
    store = hermes.home / "cron" / "jobs.json"
    saved = json.loads(store.read_text(encoding="utf-8"))
    (job,) = saved["jobs"]
    job["next_run_at"] = job["created_at"]  # in place of waiting for hours
    store.write_text(json.dumps(saved), encoding="utf-8")

    hermes.succeed("cron", "tick")

    (job,) = json.loads(store.read_text(encoding="utf-8"))["jobs"]
    assert job["last_status"] == "ok", job["last_error"]
    (kept,) = (hermes.home / "cron" / "output").rglob("*.md")
    text = kept.read_text(encoding="utf-8")
    kept.unlink()
    return text


@pytest.mark.usefixtures("hermes_executable")
def test_the_cron_job_is_silent_until_something_changes(tmp_path, path):
    with ScriptedModel([]) as model:
        hermes = Hermes(tmp_path, tmp_path, model)  # started outside the project, which the script must find
        hermes.variables["PATH"] = path
        root = accepted_project(hermes.home.parent / "src", path)
        script = re.search(r"`~/\.hermes/(\S+)`", section(CRON))[1]
        write(hermes.home, {script: recipe(CRON, "bash")})
        name, *arguments = shlex.split(recipe(CRON, "sh"))
        assert name == "hermes"
        hermes.succeed(*arguments)

        assert "silent (empty output)" in tick(hermes)

        write(root, {"banner.txt": f"{NEW_BANNER}\n"})
        report = tick(hermes)
        assert f"+{NEW_BANNER}" in report
        assert f"still in README.md:4: {OLD_BANNER}" in report
        assert model.requests == []


def test_actionlint_accepts_the_pull_request_step(tmp_path):
    start = "on: pull_request\njobs:\n  probe:\n    runs-on: ubuntu-latest\n    steps:\n"
    workflow = start + textwrap.indent(recipe(PULL_REQUEST, "yaml"), " " * 6)
    root = make_repo(tmp_path, {".github/workflows/probe.yml": workflow})
    assert run_program([program("actionlint")], root) == (0, "", "")


def test_the_pull_request_step_keeps_one_comment_up_to_date(tmp_path, path):
    program("jq")
    (step,) = module("yaml").safe_load(recipe(PULL_REQUEST, "yaml"))
    assert step["continue-on-error"] is True
    context = {"${{ github.token }}": "stand-in", "${{ github.event.number }}": "7"}
    variables = {name: context[expression] for name, expression in step["env"].items()}
    root = accepted_project(tmp_path, path)
    variables |= {"PATH": path, "STAND_IN": tmp_path / "comments", "GITHUB_REPOSITORY": "ann/ferry"}
    others = [
        {"id": 0, "user": {"login": "github-actions[bot]"}, "body": "### docs-drift\n\nThe Action's comment."},
        {"id": 1, "user": {"login": "ann"}, "body": "### docs-drift-probe is what I would try."},
    ]
    write(tmp_path, {"step": step["run"], "comments": json.dumps(others)})

    def comments_with(banner):
        write(root, {"banner.txt": f"{banner}\n"})
        command = [program("bash"), "-e", tmp_path / "step"]  # as the runner starts a step that names no shell
        assert run_program(command, root, **variables) == (0, "", "")
        comments = json.loads((tmp_path / "comments").read_text())
        assert comments[:2] == others
        return [comment["body"] for comment in comments[2:]]

    assert comments_with(OLD_BANNER) == []
    (body,) = comments_with(NEW_BANNER)
    assert body.startswith("### docs-drift-probe\n")
    assert f"+{NEW_BANNER}" in body
    assert "still in `README.md:4`" in body
    assert comments_with(OLD_BANNER) == ["### docs-drift-probe: every probe holds"]
    assert comments_with(NEW_BANNER) == [body]
