"""What checks conclude, and what a scan hands to the reports."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple

Confidence = Literal["high", "medium"]
Evidence = Literal["edit", "history", "tree"]


class Location(NamedTuple):
    path: str
    line: int = 0  # 0 for the file as a whole

    def __str__(self) -> str:
        return f"{self.path}:{self.line}" if self.line else self.path


class Verdict(NamedTuple):
    """One claim judged against one tree. Only "broken" is reported; "unknown" is counted by its reason."""

    status: Literal["holds", "broken", "unknown"]
    reason: str = ""  # why it is unknown
    name: str = ""  # the finding's name, where it is not the claim's
    problem: str = ""  # what to tell the user if this is reported
    code: Location | None = None  # holds: the definition. Otherwise: where it belongs, or what contradicts it
    confidence: Confidence = "high"
    suggestion: str = ""
    absent: bool = False  # no definition is there, so having seen one vanish settles it
    value: str = ""  # for a default: the code's value, spelled as the doc would


HOLDS = Verdict("holds")


def unknown(reason: str) -> Verdict:
    return Verdict("unknown", reason)


class Replacement(NamedTuple):
    """A fix that is certain: on this line of the doc, `old` becomes `new`."""

    line: int
    column: int  # 0-based, in characters of the decoded line
    old: str
    new: str


class Finding(NamedTuple):
    """One check, name and doc file. Text here is raw repository text: a report cleans it for where it lands."""

    id: str
    check: str
    name: str
    confidence: Confidence
    evidence: Evidence
    doc: Location
    doc_quote: str
    also_at_lines: tuple[int, ...]
    problem: str
    code: Location | None
    code_quote: str
    suggestion: str
    commit: str = ""  # history evidence: the commit that removed the thing
    replacements: tuple[Replacement, ...] = ()


class Result(NamedTuple):
    """The outcome of one scan."""

    findings: tuple[Finding, ...] = ()
    not_reported: Mapping[str, int] = MappingProxyType({})  # withheld as uncertain, by reason
    suppressed: tuple[tuple[Finding, str], ...] = ()  # real but silenced, each with what silenced it
    docs_read: int = 0
    code_read: int = 0
    skipped: tuple[tuple[str, str], ...] = ()  # files that could not be read or parsed, each with why
    notes: tuple[str, ...] = ()  # limits of this run, such as a shallow clone
    is_incomplete: bool = False  # git, or a reader of ours, failed: this is no all-clear
    covers: tuple[str, ...] = ()  # the kinds of thing that were checked, such as "flags"
    files_changed: int | None = None  # None for a scan that has no change to review


class SurfaceChange(NamedTuple):
    """One thing that a change did to what users can type or call."""

    kind: Literal["command", "flag", "variable", "default", "route", "script", "target"]
    name: str
    impact: Literal["breaking", "additive", "cosmetic"]
    change: str  # "added", "removed", "renamed to --x", "5 -> 15", ...
    code: Location
    mentioned_at: tuple[Location, ...]  # the first mention in each doc; empty if the docs never name it


class Passage(NamedTuple):
    """Doc prose about something whose code a change touched."""

    kind: Literal["flag", "variable", "route", "function"]
    name: str
    doc: Location
    text: str
    code: Location
