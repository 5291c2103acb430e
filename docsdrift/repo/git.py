"""The one place that starts a program. Nothing in a repository's config can make git start another."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ..model.errors import GitError, OutOfTime
from ..model.masking import masked_part
from .deadline import NO_DEADLINE, Deadline
from .files import MAX_FILE_BYTES, to_system

MAX_PATHS = 100  # that one look-up names. Git tries each on every path
MAX_SECONDS = 300  # for one child, where there is no time budget: git waits for ever on a .gitignore that is a FIFO
_NO_DIFF_PROGRAMS = ("--no-ext-diff", "--no-textconv", "--ignore-submodules=all", "--no-color")
# The subcommands that may run, each with the options it always gets. Porcelain `diff` is left out on purpose:
# it rewrites the index even when optional locks are off.
SUBCOMMANDS: dict[str, tuple[str, ...]] = {
    "cat-file": (),
    "check-ignore": (),
    "config": ("--null", "--name-only", "--get-regexp"),
    "diff-tree": _NO_DIFF_PROGRAMS,
    "log": ("--no-show-signature", "--no-notes", "--no-mailmap", *_NO_DIFF_PROGRAMS),
    "ls-files": (),
    "ls-tree": (),
    "merge-base": (),
    "rev-parse": (),
    "status": ("--ignore-submodules=all",),
}
SWITCHES = {
    "core.bigFileThreshold": str(MAX_FILE_BYTES),  # a log shows no lines of a larger file
    "core.fsmonitor": "",
    "core.hooksPath": os.devnull,
    "core.quotePath": "false",
    "i18n.logOutputEncoding": "UTF-8",
    "log.follow": "false",
    "protocol.allow": "never",
    "submodule.recurse": "false",
}
OWN_VARIABLES = {
    "GIT_ALLOW_PROTOCOL": "none",  # unlike protocol.allow, this wins over a protocol.NAME.allow in the repository
    "GIT_FLUSH": "0",  # a log is written in large pieces, not commit by commit
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
    "LC_ALL": "C",
}
_INHERITED = (
    *("PATH", "HOME"),
    # Where the user's own configuration is. It holds their list of ignored files, and safe.directory.
    *("XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM"),
    # What Windows needs.
    *("SYSTEMROOT", "USERPROFILE", "HOMEDRIVE", "HOMEPATH", "APPDATA", "PATHEXT", "TEMP", "TMP"),
)


class Answer(NamedTuple):
    status: int
    output: bytes
    warnings: bytes  # all that git wrote to stderr


def find_git() -> str:
    """Git's absolute path. A relative PATH entry could lead into the checked repository, so it is passed over."""
    for folder in os.environ.get("PATH", os.defpath).split(os.pathsep):
        program = os.path.join(folder, "git.exe" if os.name == "nt" else "git")
        if os.path.isabs(folder) and os.path.isfile(program) and os.access(program, os.X_OK):
            return program
    return ""


def _trusted_folders() -> list[str]:
    """The values of safe.directory that the user gave by GIT_CONFIG_COUNT, as CI jobs do. No other key is passed on."""
    count = os.environ.get("GIT_CONFIG_COUNT", "")
    numbers = range(min(int(count), len(os.environ))) if count.isdecimal() else ()
    return [
        os.environ.get(f"GIT_CONFIG_VALUE_{number}", "")
        for number in numbers
        if os.environ.get(f"GIT_CONFIG_KEY_{number}", "").lower() == "safe.directory"
    ]


def literal(path: str) -> str:
    """A pathspec that means this path and nothing else."""
    return f":(top,literal){path}"


def covering(paths: Iterable[str]) -> list[str]:
    """Pathspecs that take in all these paths. Where there are too many to name, folders stand for the deepest."""
    named = set(paths)
    while len(named) > MAX_PATHS:
        depth = max(path.count("/") for path in named)
        if not depth:
            return []  # the whole repository
        named = {path.rpartition("/")[0] if path.count("/") == depth else path for path in named}
    return [literal(path) for path in sorted(named)]


def decode(output: bytes) -> str:
    return output.decode("utf-8", "surrogateescape")


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


class Git:
    def __init__(self, root: str, deadline: Deadline = NO_DEADLINE, index_file: str = "") -> None:
        self.root = root
        self.deadline = deadline
        self.index_file = index_file
        # An empty value is passed on too: GIT_CONFIG_GLOBAL="" switches the global configuration off.
        self._environment = {name: value for name in _INHERITED if (value := os.environ.get(name)) is not None}
        self._environment.update(OWN_VARIABLES)
        # Past a damaged .git, git would go on to a repository further up and compare these files with that one.
        self._environment["GIT_CEILING_DIRECTORIES"] = os.path.dirname(root)
        if index_file:
            self._environment["GIT_INDEX_FILE"] = index_file

    def run(self, subcommand: str, *arguments: str, feed: bytes = b"", allowed: Sequence[int] = (0,)) -> bytes:
        """The output of one read-only subcommand. An exit status outside `allowed` is a GitError."""
        return self.ask(subcommand, *arguments, feed=feed, allowed=allowed).output

    def ask(self, subcommand: str, *arguments: str, feed: bytes = b"", allowed: Sequence[int] = (0,)) -> Answer:
        """Git's whole answer, for a caller that needs its warnings beside the output that `run` gives."""
        always = SUBCOMMANDS[subcommand]
        program = find_git()
        if not program:
            raise GitError("git was not found on PATH; install it, or use --no-git")
        # core.worktree could point anywhere, so the working tree is stated.
        command = [program, "--no-pager", f"--work-tree={self.root}"]
        for key, value in SWITCHES.items():
            command += ("-c", f"{key}={value}")
        for folder in _trusted_folders():
            command += ("-c", f"safe.directory={folder}")
        if subcommand == "status":
            command += map(to_system, self._filters_off())
        command += (subcommand, *always, *map(to_system, arguments))
        self.deadline.check()
        budget = self.deadline.remaining()
        try:
            answer = _run_child(command, self.root, self._environment, feed, MAX_SECONDS if budget is None else budget)
        except TimeoutError:
            if budget is None:
                raise GitError(f"git {subcommand} gave no answer in {MAX_SECONDS} s; try --no-git") from None
            raise OutOfTime(f"the time budget ran out in git {subcommand}") from None
        except (OSError, ValueError) as error:
            raise GitError(f"git {subcommand} could not be started: {error}") from None
        if answer.status not in allowed:
            raise GitError(f"git {subcommand} failed: {_cause(answer.warnings, answer.status)}")
        return answer

    def _filters_off(self) -> list[str]:
        """Options that empty every filter driver: `status` runs them on files whose timestamps changed."""
        keys = decode(self.run("config", r"^filter\.", allowed=(0, 1))).split("\0")
        options: list[str] = []
        for driver in sorted({key.rpartition(".")[0] for key in keys if key}):
            if "=" in driver:  # `-c` would cut the key there and leave the driver on
                raise GitError('a filter driver has "=" in its name and cannot be switched off; use --no-git')
            for setting in ("clean=", "smudge=", "process=", "required=false"):
                options += ("-c", f"{driver}.{setting}")
        return options


def _run_child(command: list[str], folder: str, variables: Mapping[str, str], feed: bytes, seconds: float) -> Answer:
    """A child's answer. Raises TimeoutError after `seconds`.

    `subprocess.run` would overstay on Windows. There, git.exe is a launcher whose child inherits the pipes, and `run`
    kills the launcher and then reads the pipes to their end.
    """
    import subprocess  # not at the top: most hook calls start no child

    child = subprocess.Popen(
        command,
        cwd=folder,
        env=variables,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),  # or, under a desktop app, each child opens a console
    )
    try:
        output, warnings = child.communicate(feed, seconds)
    except subprocess.TimeoutExpired:
        raise TimeoutError from None
    finally:
        # This also runs after Ctrl-C. The pipes are left to close with `child`: on Windows, closing one would block.
        child.kill()
        child.wait()
    return Answer(child.returncode, output, warnings)


def _cause(stderr: bytes, status: int) -> str:
    lines = stderr.decode("utf-8", "replace").strip().splitlines()
    cause = next((line for line in lines if line.startswith(("fatal:", "error:"))), lines[0] if lines else "")
    if "dubious ownership" in cause:
        return "the repository belongs to another user; add it to git's safe.directory, or use --no-git"
    return masked_part(cause.removeprefix("fatal: "), 0, 200) or f"exit status {status}"
