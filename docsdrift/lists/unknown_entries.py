"""Entries that stand among the members of a family, and that the code does not have. No change wrote them."""

from collections.abc import Iterator, Sequence

from ..checks.near_misses import near_miss
from ..checks.sibling_lists import place_of
from ..checks.told_to_use import tells_of_another_time
from ..docs.names import is_placeholder
from ..model.budget import in_time
from ..model.families import DocList, Family, Item, Sibling, key_of
from ..model.findings import Lead, Location, Strength
from ..model.names import is_distinctive
from ..model.parsers import BUILT_INTO_SOME_PARSER, COMMANDS_OF_SOME_PARSER
from ..model.patterns import regex
from ..project.built_in_flags import HELP
from ..project.families import FOLDER_ENTRY, folders_by_key
from ..project.files import File
from ..project.listings import FEWEST, REFERENCE_FORMS, is_a_selection
from ..project.lists import index_of, lists_of
from ..project.project import Project
from ..scan.findings import quote_around
from .binding import MOST_STRANGERS, quickly_bound
from .holders import families_holding, is_a_word_of_the_code, is_spelled_in_the_code
from .strangers import may_be_in_the_code, member_meant, names_beside
from .wording import holder_of, names_of

_ONE_NAME = regex(r"-{0,2}+[A-Za-z][\w-]{2,}+")  # bake, max_rows, --max-rows
_MOST = 0.75  # of a list's entries
_FROM_A_PARSER = frozenset({*HELP, "--version", "help", *BUILT_INTO_SOME_PARSER, *COMMANDS_OF_SOME_PARSER})
# The check that judges such a name where it stands alone.
_CHECK_BY_NOUN = {
    "flag": "cli-flag-undefined",
    "subcommand": "cli-command-undefined",
    "variable": "env-undefined",
    "key": "config-key-undefined",
    "value": "value-undefined",
    "tool": "tool-undefined",
    "script": "npm-script-missing",
    "target": "make-target-missing",
    "task": "task-missing",
    FOLDER_ENTRY: "path-ref-missing",
}


def unknown_entries(doc: File, project: Project) -> Iterator[Lead]:
    """A lead for each such entry of one page, unless its line says that it is gone or still to come."""
    return (lead for lead in _of_all_lists(doc, project) if not tells_of_another_time(doc.row(lead.doc.line)))


def _of_all_lists(doc: File, project: Project) -> Iterator[Lead]:
    for doc_list in in_time(lists_of(doc)):
        if len(doc_list.items) > FEWEST and doc_list.form != "lines":
            yield from _misspelled(doc_list, doc, project)
            if doc_list.form in REFERENCE_FORMS:
                yield from _invented(doc_list, doc, project)


def _misspelled(doc_list: DocList, doc: File, project: Project) -> Iterator[Lead]:
    """The entries that are nearly a sibling of their neighbours: `deck_name` for deck_names.

    The list may span several families, as a table of all settings does.
    """
    unspelled = [(position, item) for position, item in enumerate(doc_list.items) if _is_unspelled(item, project)]
    if len(unspelled) > MOST_STRANGERS:
        return
    for position, item in in_time(unspelled):
        name, beside = item.names[0], names_beside(doc_list, position)
        if not all(is_spelled_in_the_code(other, project) for other in beside):
            continue
        family = None if is_placeholder(name) else _family_with_a_near_miss(name, beside, project)
        if family and not may_be_in_the_code(name, beside, project) and (meant := member_meant(name, family)):
            yield _as_lead(item, family, f"the code has {meant.name}", meant, doc)


def _is_unspelled(item: Item, project: Project) -> bool:
    """Whether an entry is a name of several words that the code does not spell in this way."""
    name = item.names[0]
    return item.is_code and name.isidentifier() and not is_spelled_in_the_code(name, project) and is_distinctive(name)


def _family_with_a_near_miss(name: str, beside: Sequence[str], project: Project) -> Family | None:
    """The family that has several names beside it, and nearly this one. Of two, the one spelled as on the page."""
    neighbours = DocList("bullets", tuple(Item((other,), 0, is_code=True) for other in beside), "")
    families = families_holding(neighbours, project, share=0.5)
    lacking = (family for family in families if key_of(name) not in index_of(family).by_key)
    near = (family for family in lacking if member_meant(name, family))
    return max(near, key=lambda family: sum(index_of(family).times_named[one] for one in set(beside)), default=None)


def _invented(doc_list: DocList, doc: File, project: Project) -> Iterator[Lead]:
    """The entries that the code has nowhere, in a list that is otherwise of one family."""
    unknown = [item for item in doc_list.items if _is_unknown(item, project)]
    if not 0 < len(unknown) <= MOST_STRANGERS or is_a_selection(doc_list):
        return
    binding = quickly_bound(doc_list, project, _MOST)
    if not binding:
        return
    family, listed = binding.family, set(binding.members.values())
    for item in in_time(item for item in unknown if item not in binding.members):
        if meant := _unlisted_member_meant(item.names[0], family, listed):
            instead = f"the code has {meant.name}"
        elif unlisted := [member for member in family.owed if member not in listed]:
            instead = f"the code has {names_of(unlisted)}, which the list lacks"
        else:
            instead = "the code has only the others"
        yield _as_lead(item, family, instead, meant, doc)


def _unlisted_member_meant(name: str, family: Family, listed: set[Sibling]) -> Sibling | None:
    """The member that a list lacks, and that is spelled nearly like one of its entries."""
    owed = index_of(family).owed_by_key
    keys = {key_of(member.name) for member in listed}
    meant = near_miss(key_of(name), owed, but={key for key in keys if listed.issuperset(owed.get(key, ()))})
    return next((member for member in reversed(owed.get(meant, ())) if member not in listed), None)


def _is_unknown(item: Item, project: Project) -> bool:
    """Whether an entry is a name that neither the code nor the tree has, in any case style."""
    if not item.is_code or not _ONE_NAME.fullmatch(item.names[-1]) or is_placeholder(item.names[0]):
        return False
    if not _FROM_A_PARSER.isdisjoint(item.names):  # the code need not spell --help
        return False
    in_the_tree = folders_by_key(project)
    return not any(is_a_word_of_the_code(name, project) or key_of(name) in in_the_tree for name in item.names)


def _as_lead(item: Item, family: Family, instead: str, meant: Sibling | None, doc: File) -> Lead:
    name = item.names[0]
    return Lead(
        name=name,
        doc=Location(doc.path, item.line),
        also_at_lines=(),
        doc_quote=quote_around(doc.row(item.line), name),
        code=place_of(meant or family.members[0], family),
        why=f"{name} stands among names of {holder_of(family)}, and is none of them; {instead}.",
        source="strangers",
        check=_CHECK_BY_NOUN.get(family.noun, "symbol-missing"),
        strength=Strength.LIKELY if meant else Strength.POSSIBLE,
    )
