"""Entries that stand among the members of a family, and that the code does not have. No change wrote them."""

import re
from collections.abc import Iterator

from ..checks.sibling_lists import place_of
from ..docs.names import is_placeholder
from ..model.budget import in_time
from ..model.families import DocList, Item, key_of
from ..model.findings import Lead, Location, Strength
from ..project.families import FOLDER_ENTRY, folders_by_key
from ..project.files import File
from ..project.listings import FEWEST, is_a_selection
from ..project.lists import Binding, lists_of
from ..project.project import Project
from ..scan.findings import quote_around
from .binding import quickly_bound
from .holders import is_a_word_of_the_code
from .strangers import member_meant
from .wording import holder_of, names_of

_ONE_NAME = re.compile(r"-{0,2}+[A-Za-z][\w-]{2,}+")  # bake, max_rows, --max-rows
_MOST = 0.75  # of a list's entries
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
    """A lead for each such entry of one page."""
    for doc_list in in_time(lists_of(doc)):
        if len(doc_list.items) <= FEWEST or doc_list.form == "lines":
            continue
        unknown = [item for item in doc_list.items if _is_unknown(item, project)]
        if not unknown or len(unknown) > (1 - _MOST) * len(doc_list.items) or is_a_selection(doc_list):
            continue
        binding = quickly_bound(doc_list, project)
        if binding and len(binding.members) >= _MOST * len(doc_list.items):
            for item in unknown:
                if item not in binding.members and (lead := _lead(item, doc_list, binding, doc)):
                    yield lead


def _is_unknown(item: Item, project: Project) -> bool:
    """Whether an entry is a name that neither the code nor the tree has, in any case style."""
    if not item.is_code or not _ONE_NAME.fullmatch(item.names[-1]) or is_placeholder(item.names[0]):
        return False
    return not any(
        is_a_word_of_the_code(name, project) or key_of(name) in folders_by_key(project) for name in item.names
    )


def _lead(item: Item, doc_list: DocList, binding: Binding, doc: File) -> Lead | None:
    name, family = item.names[0], binding.family
    listed = set(binding.members.values())
    unlisted = [member for member in family.owed if member not in listed]
    meant = member_meant(name, family._replace(members=tuple(unlisted)))
    # A sample may mix the keys of several programs, and a sentence may end with an example.
    if doc_list.form in ("keys", "sentence") and not meant:
        return None
    why = f"{name} stands among names of {holder_of(family)}, and is none of them"
    if meant:
        why += f"; the code has {meant.name}."
    elif unlisted:
        why += f"; the code has {names_of(unlisted)}, which the list lacks."
    else:
        why += "; the code has only the others."
    return Lead(
        name=name,
        doc=Location(doc.path, item.line),
        also_at_lines=(),
        doc_quote=quote_around(doc.row(item.line), name),
        code=place_of(meant or family.members[0], family),
        why=why,
        source="strangers",
        check=_CHECK_BY_NOUN.get(family.noun, "symbol-missing"),
        strength=Strength.LIKELY if meant else Strength.POSSIBLE,
    )
