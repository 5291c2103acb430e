"""The paths of a request: the one project that they lie in, and the docs that they stand for."""

import os
from collections.abc import Sequence

from ..model.errors import DriftError
from ..model.scan_options import ScanOptions
from ..project.roles import role_of
from ..project.store import FileStore
from ..repo.trees import Tree, WorkTree, find_root


def outermost(paths: Sequence[str]) -> str:
    """The path whose project holds all the others. Raises DriftError if there is none.

    Outside git a project is the folder that was named, or the folder of the file that was named.
    So README.md and docs/guide.md lie in one, but docs/guide.md and api/index.md do not.
    """
    roots = {path: WorkTree.around(path, use_git=False).root for path in paths}
    outer = min(paths, key=lambda path: len(roots[path]))
    for path, root in roots.items():
        is_plain_folder_inside = not find_root(root) and root.startswith(os.path.join(roots[outer], ""))
        if root != roots[outer] and not is_plain_folder_inside:
            advice = "run once for each" if find_root(root) else "outside git, name the folder that holds both"
            raise DriftError(f"{outer} and {path} lie in different projects, {roots[outer]} and {root}; {advice}")
    return outer


def from_the_root(path: str, root: str) -> str:
    """A path as reports spell it; "" for the root itself."""
    relative = os.path.relpath(os.path.realpath(path), root).replace(os.sep, "/")
    if ".git" in relative.split("/"):
        raise DriftError(f"{path} is inside git's own folder; name a folder or doc of the project")
    return "" if relative == "." else relative


def require_a_doc(path: str, store: FileStore) -> None:
    """Refuses a file that no scan would look at, so that it is not called clean."""
    role = store.role_of(path)
    if role == "left out":
        raise DriftError(f"{path} is not a doc that is checked; list it under include_paths")
    if role != "doc":
        raise DriftError(f"{path} is not a doc that is checked; name a doc or a folder, or leave the path out")


def has_a_doc(tree: Tree, under: tuple[str, ...], unread: Sequence[str]) -> bool:
    """Whether there may be a doc at or below one of these paths. There is none in `docs-drift src`."""
    is_under = ScanOptions(under=under).is_under
    if any(map(is_under, unread)):
        return True
    return any(role_of(path) in ("doc", "left out") for path in filter(is_under, tree.paths))
