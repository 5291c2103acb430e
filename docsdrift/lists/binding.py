"""Whose a list is: it is bound to the family that most of its entries belong to."""

from collections.abc import Iterable

from ..model.budget import in_time
from ..model.families import DocList, Family
from ..project.files import File
from ..project.listings import FEWEST
from ..project.lists import Binding, compare, families_near, lists_of, names_its_owner
from ..project.project import Project
from .holders import families_holding

__all__ = ["Binding", "bound_family", "bound_lists", "lists_of", "quickly_bound"]

# A list with more entries that its family lacks is of something else, or the code builds its names from parts.
MOST_STRANGERS = 10


def bound_family(doc_list: DocList, project: Project) -> Binding | None:
    """The family that has most of the list's entries: at least two, and more than half. None if there is none.

    Of two that have as many, it is the one that the text above the list names, and else the smaller.
    """
    return _best(doc_list, families_near(doc_list, project))


def quickly_bound(doc_list: DocList, project: Project, share: float = 0.5) -> Binding | None:
    """A list's family, found with little parsing, for a scan that asks this of many lists.

    It needs three members, and at least this share of the entries.
    """
    binding = _best(doc_list, families_holding(doc_list, project, share))
    if binding and _count(binding) >= FEWEST and len(binding.members) >= share * len(doc_list.items):
        return binding
    return None


def bound_lists(doc: File, project: Project) -> list[tuple[DocList, Binding]]:
    """Each list of a page that has three or more members of a family, with that family."""
    return [(one, binding) for one in in_time(lists_of(doc)) if (binding := quickly_bound(one, project))]


def _best(doc_list: DocList, families: Iterable[Family]) -> Binding | None:
    def fit(binding: Binding) -> tuple[int, bool, int]:
        return _count(binding), names_its_owner(doc_list, binding.family), -len(binding.family.members)

    bindings = (compare(doc_list, family) for family in families)
    bound = (one for one in bindings if _count(one) > 1 and len(one.members) > len(one.strangers))
    return max(bound, key=fit, default=None)


def _count(binding: Binding) -> int:
    return len(set(binding.members.values()))
