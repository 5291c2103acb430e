"""A flag is absent from the place that lists its siblings."""

from ..sibling_lists import SiblingLists
from .kind import FLAGS


class FlagUndocumented(SiblingLists):
    kind = FLAGS


CHECK = FlagUndocumented()
