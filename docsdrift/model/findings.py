"""What checks conclude, and what a scan hands to the reports."""

from enum import IntEnum
from typing import Literal, NamedTuple
from zlib import crc32

Confidence = Literal["high", "medium"]
Impact = Literal["breaking", "additive", "cosmetic"]
Evidence = Literal["edit", "history", "tree"]

MAX_LEADS = 50  # that a report for programs lists


def finding_id(check: str, name: str, doc: str) -> str:
    """The id that a baseline knows an entry by. For a lead, `check` is "lead"."""
    parts = "\0".join((check, name, doc))
    return f"DD-{crc32(parts.encode('utf-8', 'replace')):08x}"


class Location(NamedTuple):
    path: str
    line: int = 0  # 0 for the file as a whole

    def __str__(self) -> str:
        return f"{self.path}:{self.line}" if self.line else self.path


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
    values: tuple[str, ...] = ()  # the doc's and the code's, where they differ. A report may have to mask them
    is_only_removed: bool = False  # the change took out its definition, and added nothing that may be its successor
    stands_for: "tuple[Finding, ...]" = ()  # in a generated page: the others that regenerating it mends too


class Strength(IntEnum):
    """How likely the line of a lead is wrong. It ranks the leads of a full scan."""

    WEAK = 0  # a doubt applies
    POSSIBLE = 1  # a doubt applies, but the line was true once, or the code has a name that is nearly this one
    LIKELY = 2  # no doubt applies
    PROVED = 3  # a change took the name away


class Lead(NamedTuple):
    """A doc line that may not match the code. It states a fact, and judges nothing."""

    name: str
    doc: Location
    also_at_lines: tuple[int, ...]
    doc_quote: str
    code: Location
    why: str
    values: tuple[str, ...] = ()  # an old and a new value that `why` quotes. A report may have to mask them
    source: str = ""  # the kind of clue, or the doubt, that it comes from
    check: str = ""  # the id of the check that judged its line, if one did
    strength: Strength = Strength.WEAK

    @property
    def id(self) -> str:
        return finding_id("lead", self.name, self.doc.path)


Hint = Lead | Finding  # what a session says once and never holds open: a lead, or an entry of `added`


def places_of(entry: Finding | Lead) -> list[Location]:
    """Each doc line that a finding or a lead names."""
    return [Location(entry.doc.path, line) for line in (entry.doc.line, *entry.also_at_lines)]


class Withheld(NamedTuple):
    """A claim that was neither confirmed nor reported."""

    doc: Location
    check: str
    name: str
    reason: str  # its key under `not_reported`
    why: str  # a sentence for the user
    is_foreign: bool = False  # it is another program's, so there was nothing to verify
    doubt: str = ""  # the name of the rule that withheld it, if one did


class Suspect(NamedTuple):
    """A claim that was judged false, whether it was then reported, silenced or withheld."""

    check: str
    doc: str
    name: str


class Result(NamedTuple):
    """The outcome of one scan."""

    findings: tuple[Finding, ...] = ()
    added: tuple[Finding, ...] = ()  # entries that the docs lack for new names, best first. They fail no run
    leads: tuple[Lead, ...] = ()  # best first
    leads_cut: int = 0  # how many more a change gave than it keeps
    folded_leads: tuple[Lead, ...] = ()  # those of generated pages that another entry stands for
    hidden_leads: tuple[Lead, ...] = ()  # those of a full scan that the user silenced
    withheld: tuple[Withheld, ...] = ()
    in_doubt: tuple[Lead, ...] = ()  # each line that a check finds doubtful. They go into `leads`
    held_on_purpose: frozenset[tuple[Location, str]] = frozenset()  # values shown not to be about the change: no lead
    left_out: tuple[tuple[str, str], ...] = ()  # pages that are not checked, each with what it was taken for
    suppressed: tuple[tuple[Finding, str], ...] = ()  # real but silenced, each with what silenced it
    docs_read: int = 0
    code_read: int = 0
    skipped: tuple[tuple[str, str], ...] = ()  # files that could not be read or parsed, each with why
    notes: tuple[str, ...] = ()  # limits of this run, such as a shallow clone
    is_incomplete: bool = False  # git, or a reader of ours, failed: this is no all-clear
    covers: tuple[str, ...] = ()  # the kinds of thing that were checked, such as "flags"
    verified: int = 0  # claims that were judged, and hold
    not_understood: tuple[str, ...] = ()  # changed files of a kind that no reader knows
    files_changed: int | None = None  # None for a scan that has no change to review
    suspects: frozenset[Suspect] = frozenset()


class SurfaceChange(NamedTuple):
    """One thing that a change did to what users can type or call."""

    kind: str  # "flag", "default", "route", ...
    name: str
    impact: Impact
    change: str  # "added", "removed", "renamed to --x", "5 -> 15", ...
    code: Location
    mentioned_at: tuple[Location, ...]  # the first mention in each doc; empty if the docs never name it


class Passage(NamedTuple):
    """Doc prose about something whose code a change touched."""

    kind: Literal["flag", "variable", "route", "function", "words"]
    name: str  # what the passage and the change have in common
    doc: Location
    end_line: int
    text: str
    code: Location
