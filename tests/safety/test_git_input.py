"""What git is given: a minimal environment, and no revision or path that it could take for something else."""

import subprocess

import pytest
from cli.tool_project import DEAD, FILES, RENAME, RENAMED, make_project
from repos import commit, git, make_repo, write
from safety.rig import MODES, drifted, found, posix_only, report, run

from docsdrift.repo import history, queries
from docsdrift.repo.git import Git

ALLOWED = {"PATH", "HOME", "LC_ALL", "SYSTEMROOT", "USERPROFILE", "HOMEDRIVE", "HOMEPATH", "PATHEXT", "TEMP", "TMP"}
ALLOWED |= {"APPDATA", "XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM"}
SWITCHES = {f"GIT_{name}" for name in ("ALLOW_PROTOCOL", "NO_LAZY_FETCH", "OPTIONAL_LOCKS", "TERMINAL_PROMPT")}


@pytest.fixture
def started(monkeypatch):
    """The command line and environment of each child."""
    children = []

    class Recorded(subprocess.Popen):
        def __init__(self, command, **options):
            children.append((command, options["env"]))
            super().__init__(command, **options)

    monkeypatch.setattr(subprocess, "Popen", Recorded)
    return children


@pytest.mark.parametrize("mode", MODES, ids=" ".join)
def test_git_gets_a_minimal_environment(tmp_path, monkeypatch, started, mode):
    root = drifted(tmp_path)
    for name in ("MODEL_API_KEY", "GIT_DIR", "GIT_WORK_TREE", "GIT_EXTERNAL_DIFF", "GIT_CONFIG_COUNT"):
        monkeypatch.setenv(name, "planted")
    monkeypatch.setenv("GIT_INDEX_FILE", str(root / ".git/index"))
    started.clear()
    assert run(root, *mode).status in (0, 1)
    given = {name for _, variables in started for name in variables}
    index = {"GIT_INDEX_FILE"} if "--staged" in mode else set()
    assert given - ALLOWED == {*SWITCHES, "GIT_CEILING_DIRECTORIES", "GIT_FLUSH", *index}


@pytest.mark.parametrize(
    "revision", ["--output=written", "--all", "-h", "^HEAD", "HEAD...--octopus", "--all...HEAD", "HEAD\n--all"]
)
def test_a_revision_is_never_an_option(tmp_path, started, revision):
    root = drifted(tmp_path)
    started.clear()
    done = run(root, f"--since={revision}")
    assert (done.status, "is not a revision" in done.err) == (2, True)
    assert [word for command, _ in started for word in command if word.endswith("^{commit}")] in ([], ["HEAD^{commit}"])


@posix_only
@pytest.mark.parametrize("name", ["--all", "-p", ":(exclude)b", ":!b", ":", "*", "[b]", "HEAD", "a b", "0:b"])
def test_a_path_means_that_path_only(tmp_path, name):
    root = make_repo(tmp_path, {name: "mine\n", "b": "other\n", ".gitignore": "/b.log\n"})
    wrapper = Git(str(root))
    assert queries.contents(wrapper, "", [name]) == queries.contents(wrapper, "HEAD", [name]) == {name: b"mine\n"}
    write(root, {name: False, "b": False})
    head = commit(root)
    assert history.deletions(wrapper, [name]) == [(head, name)]
    assert queries.ignored(wrapper, [name, f"{name}.log", "b.log"]) == {"b.log"}


@posix_only
def test_a_line_break_in_a_name_asks_git_for_no_second_file(tmp_path):
    root = make_repo(tmp_path, {"a": "a\n", "b": "b\n", "c": "c\n", "a\nHEAD:b": "d\n"})
    answers = queries.contents(Git(str(root)), "HEAD", ["a\nHEAD:b", "c"])
    assert (str(answers["a\nHEAD:b"]), answers["c"]) == ("its name holds a line break", b"c\n")


def test_the_config_cannot_point_git_at_another_folder(tmp_path):
    root = make_project(tmp_path, edited=RENAME)
    write(tmp_path / "elsewhere", FILES)
    git(root, "config", "core.worktree", tmp_path / "elsewhere")
    assert found(root, "--since", "HEAD") == [RENAMED]


@pytest.mark.parametrize(
    "setting",
    [
        "color.ui=always",
        "core.abbrev=4",
        "core.bare=true",
        "diff.context=20",
        "diff.mnemonicPrefix=true",
        "diff.renames=copies",
        "format.pretty=oneline",
        "i18n.logOutputEncoding=UTF-16",
        "log.decorate=full",
        "log.follow=true",
        "status.showUntrackedFiles=no",
    ],
)
def test_settings_of_gits_output_change_nothing(tmp_path, setting):
    root = drifted(tmp_path)
    write(root, {"new.md": "[a](b.md)\n"})
    expected = report(root)
    git(root, "config", *setting.split("="))
    assert report(root) == expected
    assert (found(root)[:2], expected["findings"][0]["evidence"]) == (
        [RENAMED, ("path-missing", "b.md", "new.md:1")],
        "history",
    )
    assert DEAD in found(root)
