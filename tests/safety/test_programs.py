"""No setting of a checked repository makes git start a program."""

import subprocess

import pytest
from cli.tool_project import DEAD, RENAMED
from repos import commit, git, git_environment, make_repo, write
from safety.rig import MODES, age, drifted, found, posix_only, run

from docsdrift.repo import git as wrapper

pytestmark = posix_only


@pytest.fixture
def trap(tmp_path):
    """A program that notes that it ran."""
    path = tmp_path / "trap"
    path.write_text('#!/bin/sh\n: > "$0.ran"\nexit 1\n')
    path.chmod(0o755)
    return path


def ran(trap):
    return trap.with_suffix(".ran").exists()


def assert_plain_git_runs(trap, root, *command):
    """The control: without the wrapper, this setting does start the program."""
    subprocess.run(["git", *command], cwd=root, env=git_environment(), stdin=subprocess.DEVNULL, capture_output=True)
    assert ran(trap)


def scan_in_every_way(root):
    for mode in MODES:
        age(root)
        assert run(root, *mode).status in (0, 1)


def sign_head(root):
    header, _, message = git(root, "cat-file", "commit", "HEAD").partition("\n\n")
    signature = "gpgsig -----BEGIN PGP SIGNATURE-----\n \n -----END PGP SIGNATURE-----"
    write(root.parent, {"signed": f"{header}\n{signature}\n\n{message}\n"})
    git(root, "update-ref", "HEAD", git(root, "hash-object", "-w", "-t", "commit", root.parent / "signed"))


def test_the_scans_here_use_every_subcommand(tmp_path, monkeypatch):
    used, real = set(), wrapper.Git.ask
    monkeypatch.setattr(wrapper.Git, "ask", lambda git, name, *a, **k: used.add(name) or real(git, name, *a, **k))
    scan_in_every_way(drifted(tmp_path))
    assert used == set(wrapper.SUBCOMMANDS)


@pytest.mark.parametrize("subcommand", ["diff", "fetch", "checkout", "gc", "an-alias"])
def test_no_other_subcommand_can_run(tmp_path, subcommand):
    with pytest.raises(KeyError):
        wrapper.Git(str(make_repo(tmp_path, {"a": ""}))).run(subcommand)


@pytest.mark.parametrize(
    ("key", "attribute", "control"),
    [
        ("core.fsmonitor", "", "status"),
        ("filter.x.clean", "filter=x", "status"),
        ("filter.x.process", "filter=x", "status"),
        ("filter.X.y.clean", "filter=X.y", "status"),
        ("filter.x.smudge", "filter=x", "cat-file --filters HEAD:README.md"),
        ("diff.x.textconv", "diff=x", "log --patch"),
        ("diff.x.command", "diff=x", "diff"),
        ("diff.external", "", "diff"),
        ("gpg.program", "", "log"),
    ],
)
@pytest.mark.parametrize("included", [False, True], ids=["in the config", "in an included file"])
def test_a_setting_starts_no_program(tmp_path, trap, key, attribute, control, included):
    root = drifted(tmp_path, {".gitattributes": f"* {attribute}\n"})
    sign_head(root)
    git(root, "config", "log.showSignature", "true")
    git(root, "config", "include.path", "more")
    git(root, "config", "--file", ".git/more" if included else ".git/config", key, trap)
    scan_in_every_way(root)
    assert (found(root), ran(trap)) == ([RENAMED, DEAD], False)
    age(root)
    assert_plain_git_runs(trap, root, *control.split())


def test_the_users_own_filter_is_off_too_and_may_be_required(tmp_path, trap, monkeypatch):
    root = drifted(tmp_path, {".gitattributes": "* filter=large\n"})
    write(tmp_path, {".gitconfig": f'[filter "large"]\nclean = {trap}\nrequired = true\n'})
    monkeypatch.setenv("HOME", str(tmp_path))
    scan_in_every_way(root)
    assert not ran(trap)


def test_a_filter_that_cannot_be_switched_off_stops_the_scan(tmp_path, trap):
    root = drifted(tmp_path, {".gitattributes": "* filter=a=b\n"})
    git(root, "config", "filter.a=b.clean", trap)
    age(root)
    done = run(root)
    assert (done.status, "--no-git" in done.err, ran(trap)) == (2, True, False)
    assert_plain_git_runs(trap, root, "status")


def test_no_hook_runs_even_if_git_writes_the_index(tmp_path, trap, monkeypatch):
    root = drifted(tmp_path)
    (root / ".git/hooks").mkdir()
    (root / ".git/hooks/post-index-change").write_text(f"#!/bin/sh\n{trap}\n")
    (root / ".git/hooks/post-index-change").chmod(0o755)
    monkeypatch.delitem(wrapper.OWN_VARIABLES, "GIT_OPTIONAL_LOCKS")
    scan_in_every_way(root)
    assert not ran(trap)
    git(root, "update-index", "--force-write-index")
    assert ran(trap)


def test_no_pager_and_no_alias_runs(tmp_path, trap):
    root = drifted(tmp_path)
    for subcommand in wrapper.SUBCOMMANDS:
        git(root, "config", f"pager.{subcommand}", trap)
        git(root, "config", f"alias.{subcommand}", f"!{trap}")
    scan_in_every_way(root)
    assert not ran(trap)


def test_a_submodule_is_not_entered(tmp_path, trap):
    root = drifted(tmp_path)
    inner = make_repo(tmp_path / "inner", {".gitattributes": "* filter=inner\n", "a.txt": "a\n"})
    git(root, "submodule", "add", inner, "part")
    commit(root)
    git(root / "part", "config", "filter.inner.clean", trap)
    git(root, "config", "submodule.part.ignore", "none")
    scan_in_every_way(root)
    assert not ran(trap)
    assert_plain_git_runs(trap, root, "status")


@pytest.fixture
def partial_clone(tmp_path, trap):
    """It lacks the earlier version of a file, and would get it by running the trap."""
    origin = drifted(tmp_path)
    git(origin, "config", "uploadpack.allowFilter", "true")
    git(tmp_path, "clone", "--quiet", "--filter=blob:none", origin.as_uri(), "clone")
    git(tmp_path / "clone", "config", "remote.origin.uploadpack", trap)
    git(tmp_path / "clone", "config", "protocol.file.allow", "always")
    return tmp_path / "clone"


@pytest.mark.parametrize("unknown", ["GIT_NO_LAZY_FETCH", "GIT_ALLOW_PROTOCOL"])
def test_either_switch_alone_keeps_a_partial_clone_from_fetching(partial_clone, trap, monkeypatch, unknown):
    if unknown == "GIT_ALLOW_PROTOCOL" and _fetches_regardless(partial_clone, trap):
        pytest.skip("this git is older than GIT_NO_LAZY_FETCH")
    monkeypatch.delitem(wrapper.OWN_VARIABLES, unknown)
    for mode in MODES:
        run(partial_clone, *mode)
    assert not ran(trap)
    assert_plain_git_runs(trap, partial_clone, "log", "--patch")


def _fetches_regardless(root, trap):
    variables = {**git_environment(), "GIT_NO_LAZY_FETCH": "1"}
    subprocess.run(["git", "log", "--patch"], cwd=root, env=variables, capture_output=True)
    return ran(trap)


def test_a_git_inside_the_repository_is_not_the_one_that_runs(tmp_path, trap, monkeypatch):
    root = drifted(tmp_path)
    (root / "git").write_text(f"#!/bin/sh\n{trap}\n")
    (root / "git").chmod(0o755)
    monkeypatch.chdir(root)
    monkeypatch.setenv("PATH", ".:", prepend=":")
    assert (found(root), ran(trap)) == ([RENAMED, DEAD], False)
