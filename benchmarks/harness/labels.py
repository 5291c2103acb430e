"""Verdicts on findings, and what a labeller needs to give one.

A label file is {"OWNER/NAME": {"KEY": {"true": true or false, "reason": "..."}}}.
"""

import json
from argparse import ArgumentParser
from pathlib import Path

from .command import CannotRun, read_json

_CONTEXT = 6  # lines on each side


def add_unlabelled(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--unlabelled",
        type=Path,
        metavar="FILE",
        help="write what has no label here, one JSON object a line; it quotes the repositories: do not commit it",
    )


def with_context(root: Path, finding: dict) -> dict:
    """Adds the numbered lines around both sides, as they are checked out now."""
    return finding | {f"{side}_context": _around(root, finding[side]) for side in ("doc", "code")}


def _around(root: Path, location: str | None) -> list[str]:
    name, _, line = (location or "").rpartition(":")
    path = (root / name).resolve()
    if not (line.isdigit() and path.is_relative_to(root) and path.is_file()):
        return []
    lines = list(enumerate(path.read_bytes().decode(errors="replace").split("\n"), 1))
    first = max(int(line) - 1 - _CONTEXT, 0)
    return [f"{number}: {text.rstrip()[:300]}" for number, text in lines[first : int(line) + _CONTEXT]]


class Labels:
    def __init__(self, evidence: Path, name: str) -> None:
        self.path = evidence / "labels" / f"{name}.json"
        self.unlabelled: list[dict] = []
        self._labels = read_json(self.path) if self.path.exists() else {}
        for repository, labels in self._labels.items():
            for key, label in labels.items():
                if not (isinstance(label, dict) and isinstance(label.get("true"), bool) and label.get("reason")):
                    raise CannotRun(f'{self.path}: {repository} {key} needs "true" (true or false) and a "reason"')

    def verdict(self, note: dict) -> bool | None:
        """What the label under the note's "repository" and "key" says, or None if there is none. It is printed too."""
        verdict = self._labels.get(note["repository"], {}).get(note["key"], {}).get("true")
        if verdict is None:
            self.unlabelled.append(note)
        word = {True: "true", False: "FALSE", None: "UNLABELLED"}[verdict]
        rule = f"{note['check']} {note['name']}" if "check" in note else note["source"]
        print(word, note["repository"], note["key"], note["doc"], rule)
        return verdict

    def finish(self, listing: Path | None) -> bool:
        """Whether every finding had a label."""
        if listing:
            listing.write_text("".join(json.dumps(finding) + "\n" for finding in self.unlabelled), "utf-8")
        if self.unlabelled:
            print(f"{len(self.unlabelled)} to label in {self.path}; --unlabelled FILE gives their text")
        return not self.unlabelled
