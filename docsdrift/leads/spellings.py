"""The ways in which a doc may write a value of the code: a number, an amount in some unit, or a version."""

import re
from collections.abc import Iterator

from ..code.versions import lists_packages
from ..model.names import fold, words
from ..project.versions import versions_in
from .changed_values import NO_KEY, Changed
from .clue import Line

_NUMBER = re.compile(r"(\d[\d_]{0,12}+(?:\.\d{1,6}+)?)(ms|s|m|h|[LfF])?")  # 30, 5.0, 10_000, 30s, 500L
# Each unit as docs spell it, with its size in seconds or bytes.
_TIME = {"ms|millisecond": 0.001, "s|sec|second": 1, "m|min|minute": 60, "h|hour": 3600, "day": 86400}
_SIZE = {"byte": 1, "ki?b": 1024, "mi?b": 1024**2, "gi?b": 1024**3}
_VERSION = re.compile(r"(?<![\d.])\d++\.\d++(?:\.\d++)?")
_STANDS_ALONE = re.compile(r"(?:^|[\s:@=<>~^v])\d++\.\d")  # in "^1.2", "v1.2" and "image:1.2", but not in "gpt-5.4"
_IP_ADDRESS = re.compile(r"(?<![\d.])\d{1,3}(?:\.\d{1,3}){3}")
_NO_SUBJECT = NO_KEY | {"com", "github", "org", "io", "version", "requires", "required", "min", "is", "artifact", "id"}


def plain_spellings(value: str) -> list[str]:
    """True is also true, 5.0 is 5, and 10_000 is 10000 and 10,000."""
    found = [value, value.lower()] if value in ("True", "False") else [value]
    if (number := _NUMBER.fullmatch(value)) and not number[2] and (amount := _amount(number)).is_integer():
        found += [f"{amount:.0f}", f"{amount:,.0f}"]
    return list(dict.fromkeys(found))


def amounts_with_units(value: str) -> Iterator[tuple[str, re.Pattern[str]]]:
    """The number and the pattern of each amount that a value may be: 3000 may be "3 seconds" or "50 minutes"."""
    number = _NUMBER.fullmatch(value)
    if not number or not (amount := _amount(number)):
        return
    own_unit = [size for names, size in _TIME.items() if number[2] in names.split("|")]
    readings = [(amount * size, _TIME) for size in own_unit or (0.001, 1)]
    if not own_unit:  # it may also count bytes, or the very unit that the doc names
        readings.append((amount, _SIZE))
        yield _with_unit(amount, "|".join((*_TIME, *_SIZE)))
    for total, units in readings:
        for names, size in units.items():
            if (count := round(total / size, 6)) >= 1 and count.is_integer():
                yield _with_unit(count, names)


def _amount(number: re.Match[str]) -> float:
    return float(number[1].replace("_", ""))


def _with_unit(count: float, names: str) -> tuple[str, re.Pattern[str]]:
    text = f"{count:.15g}"
    return text, re.compile(rf"(?i)(?<![\w.,]){re.escape(text)}[ -]?(?:{names})s?\b")


def is_rare(value: str) -> bool:
    """Whether a number is unlikely to mean two things: 18431 is, and 30, 5000, 1024 and the year 2024 are not."""
    if not re.fullmatch(r"[1-9][0-9]{3,12}", value) or re.fullmatch(r"\d+00|(?:19|20)\d\d", value):
        return False
    return int(value).bit_count() > 1


def versions_lost(changed: Changed) -> list[str] | None:
    """The versions that a value no longer names, or None if it is no version.

    1.2.0 is also written 1.2. So is the project's own 1.2.7, once it has left that series.
    """
    old, new = " ".join(changed.old), " ".join(changed.new)
    file, number = changed.line
    if not (_STANDS_ALONE.search(old) and _STANDS_ALONE.search(new)) or _IP_ADDRESS.search(old):
        return None
    # In source, `delay = 0.5` is a number. In a data file, `go 1.21` is a version.
    if _NUMBER.fullmatch(old) and file.language not in ("", "shell") and new in file.shape_rows[number - 1]:
        return None
    kept = _VERSION.findall(new)
    lost = sorted(set(_VERSION.findall(old)) - set(kept))
    series = [one.rpartition(".")[0] for one in lost if one.endswith(".0") or not subject_of(changed)]
    return lost + [one for one in series if "." in one and not f"{kept[0]}.".startswith(f"{one}.")]


def subject_of(changed: Changed) -> set[str]:
    """The words that say whose version it is: python in `python_requires = ">=3.9"`. Empty for the project's own."""
    file, number = changed.line
    stated = [one for one in versions_in(file) if one.line == number]
    if any(one.role in ("package", "workspace", "constant") for one in stated):
        return set()
    names = [*changed.old, *(one.name for one in stated), changed.key]
    if fold(changed.key) == "version" and not stated:
        if not lists_packages(file.path):
            return set()
        # A dependency's: `serde = { version = "1.0" }`, or <version> below its <artifactId>.
        names += changed.line.code.split()[:1] if "=" in changed.line.code else [Line(file, max(1, number - 1)).code]
    named = {word for name in names for word in words(name) if word.isalpha()} - _NO_SUBJECT
    return named | {fold(changed.key).removeprefix("version") or "dependency"}  # "AppVersion" is one word in a doc
