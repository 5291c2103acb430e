"""A doc calls a name unsupported or still to come, and the change adds that name, or stops refusing it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial

from ..docs.claims import current_blocks
from ..docs.denials import denials_in, may_deny
from ..model.budget import in_time
from ..model.families import key_of
from ..model.findings import Location
from ..model.patterns import regex
from ..project.diff import Diff
from ..project.families import FOLDER_ENTRY, changed_parts
from ..project.files import File
from .clue import FAIR, STRONG, Clue, Line
from .edits import edits_of

_SHORTEST = 3
# Most new names of these sorts are the code's own business, and many are English words.
_INNER = frozenset({"parameter", "option", "constant", "base", "item", FOLDER_ENTRY})
# The name in `ferry sail --fast`, `def .json()` or `Boat.sail(speed)`.
_LAST_NAME = regex(r"(?<![\w-])([\w-]++)(?:\(.*+)?$")


def clues(diff: Diff) -> Iterator[Clue]:
    yield from _of_new_names(diff)
    yield from _of_lifted_refusals(diff)


def _of_new_names(diff: Diff) -> Iterator[Clue]:
    parts = [part for part in changed_parts(diff) if part.new.noun not in _INNER]
    known = {key for part in parts for member in part.old.owed for key in member.keys}  # it may only have moved
    for part in in_time(parts):
        for member in part.gained:
            key = key_of(member.name)
            if len(key) >= _SHORTEST and key not in known:
                known.add(key)
                why = f"This change adds {member.name}, which this line calls unsupported or still to come"
                place = Location(part.new.path, member.line)
                yield Clue(member.name, place, why, FAIR, (member.name,), partial(_lines_denying, key))


def _of_lifted_refusals(diff: Diff) -> Iterator[Clue]:
    """A clue for each name that the code stopped refusing, with a message such as "stream=true is not supported"."""
    edits = edits_of(diff)
    still_refused = {key_of(name) for edit in edits for name in _refused(edit.added)}
    for edit in edits:
        for name in _refused(edit.removed):
            if len(key_of(name)) >= _SHORTEST and key_of(name) not in still_refused:
                why = f"This change took out the message that {name} is not supported"
                yield Clue(name, edit.place, why, STRONG, (name,), partial(_lines_denying, key_of(name)))


def _refused(lines: Iterable[Line]) -> list[str]:
    return [denial.name for line in lines if may_deny(line.raw) for denial in denials_in(line.code)]


def _lines_denying(key: str, doc: File) -> list[int]:
    if not doc.reading("may deny", lambda: may_deny(doc.text), False) or not doc.page.is_whole:
        return []
    nothing: dict[str, list[int]] = {}
    return doc.reading("denials", lambda: _denied_in(doc), nothing).get(key, [])


def _denied_in(doc: File) -> dict[str, list[int]]:
    """The lines that deny each name, by its key."""
    lines = defaultdict(list)
    for _, block in current_blocks(doc.page):
        for denial in in_time(denials_in(block.text) if block.kind != "code" else ()):
            last = _LAST_NAME.search(denial.name)
            for name in {denial.name, last[1] if last and "=" not in denial.name else ""}:
                lines[key_of(name)].append(block.line + block.text.count("\n", 0, denial.offset))
    return lines
