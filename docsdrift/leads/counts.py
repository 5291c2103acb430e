"""A number that was the size of a family which the change altered: "16 mixins", and now there are 17."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from ..docs.claims import current_blocks
from ..docs.counts import counts_in, singular
from ..lists.nouns import ALSO_CALLED, ending_of, nouns_for_all, short_name
from ..model.budget import in_time
from ..model.families import Family, FamilyChange, Sibling, key_of
from ..model.findings import Location
from ..model.names import words
from ..model.patterns import regex
from ..project.diff import Diff
from ..project.families import FOLDER_ENTRY, changed_parts, made_whole
from ..project.files import File
from ..project.memo import remembered
from .clue import FAIR, Clue

_ONE_SET_IN_A_PROJECT = frozenset({"tool", "subcommand", "input", "output"})  # "12 tools" need not say whose
# Nouns that count anything, so that "5 options" has to say whose they are.
_VAGUE = frozenset(
    singular(noun)
    for nouns in (*ALSO_CALLED.values(), ALSO_CALLED, ("value", "type", "function", "method", "item", "entry"))
    for noun in nouns
) - {"command", "subcommand"}
_FEWEST_BY_NAME = 4  # "two modes" may be any two, so a smaller count has to say whose they are too
_NEARLY = 20  # a count that is off by one in so many was already behind, and is still the family's
_NAME = regex(r"\w[\w-]*+")


class _Stated(NamedTuple):
    """A count in a doc."""

    number: int
    line: int
    names: frozenset[str]  # the keys of the words of its paragraph, and of the list that this leads into


class _Group(NamedTuple):
    """What a count may count: a family, or those of its members that have something in common."""

    had: list[Sibling]
    has: list[Sibling]


def clues(diff: Diff) -> Iterator[Clue]:
    for part in in_time(changed_parts(diff)):
        first = (part.gained or part.lost)[0]
        place = Location(first.path or part.new.path, first.line if part.gained else 0)
        clue = Clue(part.new.owner or part.new.noun, place, "", FAIR, (), lambda doc: ())
        clue = clue._replace(explain=partial(_explain, diff, part))
        groups = _grouped(part)
        is_whole = part.new.reach == "file" and part.new.noun != FOLDER_ENTRY
        for noun in _nouns_for(part):
            if not is_whole or _counted_by(noun, part.new, groups):  # a rename leaves most numbers as they were
                yield clue._replace(needles=(noun,), lines_in=partial(_beside_its_noun, diff, part, noun))
        for group in groups.values():
            needles = tuple(key_of(short_name(member)) for member in group.had[:2])
            yield clue._replace(needles=needles, lines_in=partial(_at_its_list, diff, part, group))


def _explain(diff: Diff, part: FamilyChange) -> str:
    change = made_whole(diff, part)
    verb, member = ("gained", change.gained[0]) if change.gained else ("lost", (change.lost or part.lost)[0])
    holder = change.new.path if change.new.noun == FOLDER_ENTRY else change.new.owner or change.new.path
    fact = f"{holder or 'The project'} {verb} {member.name} in this change"
    others = len(change.gained or change.lost) - 1
    return f"{fact}{f', with {others} more' if others > 0 else ''}, so the number on this line may be out of date"


def _nouns_for(part: FamilyChange) -> list[str]:
    """What a doc may call the members, or some of them: "mixins", if one that came or went is PortsMixin."""
    endings = {ending_of(member) for member in (*part.gained, *part.lost)}
    return sorted(noun for noun in endings | nouns_for_all(part.new) if len(noun) > 2)


def _traits(member: Sibling) -> set[str]:
    """What a member may share with some of the others: a word of its name, a file's extension, or its file."""
    place = member.path if member.line else f"*{posixpath.splitext(member.name)[1]}"
    return {*map(singular, words(short_name(member))), place} - {""}


def _grouped(change: FamilyChange) -> dict[str, _Group]:
    """The groups whose size changed, by their trait. The whole family is under ""."""
    groups: dict[str, _Group] = defaultdict(lambda: _Group([], []))
    for side, family in enumerate(change):
        for member in in_time(family.owed):
            for trait in ("", *sorted(_traits(member))):
                groups[trait][side].append(member)
    return {trait: group for trait, group in groups.items() if len(group.had) != len(group.has) and len(group.had) > 1}


@remembered
def _whole_groups(diff: Diff, identity: tuple[str, str, str]) -> dict[str, _Group]:
    """The changed families of this identity, each made whole.

    Other files are read here, so this is asked only once a doc has a count that may fit.
    """
    return _grouped(made_whole(diff, _parts_by_identity(diff)[identity]))


@remembered
def _parts_by_identity(diff: Diff) -> dict[tuple[str, str, str], FamilyChange]:
    return {part.new.identity: part for part in changed_parts(diff)}


def _beside_its_noun(diff: Diff, part: FamilyChange, noun: str, doc: File) -> Iterator[int]:
    """The lines with "4 mixins", where there were four."""
    family, owner = part.new, part.new.short_owner
    for stated in _stated_in(doc, noun):
        says_whose = bool(owner) and key_of(owner) in stated.names and singular(owner) != noun
        is_plain = _says_whose_by_itself(noun, family) and stated.number >= _FEWEST_BY_NAME
        if not says_whose and not is_plain:
            continue
        for had, has in _counted_by(noun, family, _whole_groups(diff, family.identity)):
            was_its_size = abs(stated.number - len(had)) * _NEARLY <= len(had)
            if was_its_size and stated.number != len(has):
                yield stated.line


def _counted_by(noun: str, family: Family, groups: dict[str, _Group]) -> list[_Group]:
    """Returns the groups that a doc may count with this noun."""
    found = []
    if noun.isalnum() and noun in groups and all(ending_of(member) == noun for member in groups[noun].had):
        found.append(groups[noun])
    if noun in nouns_for_all(family):  # the whole family, or what it has in one file or with one extension
        found += [group for trait, group in groups.items() if not trait.isalnum()]
    return found


def _says_whose_by_itself(noun: str, family: Family) -> bool:
    if noun == singular(family.noun):
        return family.noun in _ONE_SET_IN_A_PROJECT
    return noun not in _VAGUE


def _at_its_list(diff: Diff, part: FamilyChange, group: _Group, doc: File) -> Iterator[int]:
    """The lines with "in three ways:", before a list of the three that there were."""
    for stated in _stated_in(doc, len(group.had)):
        if _is_listed(group, stated):
            wholes = _whole_groups(diff, part.new.identity).values()
            if any(_is_listed(whole, stated) for whole in wholes):
                yield stated.line


def _is_listed(group: _Group, stated: _Stated) -> bool:
    return len(group.had) == stated.number and all(member.keys & stated.names for member in group.had)


def _stated_in(doc: File, noun_or_number: str | int) -> list[_Stated]:
    """The counts of a doc with this noun or number. A doc whose plain text has none is not parsed."""
    in_its_text: set[str | int] = doc.reading("nouns and numbers", partial(_nouns_and_numbers, doc), set())
    if noun_or_number not in in_its_text or not doc.page.is_whole:
        return []
    counts: dict[str | int, list[_Stated]] = doc.reading("counts", partial(_read_counts, doc), {})
    return counts.get(noun_or_number, [])


def _nouns_and_numbers(doc: File) -> set[str | int]:
    counts = list(counts_in(doc.text))
    return {*(count.noun for count in counts), *(count.number for count in counts)}


def _read_counts(doc: File) -> dict[str | int, list[_Stated]]:
    found: dict[str | int, list[_Stated]] = defaultdict(list)
    for line, text, about in _passages(doc):
        counts = list(counts_in(text))
        names = frozenset(map(key_of, _NAME.findall(f"{text}\n{about}"))) if counts else frozenset()
        for count in counts:
            stated = _Stated(count.number, line + text.count("\n", 0, count.offset), names)
            found[count.noun].append(stated)
            found[count.number].append(stated)
    return found


def _passages(doc: File) -> Iterator[tuple[int, str, str]]:
    """Each text that may state a count, with its line, and the list that it leads into."""
    blocks = doc.page.blocks
    for line, row in enumerate(doc.rows[: blocks[0].line - 1] if blocks and doc.page.meta else (), 1):
        yield line, row, ""  # the front matter
    for index, block in current_blocks(doc.page):
        if block.kind == "code":
            yield from ((line, row, "") for line, row in enumerate(block.text.split("\n"), block.line))
            continue
        end = index + 1
        while block.kind in ("text", "heading") and end < len(blocks) and blocks[end].kind in ("item", "term", "row"):
            end += 1
        yield block.line, block.text, "\n".join(entry.text for entry in blocks[index + 1 : end])
