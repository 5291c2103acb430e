"""How a user wants sessions to be watched."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple


class Preferences(NamedTuple):
    scan: Mapping[str, object] = MappingProxyType({})  # settings that are laid over each project's own
    switches: Mapping[str, bool] = MappingProxyType({})  # the same for `Switches`: only those that the user has set
    report_after_edit: bool = True
    hook_time_budget_s: float = 8
    max_reported: int = 8

    @property
    def may_remind(self) -> bool:
        """Whether the host allows the reminder. A project's own settings may still turn it off."""
        return self.switches.get("nudge_before_finish", True)


class HostWording(NamedTuple):
    """How an agent gets at docs-drift in its host."""

    command: str = "docs-drift"
    how_to_review: str = "run `docs-drift --since HEAD --related`"


class Style(NamedTuple):
    """What shapes a message."""

    limit: int  # of the names that are listed
    cwd: str  # where the agent stands
    host: HostWording


ON_THE_PATH = HostWording()
