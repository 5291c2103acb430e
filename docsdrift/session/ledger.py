"""What a session knows of its findings in one project, and the one function that decides what became of each.

Every host does the same after a change:

    found = rescan(diff, with_added=True, ledger=ledger, watches=True)  # open_findings.py
    ledger, news = reconcile(ledger, found.observed)

- `found.open` then has a `Finding` for each entry of `ledger.open`, even if the diff no longer shows it, as after a
  pull has moved the base. `news.new` has the ids to announce, and `news.outcomes` is the `closed` of `news_entry`.
- `watches=True` is for a host that cannot keep the files as they were before the latest change. The ledger then
  remembers the lines that became true, and `rescan` reports those that stop being true.
- A host that is a new process at each call stores `to_json(ledger)` and reads it with `from_json`. That holds ids,
  paths, names and digests, and no line of any file. This module is cheap to import.
"""

import hashlib
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from ..model.findings import Hint, Lead

Ending = Literal["resolved", "suppressed", "moved"]
OUTCOMES = ("resolved", "suppressed", "moved", "in_doubt")


class Statement(NamedTuple):
    """What one doc says of one name, to one check: enough to find those lines and judge them again."""

    check: str
    doc: str
    kind: str  # with `name` and `usage`: of the claim
    name: str
    usage: str
    rows: tuple[str, ...]  # a digest of each line that is meant
    other_rows: tuple[str, ...]  # and of the doc's other lines with that name. A line in neither was written since
    code: str = ""  # with `code_line` and `code_name`: the definition that made it true
    code_line: int = 0
    code_name: str = ""
    is_unparsed: bool = False  # no reader saw a definition: it was true because the code spelled the name


class Entry(NamedTuple):
    """An open finding."""

    id: str
    check: str
    name: str
    doc: str
    line: int
    code: str  # a path, or ""
    quote: str  # a digest, by which the line is known in another doc
    is_added: bool = False  # it asks for a new name to be documented
    is_in_doubt: bool = False  # it was stale, and can now be shown neither stale nor true
    is_in_the_diff: bool = True  # not so if the line was true only in the middle of the session
    statements: tuple[Statement, ...] = ()


class Ledger(NamedTuple):
    open: tuple[Entry, ...] = ()
    watched: tuple[Statement, ...] = ()  # lines that became true during the session

    @property
    def ids(self) -> frozenset[str]:
        return frozenset(entry.id for entry in self.open)


class Observed(NamedTuple):
    """What one scan established."""

    open: tuple[Entry, ...] = ()
    ended: Mapping[str, Ending] = {}  # by id. "resolved": each of its lines was judged true, or is gone
    watched: tuple[Statement, ...] = ()


class News(NamedTuple):
    """Ids, by what became of them."""

    new: tuple[str, ...] = ()
    resolved: tuple[str, ...] = ()
    suppressed: tuple[str, ...] = ()  # silenced, and not fixed
    moved: tuple[str, ...] = ()  # the line is in another doc now, and is among `new` under another id
    in_doubt: tuple[str, ...] = ()  # these stay open

    @property
    def outcomes(self) -> dict[str, list[str]]:
        """All but `new`, under the keys that the agent is given."""
        return {key: list(getattr(self, key)) for key in OUTCOMES}


def reconcile(ledger: Ledger, observed: Observed) -> tuple[Ledger, News]:
    """The ledger after a scan, and what changed. A finding of which the scan says nothing stays open."""
    before = {entry.id: entry for entry in ledger.open}
    now = {entry.id: entry for entry in observed.open}
    new = [entry for entry in observed.open if entry.id not in before]
    arrived = {(entry.check, entry.name, entry.quote) for entry in new}

    ended: dict[str, list[str]] = {"resolved": [], "suppressed": [], "moved": []}
    for entry in ledger.open:
        if entry.id in now:
            continue
        if entry.id not in observed.ended:
            now[entry.id] = entry
        elif (entry.check, entry.name, entry.quote) in arrived:
            ended["moved"].append(entry.id)
        else:
            ended[observed.ended[entry.id]].append(entry.id)

    were_sure = {entry.id for entry in ledger.open if not entry.is_in_doubt}
    news = News(
        new=tuple(entry.id for entry in new),
        in_doubt=tuple(entry.id for entry in observed.open if entry.is_in_doubt and entry.id in were_sure),
        **{outcome: tuple(sorted(ids)) for outcome, ids in ended.items()},
    )
    return Ledger(tuple(now.values()), observed.watched), news


def key_of_hint(hint: Hint) -> tuple[str, ...]:
    """What a hint is known by once it was said. It stays the same if the line moves."""
    return (hint.doc.path, hint.name) if isinstance(hint, Lead) else (hint.id,)


def digest_of_line(text: str) -> str:
    """A digest that stays the same if only the spacing changes."""
    return hashlib.sha256("".join(text.split()).encode("utf-8", "replace")).hexdigest()[:12]


def to_json(ledger: Ledger) -> dict[str, object]:
    entries = [entry._asdict() | {"statements": [one._asdict() for one in entry.statements]} for entry in ledger.open]
    return {"open": entries, "watched": [one._asdict() for one in ledger.watched]}


def from_json(stored: Any) -> Ledger:
    """The ledger that `to_json` was given. Raises TypeError or LookupError for anything else."""
    entries = [Entry(**one | {"statements": tuple(map(_statement, one["statements"]))}) for one in stored["open"]]
    return Ledger(tuple(entries), tuple(map(_statement, stored["watched"])))


def _statement(fields: Any) -> Statement:
    return Statement(**fields | {"rows": tuple(fields["rows"]), "other_rows": tuple(fields["other_rows"])})
