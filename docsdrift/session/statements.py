"""Remembers doc lines without their text, and later finds and judges them again."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ..checks import CHECKS, select
from ..checks.base import Check, Stake
from ..docs.versions.dependencies import dependency_claims
from ..model.budget import check_time
from ..model.claims import Claim
from ..model.findings import Finding, Location
from ..model.masking import MASK, masked, secrets_in
from ..model.verdicts import Differs, Holds, Missing, NotOurs, Unknown, Verdict
from ..project.diff import Diff, Pair
from ..project.files import File
from ..scan.candidates import ChangedNames
from .ledger import Entry, Statement, digest_of_line

Judged = tuple[Claim, Verdict]

_ONLY_SPELLED = Unknown("only spelled", "The code has the name again, but not as a definition.")


def behind(finding: Finding, diff: Diff) -> tuple[Statement, ...]:
    """The statements that a finding of this diff reports as false."""
    check, doc = CHECKS[finding.check].check, diff.after.file(finding.doc.path)
    lines = {finding.doc.line, *finding.also_at_lines}
    stake = Stake(diff, includes_line=lambda line: line in lines)
    claims = [claim for claim in check.claims(doc, diff.after, stake) if claim.line in lines]
    judged = _judged(check, claims, doc, diff)
    false = [(claim, verdict) for claim, verdict in judged if isinstance(verdict, Missing | Differs)]
    old = diff.edited_docs[doc.path].old if doc.path in diff.edited_docs else doc
    held = {claim for claim, _ in false if isinstance(check.judge(claim, old, diff.before), Holds)}
    # One line can be false about several names, and a finding's name can be a part of its claim's: `tally.total`.
    named = [claim for claim, verdict in false if finding.name in (claim.name, verdict.name)]
    named = named or [claim for claim, _ in false if finding.name in claim.name] or [claim for claim, _ in false]
    named = [claim for claim in named if claim in held] or named  # of two readings of a line, the one that was true
    is_unparsed = not held.intersection(named) and any(check.seems_defined(one, old, diff.before) for one in named)
    found = _statements(check, doc, [(claim, Holds()) for claim in named], diff)
    return tuple(statement._replace(is_unparsed=is_unparsed) for statement in found)


def newly_true(diff: Diff) -> Iterator[Statement]:
    """The statements that hold after a change and did not before it: it wrote them, or the code that they describe."""
    project = diff.after
    backwards = Diff(project.tree, diff.before.tree, project.store)  # which loses what the change gained
    for info in select(project.store.options.checks).checks(of_a_change=True):
        check = info.check
        gained = ChangedNames(check.at_stake(backwards))
        for path in sorted({doc.path for doc in gained.docs(project)} | diff.edited_docs.keys()):
            doc = project.file(path)
            if project.left_out_because(doc):
                continue
            old = diff.edited_docs[path].old if path in diff.edited_docs else doc
            old_rows = set(old.rows)
            claims = [
                claim
                for claim in check.claims(doc, project, Stake(backwards, gained.are_in))
                if gained.are_in(claim.name)
            ]
            if old is not doc:
                claims += [claim for claim in _all_claims(check, doc) if doc.row(claim.line) not in old_rows]
            held = [
                (claim, verdict)
                for claim, verdict in _judged(check, list(dict.fromkeys(claims)), doc, diff)
                if isinstance(verdict, Holds) and verdict.code
                if doc.row(claim.line) not in old_rows or not isinstance(check.judge(claim, old, diff.before), Holds)
            ]
            yield from _statements(check, doc, held, diff)


def not_true(statement: Statement, doc: File, diff: Diff) -> list[Judged]:
    """The lines of a statement that are still in the doc and cannot be shown true, each with its verdict."""
    check = CHECKS[statement.check].check
    like = Claim(statement.kind, statement.name, 0, statement.usage)
    claims = _namesakes(check, like, doc, diff)
    # A check may have refined a claim's usage by a diff that is no longer at hand.
    refined = (claim._replace(usage=statement.usage) for claim in claims)
    claims = [*claims, *(claim for claim in refined if _row(claim, doc) in statement.rows)]
    claims = [claim for claim in dict.fromkeys(claims) if _row(claim, doc) not in statement.other_rows]
    found: list[Judged] = []
    for claim, verdict in _judged(check, claims, doc, diff):
        if isinstance(verdict, Holds):
            if _is_only_spelled(check, claim, verdict, diff):
                found.append((claim, _ONLY_SPELLED))
        elif statement.is_unparsed and check.seems_defined(claim, doc, diff.after):
            continue
        # A line that was rewritten to be about another program no longer makes the statement.
        elif not isinstance(verdict, NotOurs) or _row(claim, doc) in statement.rows:
            found.append((claim, verdict))
    return found


def pasted(entry: Entry, page: Pair, diff: Diff) -> tuple[Statement, ...]:
    """A finding's statements as another page makes them, if the change put one of its lines there word for word."""
    old, doc = page
    check = CHECKS[entry.check].check
    found: list[Statement] = []
    for statement in entry.statements:
        like = Claim(statement.kind, statement.name, 0, statement.usage)
        held = [
            (claim, Holds())
            for claim in _namesakes(check, like, doc, diff)
            if _row(claim, doc) in statement.rows or digest_of_line(doc.row(claim.line)) == entry.quote
            if doc.row(claim.line) not in old.rows
        ]
        found += (one._replace(is_unparsed=statement.is_unparsed) for one in _statements(check, doc, held, diff))
    return tuple(dict.fromkeys(found))


def _is_only_spelled(check: Check, claim: Claim, verdict: Holds, diff: Diff) -> bool:
    """Whether a line holds only by a new mention in the code: `if "--old" in sys.argv` may accept it, or refuse it.

    In a changed file that cannot be parsed, every name is only a mention.
    """
    if verdict.code and any(new.failure and new.path == verdict.code.path for _, new in diff.code):
        return True
    gained = [one for one in diff.of(check.kind).gained if one.location == verdict.code]
    named = [one.definition for one in gained if claim.name in (one.definition.name, *one.definition.aliases)]
    return bool(named) and not any(definition.is_sure for definition in named)


def _statements(check: Check, doc: File, held: Iterable[tuple[Claim, Holds]], diff: Diff) -> Iterator[Statement]:
    """One for each name and usage among these claims."""
    by_name = defaultdict(list)
    for claim, verdict in held:
        by_name[claim.kind, claim.name, claim.usage].append((claim, verdict))
    for group in by_name.values():
        first, verdict = group[0]
        rows = {_row(claim, doc) for claim, _ in group}
        others = {_row(claim, doc) for claim in _namesakes(check, first, doc, diff)} - rows
        code = verdict.code or Location("")
        yield Statement(
            check=check.id,
            doc=doc.path,
            kind=first.kind,
            name=_as_stored(first.name),
            usage=first.usage,
            rows=tuple(sorted(rows)),
            other_rows=tuple(sorted(others)),
            code=code.path,
            code_line=code.line,
            code_name=verdict.name,
        )


def _namesakes(check: Check, like: Claim, doc: File, diff: Diff) -> list[Claim]:
    """A doc's claims of the same kind and name, also if the diff no longer touches that name."""

    def is_named_so(claim: Claim) -> bool:
        return claim.name == like.name or (MASK in like.name and _as_stored(claim.name) == like.name)

    def alike(claims: Iterable[Claim]) -> list[Claim]:
        return [claim for claim in claims if claim.kind == like.kind and is_named_so(claim)]

    if not doc.exists:
        return []
    if like.usage == "needed":  # a dependency is looked for by its name
        return list(dependency_claims(doc.page, like.name))
    at_stake = alike(check.claims(doc, diff.after, Stake(diff, lambda name: name == like.name)))
    known = {(claim.line, claim.usage) for claim in at_stake}
    return at_stake + [one for one in alike(doc.claims_by(check.reader_of(like))) if (one.line, one.usage) not in known]


def _as_stored(name: str) -> str:
    """A claim's name with its secrets masked, since a ledger may be written to disk: `report.pdf?token=[masked]`."""
    return masked(name, secrets_in(name))


def _all_claims(check: Check, doc: File) -> Iterator[Claim]:
    """All that a check would judge, were a change to touch every name."""
    yield from check.kind.claimed_in(doc)
    for kind in check.more_kinds:
        if kind.claim_reader != check.kind.claim_reader:
            yield from (claim for claim in kind.claimed_in(doc) if check.reader_of(claim) == kind.claim_reader)


def _judged(check: Check, claims: list[Claim], doc: File, diff: Diff) -> Iterator[Judged]:
    for claim in claims:
        check_time()
        yield claim, check.judge(claim, doc, diff.after)


def _row(claim: Claim, doc: File) -> str:
    """A digest of a claim's line, and of how the line was read."""
    return digest_of_line("\0".join((doc.row(claim.line), claim.usage, *claim.scope[-1:])))
