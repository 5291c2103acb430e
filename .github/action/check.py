"""The step of action.yml: one scan, shown as annotations, a job summary and a pull request comment.

It stands outside the package because it writes files and runs `gh`, which docs-drift itself never does.
"""

import argparse
import hashlib
import itertools
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from docsdrift import cli
from docsdrift.cli import commands, console
from docsdrift.model.errors import DriftError, GitError
from docsdrift.repo import queries
from docsdrift.repo.git import find_git
from docsdrift.repo.trees import WorkTree, find_root
from docsdrift.report.clean import clean
from docsdrift.report.github_format import workflow_command
from docsdrift.report.markdown_format import render_markdown

PAGE_SIZE = 100
GH_TIMEOUT_S = 60


class CommentError(Exception):
    pass


def given(name: str) -> str:
    return os.environ.get(f"DRIFT_{name.upper().replace('-', '_')}", "").strip()


def is_on(name: str) -> bool:
    value = given(name).lower()
    if value not in ("true", "false", ""):
        raise DriftError(f"the input {name} must be true or false, not {value!r}")
    return value == "true"


def revision() -> str:
    if given("since") != "auto":
        return given("since")
    # The event's own base commit can be older than the one that was merged in, which would blame others' drift.
    branch = os.environ.get("GITHUB_BASE_REF")
    return f"origin/{branch}..." if branch else given("queue-base")


def project_path() -> str:
    return given("path") or "."


def arguments() -> list[str]:
    values = {"since": revision(), **{name: given(name) for name in ("checks", "min-confidence", "baseline")}}
    options = [f"--{name}={value}" for name, value in values.items() if value]
    return ["--format=markdown", *options, "--", project_path()]


def trust_the_checkout(path: str, scratch: Path) -> None:
    """Lets git read the job's checkout even if it belongs to another user, as it does in a container job.

    actions/checkout does the same, for its own step only. No repository outside the workspace is trusted.
    Git before 2.38 takes safe.directory only from a file, so this is a temporary one that includes the user's own.
    """
    root, workspace = find_root(path), os.environ.get("GITHUB_WORKSPACE")
    if not (root and workspace and Path(root).is_relative_to(os.path.realpath(workspace))):
        return
    lines = ["[include]", *(f"path = {quoted(file)}" for file in users_git_configs())]
    lines += ["[safe]", f"directory = {quoted(Path(root))}", ""]
    (scratch / "gitconfig").write_bytes(os.fsencode("\n".join(lines)))
    os.environ["GIT_CONFIG_GLOBAL"] = str(scratch / "gitconfig")


def users_git_configs() -> list[Path]:
    """The files that git would read as the global configuration. It passes over any that do not exist."""
    if (named := os.environ.get("GIT_CONFIG_GLOBAL")) is not None:
        return [Path(named).absolute()] if named else []
    home = Path(os.environ.get("HOME") or os.path.expanduser("~"))
    return [Path(os.environ.get("XDG_CONFIG_HOME") or home / ".config", "git", "config"), home / ".gitconfig"]


def quoted(path: Path) -> str:
    """A path as a value in git's configuration."""
    escaped = path.as_posix().replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return f'"{escaped}"'


def reachable_base(since: str, path: str) -> str:
    """`since`, or the base of the pull request's merge commit where that is all there is, as with `fetch-depth: 2`."""
    if not (find_git() and find_root(path)):
        raise DriftError(
            f"{path} is not a git checkout, so there is no {since} to compare with. In a container, install git before "
            "actions/checkout, which otherwise downloads the files alone"
        )
    git = WorkTree.around(path).require_git()
    head = given("pull-request-head")
    if given("since") != "auto" or not head or not queries.is_shallow(git):
        return since
    try:
        base, merged = queries.commit_of(git, "HEAD^1"), queries.commit_of(git, "HEAD^2")
    except DriftError:
        return since
    return f"{base}..." if merged == head else since


def require_pull_request(path: str) -> None:
    """Under pull_request_target, the default checkout is the base. A scan of it would pass any pull request."""
    git = WorkTree.around(path).require_git()
    head = given("pull-request-head")
    if not queries.is_in_history(git, head):
        raise DriftError(
            f"cannot check this pull request: the checkout does not hold its head, {head[:10]}. Run on `pull_request`, "
            "or give actions/checkout `ref: ${{ github.event.pull_request.head.sha }}` and `fetch-depth: 0`"
        )


def step(namespace: argparse.Namespace) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        trust_the_checkout(project_path(), Path(scratch))
        try:
            return check(namespace)
        except GitError as error:  # the command line's way out is no input of the Action
            raise GitError(re.sub(r"(?:, or use|; try|; use) --no-git", "", str(error))) from None


def check(namespace: argparse.Namespace) -> int:
    namespace.exit_zero = is_on("report-only")
    namespace.surface = is_on("surface") and bool(namespace.since)
    wants_comment = is_on("comment")
    if os.environ.get("GITHUB_EVENT_NAME") == "pull_request_target":
        require_pull_request(project_path())
    if namespace.since and os.path.exists(project_path()):
        namespace.since = reachable_base(namespace.since, project_path())
    outcome = commands.scan(namespace)
    namespace.format = "github"  # only now: a scan for annotations alone would not look for leads
    commands.print_report(outcome, namespace)
    report = render_markdown(outcome.result, None, outcome.run)
    append("GITHUB_STEP_SUMMARY", report)
    append("GITHUB_OUTPUT", f"findings={len(outcome.result.findings)}\n")
    if wants_comment and given("pull-request"):
        has_news = bool(outcome.result.findings or outcome.result.added or outcome.run.surface)
        try:
            comment(report, project_path(), has_news)
        except CommentError as error:  # a pull request from a fork has read access only, and must not fail for that
            message = [f"Could not comment: {clean(str(error))}", f"{advice_on(error)}The job summary has the report."]
            console.emit(f"{workflow_command('warning', {'title': 'docs-drift'}, message)}\n".encode())
    return commands.exit_status(outcome, namespace)


def advice_on(error: CommentError) -> str:
    """What would let the comment through, or "" if the error does not show that."""
    if not shutil.which("gh"):
        return "Comments need GitHub's `gh` program, which most containers lack: install it in an earlier step. "
    if re.search(r"HTTP 40[34]", str(error)) and "rate limit" not in str(error):
        return "It needs `pull-requests: write`, which a fork does not get. "
    return ""


def append(variable: str, text: str) -> None:
    if path := os.environ.get(variable):
        with open(path, "ab") as file:
            file.write(text.encode())


def comment(report: str, path: str, has_news: bool) -> None:
    """Each checked path has its own comment. A pull request that never had news gets none."""
    marker = f"<!-- docs-drift report {hashlib.sha256(os.fsencode(path)).hexdigest()[:8]} -->"
    issues = f"repos/{os.environ.get('GITHUB_REPOSITORY')}/issues"
    thread = f"{issues}/{given('pull-request')}/comments"
    body = f"{marker}\n{report}"
    earlier = own_comment(thread, marker)
    if earlier and earlier["body"].strip() != body.strip():
        gh("PATCH", f"{issues}/comments/{earlier['id']}", body)
    elif not earlier and has_news:
        gh("POST", thread, body)


def own_comment(thread: str, marker: str) -> dict[str, Any] | None:
    for page in itertools.count(1):
        comments = gh("GET", f"{thread}?per_page={PAGE_SIZE}&page={page}")
        for found in comments:
            if (found["body"] or "").startswith(marker) and is_own(found["user"] or {}):
                return dict(found)
        if len(comments) < PAGE_SIZE:
            break
    return None


def is_own(author: dict[str, Any]) -> bool:
    """Anyone can paste the marker. A workflow's or an app's token writes as a bot, and cannot ask who it is."""
    try:
        return bool(author.get("login") == gh("GET", "user")["login"])
    except CommentError:
        return author.get("type") == "Bot"


def gh(method: str, endpoint: str, body: str = "") -> Any:
    # Left to itself, gh would take the token of an Enterprise server to github.com.
    server = os.environ.get("GITHUB_SERVER_URL", "").rpartition("/")[2]
    try:
        done = subprocess.run(
            ["gh", "api", f"--hostname={server}", "--method", method, endpoint, *(("--input", "-") if body else ())],
            input=json.dumps({"body": body}).encode() if body else b"",
            capture_output=True,
            timeout=GH_TIMEOUT_S,
        )
        if done.returncode:
            raise CommentError(done.stderr.decode(errors="replace"))
        return json.loads(done.stdout)
    except (OSError, ValueError, subprocess.TimeoutExpired) as error:
        raise CommentError(f"gh failed: {error}") from None


if __name__ == "__main__":
    os.environ["NODEFAULTCURRENTDIRECTORYINEXEPATH"] = "1"  # or Windows would run a gh.exe of the checked repository
    sys.exit(cli.main(arguments(), step))
