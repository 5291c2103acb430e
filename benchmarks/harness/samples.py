"""Samples of labelled doc lines, one JSON object a line, and what it takes to score a report on one."""

import json
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .clones import check_out, git, scratch_clone
from .command import CannotRun, selected

FIRST_TOLD = 5  # leads, or entries of `added`: as many as an agent is told of
FIRST_PASSAGES = 12
MAX_PASSAGE_LINES = 16  # a longer passage gets no credit for the rest
REQUIRED = {"repo": str, "commit": str, "doc": str, "line": int, "label": str, "kind": str}


def read_sample(path: Path, verdicts: tuple[str, ...], required: Callable[[dict], dict] = lambda _: {}) -> list[dict]:
    """The labels in a file. `required` gives the further keys that a label needs, with their types."""
    try:
        rows = path.read_text("utf-8-sig").split("\n")
    except (OSError, ValueError) as error:
        raise CannotRun(f"cannot read {path}: {error}") from None
    return [_label(row, f"{path}:{number}", verdicts, required) for number, row in enumerate(rows, 1) if row.strip()]


def _label(row: str, place: str, verdicts: tuple[str, ...], required: Callable[[dict], dict]) -> dict:
    try:
        label = json.loads(row)
    except ValueError as error:
        raise CannotRun(f"{place} is not JSON: {error}") from None
    label = label if isinstance(label, dict) else {}
    for key, wanted in (REQUIRED | required(label)).items():
        if not isinstance(label.get(key), wanted):
            raise CannotRun(f'{place} needs "{key}" ({wanted.__name__})')
    if label["label"] not in verdicts:
        raise CannotRun(f'{place}: "label" must be ' + " or ".join(map(json.dumps, verdicts)))
    return label


def play_sample(
    clones: Path, labels: list[dict], only: list[str] | None, jobs: int, play: Callable[[Path, list[dict]], list[dict]]
) -> list[dict]:
    """All that `play` returns. It is given a scratch clone of each repository, and that repository's labels."""

    def play_repository(repository: str) -> list[dict]:
        with scratch_clone(clones, repository) as root:
            return play(root, [label for label in labels if label["repo"] == repository])

    repositories = selected(dict.fromkeys(label["repo"] for label in labels), only)
    with ThreadPoolExecutor(jobs) as pool:
        return [line for lines in pool.map(play_repository, repositories) for line in lines]


def check_out_with_old_doc(root: Path, commit: str, doc: str) -> None:
    """Checks out a commit as if its author had forgotten that one doc."""
    check_out(root, commit)
    git(root, "restore", "--source=HEAD^", "--", doc)


def holds(entry: dict, label: dict) -> bool:
    """Whether a finding, a lead or a passage holds the label's line."""
    doc, _, start = entry["doc"].rpartition(":")
    first = int(start)
    last = min(entry.get("end_line", first), first + MAX_PASSAGE_LINES - 1)
    return doc == label["doc"] and (first <= label["line"] <= last or label["line"] in entry.get("also_at_lines", ()))


def folded(name: str) -> str:
    """The name without what differs between spellings: `--dry-run` and `dryRun` both give "dryrun"."""
    return re.sub(r"[\W_]", "", name.lower())
