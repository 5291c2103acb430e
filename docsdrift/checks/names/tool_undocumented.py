"""An MCP tool is absent from the place that lists its siblings."""

from ..sibling_lists import SiblingLists
from .kind import TOOLS


class ToolUndocumented(SiblingLists):
    kind = TOOLS


CHECK = ToolUndocumented()
