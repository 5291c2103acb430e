"""A name that the code defines, of whatever kind."""

from collections.abc import Hashable
from typing import NamedTuple

from .facts import UNSET, Value


class Definition(NamedTuple):
    name: str
    line: int = 0  # 0 for a file as a whole
    end_line: int = 0  # 0 when it is `line`
    aliases: tuple[str, ...] = ()  # every accepted spelling
    scope: tuple[str, ...] = ()  # the subcommand, class or section that it belongs to
    value: Value = UNSET  # a default or a version
    help: str = ""
    traits: Hashable = None  # anything else that a verdict depends on, such as "also accepts --no-NAME"
    is_sure: bool = True  # False for a mere spelling, which may define the name in a way that no reader knows

    @property
    def meaning(self) -> Hashable:
        """All that matters to a verdict: two definitions that differ only in their lines or help are the same."""
        return self.name, self.aliases, self.scope, self.value.kind, self.value.text, self.traits, self.is_sure
