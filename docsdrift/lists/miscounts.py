"""Numbers that are not the size of the family that they count: "three backends", where the code has four."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..checks.sibling_lists import place_of
from ..docs.claims import current_blocks
from ..docs.counts import Count, counts_in
from ..model.budget import in_time
from ..model.families import DocList, Family, Sibling
from ..model.findings import Lead, Location, Strength
from ..model.names import is_distinctive
from ..model.pages import Block
from ..model.patterns import regex
from ..project.families import families_of, whole
from ..project.files import File
from ..project.listings import MOST, is_a_selection
from ..project.lists import lists_of
from ..project.project import Project
from ..scan.findings import quote_around
from .binding import quickly_bound
from .holders import files_with_word
from .nouns import ending_of, nouns_for_all
from .wording import holder_of, names_of

# The end of "`Ferry` is made of ", which is followed by a count.
_OWNER_BEFORE = regex(r"`(\w++)`(?: [a-z]++){1,3} \Z")


class _Stated(NamedTuple):
    """A count in a paragraph, bullet or row."""

    said: Count
    block: Block

    @property
    def line(self) -> int:
        return self.block.line + self.block.text.count("\n", 0, self.said.offset)

    @property
    def words(self) -> tuple[int, str]:
        return self.said.number, self.said.noun


class _Counted(NamedTuple):
    """What a count counts."""

    family: Family
    members: Sequence[Sibling]
    unlisted: Sequence[Sibling] = ()


def wrong_counts(doc: File, project: Project) -> Iterator[Lead]:
    """A lead for each wrong count of a page, and for each line of the page that repeats it."""
    blocks = (block for _, block in current_blocks(doc.page) if block.kind != "code")
    all_stated = [_Stated(count, block) for block in in_time(blocks) for count in counts_in(block.text)]
    by_first_line = {one.items[0].line: one for one in reversed(lists_of(doc)) if one.form in ("column", "bullets")}
    wrong: dict[tuple[int, str], _Counted] = {}
    for stated in in_time(all_stated):
        if counted := _of_its_list(stated, by_first_line, project):
            yield _lead(stated, counted, doc)
        elif counted := _of_its_owner(stated, project):
            wrong[stated.words] = counted
    for stated in all_stated:  # only one of the lines that say "4 mixins" need say whose they are
        if stated.words in wrong:
            yield _lead(stated, wrong[stated.words], doc)


def _of_its_list(stated: _Stated, by_first_line: dict[int, DocList], project: Project) -> _Counted | None:
    """The family of the list below "There are three backends:", if it is of another size."""
    text, number = stated.block.text, stated.said.number
    if not text.endswith(":") or ". " in text[stated.said.offset :]:
        return None
    below = stated.block.line + text.count("\n") + 1
    lines = range(below, below + 4)  # past an empty line and the head of a table
    doc_list = next((by_first_line[line] for line in lines if line in by_first_line), None)
    if not doc_list or is_a_selection(doc_list):
        return None
    binding = quickly_bound(doc_list, project, share=1)
    if not binding:
        return None
    owed, listed = binding.family.owed, set(binding.members.values())
    unlisted = [member for member in owed if member not in listed]
    if unlisted:  # the list bears the count out, so the noun must show that all of the family is meant
        is_meant = number == len(doc_list.items) and stated.said.noun in nouns_for_all(binding.family)
    else:
        is_meant = len(doc_list.items) == len(owed)
    return _Counted(binding.family, owed, unlisted) if is_meant and _is_off(number, len(owed)) else None


def _of_its_owner(stated: _Stated, project: Project) -> _Counted | None:
    """The mixins of Ferry for "`Ferry` is made of 4 mixins", if they are not four."""
    count = stated.said
    before = _OWNER_BEFORE.search(stated.block.text[max(0, count.offset - 100) : count.offset])
    if not before or not is_distinctive(before[1]):
        return None
    parts = (one for file in files_with_word(before[1], project) for one in families_of(file) if one.owner == before[1])
    families = [whole(project, part) for part in parts]
    found = [_Counted(one, [member for member in one.owed if ending_of(member) == count.noun]) for one in families]
    largest = max(found, key=lambda counted: len(counted.members), default=None)
    if any(len(counted.members) == count.number for counted in found):
        return None
    return largest if largest and _is_off(count.number, len(largest.members)) else None


def _is_off(number: int, size: int) -> bool:
    """Whether a number is not a size, but near enough to have been meant as it."""
    return number != size and min(number, size) > MOST * max(number, size)


def _lead(stated: _Stated, counted: _Counted, doc: File) -> Lead:
    family, members, unlisted = counted
    number = stated.said.number
    why = f"This line counts {number}, and {holder_of(family)} has {len(members)}"
    why += f": the list lacks {names_of(unlisted)}." if unlisted else f": {names_of(members)}."
    return Lead(
        name=family.owner or family.noun,
        doc=Location(doc.path, stated.line),
        also_at_lines=(),
        doc_quote=quote_around(doc.row(stated.line), str(number)),
        code=place_of((unlisted or members)[0], family),
        why=why,
        source="counts",
        strength=Strength.LIKELY,
    )
