"""One function per question put to git."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..model.errors import DriftError, GitError, Unreadable
from ..model.patterns import regex
from .files import MAX_FILE_BYTES, TOO_LARGE, is_binary_name
from .git import Git, decode, encode, literal
from .secrets import is_secret

Content = bytes | Unreadable | None  # what a path holds; None when there is no such file
Version = tuple[str, str]  # a commit and a path
MAX_BLOB_BYTES = 256 << 20  # of earlier versions, in one request
_MAX_NAMED = 100  # more paths than this may not fit a Windows command line
LINK_MODE = "120000"
_ABSENT_MODE = "000000"
# warning: could not open directory 'docs/': Permission denied
_CLOSED_FOLDER = regex(r"^warning: could not open directory '(.+)/': ", re.MULTILINE)
_NEVER_FETCHES = (
    "a partial clone may lack earlier versions; docs-drift never fetches, so clone without `--filter`, "
    "or in GitHub Actions check out without `filter` and `sparse-checkout`"
)


class Status(NamedTuple):
    head: str  # "" before the first commit
    changed: frozenset[str]  # every path that may differ from HEAD, untracked ones too
    untracked: frozenset[str]
    deleted: frozenset[str]  # in the index, but not on disk
    unstaged: frozenset[str]  # tracked, and not as the index has them
    unmerged: frozenset[str]  # in conflict, so that the index has no one version
    staged: frozenset[str]  # with content in the index that HEAD lacks
    staged_as_deleted: frozenset[str]
    not_links: frozenset[str]  # changed, and no link on disk, whatever the index has
    closed_folders: frozenset[str]  # git could not list these. Each is one untracked path
    has_warnings: bool  # such as for a file that git could not look at, and so does not list as changed


class _Entry(NamedTuple):
    """What `git status` says of one tracked path. A state is a letter, as in `git status --short`, or "."."""

    path: str
    in_index: str
    on_disk: str
    mode_on_disk: str
    is_unmerged: bool


def status(git: Git, excluded: Sequence[str]) -> Status:
    """What `git status` says.

    `excluded` are pathspecs that leave out the secrets: git opens a tracked file to see whether it changed.
    """
    options = ("--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames", "--untracked-files=all")
    answer = git.ask("status", *options, "--", *excluded)
    closed_folders = frozenset(_CLOSED_FOLDER.findall(decode(answer.warnings)))
    head = ""
    untracked = set(closed_folders)
    entries = []
    for line in decode(answer.output).split("\0"):
        if line.startswith("# branch.oid ") and not line.endswith(")"):
            head = line.rpartition(" ")[2]
        elif line.startswith("? "):
            untracked.add(line[2:].rstrip("/"))  # a nested repository is listed as a folder
        elif line.startswith(("1 ", "u ")):
            entries.append(_entry(line))
    return Status(
        head=head,
        changed=frozenset(entry.path for entry in entries) | untracked,
        untracked=frozenset(untracked),
        deleted=frozenset(entry.path for entry in entries if entry.mode_on_disk == _ABSENT_MODE) - untracked,
        unstaged=frozenset(entry.path for entry in entries if entry.on_disk != "."),
        unmerged=frozenset(entry.path for entry in entries if entry.is_unmerged),
        staged=frozenset(entry.path for entry in entries if entry.in_index not in ".D"),
        staged_as_deleted=frozenset(entry.path for entry in entries if entry.in_index == "D"),
        not_links=frozenset(entry.path for entry in entries if entry.mode_on_disk != LINK_MODE),
        closed_folders=closed_folders,
        has_warnings=bool(answer.warnings),
    )


def _entry(line: str) -> _Entry:
    """The entry of one status line.

    From "1 .M N... 100644 100644 100644 ID ID PATH". A conflict starts with "u", and has one more mode and id.
    """
    is_unmerged = line.startswith("u")
    fields = line.split(" ", 10 if is_unmerged else 8)
    states, mode_on_disk = fields[1], fields[6 if is_unmerged else 5]
    return _Entry(fields[-1], states[0], states[1], mode_on_disk, is_unmerged)


def is_shallow(git: Git) -> bool:
    return git.run("rev-parse", "--is-shallow-repository").strip() == b"true"


def commit_of(git: Git, revision: str) -> str:
    """The commit that a user's revision names; `A...` and `A...B` name a merge base."""
    if "..." in revision:
        ends = [commit_of(git, end or "HEAD") for end in revision.split("...", 1)]
        if base := decode(git.run("merge-base", *ends, allowed=(0, 1))).strip():
            return base
        advice = "; this clone is shallow: run `git fetch --unshallow`" if is_shallow(git) else ""
        raise DriftError(f"{revision!r} has no merge base{advice}")
    if ".." in revision and not revision.startswith(":/"):
        raise DriftError(f"{revision!r} is a range; give one revision, or `main...` for the merge base with main")
    if not revision or revision.startswith(("-", "^")) or not revision.isprintable():
        raise DriftError(f"{revision!r} is not a revision")
    found = git.run("rev-parse", "--verify", "--quiet", f"{revision}^{{commit}}", allowed=(0, 1, 128))
    if commit := decode(found).strip():
        return commit
    if is_shallow(git):
        raise DriftError(
            f"revision {revision!r} is not in this shallow clone; run `git fetch --unshallow`, fetch that branch, "
            "or check out with `fetch-depth: 0` in GitHub Actions"
        )
    raise DriftError(f"revision {revision!r} is not a commit of this repository")


def is_in_history(git: Git, revision: str) -> bool:
    """Whether a revision is HEAD or one of its ancestors. One that this clone lacks is neither."""
    try:
        commit = commit_of(git, revision)
    except GitError:
        raise
    except DriftError:
        return False
    return git.ask("merge-base", "--is-ancestor", commit, "HEAD", allowed=(0, 1)).status == 0


def changed_between(git: Git, old: str, new: str) -> list[str]:
    return decode(git.run("diff-tree", "-r", "-z", "--name-only", "--no-renames", old, new, "--")).split("\0")[:-1]


def ignored(git: Git, paths: Iterable[str]) -> set[str]:
    # The leading "./" keeps a name that starts with a colon from being read as pathspec magic.
    feed = b"".join(b"./" + encode(path) + b"\0" for path in paths)
    output = git.run("check-ignore", "-z", "--stdin", "--no-index", feed=feed, allowed=(0, 1))
    return {path.removeprefix("./") for path in decode(output).split("\0")[:-1]}


def contents(git: Git, commit: str, paths: Iterable[str]) -> dict[str, Content]:
    """What these paths hold in a commit, or with "" in the index."""
    return {path: content for (_, path), content in versions(git, [(commit, path) for path in paths]).items()}


def versions(git: Git, wanted: Iterable[Version]) -> dict[Version, Content]:
    """What each path holds in its commit. Of a secret, only that it exists."""
    found: dict[Version, Content] = {}
    asked = []
    for commit, path in wanted:
        if "\n" in path or path.endswith("\r"):
            is_there = not commit or any(_lacking(git, [(commit, path)]))
            found[commit, path] = Unreadable("its name holds a line break") if is_there else None
        else:
            asked.append((commit, path))
    if not asked:
        return found
    feed = b"".join(encode(f"{commit or ':0'}:{path}\n") for commit, path in asked)
    try:
        answers = git.run("cat-file", "--batch-check", feed=feed).split(b"\n")
    except GitError as error:
        raise GitError(f"{error} ({_NEVER_FETCHES})") from None
    blobs: list[tuple[Version, bytes, int]] = []
    room = MAX_BLOB_BYTES
    for version, answer in zip(asked, answers, strict=False):
        fields = answer.split(b" ")
        if answer.endswith(b" missing") or fields[1] != b"blob":
            found[version] = None
        elif is_secret(version[1]) or is_binary_name(version[1]):
            found[version] = b""
        elif (size := int(fields[2])) > min(MAX_FILE_BYTES, room):
            found[version] = Unreadable(TOO_LARGE if size > MAX_FILE_BYTES else "too many files changed")
        else:
            room -= size
            blobs.append((version, fields[0], size))
    for commit, path in _lacking(git, [version for version in asked if found.get(version, b"") is None]):
        if not (is_secret(path) or is_binary_name(path)):
            raise GitError(f"git does not have {path} as it was in {commit[:10]} ({_NEVER_FETCHES})")
        found[commit, path] = b""
    if blobs:
        output = git.run("cat-file", "--batch", feed=b"".join(name + b"\n" for _, name, _ in blobs))
        position = 0
        for version, _, size in blobs:
            start = output.index(b"\n", position) + 1
            found[version] = output[start : start + size]
            position = start + size + 1
    return found


def _lacking(git: Git, missing: list[Version]) -> Iterator[Version]:
    """The versions that a commit has and this clone lacks.

    Git says "missing" both of a file that a commit never had and of one whose content this clone lacks.
    """
    by_commit = defaultdict(set)
    for commit, path in missing:
        by_commit[commit].add(path)
    for commit, paths in by_commit.items():
        if commit:
            named = map(literal, paths) if len(paths) <= _MAX_NAMED else ()
            for entry in decode(git.run("ls-tree", "-r", "-z", commit, "--", *named)).split("\0"):
                header, _, path = entry.partition("\t")
                if " blob " in header and path in paths:
                    yield commit, path
