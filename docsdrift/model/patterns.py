"""Patterns that are compiled when they are first used. A scan of one change uses few of those that it imports."""

import re
from typing import Any, AnyStr, cast


def regex(source: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """Returns what `re.compile` would, for a module's constant. Use it by its methods: `_NAME.search(text)`."""
    return cast(re.Pattern[AnyStr], Uncompiled(source, flags))


class Uncompiled:
    def __init__(self, source: str | bytes, flags: int) -> None:
        self.pattern = source
        self._flags = flags

    def __getattr__(self, name: str) -> Any:
        """Python calls this only for an attribute that is not set yet, so later uses go straight to the pattern."""
        value = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, value)
        return value
