"""--since, --staged, --diff and --surface on real repositories."""

import sys
from pathlib import Path

import pytest
from cli.tool_project import CLI, DEAD, DEAD_LINK, FILES, README, RENAME, RENAMED, ROOT, brief, run_program
from repos import commit, git, make_repo, write

from docsdrift.cli import main


def test_since_reports_only_what_is_new_committed_or_not(project, report):
    root = project(DEAD_LINK, RENAME)
    commit(root)
    assert report("--since", "HEAD")["findings"] == []
    write(root, {"untracked.md": "[a](gone.md)\n"})
    assert brief(report("--since", "HEAD~1")["findings"]) == [RENAMED, ("path-missing", "gone.md", "untracked.md:1")]


def test_three_dots_leave_out_what_the_other_branch_did_since(project, report):
    root = project(DEAD_LINK)
    git(root, "branch", "topic")
    write(root, FILES)
    commit(root, "Mend the link")
    git(root, "checkout", "topic")
    write(root, RENAME)
    commit(root)
    assert brief(report("--since", "main...")["findings"]) == [RENAMED]
    assert brief(report("--since", "main")["findings"]) == [RENAMED, DEAD]


@pytest.mark.parametrize("revision", ["HEAD~1", "origin/other...", "origin/main..."])
def test_a_shallow_clone_says_how_to_fetch(project, drift, tmp_path, revision):
    root = project()
    git(root, "checkout", "-b", "topic")
    commit(root)
    git(tmp_path, "clone", "--depth=1", "--no-single-branch", root.as_uri(), "shallow")
    status, out, err = drift(tmp_path / "shallow", "--since", revision)
    assert (status, out, err.count("\n"), "git fetch --unshallow" in err) == (2, "", 1, True)


MENDED = {"README.md": README.replace("--output-dir", "--out-dir")}


@pytest.mark.parametrize(
    ("staged", "unstaged", "expected"),
    [
        pytest.param(RENAME, {}, [RENAMED], id="staged"),
        pytest.param({}, {**RENAME, "new.md": "[a](gone.md)"}, [], id="nothing staged"),
        pytest.param(RENAME, MENDED, [RENAMED], id="the fix is not staged"),
        pytest.param(RENAME, FILES, [RENAMED], id="undone on disk only"),
        pytest.param({**RENAME, **MENDED}, {"README.md": README}, [], id="the fix is staged"),
        pytest.param(DEAD_LINK, {"docs/manual.md": "x"}, [DEAD], id="the target is untracked"),
        pytest.param(DEAD_LINK, {"docs/guide.md": False}, [DEAD], id="the doc is deleted on disk only"),
        pytest.param(RENAME, {".docs-drift.toml": 'ignore_paths = ["*.md"]'}, [RENAMED], id="untracked settings"),
    ],
)
def test_staged_judges_the_index(project, report, staged, unstaged, expected):
    root = project(edited=staged)
    git(root, "add", "--all")
    write(root, unstaged)
    assert brief(report("--staged")["findings"]) == expected


def test_staged_before_the_first_commit(tmp_path, report):
    root = make_repo(tmp_path, {**FILES, **DEAD_LINK}, commit=False)
    git(root, "add", "--all")
    assert brief(report(root, "--staged")["findings"]) == [DEAD]


@pytest.mark.parametrize("linked", [False, True], ids=["main worktree", "linked worktree"])
@pytest.mark.parametrize(
    ("edit", "arguments", "refused"),
    [
        (RENAME, ["-a"], True),
        ({**RENAME, **MENDED}, ["-a"], False),
        ({**RENAME, **MENDED}, ["sprig/cli.py"], True),
        (RENAME, ["--allow-empty"], False),
    ],
)
def test_in_a_git_hook_it_judges_what_is_being_committed(project, tmp_path, linked, edit, arguments, refused):
    root = project()
    hook = root / ".git" / "hooks" / "pre-commit"
    write(root, {hook: f'#!/bin/sh\nexec "{Path(sys.executable).as_posix()}" -m docsdrift --staged\n'})
    hook.chmod(0o755)
    if linked:
        git(root, "worktree", "add", root := tmp_path / "linked")
    write(root, edit)
    status, _, err = run_program(["git", "commit", "-m", "x", *arguments], root, PYTHONPATH=ROOT)
    verdict = "1 new finding in 1 doc" if refused else "No new drift found"
    assert (status, f"{verdict} from the staged changes." in err) == (int(refused), True), err


@pytest.mark.parametrize(
    ("edit", "old", "new"),
    [
        (RENAME, "--output-dir", "--out-dir"),
        ({"sprig/cli.py": CLI.replace("default=5", "default=15")}, "`5`", "`15`"),
        ({"sprig/cli.py": CLI.replace("SPRIG_HOME", "SPRIG_ROOT")}, "SPRIG_HOME", "SPRIG_ROOT"),
        ({"docs/guide.md": False, "docs/start.md": FILES["docs/guide.md"]}, "guide.md", "start.md"),
    ],
)
@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_applying_the_diff_leaves_a_clean_scan(project, capfdbinary, edit, old, new, encoding, end):
    text = README.replace("Set the", "\u00c9\U0001f600 set the").rstrip().replace("\n", end)
    root = project({"README.md": "", "read me.md": text.encode(encoding)}, edit)
    assert main(["--since", "HEAD", "--diff"]) == 1
    patch, said = capfdbinary.readouterr()
    assert b"The patch fixes 1." in said
    write(root.parent, {"fix.patch": patch})
    git(root, "apply", root.parent / "fix.patch")
    assert (root / "read me.md").read_bytes() == text.replace(old, new).encode(encoding)
    assert (main(["--since", "HEAD", "--diff"]), capfdbinary.readouterr().out) == (0, b"")


def test_an_unrelated_new_name_is_not_patched_in(project, drift):
    code = CLI.replace('    parser.add_argument("--output-dir", dest="target")\n', "")
    project(
        edited={"sprig/cli.py": code.replace("    return", '    parser.add_argument("--jobs", type=int)\n    return')}
    )
    status, out, err = drift("--since", "HEAD", "--diff")
    assert (status, out) == (1, "")
    assert "not patched: README.md:4: cli-flag-undefined --output-dir: no fix is certain" in err


def test_the_surface_is_listed_and_never_fails_the_run(project, report, drift):
    project(edited={"sprig/cli.py": CLI.replace(', os.environ.get("SPRIG_CACHE")', "")})
    assert "surface" not in report("--since", "HEAD")
    (change,) = report("--since", "HEAD", "--surface")["surface"]
    expected = {"kind": "variable", "name": "SPRIG_CACHE", "impact": "breaking", "change": "removed"}
    assert change == {**expected, "code": "sprig/cli.py:10", "mentioned_at": []}
    for shape, row in (("text", "  breaking  variable SPRIG_CACHE: "), ("markdown", "| breaking | variable | ")):
        status, out, _ = drift("--since", "HEAD", "--surface", "--format", shape)
        assert (status, row in out) == (0, True)
