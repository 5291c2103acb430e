"""For each section of a page, the code that it speaks of. There is no change here, and nothing is judged."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from ..lists.binding import Binding, bound_family, lists_of
from ..model.budget import in_time
from ..model.families import DocList, Sibling, key_of
from ..model.findings import Location
from ..model.names import is_distinctive
from ..model.sections import ListedFamily, Named, Section
from ..project.files import File
from ..project.listings import FEWEST
from ..project.lists import names_its_owner
from ..project.project import Project
from .named import names_on

T = TypeVar("T")


def sections_of(doc: File, project: Project) -> list[Section]:
    """The sections that have a list of the code's names, or name something that the code has, in reading order."""
    bound = ((doc_list, bound_family(doc_list, project)) for doc_list in in_time(lists_of(doc)))
    bindings = [binding for doc_list, binding in bound if binding and not _may_be_chance(doc_list, binding)]
    bindings_by_line = _by_line(bindings, _first_line)
    names_by_line = _by_line(names_on(doc, project), lambda named: named.doc_line)
    sections = []
    for title, lines in in_time(_spans(doc)):
        families = _families([one for line in lines for one in bindings_by_line.get(line, ())])
        others = _each_once([one for line in lines for one in names_by_line.get(line, ())], families)
        if families or others:
            sections.append(Section(title, Location(doc.path, lines[0]), lines[-1], families, others))
    return sections


def _by_line(items: Iterable[T], line_of: Callable[[T], int]) -> dict[int, list[T]]:
    found: dict[int, list[T]] = {}
    for item in items:
        found.setdefault(line_of(item), []).append(item)
    return found


def _may_be_chance(doc_list: DocList, binding: Binding) -> bool:
    """Whether a list shares only a few plain words with a family, as the headings "Key" and "Entry" may."""
    if sum(item.is_code or is_distinctive(member.name) for item, member in binding.members.items()) > 1:
        return False
    count = len(set(binding.members.values()))
    is_most = count >= max(FEWEST, len(binding.family.owed) / 2)
    return not (is_most or names_its_owner(doc_list, binding.family))


def _spans(doc: File) -> Iterator[tuple[str, range]]:
    """Each heading with the lines up to the next one, whatever its level."""
    titles = {1: ""} | {block.line: block.text for block in doc.page.blocks if block.kind == "heading"}
    starts = sorted(titles)
    past_the_end = doc.text.removesuffix("\n").count("\n") + 2
    for start, stop in zip(starts, [*starts[1:], past_the_end], strict=True):
        yield titles[start], range(start, stop)


def _first_line(binding: Binding) -> int:
    return min(item.line for item in (*binding.members, *binding.strangers))


def _families(bindings: Sequence[Binding]) -> tuple[ListedFamily, ...]:
    """Each family once, even if a table and a sample both list it."""
    by_family: dict[tuple[str, str, str], list[Binding]] = {}
    for binding in sorted(bindings, key=_first_line):
        by_family.setdefault(binding.family.identity, []).append(binding)
    return tuple(map(_listed_family, by_family.values()))


def _listed_family(bindings: Sequence[Binding]) -> ListedFamily:
    """A member that is private, hidden or deprecated is there only if a list has it."""
    family = bindings[0].family
    by_name = {member.name: member for member in family.members}
    lines: dict[Sibling, int] = {}
    for binding in bindings:
        for item, member in binding.members.items():
            spelled_so = [by_name[name] for name in item.names if name in by_name]  # Sail, if there is a sail too
            for one in spelled_so or [member]:
                lines.setdefault(one, item.line)
    members = (
        Named(one.name, Location(one.path or family.path, one.line), one.default, lines.get(one, 0))
        for one in family.members
        if one.is_owed_an_entry or one in lines
    )
    strangers = dict.fromkeys(item.names[0] for binding in bindings for item in binding.strangers)
    return ListedFamily(family.noun, family.owner, _first_line(bindings[0]), tuple(members), tuple(strangers))


def _each_once(names: Sequence[Named], families: Sequence[ListedFamily]) -> tuple[Named, ...]:
    """The first mention of each name, unless a family has it as an entry. `Boat.sail` and `sail` are one name."""
    listed = [member for family in families for member in family.members if member.doc_line]
    taken = {(member.code, member.doc_line) for member in listed}
    seen = {_identity(member) for member in listed}
    firsts = []
    for one in names:
        if _identity(one) not in seen and (one.code, one.doc_line) not in taken:
            seen.add(_identity(one))
            firsts.append(one)
    return tuple(firsts)


def _identity(named: Named) -> tuple[Location, str]:
    return named.code, key_of(re.split(r"[.:#/]", named.name.rstrip("/"))[-1])
