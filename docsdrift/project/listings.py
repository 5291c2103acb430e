"""Where a doc sets out a family as if in full, so that a reader takes a name that is not there not to exist."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..model.budget import in_time
from ..model.families import DocList, Family, Item, Sibling, key_of
from ..model.names import fold, is_distinctive, words
from ..model.patterns import regex
from .families import FOLDER_ENTRY, families_with
from .files import File
from .lists import compare, lists_of, names_its_owner, owner_words_above
from .memo import remembered
from .programs import programs_of
from .project import Project
from .roles import role_of

MOST, NEARLY_ALL = 0.6, 0.8  # shares of a family
FEWEST = 3  # entries that show whose a list is
# Users meet these as one set, wherever they are declared, so a list may hold several families of them.
LISTED_TOGETHER = frozenset({"flag", "subcommand", "variable", "key", "tool"})
# A type or a module has helpers beside what it offers, and its docs pick from them.
_PICKED_FROM = frozenset({"method", "function", "type", "constant", "field", "parameter"})
REFERENCE_FORMS = ("column", "bullets", "headings")  # a sample or a sentence may have only what it needs
# Directives that write a list of options when the site is built.
_WRITES_THE_LIST = regex(r"argparse|click|typer|program|command-output|runblock|cog|envvar|pydantic|cli|exec")
_SELECTION = regex(r"(?i)\b(?:common(?:ly)?|most (?:used|useful|important)|popular|notable|some of)\b")
_EXAMPLES_FOLLOW = regex(r"(?i)\b(?:such as|like|e\.g|for example|for instance)\W{0,5}+\Z")
_SIGNATURE = regex(r"\b(?:def|func|function|fn|fun) [^\n]{0,100}+\Z")
_SETTINGS = regex(r"(?i)conf|setting|option|values")


class Listing(NamedTuple):
    """One list that has most of a family, or several lists of one form that have it between them."""

    lists: tuple[DocList, ...]
    entries: dict[Sibling, Item]  # of the members that it has
    share: float  # of the members that are owed an entry

    def line_for(self, member: Sibling) -> int:
        """The last entry of the list that has the member's nearest neighbour in the code."""
        if len(self.lists) == 1:
            return max(item.line for item in self.entries.values())
        nearest = min(self.entries, key=lambda other: (other.path != member.path, abs(other.line - member.line)))
        home = next(one for one in self.lists if self.entries[nearest] in one.items)
        listed = set(home.items)
        return max(item.line for item in self.entries.values() if item in listed)

    def has(self, member: Sibling, doc: File) -> bool:
        """Whether it has the member in any spelling: as an entry, or in the text of another entry."""
        keys = _keys(member)
        if any(one is other for key in keys for other, _ in _entries_by_key(doc).get(key, ()) for one in self.lists):
            return True
        if len(self.lists) > 1:  # the member may have a section of its own
            return is_named_in(doc.text, member)
        ((section, _),) = Counter(item.names[0].rpartition(".")[0] for item in self.entries.values()).most_common(1)
        if section and doc.contains(f"{section}.{member.name}."):  # radio.band.low stands for radio.band
            return True
        items = self.lists[0].items
        return is_named_in("\n".join(doc.rows[items[0].line - 1 : items[-1].line]), member)


def listings(family: Family, doc: File, project: Project) -> list[Listing]:
    """The listings of a family in one doc, the fullest first."""
    return [one for one in possible_listings(family, doc, project) if not is_anothers(one, family, project)]


def possible_listings(family: Family, doc: File, project: Project) -> list[Listing]:
    """A page's listings of a family, even those that a family which looks alike may fit better. It parses no code."""
    if not _may_list(doc, family, project):
        return []
    parts = [part for part in _parts(family, doc) if not is_a_selection(part.lists[0])]
    found = [part for part in parts if _is_whole(part, family)]
    if all(listing.share < NEARLY_ALL for listing in found):
        found = [joined for joined in _joined(parts, family) if _is_whole(joined, family)] or found
    if family.noun == "field" and not holds_settings(family) and not doc.contains(family.owner):
        found = [listing for listing in found if not _only_overlaps(listing, family)]
    return sorted(found, key=lambda listing: (-listing.share, listing.lists[0].form == "sentence"))


def holds_settings(family: Family) -> bool:
    """Whether its file or its owner is named after settings. A request or a reply has keys too."""
    return bool(_SETTINGS.search(f"{family.path} {family.owner}"))


def is_picked_from(family: Family) -> bool:
    """Whether docs tend to list only some of it, as of a class's methods. They list all commands, and all settings."""
    return family.noun in _PICKED_FROM and not holds_settings(family)


def with_its_parts(family: Family) -> list[Family]:
    """A family, and what each file declares of it: a page may list only the variables of one module."""
    by_file = defaultdict(list)
    for member in family.owed if family.noun in LISTED_TOGETHER else ():
        by_file[member.path].append(member)
    parts = [members for members in by_file.values() if len(members) >= FEWEST and len(by_file) > 1]
    return [family, *(family._replace(members=tuple(members)) for members in parts)]


def with_short_names(family: Family) -> Family:
    """The family with each member also known without the word that most of them end in: OtterCarrier as "otter"."""
    parts = {member: words(member.name.partition(".")[0]) for member in family.members}
    endings = Counter(found[-1] for found in parts.values() if len(found) > 1)
    for ending, count in endings.most_common(1):
        if count >= max(FEWEST, MOST * len(family.owed)):
            short = {member: ("_".join(found[:-1]),) for member, found in parts.items() if found[1:][-1:] == [ending]}
            members = (one._replace(aliases=one.aliases + short.get(one, ())) for one in family.members)
            return family._replace(members=tuple(members))
    return family


def may_be_listed_in(folded_text: bytes, family: Family) -> bool:
    """Whether a text spells enough of a family for its lists to be worth reading."""
    allowed = len(family.owed) * (1 - MOST)
    for member in family.owed:
        allowed -= not is_spelled_in(folded_text, member)
        if allowed < -0.001:
            return False
    return len(family.owed) > 1


def is_spelled_in(folded_text: bytes, member: Sibling) -> bool:
    """Whether a text has the letters of a member's name, perhaps inside a longer word. This is quick."""
    return any(spelling in folded_text for spelling in _folded_spellings(member.name, *member.aliases))


@lru_cache(maxsize=4096)
def _folded_spellings(*names: str) -> frozenset[bytes]:
    """Each way in which folded text may have one of these names. They are looked for in every doc."""
    long_enough = (name for name in names if len(key_of(name)) > 1)
    spellings = (spelling for name in long_enough for spelling in (fold(name), key_of(name), " ".join(words(name))))
    return frozenset(spelling.encode("utf-8", "replace") for spelling in spellings if spelling)


def is_named_in(text: str, member: Sibling) -> bool:
    """Whether a text has a member's name in any case style. A name that may be an English word has to be code."""
    if not _keys(member):  # R or C++: with so few letters, only the very spelling counts
        return bool(re.search(rf"(?i)(?<![\w-]){re.escape(member.name)}(?![\w+#-])", text))
    for name in (member.name, *member.aliases):
        if len(key_of(name)) > 1:
            spelled = (" " if " " in name else r"[\\_.:-]{0,2}").join(map(re.escape, words(name) or [name]))
            before = r"(?<![a-z0-9])" if is_distinctive(name) else r"(?<=[`\]/-])"
            if re.search(rf"(?i){before}{spelled}(?![a-z0-9]|[_-][a-z])", text):
                return True
    return False


def _keys(member: Sibling) -> set[str]:
    """The keys under which a list may have a member.

    A switch that is on by default is documented by its negation. One letter, as of -v, says too little.
    """
    keys = {key for key in member.keys if len(key) > 1}
    return keys | {f"no{key}" for key in keys} if member.name.startswith("--") else keys


def _may_list(doc: File, family: Family, project: Project) -> bool:
    if not may_be_listed_in(doc.folded, family) or project.left_out_because(doc):
        return False
    if any(_WRITES_THE_LIST.search(name) for name in doc.page.directives):
        return False
    if family.noun == FOLDER_ENTRY:  # the fixtures of tests are named after features, and are not those features
        return role_of(f"{family.path}/any.py") != "test" or doc.contains(family.path)
    if family.noun == "parameter" and not doc.contains(family.short_owner):  # many functions take the same ones
        return False
    return programs_of(project).is_about(doc, family.owed[0].path or family.path)


@remembered
def _entries_by_key(doc: File) -> dict[str, list[tuple[DocList, Item]]]:
    lists = lists_of(doc)
    return doc.reading("entries by key", lambda: _by_key(lists), {})


def _by_key(lists: Sequence[DocList]) -> dict[str, list[tuple[DocList, Item]]]:
    found = defaultdict(list)
    for doc_list in in_time(lists):
        for item in doc_list.items:
            for key in {key_of(name) for name in item.names}:
                found[key].append((doc_list, item))
    return found


def _parts(family: Family, doc: File) -> Iterator[Listing]:
    """Each list that has any member."""
    owed = family.owed
    found: dict[int, tuple[DocList, dict[Sibling, Item]]] = {}
    for member in in_time(owed):
        for key in sorted(_keys(member)):
            for doc_list, item in _entries_by_key(doc).get(key, ()):
                # The field `quiet` is not the flag --quiet.
                if member.name.startswith("-") or not item.names[0].startswith("-") or family.noun == "option":
                    found.setdefault(id(doc_list), (doc_list, {}))[1].setdefault(member, item)
    for doc_list, entries in found.values():
        yield Listing((doc_list,), entries, len(entries) / len(owed))


def _joined(parts: Sequence[Listing], family: Family) -> Iterator[Listing]:
    """The listings that several lists make together.

    A long reference is split by topic: its tables, or its runs of bullets or headings, count as one.
    """
    by_form = defaultdict(list)
    for part in parts:
        (doc_list,) = part.lists
        if doc_list.form in REFERENCE_FORMS and 2 * len(part.entries) > len(doc_list.items):
            by_form[doc_list.form].append(part)
    for alike in by_form.values():
        entries = {member: item for part in alike for member, item in part.entries.items()}
        repeats = sum(len(part.entries) for part in alike) - len(entries)
        if 2 * repeats < len(entries):  # lists that repeat each other are about different things
            yield Listing(tuple(part.lists[0] for part in alike), entries, len(entries) / len(family.owed))


def is_a_selection(doc_list: DocList) -> bool:
    """True below "Common options", and after "such as"."""
    headings, _, lead_in = doc_list.context.partition("\n")
    title = "" if doc_list.form == "sentence" else headings.rpartition(" > ")[2]
    return bool(_SELECTION.search(f"{title} {lead_in}") or _EXAMPLES_FOLLOW.search(lead_in))


def _is_whole(listing: Listing, family: Family) -> bool:
    """Whether it has most of the family, and more of it than chance would give."""
    ours = set(listing.entries.values())
    size = sum(len(one.items) for one in listing.lists)
    if len(ours) < FEWEST:  # "`--deck` is `upper` or `lower`"
        is_all = listing.share == 1 and len(ours) == size > 1
        return is_all and all(item.is_code for item in ours) and names_its_owner(listing.lists[0], family)
    form = listing.lists[0].form
    if listing.share < (NEARLY_ALL if form == "keys" and not holds_settings(family) else MOST):
        return False
    if form == "lines" and family.noun == "parameter" and not _SIGNATURE.search(listing.lists[0].context):
        return False  # a call passes only what it needs
    if 2 * len(ours) > size:
        return True
    telling = [member for member in listing.entries if is_distinctive(member.name) or member.name.startswith("-")]
    return family.noun in LISTED_TOGETHER and (len(telling) > 1 or len(ours) > FEWEST)


def _only_overlaps(listing: Listing, family: Family) -> bool:
    """Whether a list lacks some of a record's fields and has others: many records have a name and a version.

    Not so a sample, which leaves out what is optional.
    """
    has_others = any(compare(one, family).strangers for one in listing.lists)
    return listing.share < 1 and has_others and listing.lists[0].form != "keys"


def is_anothers(listing: Listing, family: Family, project: Project) -> bool:
    """Whether a family that looks alike has the same entries, and fits the list better."""
    merged = listing.lists[0]._replace(items=tuple(item for one in listing.lists for item in one.items))
    ours = set(listing.entries.values())

    def fit(one: Family) -> tuple[int, int, int]:
        """How many entries it has, how fully the text above names it, and how many it spells in the same way."""
        members = compare(merged, one).members
        alike = sum(member.name in item.names for item, member in members.items())
        return len(members), owner_words_above(merged, one), alike

    our_fit = fit(family)
    for rival in in_time(families_with(project, max((member.name for member in listing.entries), key=len))):
        members = compare(merged, rival).members
        is_another = rival.identity != family.identity and (family.noun != "flag" or rival.noun == "flag")
        is_listed = len(members) >= MOST * len(rival.owed) and len(ours & members.keys()) >= NEARLY_ALL * len(ours)
        if is_another and is_listed and fit(rival) > our_fit:
            return True
    return False
