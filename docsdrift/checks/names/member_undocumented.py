"""A subcommand, value, method, file or other member of a family is absent from the place that lists its siblings."""

from ..sibling_lists import SiblingLists
from .kind import KEYS


class MemberUndocumented(SiblingLists):
    kind = KEYS  # its claims are implied, so any kind of member will do


CHECK = MemberUndocumented()
