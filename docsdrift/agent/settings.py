"""Settings and tool arguments as a host or a model gives them: often text, sometimes wrong."""

import json
import logging
from collections.abc import Callable, Mapping
from typing import Any

from ..model.errors import DriftError
from ..session.preferences import Preferences

SCAN_KEYS = ("checks", "min_confidence", "ignore_names", "ignore_paths", "include_paths")
_SWITCHES = ("nudge_before_finish", "report_added", "review_prose")
_LONGEST_BUDGET_S = 3600  # also keeps the value within what a lock can wait for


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
    """The list that a text spells, or its items between commas. A host may store a list as the text that was typed."""
    try:
        return json.loads(text) if text.lstrip().startswith("[") else [item.strip() for item in text.split(",")]
    except (ValueError, RecursionError):
        return [item.strip(" '\"") for item in text.strip().removeprefix("[").removesuffix("]").split(",")]


READERS: dict[str, Callable[[str, object], Any]] = {
    **dict.fromkeys(SCAN_KEYS, as_scan_setting),
    **dict.fromkeys(("report_after_edit", *_SWITCHES, "report_leads"), as_switch),
    "hook_time_budget_s": _as_seconds,
    "max_reported": as_count,
}


def preferences_from(given: Mapping[str, object]) -> Preferences:
    """The preferences that a host's settings give. A bad value is logged, and its default is used."""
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
    scan = {key: good.pop(key) for key in (*SCAN_KEYS, "report_leads") if key in good}
    switches = {key: good.pop(key) for key in _SWITCHES if key in good}
    return Preferences(scan, switches, **good)
