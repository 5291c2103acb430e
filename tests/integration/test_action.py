"""action.yml: linted by actionlint, and its steps run here as the runner would, against a stand-in for `gh`."""

import json
import os
import re
import sys

import pytest
from cli.tool_project import CLI, DEAD_LINK, FILES, RENAME, ROOT, make_project, run_program
from integration.extras import module, program
from repos import commit, git, make_repo, write

# The part of GitHub's REST interface that the action uses, kept in one JSON file.
GH = """
import json, os, pathlib, re, sys
store = pathlib.Path(os.environ["STAND_IN"])
state = json.loads(store.read_text())
_, api, server, _, method, endpoint, *rest = sys.argv
assert (api, server, os.environ["GH_TOKEN"]) == ("api", "--hostname=example.invalid", "stand-in")
comments, me = state["comments"], state["me"]
if (endpoint == "user" and me["type"] == "Bot") or (method != "GET" and state["read_only"]):
    sys.exit("gh: Resource not accessible by integration (HTTP 403)")
if endpoint == "user":
    answer = me
elif method == "GET":
    size, page = map(int, re.fullmatch("repos/o/r/issues/7/comments.per_page=(.+)&page=(.+)", endpoint).groups())
    answer = comments[(page - 1) * size : page * size]
else:
    assert rest == ["--input", "-"]
    if method == "POST":
        assert endpoint == "repos/o/r/issues/7/comments"
        comments.append(answer := {"id": len(comments), "user": me})
    else:
        answer = comments[int(endpoint.removeprefix("repos/o/r/issues/comments/"))]
    answer["body"] = json.load(sys.stdin)["body"]
    state["writes"].append(method)
store.write_text(json.dumps(state))
print(json.dumps(answer))
"""
BOT = {"login": "github-actions[bot]", "type": "Bot"}


@pytest.fixture(scope="module")
def action():
    return module("yaml").safe_load((ROOT / "action.yml").read_text(encoding="utf-8"))


class Job:
    """A pull request that renames a flag, on a main branch with old drift."""

    def __init__(self, action, folder):
        self.action, self.folder = action, folder
        self.root = make_project(folder, DEAD_LINK)
        git(self.root, "update-ref", "refs/remotes/origin/main", "HEAD")
        self.push(RENAME)
        write(folder, {"bin/gh": f'#!/bin/sh\nexec "{sys.executable}" -I "{folder}/gh.py" "$@"\n', "gh.py": GH})
        (folder / "bin" / "gh").chmod(0o755)
        self.github = {"comments": [], "writes": [], "me": BOT, "read_only": False}
        self.python = sys.executable

    def push(self, files):
        write(self.root, files)
        self.head = commit(self.root)

    def run(self, inputs, event="pull_request", **variables):
        is_pull_request = event.startswith("pull_request")
        assert set(inputs) <= set(self.action["inputs"])
        given = {name: spec["default"] for name, spec in self.action["inputs"].items()} | inputs
        context = {f"inputs.{name}": value for name, value in given.items()} | {
            "inputs.github-token": "stand-in",
            "steps.python.outputs.python-path": str(self.python),
            "github.event.pull_request.number": "7" if is_pull_request else "",
            "github.event.pull_request.head.sha": self.head if is_pull_request else "",
            "github.event.merge_group.base_sha": git(self.root, "rev-parse", "HEAD~") if event == "merge_group" else "",
        }
        (step,) = (step for step in self.action["runs"]["steps"] if "run" in step)
        write(self.folder, {"step": step["run"], "summary": "", "output": "", "github": json.dumps(self.github)})
        variables.setdefault("PATH", f"{self.folder / 'bin'}{os.pathsep}{os.environ.get('PATH')}")
        variables.setdefault("GITHUB_WORKSPACE", self.root)
        done = run_program(
            [program(step["shell"]), "--noprofile", "--norc", "-eo", "pipefail", self.folder / "step"],
            self.root,
            STAND_IN=self.folder / "github",
            GITHUB_ACTION_PATH=ROOT,
            GITHUB_SERVER_URL="https://example.invalid",
            GITHUB_REPOSITORY="o/r",
            GITHUB_BASE_REF="main" if is_pull_request else "",
            GITHUB_EVENT_NAME=event,
            RUNNER_OS="Linux",
            **variables,
            GITHUB_STEP_SUMMARY=self.folder / "summary",
            GITHUB_OUTPUT=self.folder / "output",
            **{name: re.sub(r"\$\{\{ (\S+) }}", lambda m: context[m[1]], text) for name, text in step["env"].items()},
        )
        self.summary, self.output = ((self.folder / name).read_text() for name in ("summary", "output"))
        self.github = json.loads((self.folder / "github").read_text())
        self.annotations = re.findall("^::(error|warning) (?:file=([^,]*))?", done.out, re.MULTILINE)
        return done


@pytest.fixture
def job(action, tmp_path):
    if os.name == "nt":
        pytest.skip("the stand-in for gh is a shell script")
    return Job(action, tmp_path)


def test_actionlint_accepts_the_action_its_steps_and_the_recipes(action, tmp_path):
    """actionlint reads an action's metadata but not its steps, so those are also linted as a called workflow."""
    inputs = {name: {"type": "string"} for name in action["inputs"]}
    outputs = {name: output["value"] for name, output in action["outputs"].items()}
    job = {"runs-on": "ubuntu-latest", "outputs": outputs, "steps": action["runs"]["steps"]}
    files = {"steps.yml": module("yaml").safe_dump({"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"a": job}})}
    recipes = re.findall(r"```yaml\n(name:.*?)```", (ROOT / "docs" / "adopting.md").read_text("utf-8"), re.DOTALL)
    files |= {
        f"{number}.yml": re.sub(r"uses: \S+docs-drift@\S+", "uses: ./", text) for number, text in enumerate(recipes)
    }
    assert any("uses: ./" in text for text in files.values())
    workflows = {f".github/workflows/{name}": text for name, text in files.items()}
    root = make_repo(tmp_path, {"action.yml": (ROOT / "action.yml").read_bytes(), **workflows})
    assert run_program([program("actionlint")], root) == (0, "", "")


def test_no_expression_is_pasted_into_a_script(action):
    assert [step["run"] for step in action["runs"]["steps"] if "${{" in step.get("run", "")] == []


NEW, OLD = ("error", "README.md"), ("error", "docs/guide.md")


@pytest.mark.parametrize(
    ("event", "inputs", "status", "annotations"),
    [
        ("pull_request", {}, 1, [NEW]),
        ("pull_request_target", {}, 1, [NEW]),
        ("merge_group", {"comment": "true"}, 1, [NEW]),
        ("push", {"comment": "true", "surface": "true"}, 1, [NEW, OLD]),
        ("push", {"since": "HEAD~1"}, 1, [NEW]),
        ("pull_request", {"since": ""}, 1, [NEW, OLD]),
        ("pull_request", {"since": "", "path": "docs"}, 1, [OLD]),
        ("pull_request", {"checks": "-cli-flag-undefined", "comment": "true"}, 0, []),
        ("pull_request", {"report-only": "true", "min-confidence": "high"}, 0, [("warning", "README.md")]),
    ],
)
def test_annotations_summary_output_and_status(job, event, inputs, status, annotations):
    assert job.run(inputs, event).status == status
    assert sorted(job.annotations) == annotations
    assert job.output == f"findings={len(annotations)}\n"
    assert job.summary.startswith("### docs-drift\n")
    assert job.summary.count("\n- **") == len(annotations)
    assert job.github["writes"] == []
    assert git(job.root, "status", "--porcelain") == ""


@pytest.mark.parametrize("me", [BOT, {"login": "maintainer", "type": "User"}])
def test_one_comment_is_kept_up_to_date(job, me):
    job.github["me"] = me
    job.github["comments"] = [{"id": number, "user": BOT, "body": "another tool"} for number in range(100)]
    for _ in range(2):
        assert job.run({"comment": "true"}).status == 1
    assert job.github["comments"][100]["body"].endswith(job.summary)
    job.push({"sprig/cli.py": CLI})
    assert job.run({"comment": "true"}).status == 0
    assert job.github["writes"] == ["POST", "PATCH"]
    assert "No new drift found" in job.github["comments"][100]["body"]


def test_a_copy_of_the_comment_by_someone_else_is_left_alone(job):
    job.run({"comment": "true"})
    job.github["comments"][0]["user"] = {"login": "visitor", "type": "User"}
    job.run({"comment": "true"})
    assert job.github["writes"] == ["POST", "POST"]


def test_the_surface_is_a_table_in_the_comment(job):
    job.push({"README.md": FILES["README.md"].replace("--output-dir", "--out-dir")})
    assert job.run({"comment": "true", "surface": "true"}).status == 0
    assert "| breaking | flag | " in job.github["comments"][0]["body"]


def test_the_command_in_the_comment_makes_the_fixes(job):
    job.run({"comment": "true"})
    hint = re.search("run `(.+)`", job.github["comments"][0]["body"])[1]
    installed = f'docs-drift() {{ "{sys.executable}" -m docsdrift "$@"; }}'
    assert run_program([program("bash"), "-c", f"{installed}; {hint}"], job.root, PYTHONPATH=ROOT).status == 0
    commit(job.root)
    assert job.run({}).status == 0


def test_a_lead_is_in_the_summary_and_joins_a_comment_but_starts_none(job):
    job.push({"sprig/cli.py": CLI, "lib.lua": 'run("fetch_rows")\n', "docs/api.md": "Call `fetch_rows`.\n"})
    git(job.root, "update-ref", "refs/remotes/origin/main", "HEAD")
    job.push({"lib.lua": 'run("get_rows")\n'})
    assert (job.run({"comment": "true"}).status, job.annotations, job.output) == (0, [], "findings=0\n")
    assert ("#### Leads" in job.summary, job.github["writes"]) == (True, [])
    job.push(RENAME)
    job.run({"comment": "true"})
    assert "`docs/api.md:1`" in job.github["comments"][0]["body"].partition("#### Leads")[2]


def test_a_name_that_a_list_lacks_starts_a_comment_and_fails_nothing(job):
    table = "".join(f"| `{flag}` | A thing. |\n" for flag in ("--output-dir", "--retries", "--verbose"))
    job.push({"sprig/cli.py": CLI, "docs/options.md": f"# sprig\n\n| Option | Does |\n| --- | --- |\n{table}"})
    git(job.root, "update-ref", "refs/remotes/origin/main", "HEAD")
    job.push({"sprig/cli.py": CLI.replace("    start(", '    parser.add_argument("--dry-run")\n    start(')})
    assert (job.run({"comment": "true"}).status, job.output) == (0, "findings=0\n")
    assert "`--dry-run`" in job.github["comments"][0]["body"].partition("#### Added")[2]


def test_a_token_that_cannot_write_gives_a_warning(job):
    job.github["read_only"] = True
    status, out, _ = job.run({"comment": "true", "report-only": "true"})
    assert status == 0
    assert "::warning title=docs-drift::Could not comment: gh: Resource not accessible" in out
    assert "pull-requests: write" in out
    assert "--output-dir" in job.summary


@pytest.mark.parametrize("name", ["path", "since", "checks", "min-confidence", "baseline", "comment", "surface"])
def test_a_bad_input_is_data_and_fails_the_step_even_in_report_only_mode(job, name):
    status, out, err = job.run({name: '--x"; touch made; $(touch made)\n::error::x', "report-only": "true"})
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "internal error" not in err
    assert not (job.root / "made").exists()


def test_the_checked_repository_is_never_imported(job):
    job.push(dict.fromkeys(("json.py", "hashlib.py", "docsdrift/__init__.py"), "raise SystemExit(99)\n"))
    assert job.run({}).status == 1


@pytest.mark.parametrize("inputs", [{}, {"report-only": "true", "comment": "true"}, {"since": ""}])
@pytest.mark.parametrize("is_fetched", [True, False], ids=["a branch", "a fork"])
def test_pull_request_target_does_not_pass_on_a_checkout_of_the_base(job, inputs, is_fetched):
    git(job.root, "checkout", "--quiet", "origin/main")
    if not is_fetched:
        job.head = "1" * 40
    status, out, err = job.run(inputs, "pull_request_target")
    assert (status, out, job.output, job.github["writes"]) == (2, "", "", [])
    assert f"does not hold its head, {job.head[:10]}" in err
    assert "`ref: ${{ github.event.pull_request.head.sha }}` and `fetch-depth: 0`" in err


def test_pull_request_target_checks_a_merge_of_the_head(job):
    git(job.root, "checkout", "--quiet", "origin/main")
    git(job.root, "merge", "--quiet", "--no-ff", "--message=Merge", job.head)
    assert (job.run({}, "pull_request_target").status, job.annotations) == (1, [NEW])


@pytest.mark.parametrize(("inherited", "rest"), [("", ""), ("/opt/lib", ":/opt/lib")])
def test_python_is_told_where_its_library_is(job, inherited, rest):
    """An empty entry would stand for the current folder, which is the checked repository."""
    job.python = job.folder / "tool cache/bin/python"
    script = f'#!/bin/sh\nprintf %s "$LD_LIBRARY_PATH" > "$0.given"\nexec "{sys.executable}" "$@"\n'
    write(job.python.parent, {"python": script})
    job.python.chmod(0o755)
    assert job.run({}, LD_LIBRARY_PATH=inherited).status == 1
    assert job.python.with_suffix(".given").read_text() == f"{job.folder}/tool cache/lib{rest}"


OTHER_OWNER = 'GIT_TEST_ASSUME_DIFFERENT_OWNER=1 exec "{git}" "$@"'  # git's own switch for testing this


@pytest.fixture
def container_job(job):
    """As in a container, where the checkout belongs to the runner's user and the step runs as another."""
    write(job.folder, {"bin/git": "#!/bin/sh\n" + OTHER_OWNER.format(git=program("git"))})
    (job.folder / "bin/git").chmod(0o755)
    return job


def test_the_checkout_of_a_container_job_is_read_with_the_users_own_git_settings(container_job):
    job = container_job
    write(job.folder, {"config": f'[core]\nexcludesFile = "{job.folder}/ignore"\n', "ignore": "draft.md\n"})
    write(job.root, {"draft.md": FILES["README.md"]})
    assert job.run({}, GITHUB_WORKSPACE=job.root, GIT_CONFIG_GLOBAL=job.folder / "config").status == 1
    assert job.annotations == [NEW]


def test_a_repository_outside_the_workspace_is_not_trusted(container_job):
    status, _, err = container_job.run({}, GITHUB_WORKSPACE=container_job.folder / "bin")
    assert (status, "belongs to another user" in err, "--no-git" in err) == (2, True, False)


def test_a_folder_that_the_job_trusts_by_variables_is_read(container_job):
    trust = {"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "safe.directory", "GIT_CONFIG_VALUE_0": container_job.root}
    assert container_job.run({}, GITHUB_WORKSPACE="", **trust).status == 1


def test_a_checkout_without_git_says_how_it_came_about(job):
    (job.root / ".git").rename(job.folder / "moved")
    status, _, err = job.run({})
    assert (status, "install git before actions/checkout" in err) == (2, True)


def clone_of_the_merge(job, *options):
    git(job.root, "checkout", "--quiet", "-b", "merge", "origin/main")
    git(job.root, "merge", "--quiet", "--no-ff", "--message=Merge", job.head)
    git(job.root, "config", "uploadpack.allowFilter", "true")
    git(job.folder, "clone", "--quiet", *options, job.root.as_uri(), "clone")
    job.root = job.folder / "clone"


def test_a_checkout_of_depth_two_is_compared_with_the_base_of_its_merge(job):
    clone_of_the_merge(job, "--depth=2")
    assert (job.run({}).status, job.annotations) == (1, [NEW])


def test_a_checkout_that_lacks_the_base_says_what_to_change(job):
    clone_of_the_merge(job, "--depth=1")
    status, _, err = job.run({})
    assert (status, "`fetch-depth: 0`" in err) == (2, True)


def test_a_checkout_without_old_contents_says_what_to_change(job):
    clone_of_the_merge(job, "--filter=blob:none")
    status, _, err = job.run({"since": "HEAD^1"})
    assert (status, "check out without `filter`" in err) == (2, True)


def test_a_failure_of_gh_that_is_not_about_permissions_is_not_blamed_on_them(job):
    write(job.folder, {"bin/gh": "#!/bin/sh\necho 'gh: Bad Gateway (HTTP 502)' >&2; exit 1\n"})
    out = job.run({"comment": "true"}).out
    assert ("HTTP 502" in out, "pull-requests: write" in out) == (True, False)


def test_a_missing_gh_is_named_as_the_cause(job):
    (job.folder / "bin/gh").unlink()
    (job.folder / "bin/git").symlink_to(program("git"))
    out = job.run({"comment": "true"}, PATH=job.folder / "bin").out
    assert ("Comments need GitHub's `gh` program" in out, "pull-requests: write" in out) == (True, False)
