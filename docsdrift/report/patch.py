"""The certain fixes as a patch for `git apply`. It is built from a doc's bytes, so all else stays as it is."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ..model.errors import Unreadable
from ..model.findings import Finding, Replacement
from ..repo.files import encoding_of
from ..repo.trees import Tree
from .clean import clean_finding, clean_line
from .text_format import BOLD, CYAN, GREEN, PLAIN, RED, painted
from .unified_diff import unified_diff

_MARKS = {"\ufeff".encode(codec): codec for codec in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8")}
_STYLES = {"d": BOLD, "@": CYAN, "-": RED, "+": GREEN}


class Patch(NamedTuple):
    data: bytes
    fixed: int  # findings of which nothing remains once it is applied
    left: tuple[tuple[Finding, str], ...]  # the others, cleaned, each with why


class _CannotPatch(Exception):
    pass


class _Doc:
    """One doc's lines, and the replacements accepted for it so far."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        encoding = encoding_of(data)
        # A codec that drops the byte order mark would write it back in this machine's order.
        self._mark, self._encoding = next(
            ((mark, codec) for mark, codec in _MARKS.items() if data.startswith(mark)), (b"", encoding)
        )
        try:
            text = data[len(self._mark) :].decode(self._encoding, "surrogateescape")
        except UnicodeDecodeError:
            raise _CannotPatch("the doc is damaged, so its other bytes cannot be kept") from None
        # Bytes that are not UTF-8 are kept as they are, but which encoding new text would need is not known.
        self._takes_only_ascii = bool(re.search("[\udc80-\udcff]", text))
        self._accepted: set[frozenset[Replacement]] = set()
        self._lines: list[str] = re.findall(r"[^\r\n]*+(?:\r\n|\r|\n)|[^\r\n]++", text)
        self._fixes: defaultdict[int, list[Replacement]] = defaultdict(list)

    def accept(self, replacements: Sequence[Replacement]) -> None:
        """All of one finding's replacements, or none."""
        if frozenset(replacements) in self._accepted:
            return  # the same finding, in a link to this doc
        by_line: dict[int, list[Replacement]] = {}
        for fix in replacements:
            self._check(fix)
            by_line.setdefault(fix.line, list(self._fixes[fix.line])).append(fix)
        for fixes in by_line.values():
            for left, right in pairwise(sorted(fixes)):
                if left.column + len(left.old) > right.column or left.column == right.column:
                    raise _CannotPatch("it overlaps another fix")
        self._fixes.update(by_line)
        self._accepted.add(frozenset(replacements))

    def _check(self, fix: Replacement) -> None:
        if not (0 < fix.line <= len(self._lines) and self._lines[fix.line - 1].startswith(fix.old, fix.column)):
            raise _CannotPatch("the doc does not have the expected text there")
        if self._takes_only_ascii and not fix.new.isascii():
            raise _CannotPatch("the doc's encoding cannot hold the new text")

    def fixed(self) -> bytes:
        lines = list(self._lines)
        for number, fixes in self._fixes.items():
            for fix in sorted(fixes, reverse=True):
                line = lines[number - 1]
                lines[number - 1] = line[: fix.column] + fix.new + line[fix.column + len(fix.old) :]
        return self._mark + "".join(lines).encode(self._encoding, "surrogateescape")


def make_patch(findings: Sequence[Finding], tree: Tree) -> Patch:
    docs: dict[str, _Doc] = {}
    left = []
    for finding in findings:
        try:
            _add(finding, tree, docs)
        except (_CannotPatch, Unreadable) as reason:
            left.append((clean_finding(finding), str(reason)))
    data = b"".join(unified_diff(path, doc.data, doc.fixed()) for path, doc in sorted(docs.items()))
    return Patch(data, len(findings) - len(left), tuple(left))


def _add(finding: Finding, tree: Tree, docs: dict[str, _Doc]) -> None:
    if not finding.replacements:
        raise _CannotPatch("no fix is certain")
    if clean_finding(finding).replacements != finding.replacements:
        raise _CannotPatch("the text looks like a secret, or holds control characters")
    path = finding.doc.path
    if path not in tree.changes and tree.work.disk.is_link(path):
        path = tree.work.disk.resolve(path)  # git would patch the link's own text
    if path not in docs:
        content = tree.read(path)
        if not isinstance(content, bytes):
            raise _CannotPatch("the doc cannot be read")
        docs[path] = _Doc(content)
    docs[path].accept(finding.replacements)
    if rest := sorted({finding.doc.line, *finding.also_at_lines} - {fix.line for fix in finding.replacements}):
        raise _CannotPatch(f"only in part: no fix is certain at line {', '.join(map(str, rest[:20]))}")


def patch_for_terminal(data: bytes, colour: bool) -> str:
    """A patch, cleaned and coloured for display.

    A terminal would obey escape sequences in a doc's lines, and nobody applies a patch from there.
    """
    lines = data.decode("utf-8", "replace").removesuffix("\n").split("\n")
    return painted(([(_STYLES.get(line[:1], PLAIN), clean_line(line, limit=2000))] for line in lines), colour)
