"""What every format says about a run as a whole."""

import shlex
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from ..model.findings import MAX_LEADS, Finding, Lead, Passage, Result, SurfaceChange, Withheld
from ..model.masking import names_a_secret
from ..model.sections import Section
from .clean import PATH_LIMIT, SENTENCE_LIMIT, clean, clean_finding, clean_lead, clean_location

MAX_NAMED = 20  # skipped files, or baseline entries, that a report for people names
_IMPACTS = ("breaking", "additive", "cosmetic")
_MAX_KINDS = 6  # of thing, that an all-clear lists one by one
_MAX_PLACES = 5  # further lines of one doc
NO_SURFACE_CHANGE = (
    "None found in flags, subcommands, variables, defaults, scripts, make targets, routes, config keys, allowed "
    "values, MCP tools, or the public names of Python, JavaScript, TypeScript, Go and Rust. Nothing else is looked at."
)
_FIRST_LEADS = 10  # of a full scan, that a report for people lists
ABOUT_ADDED = "This change added names that these docs lack, though they have their siblings. This fails no run."
T = TypeVar("T")


class RunInfo(NamedTuple):
    """What was asked for, and what is known beyond the scan's result."""

    since: str = ""  # the revision compared with; "" for a full scan
    surface: Sequence[SurfaceChange] | None = None  # None when it was not asked for
    accepted: Sequence[tuple[Finding, str]] | None = None  # baseline entries with reasons; None for no baseline
    unmatched: Sequence[tuple[Finding, str]] = ()  # baseline entries that this run would have found, and did not
    baseline_path: str = ""  # where the baseline is on disk, or would be
    staged: bool = False  # the index was judged, not the working tree
    shows_withheld: bool = False  # each withheld claim, and each page left out, is listed
    related: Sequence[Passage] | None = None  # None when they were not asked for
    sections: Sequence[Section] | None = None  # the code that the pages speak of; None when it was not asked for
    path_without_docs: str = ""  # the paths that were asked for, if none holds a doc
    command: str = "docs-drift"  # what the report's reader types to start the program, quoted for a shell


NO_RUN_INFO = RunInfo()


def shown(result: Result, max_findings: int | None) -> list[Finding]:
    return [clean_finding(finding) for finding in result.findings[:max_findings]]


def grouped(items: Iterable[T], key: Callable[[T], Hashable]) -> list[list[T]]:
    """The items in groups of one key, in the order of each group's first item."""
    groups: dict[Hashable, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return list(groups.values())


def group_of(finding: Finding) -> Hashable:
    """What findings are grouped by, so that those which differ only in their doc are listed once."""
    return finding.check, finding.name, finding.problem, finding.suggestion, finding.confidence


def places(entry: Finding | Lead) -> str:
    """An entry's doc and lines, as in "docs/api.md:12, 40"."""
    return _listed([clean_location(entry.doc), *entry.also_at_lines], 1 + _MAX_PLACES)


def _listed(items: Sequence[object], most: int) -> str:
    """The items in words, as in "3, 8 and 5 more". A single one past the limit is named, which is no longer."""
    if len(items) <= most + 1:
        return ", ".join(map(str, items))
    return f"{', '.join(map(str, items[:most]))} and {len(items) - most} more"


class LeadsShown(NamedTuple):
    about: str  # the sentence above them
    groups: list[list[Lead]]  # cleaned, with those that differ only in their doc in one group
    more: str  # a line that counts the others; "" if there are none


def leads_shown(result: Result, run: RunInfo) -> LeadsShown:
    """The leads that a report for people lists."""
    if run.since:
        about = "This change casts doubt on these lines. They may still be right."
        groups = _by_cause(result.leads)[:MAX_NAMED]
    else:
        about = "These lines are probably wrong, but not certainly. They fail no run."
        groups = _by_cause(result.leads[:_FIRST_LEADS])
    total = len(result.leads) + result.leads_cut
    rest = total - sum(map(len, groups))
    in_json = "them" if total <= MAX_LEADS else f"the best {MAX_LEADS}"
    option = "--json" if run.command == NO_RUN_INFO.command else f"`{clean(run.command, PATH_LIMIT)} --json`"
    return LeadsShown(about, groups, f"and {rest:,} more; {option} lists {in_json}" if rest else "")


def _by_cause(leads: Iterable[Lead]) -> list[list[Lead]]:
    return grouped(map(clean_lead, leads), key=lambda lead: lead.why)


def added_by_name(result: Result) -> list[list[Finding]]:
    """The cleaned entries of `added`, with those that differ only in their doc in one group."""
    return grouped(map(clean_finding, result.added), group_of)


def how_to_patch(result: Result, run: RunInfo) -> list[str]:
    fixable = sum(map(_is_wholly_patched, result.findings))
    if not fixable:
        return []
    if run.staged:  # a fix that is not staged would fail the commit again
        options = "--staged --diff | git apply --index"
    elif run.since:
        options = f"--since {shlex.quote(clean(run.since))} --diff | git apply"
    else:
        options = "--diff | git apply"
    command = f"{clean(run.command, PATH_LIMIT)} {options}"
    return [f"{plural(fixable, 'fix is', 'fixes are')} certain. At the repository's root, run `{command}`."]


def _is_wholly_patched(finding: Finding) -> bool:
    """Whether the patch mends each line of a finding. It holds no text that has to be masked."""
    patched_lines = {fix.line for fix in finding.replacements}
    is_whole = patched_lines >= {finding.doc.line, *finding.also_at_lines}
    return is_whole and clean_finding(finding).replacements == finding.replacements


def left_out(result: Result, listed: int) -> list[str]:
    rest = len(result.findings) - listed
    return [f"{plural(rest, 'more finding')} not shown."] if rest else []


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def headline(result: Result, run: RunInfo) -> str:
    """The outcome in a line. An all-clear also says what was verified, and what could not be checked."""
    if run.path_without_docs and not result.findings:
        return f"Nothing was checked at or below {clean(run.path_without_docs, PATH_LIMIT)}."
    new, since = ("new ", f" {_compared_with(run)}") if run.since else ("", "")
    if result.findings:
        docs = len({finding.doc.path for finding in result.findings})
        noun = "doc" if all(finding.doc.line for finding in result.findings) else "file"  # a stray file has no line
        outcome = f"{plural(len(result.findings), new + 'finding')} in {plural(docs, noun)}{since}"
    elif result.is_incomplete:
        outcome = f"The scan could not finish. It found no {new}drift{since} in the part that it checked"
    elif result.added:
        outcome = f"No stale line found{since}"
    elif result.leads and not run.since:
        outcome = "No drift proved"
    else:
        outcome = f"No {new}drift found{since}"
    if result.skipped:
        outcome += f", but {plural(len(result.skipped), 'file')} could not be checked"
    if result.added:
        outcome += f". New names are missing from {plural(len({one.doc.path for one in result.added}), 'doc')}"
    if result.leads and not run.since:
        outcome += f". {plural(len(result.leads), 'lead is', 'leads are')} worth a look"
    if result.findings or not result.covers:
        return f"{outcome}."
    return " ".join((f"{outcome}.", *_what_is_known(result)))


def _what_is_known(result: Result) -> Iterator[str]:
    """The sentences that back an all-clear, and those that limit it."""
    if result.files_changed == 0:
        return
    statements = plural(result.verified, "statement") + " in the docs"
    if result.files_changed is None:
        yield f"Verified {statements}."
    elif result.verified:
        yield f"Verified {statements} that the change bears on."
    else:
        yield "No statement in the docs was verified against this change."
    things = listed(result.covers) if len(result.covers) <= _MAX_KINDS else "names, values and paths"
    yield f"Only {things} are checked, not the meaning of prose."
    if result.not_understood:
        paths = [clean(path, PATH_LIMIT) for path in result.not_understood]
        named = paths if len(paths) <= _MAX_PLACES else [*paths[:3], f"{len(paths) - 3:,} other files"]
        yield f"No reader understands {listed(named)}, so only the removed text was looked for in the docs."


def listed(words: Sequence[str]) -> str:
    """The words as one list, as in "flags, variables and links"."""
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else words[0]


def _compared_with(run: RunInfo) -> str:
    if run.staged:
        return "from the staged changes"
    left, dots, right = map(clean, run.since.partition("..."))
    if not dots:
        return f"since {left}"
    if left and right:
        return f"since the merge base of {left} and {right}"
    return f"since the merge base with {left or right or 'HEAD'}"


def files_read(result: Result) -> str:
    """A sentence on what was read. Most changes need no doc to be read, which must not look as if none was found."""
    if result.docs_read or result.skipped:
        return f"Read {plural(result.docs_read, 'doc')} and {plural(result.code_read, 'code file')}."
    if result.files_changed is None:
        return "There is no doc to read here: Markdown, reStructuredText, AsciiDoc and man pages count."
    if not result.files_changed:
        return "No file changed."
    return f"Read {plural(result.files_changed, 'changed file')}."


def suppressed_counts(result: Result) -> dict[str, int]:
    return dict(sorted(Counter(cause for _, cause in result.suppressed).items()))


def withheld_counts(result: Result, is_foreign: bool | None = None) -> dict[str, int]:
    """How many claims were withheld, by reason. A name counts once in each doc.

    `is_foreign` picks only other programs' names, or only the rest.
    """
    chosen = {(one.reason, one.name, one.doc.path) for one in result.withheld if is_foreign in (None, one.is_foreign)}
    return dict(sorted(Counter(clean(reason) for reason, _, _ in chosen).items()))


def withheld_claims(result: Result) -> list[Withheld]:
    return [one._replace(doc=clean_location(one.doc), name=clean(one.name)) for one in result.withheld]


def pages_left_out(result: Result) -> list[tuple[str, str]]:
    return [(clean(path, PATH_LIMIT), reason) for path, reason in result.left_out]


def skipped_files(result: Result) -> list[tuple[str, str]]:
    return [(clean(path, PATH_LIMIT), clean(reason)) for path, reason in result.skipped]


def notes(result: Result) -> list[str]:
    return [clean(note, SENTENCE_LIMIT) for note in result.notes]


def closing_lines(result: Result) -> list[str]:
    """What was found or doubted, and not listed."""
    lines = []
    if suppressed := suppressed_counts(result):
        lines.append(f"{sum(suppressed.values()):,} suppressed ({_tally(suppressed)}).")
    if result.hidden_leads:
        lines.append(f"{plural(len(result.hidden_leads), 'lead')} silenced by a comment, a setting or the baseline.")
    if uncertain := withheld_counts(result, is_foreign=False):
        lines.append(f"{sum(uncertain.values()):,} withheld as uncertain ({_tally(uncertain)}).")
    if foreign := sum(withheld_counts(result, is_foreign=True).values()):
        lines.append(f"{plural(foreign, 'name')} of other programs passed over.")
    if result.left_out:
        kinds = Counter(reason for _, reason in result.left_out)
        lines.append(f"{plural(len(result.left_out), 'page')} left out ({_tally(kinds)}).")
    return lines


def _tally(counts: Mapping[str, int]) -> str:
    ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    return ", ".join(f"{reason}: {count:,}" for reason, count in ranked)


def evidence_of(finding: Finding) -> str:
    commit = f", commit {finding.commit[:10]}" if finding.commit else ""
    return f"{finding.confidence} confidence, {finding.evidence} evidence{commit}"


def other_lines(finding: Finding) -> str:
    lines = finding.also_at_lines
    return f"{'line' if len(lines) == 1 else 'lines'} {_listed(lines, MAX_NAMED)}"


def surface_rows(changes: Sequence[SurfaceChange]) -> list[SurfaceChange]:
    """The changes, cleaned, with what breaks users first."""
    return [
        change._replace(
            name=clean(change.name),
            change=_change_of(change),
            code=clean_location(change.code),
            mentioned_at=tuple(map(clean_location, change.mentioned_at)),
        )
        for change in sorted(changes, key=lambda change: _IMPACTS.index(change.impact))
    ]


def _change_of(change: SurfaceChange) -> str:
    return "changed" if change.kind == "default" and names_a_secret(change.name) else clean(change.change)


def mentions(change: SurfaceChange) -> str:
    """Where the docs name it; "" if nowhere."""
    return _listed(change.mentioned_at, 3)


def unmatched_sentences(run: RunInfo) -> list[str]:
    return [f"Baseline entry {_label(clean_finding(entry))} no longer matches." for entry, _ in run.unmatched]


def _label(entry: Finding) -> str:
    """Words that name a baseline entry. One that was written by hand may hold nothing but its id."""
    details = " ".join(filter(None, (entry.check, entry.name, entry.doc.path and f"in {entry.doc.path}")))
    return f"{entry.id} ({details})" if details else entry.id
