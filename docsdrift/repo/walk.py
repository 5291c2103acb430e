"""The file list of a folder that git does not manage."""

import os
from typing import NamedTuple

from ..model.errors import DriftError
from .deadline import Deadline
from .files import from_system, is_link

MAX_FILES = 500_000
# With no git to say what is ignored, these stand in: tool state, installed packages and build output.
_SKIPPED_NAMES = (
    ".git .hg .svn node_modules __pycache__ .venv venv .tox .nox .mypy_cache .pytest_cache .ruff_cache .cache .next "
    ".nuxt .gradle .terraform site-packages dist target _build _site htmlcov"
)
SKIPPED_FOLDERS = frozenset(_SKIPPED_NAMES.split())


class Listing(NamedTuple):
    paths: frozenset[str]
    closed_folders: frozenset[str]  # those of the paths that are folders which cannot be listed


def walk(root: str, deadline: Deadline) -> Listing:
    """Every file below root. A link, and a folder that cannot be listed, is one entry and is not entered."""
    found = []
    closed_folders = []
    folders = [""]
    while folders:
        deadline.check()
        folder = folders.pop()
        try:
            with os.scandir(os.path.join(root, folder)) as listing:
                entries = list(listing)
            if folder and any(entry.name == "pyvenv.cfg" for entry in entries):
                continue
            for entry in entries:
                if entry.name in SKIPPED_FOLDERS:
                    continue
                if entry.is_dir(follow_symlinks=False) and not is_link(entry.stat(follow_symlinks=False)):
                    folders.append(f"{folder}{entry.name}/")
                else:
                    found.append(folder + entry.name)
        except OSError as error:
            if not folder:
                raise DriftError(f"cannot list {root}: {error.strerror}") from None
            closed_folders.append(folder[:-1])
        if len(found) > MAX_FILES:
            raise DriftError(f"more than {MAX_FILES:,} files below {root}; name a project's folder")
    return Listing(frozenset(map(from_system, found + closed_folders)), frozenset(map(from_system, closed_folders)))
