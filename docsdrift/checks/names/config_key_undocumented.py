"""A config key is absent from the place that lists its siblings."""

from ..sibling_lists import SiblingLists
from .kind import KEYS


class ConfigKeyUndocumented(SiblingLists):
    kind = KEYS


CHECK = ConfigKeyUndocumented()
