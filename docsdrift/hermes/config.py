"""The plugin's settings. A bad value is logged once, and its default is used."""

from collections.abc import Mapping
from typing import Any

from ..agent.settings import READERS, preferences_from
from ..session.preferences import Preferences
from . import host


class Config:
    """Read afresh for each call, so that a changed setting needs no restart."""

    def __init__(self, ctx: Any) -> None:
        self._ctx = ctx
        self._last = ("{}", Preferences())

    def read(self) -> Preferences:
        given = self._given()
        spelled, preferences = self._last
        if repr(given) != spelled:
            preferences = preferences_from(given)
            self._last = (repr(given), preferences)
        return preferences

    def _given(self) -> dict[str, object]:
        entry = host.config_entry()
        nested = entry.get("settings")
        given = {key: entry.get(key) for key in READERS}  # Hermes keeps keys of its own in the entry
        for source in (self._from_context(), nested if isinstance(nested, Mapping) else {}):
            given.update((str(key), value) for key, value in source.items() if value is not None)
        return {key: value for key, value in given.items() if value is not None}

    def _from_context(self) -> dict[str, object]:
        try:
            return {key: self._ctx.get_config(key, None) for key in READERS}
        except Exception:  # Hermes 0.19 has no get_config
            return {}
