"""Validates settings, and names every bad one."""

from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, NamedTuple

from ..checks import select
from ..model.errors import DriftError
from ..model.masking import masked_part
from .switches import Switches

PROJECT_KEYS = (
    "checks",
    "min_confidence",
    "ignore_names",
    "ignore_paths",
    "include_paths",
    "baseline",
    "commands",
    "report_leads",
    *Switches._fields,
)


class Values(NamedTuple):
    """The settings of one source. Empty stands for not set."""

    checks: tuple[str, ...] = ()
    min_confidence: str = ""
    ignore_names: tuple[str, ...] = ()
    ignore_paths: tuple[str, ...] = ()
    include_paths: tuple[str, ...] = ()
    baseline: str = ""
    commands: tuple[str, ...] = ()
    report_leads: bool = True
    under: tuple[str, ...] = ()
    nudge_before_finish: bool | None = None
    report_added: bool | None = None
    review_prose: bool | None = None


def validate(table: Mapping[str, object], keys: Sequence[str]) -> tuple[Values, list[str]]:
    """The good settings, and a message for each bad one."""
    good: dict[str, Any] = {}
    problems = []
    for key, value in table.items():
        if key not in keys:
            problems.append(_unknown_key(key))
        elif value is not None and value != "":
            try:
                good[key] = _READERS[key](key, value)
            except DriftError as error:
                problems.append(str(error))
    return Values(**good), problems


def _unknown_key(key: str) -> str:
    key = masked_part(key, 0, 60)
    nearest = get_close_matches(key.lower(), PROJECT_KEYS, n=1, cutoff=0.5)
    advice = f"did you mean {nearest[0]!r}?" if nearest else f"the settings are {', '.join(PROJECT_KEYS)}"
    return f"unknown setting {key!r} ({advice})"


def _strings(key: str, value: object) -> tuple[str, ...]:
    if not isinstance(value, list | tuple) or not all(isinstance(item, str) for item in value):
        raise DriftError(f"{key} must be a list of strings")
    return tuple(item for item in value if item)


def _checks(key: str, value: object) -> tuple[str, ...]:
    items = _strings(key, [value] if isinstance(value, str) else value)
    words = tuple(word for item in items for word in item.replace(",", " ").split())
    if words:
        select(words)
    return words


def _confidence(key: str, value: object) -> str:
    if value not in ("high", "medium"):
        raise DriftError(f'{key} must be "high" or "medium"')
    return str(value)


def _switch(key: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise DriftError(f"{key} must be true or false")
    return value


def _path(key: str, value: object) -> str:
    if not isinstance(value, str):
        raise DriftError(f"{key} must be a path")
    return value


_READERS: dict[str, Callable[[str, object], object]] = {
    "checks": _checks,
    "min_confidence": _confidence,
    "ignore_names": _strings,
    "ignore_paths": _strings,
    "include_paths": _strings,
    "baseline": _path,
    "commands": _strings,
    "report_leads": _switch,
    "under": _strings,
    **dict.fromkeys(Switches._fields, _switch),
}
