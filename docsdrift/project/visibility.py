"""Whether a declaration is offered to users. The rows of text/languages.py say so for the other languages."""

import re

from ..model.members import Member
from ..model.patterns import regex
from .files import File
from .modules import exports_of

_OF_THE_CODE = frozenset({"type", "function", "constant", "field"})  # and not typed by a user
# `@deprecated` or `@internal` in a doc comment, Go's `Deprecated:`, and Rust's `#[deprecated]` and `#[doc(hidden)]`.
_NOT_FOR_USERS = regex(r"@deprecated|@internal\b|#\[deprecated|#\[doc\(hidden|\bDeprecated:")
_ROWS_ABOVE = 12  # in which a declaration's comment and annotations are read


def is_offered(member: Member, file: File) -> bool:
    """Whether users are offered a member: it is not private, hidden or deprecated.

    A parameter is not judged by its function here.
    """
    if member.is_private or member.is_deprecated or member.name.startswith("_"):
        return False
    if member.role in _OF_THE_CODE and (member.owner.startswith("_") or is_kept_inside(member, file)):
        return False
    return not _is_marked_not_for_users(member, file)


def is_kept_inside(member: Member, file: File) -> bool:
    """Whether Go, Rust, Java or JavaScript hides a declaration from other modules, whatever its owner is."""
    name, row = member.name, file.row(member.line).lstrip()
    if file.language == "go":
        return name[:1].islower()
    if file.language == "rust":  # the variants of an enum have no mark of their own
        return not row.startswith("pub ") and not (member.role == "field" and name[:1].isupper())
    if file.language == "java" and member.role == "function":  # the methods of an interface need no mark
        has_an_interface = file.reading("has an interface", lambda: "interface " in file.source.shape, True)
        return not has_an_interface and not re.search(r"\b(?:public|protected)\b", row)
    if file.language == "javascript":
        if member.owner:
            return row.startswith(("private ", "protected ", "#"))
        exports = exports_of(file)
        return not (row.startswith("export ") or exports.is_open or name in _exported_names(file))
    return False


def _exported_names(file: File) -> frozenset[str]:
    def read() -> frozenset[str]:
        return frozenset(name for export in exports_of(file).bound for name in (export.name, export.original))

    return file.reading("exported names", read, frozenset())


def _is_marked_not_for_users(member: Member, file: File) -> bool:
    """Whether the comment or the annotations right above a declaration say so."""
    if not file.language or not file.reading("has marks", lambda: _has_a_mark(file.text), False):
        return False
    for line in range(member.line - 1, max(0, member.line - _ROWS_ABOVE), -1):
        code = file.code_row(line).strip()
        if not file.row(line).strip() or (code and not code.startswith(("@", "#["))):
            break
        if _NOT_FOR_USERS.search(file.row(line)):
            return True
    return False


def _has_a_mark(text: str) -> bool:
    """Whether a text marks anything as not for users. Plain words are found far faster than the pattern."""
    return any(word in text for word in ("deprecated", "Deprecated", "@internal", "(hidden")) and bool(
        _NOT_FOR_USERS.search(text)
    )
