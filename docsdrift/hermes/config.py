"""The plugin's settings. A bad value is logged once, and its default is used."""

import json
import logging
from collections.abc import Callable, Mapping
from typing import Any

from ..model.errors import DriftError
from ..session.preferences import Preferences
from . import host

SCAN_KEYS = ("checks", "min_confidence", "ignore_names", "ignore_paths")
_LONGEST_BUDGET_S = 3600  # also keeps the value within what a lock can wait for
_SHARE_OF_HOOK_TIMEOUT = 2 / 3  # 20 of Hermes' 30 s; the rest is for the step that is under way when time runs out


def budget_before_tool(preferences: Preferences) -> float:
    """The seconds for `pre_tool_call`. If that hook is late, Hermes blocks the tool, and every other for a minute."""
    return min(preferences.hook_time_budget_s, host.hook_timeout() * _SHARE_OF_HOOK_TIMEOUT)


def as_switch(key: str, value: object) -> bool:
    word = str(value).strip().lower()
    if word not in ("true", "false", "yes", "no", "on", "off", "1", "0"):
        raise DriftError(f"{key} must be true or false")
    return word in ("true", "yes", "on", "1")


def as_count(key: str, value: object, least: int = 1) -> int:
    digits = str(value).strip().removesuffix(".0")
    if not (digits.isascii() and digits.isdigit() and len(digits) < 10 and int(digits) >= least):
        raise DriftError(f"{key} must be a whole number, {least} or more")
    return int(digits)


def _as_seconds(key: str, value: object) -> float:
    try:
        seconds = float(str(value))
    except ValueError:
        seconds = 0
    if not 1 <= seconds <= _LONGEST_BUDGET_S:
        raise DriftError(f"{key} must be a number of seconds from 1 to {_LONGEST_BUDGET_S}")
    return seconds


def as_scan_setting(key: str, value: object) -> object:
    from ..settings.values import validate

    if isinstance(value, str) and key != "min_confidence":
        value = _as_list(value)
    values, problems = validate({key: value}, SCAN_KEYS)
    if problems:
        raise DriftError(problems[0])
    return getattr(values, key)


def _as_list(text: str) -> object:
    """`hermes config set` stores a list as the text that was typed."""
    try:
        return json.loads(text) if text.lstrip().startswith("[") else [item.strip() for item in text.split(",")]
    except (ValueError, RecursionError):
        return [item.strip(" '\"") for item in text.strip().removeprefix("[").removesuffix("]").split(",")]


READERS: dict[str, Callable[[str, object], Any]] = {
    **dict.fromkeys(SCAN_KEYS, as_scan_setting),
    **dict.fromkeys(("report_after_edit", "nudge_before_finish", "report_added", "review_prose"), as_switch),
    "hook_time_budget_s": _as_seconds,
    "max_reported": as_count,
}


class Config:
    """Read afresh for each call, so that a changed setting needs no restart."""

    def __init__(self, ctx: Any) -> None:
        self._ctx = ctx
        self._last = ("{}", Preferences())

    def read(self) -> Preferences:
        given = self._given()
        spelled, preferences = self._last
        if repr(given) != spelled:
            preferences = _validated(given)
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


def _validated(given: Mapping[str, object]) -> Preferences:
    good = {}
    log = logging.getLogger(__name__)
    for key, value in given.items():
        if key not in READERS:
            log.warning("docs-drift: unknown setting %r; the settings are %s", key, ", ".join(READERS))
            continue
        try:
            good[key] = READERS[key](key, value)
        except DriftError as error:
            log.warning("docs-drift: bad setting %s, using its default: %s", key, error)
    scan = {key: good.pop(key) for key in SCAN_KEYS if key in good}
    return Preferences(scan, **good)
