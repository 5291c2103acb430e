"""What the text of a shell command shows of its use of git."""

from ..model.patterns import regex

# The word after `git`: "add" in `git add -A`. An option there, as in `git -C api add`, is taken as it stands.
_SUBCOMMAND = regex(r"\bgit[ \t]++(\S++)")
_LEAVE_FILES_ALONE = frozenset({"add", "commit", "push", "status"})


def only_commits(text: str) -> bool:
    """Whether a command runs git, and only in ways that bring no work into the files: `sed ... && git add -A`."""
    used = {word.rstrip(";") for word in _SUBCOMMAND.findall(text)}
    return bool(used) and used <= _LEAVE_FILES_ALONE


def may_add_a_worktree(text: str) -> bool:
    return "worktree" in text
