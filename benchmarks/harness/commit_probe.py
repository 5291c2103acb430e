"""Replays a repository's commits through the hooks, as the edits of one session. Run once per sample.

usage: python -m harness.commit_probe CHECKOUT ROOT COMMIT... It prints a JSON list with an entry for each commit after
the first, and leaves ROOT at the last.
"""

import json
import sys
from itertools import pairwise
from pathlib import Path

from .clones import check_out, git
from .probe import Hermes


def replay(hermes: Hermes, root: Path, parent: str, commit: str) -> dict:
    """One call of the patch tool, which changes all the files of the commit."""
    names = git(root, "diff-tree", "-r", "-z", "--name-only", "--no-renames", parent, commit).split("\0")[:-1]
    paths = [str(root / name) for name in names]
    patch = "".join(f"*** Update File: {path}\n" for path in paths)  # the hooks read the files, not the hunks

    def apply() -> dict:
        check_out(root, commit)
        return {"files_modified": paths}

    seconds, entry = hermes.run_tool("patch", {"mode": "patch", "patch": patch}, apply)
    entry = entry or {}
    return {"seconds": seconds, "not_checked": entry.get("not_checked", ""), "findings": len(entry.get("new", ()))}


def main(checkout: str, root: str, *commits: str) -> None:
    check_out(Path(root), commits[0])
    hermes = Hermes(checkout, root)
    print(json.dumps([replay(hermes, Path(root), parent, commit) for parent, commit in pairwise(commits)]))


if __name__ == "__main__":
    main(*sys.argv[1:])
