"""A checkout's text, sorted into docs and code by rules of the benchmark's own."""

import re
from collections.abc import Iterator
from pathlib import Path

from .clones import git

_MAX_BYTES = 1 << 20
_DOC = re.compile(r"\.(?:mdx?|markdown|rst|adoc|txt|html|[1-9])$", re.I)
_PAGE = re.compile(r"\.(?:mdx?|rst)$", re.I)
_ASIDE = re.compile(
    r"(?:^|/)(?:_*tests?_*|[\w-]*fixtures?_*|testdata|specs?|e2e|examples?|playground|benchmarks?|vendor|node_modules"
    r"|third_party|[\w-]*templates?[\w-]*)/|(?:^|/)(?:test_|conftest)|[._-](?:test|spec)\.",
    re.I,
)
_PAST = re.compile(
    r"change|history|release|news|migrat|upgrad|blog|posts/|version|archive|deprecat|proposal|plans?/|adrs?/"
    r"|\d{4}-\d\d|/v\d|中文|[._/-](?:zh|cn|ja|ko|fr|de|es|ru)[._/-]",
    re.I,
)
_ABOUT_THE_PAST = re.compile(r"deprecat|removed|renamed|no longer|formerly|previously|legacy", re.I)


class Sources:
    def __init__(self, root: Path) -> None:
        self.name = root.name
        entries = (entry.partition("\t") for entry in git(root, "ls-files", "-sz").split("\0")[:-1])
        self.paths = [path for mode, _, path in entries if mode.startswith("100")]  # no link, no submodule
        self.docs: dict[str, str] = {}  # those that describe today's code
        self.code: dict[str, str] = {}  # every other text that is no doc, test or example
        for path in self.paths:
            if _ASIDE.search(path):
                continue
            is_current_page = _PAGE.search(path) and not _PAST.search(path)
            if (is_current_page or not _DOC.search(path)) and (text := _text(root / path)):
                (self.docs if is_current_page else self.code)[path] = text

    def doc_lines(self, word: str) -> Iterator[tuple[str, int, list[str]]]:
        """For each visible line with `word`, unless it is about the past: the doc, the 0-based line, all its lines."""
        for path, text in self.docs.items():
            lines = text.split("\n") if word in text else []
            for index, line in enumerate(lines):
                if word in line and not _ABOUT_THE_PAST.search(line) and not line.startswith("<!--"):
                    yield path, index, lines


def _text(path: Path) -> str:
    try:
        text = path.read_bytes().decode() if path.stat().st_size <= _MAX_BYTES else ""
    except UnicodeDecodeError:
        return ""
    return "" if "\0" in text else text


def line_of(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1
