"""Whose a list is: it is bound to the family that most of its entries belong to."""

from ..model.families import DocList
from ..project.lists import Binding, compare, families_near, lists_of, names_its_owner
from ..project.project import Project

__all__ = ["Binding", "bound_family", "lists_of"]


def bound_family(doc_list: DocList, project: Project) -> Binding | None:
    """The family that has most of the list's entries: at least two, and more than half. None if there is none.

    Of two that have as many, it is the one that the text above the list names, and else the smaller.
    """

    def fit(binding: Binding) -> tuple[int, bool, int]:
        return _count(binding), names_its_owner(doc_list, binding.family), -len(binding.family.members)

    bindings = (compare(doc_list, family) for family in families_near(doc_list, project))
    bound = (one for one in bindings if _count(one) > 1 and len(one.members) > len(one.strangers))
    return max(bound, key=fit, default=None)


def _count(binding: Binding) -> int:
    return len(set(binding.members.values()))
