"""The certain fixes as a patch for `git apply`. It is built from a doc's bytes, so all else stays as it is."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ..model.errors import Unreadable
from ..model.findings import Finding, Replacement
from ..repo.files import as_text
from ..repo.trees import Tree
from .clean import clean_finding, clean_line
from .text_format import BOLD, CYAN, GREEN, PLAIN, RED, painted
from .unified_diff import unified_diff

_UTF8_MARK = b"\xef\xbb\xbf"
_ENCODINGS = ("utf-8", "cp1252", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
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
        self._mark, self._encoding, self._errors = _encoding_of(data)
        text = data[len(self._mark) :].decode(self._encoding, self._errors)
        self._lines: list[str] = re.findall(r"[^\r\n]*+(?:\r\n|\r|\n)|[^\r\n]++", text)
        self._fixes: defaultdict[int, set[Replacement]] = defaultdict(set)

    def accept(self, replacements: Sequence[Replacement]) -> None:
        """All of one finding's replacements, or none."""
        by_line: dict[int, set[Replacement]] = {}
        for fix in replacements:
            self._check(fix)
            by_line.setdefault(fix.line, set(self._fixes[fix.line])).add(fix)
        for fixes in map(sorted, by_line.values()):
            if any(left.column + len(left.old) > right.column for left, right in zip(fixes, fixes[1:], strict=False)):
                raise _CannotPatch("it overlaps another fix")
        self._fixes.update(by_line)

    def _check(self, fix: Replacement) -> None:
        if not (0 < fix.line <= len(self._lines) and self._lines[fix.line - 1].startswith(fix.old, fix.column)):
            raise _CannotPatch("the doc does not have the expected text there")
        try:
            fix.new.encode(self._encoding)
        except UnicodeEncodeError:
            raise _CannotPatch("the doc's encoding cannot hold the new text") from None

    def fixed(self) -> bytes:
        lines = list(self._lines)
        for number, fixes in self._fixes.items():
            for fix in sorted(fixes, reverse=True):
                line = lines[number - 1]
                lines[number - 1] = line[: fix.column] + fix.new + line[fix.column + len(fix.old) :]
        return self._mark + "".join(lines).encode(self._encoding, self._errors)


def _encoding_of(data: bytes) -> tuple[bytes, str, str]:
    """The byte order mark, codec and error handler that give the text the scan saw, and give these bytes back."""
    seen = as_text(data)
    for encoding in _ENCODINGS:
        mark = _UTF8_MARK if encoding == "cp1252" else "\ufeff".encode(encoding)
        mark = mark if data.startswith(mark) else b""
        body = data[len(mark) :]
        errors = "surrogateescape" if encoding == "cp1252" else "strict"  # cp1252 leaves five bytes undefined
        try:
            body.decode(encoding, errors)
        except UnicodeDecodeError:
            continue
        if re.sub("\r\n?", "\n", body.decode(encoding, "replace")) == seen:
            return mark, encoding, errors
    raise _CannotPatch("the doc's encoding cannot be kept")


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
    """A terminal would obey escape sequences in a doc's lines, and nobody applies a patch from there."""
    lines = data.decode("utf-8", "replace").removesuffix("\n").split("\n")
    return painted(([(_STYLES.get(line[:1], PLAIN), clean_line(line, limit=2000))] for line in lines), colour)
