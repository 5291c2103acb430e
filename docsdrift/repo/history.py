"""Look-ups in git history. Each is limited by path."""

from collections.abc import Sequence
from typing import NamedTuple

from ..model.patterns import regex
from .files import as_text
from .git import MAX_PATHS, Git, covering, decode, literal
from .queries import versions
from .secrets import is_secret

MAX_COMMITS = 1000  # whose removed lines are read
# Binary files Makefile and Makefile differ. A deleted file's second name is /dev/null.
_BINARY = regex(r"(?m)^Binary files (.+) and (?:\1|/dev/null) differ$")


class Edit(NamedTuple):
    """What one commit took out of one file."""

    commit: str
    path: str  # as it was called before the commit
    removed: str  # the removed lines


class Edits(NamedTuple):
    found: list[Edit]
    is_cut_short: bool = False  # the files have older commits, which were not read


def edits(git: Git, paths: Sequence[str]) -> Edits:
    """The edits that removed lines from these files, newest first."""
    paths = [path for path in paths if not is_secret(path)][:MAX_PATHS]
    if not paths:
        return Edits([])
    shape = ("--format=%x00%H", "--patch", "--unified=0", "--no-prefix", "--no-merges", "--no-renames")
    # A folder may once have had a file's name, and a secret in it.
    limits = [*map(literal, paths), *(f":(top,exclude,literal){path}/" for path in paths)]
    output = git.run("log", *shape, f"--max-count={MAX_COMMITS + 1}", "--full-history", "HEAD", "--", *limits)
    found = []
    entries = decode(output).split("\0")[1:]
    for entry in entries[:MAX_COMMITS]:
        commit, _, patch = entry.partition("\n")
        for part in patch.split("\ndiff --git ")[1:]:
            header, _, hunks = part.partition("\n@@")
            path = header.partition("\n--- ")[2].partition("\n")[0].rstrip("\t")
            removed = "\n".join(line[1:] for line in hunks.split("\n") if line.startswith("-"))
            if removed and path in paths:
                found.append(Edit(commit, path, removed.replace("\r\n", "\n").replace("\r", "\n")))
            elif (binary := _BINARY.search(header)) and binary[1] in paths:
                found.append(Edit(commit, binary[1], ""))
    return Edits(_with_texts_that_git_hides(git, found), len(entries) > MAX_COMMITS)


def _with_texts_that_git_hides(git: Git, found: list[Edit]) -> list[Edit]:
    """The edits, with the whole earlier text as what was removed where git shows no lines, as of a UTF-16 file."""
    hidden = [(edit.commit + "^", edit.path) for edit in found if not edit.removed]
    if not hidden:
        return found
    texts = {key: as_text(data) for key, data in versions(git, hidden).items() if isinstance(data, bytes)}
    filled = (edit._replace(removed=edit.removed or texts.get((edit.commit + "^", edit.path), "")) for edit in found)
    return [edit for edit in filled if edit.removed]  # a file past the size limit has no text


def deletions(git: Git, paths: Sequence[str]) -> list[tuple[str, str]]:
    """Each commit and file that was deleted at, below or near these paths, newest first. No file is opened."""
    return _files_of_commits(git, "--diff-filter=D", "HEAD", "--", *covering(paths))


class Arrival(NamedTuple):
    """The commit that added a file."""

    commit: str
    deleted: list[str]  # by the same commit. If the file was moved, its old path is among these


def arrivals(git: Git, paths: Sequence[str]) -> dict[str, Arrival]:
    """For each path, the newest commit that added it. No file is opened."""
    added: dict[str, str] = {}
    wanted = set(paths)
    for commit, path in _files_of_commits(git, "--diff-filter=A", "HEAD", "--", *covering(paths)):
        if path in wanted:
            added.setdefault(path, commit)
    if not added:
        return {}
    deleted: dict[str, list[str]] = {commit: [] for commit in added.values()}
    feed = "".join(f"{commit}\n" for commit in deleted).encode()
    for commit, path in _files_of_commits(git, "--diff-filter=D", "--no-walk", "--stdin", "--", feed=feed):
        deleted[commit].append(path)
    return {path: Arrival(commit, deleted[commit]) for path, commit in added.items()}


def _files_of_commits(git: Git, *selection: str, feed: bytes = b"") -> list[tuple[str, str]]:
    shape = ("--format=%x01%H", "-z", "--name-only", "--no-renames")
    output = git.run("log", *shape, *selection, feed=feed)
    found = []
    for entry in decode(output).split("\x01")[1:]:
        commit, *files = entry.split("\0")
        found += [(commit, path.lstrip("\n")) for path in files if path]
    return found


def is_partial(git: Git) -> bool:
    """Whether the clone was made without old contents, as by `git clone --filter=blob:none`."""
    return bool(git.run("config", r"^remote\..*\.promisor$|^extensions\.partialclone$", allowed=(0, 1)))
