"""Which project a path belongs to. Starts no child and walks nothing."""

import os

from ..repo.trees import find_root

_MARKS = frozenset({"readme", "pyproject", "package", "cargo", "makefile", "gemfile", "agents", "docs"})


def is_too_broad(folder: str) -> bool:
    """Whether a folder is the home directory, the temporary one or above them. Those are never one project."""
    shared = (os.path.expanduser("~"), os.environ.get("TMPDIR") or os.environ.get("TEMP") or "/tmp")
    return os.path.dirname(folder) == folder or any(is_within(os.path.realpath(path), folder) for path in shared)


def is_within(path: str, folder: str) -> bool:
    return os.path.join(os.path.normcase(path), "").startswith(os.path.join(os.path.normcase(folder), ""))


def project_of(path: str, start: str) -> str:
    """The root of the project that holds a real path, or "".

    Outside git that is the folder the session started in, or else the outermost one with a README or a manifest.
    """
    root = find_root(path)
    if root and not is_too_broad(root):  # dotfiles kept in git make the home directory a repository
        return root
    found = ""
    while not is_too_broad(path):
        if _looks_like_a_project(path):
            if path == start:
                return path
            found = path
        path = os.path.dirname(path)
    return found


def _looks_like_a_project(folder: str) -> bool:
    try:
        return any(name.lower().partition(".")[0] in _MARKS or name == "go.mod" for name in os.listdir(folder))
    except (OSError, ValueError):
        return False


def path_in(root: str, path: str) -> str:
    return os.path.relpath(path, root).replace(os.sep, "/")
