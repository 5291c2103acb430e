"""The files that an agent's tool call names."""

import os
import re
from collections.abc import Iterator
from itertools import islice

from ..model.patterns import regex

_MAX_COMMAND = 20_000  # characters searched for paths
_MAX_WORDS = 200
_HEADER = regex(r"^\*\*\*[ \t]*+(Update|Add|Delete|Move)[ \t]++File:(.+)", re.MULTILINE)
# A word of a command: in single quotes, in double quotes, or bare with escaped spaces.
_WORD = regex(r"""'([^'\n]{1,500}+)'|"([^"\n]{1,500}+)"|((?>(?:\\ |[^\s'"`;&|<>(),=])+))""")


def resolved(path: str, folder: str) -> str:
    """The real, absolute form of a path as the model typed it; "" if it cannot be one."""
    if os.name == "nt" and path[:1] == "/" and path[1:2].isalpha() and path[2:3] in ("", "/"):
        path = f"{path[1]}:/{path[3:]}"  # Git Bash's spelling of a drive
    try:
        return "" if "\0" in path else os.path.realpath(os.path.join(folder, os.path.expanduser(path)))
    except (OSError, ValueError):
        return ""


def paths_in_patch(patch: str) -> list[str]:
    """The files that a patch in the V4A format names, as typed: "*** Update File: cli.py"."""
    paths = []
    for action, rest in _HEADER.findall(patch):
        typed = rest.split("->", 1) if action == "Move" else [rest]  # *** Move File: old.py -> new.py
        paths += [path.strip() for path in typed]
    return paths


def named_paths(command: str, cwd: str) -> list[str]:
    """Existing paths that a command or script speaks of: `cd ../api && make format` changes another project."""
    text = command[:_MAX_COMMAND]
    words = islice(dict.fromkeys(_words(text.replace("${HOME}", "~").replace("$HOME", "~"))), _MAX_WORDS)
    return [resolved(word, cwd) for word in words if os.path.lexists(os.path.join(cwd, os.path.expanduser(word)))]


def _words(text: str) -> Iterator[str]:
    for single, double, bare in _WORD.findall(text.replace("\0", " ")):
        word = single or double or bare.replace("\\ ", " ")
        yield word
        if " " in word and not bare:  # a quoted command
            yield from word.split()
        elif "*" in word:
            yield os.path.dirname(word.partition("*")[0])
