"""A variable is absent from the place that lists its siblings."""

from ..sibling_lists import SiblingLists
from .kind import VARIABLES


class EnvUndocumented(SiblingLists):
    kind = VARIABLES


CHECK = EnvUndocumented()
