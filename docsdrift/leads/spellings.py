"""The ways in which a doc may write a value of the code: a number, an amount in some unit, or a version."""

import re
from collections.abc import Iterator

from ..checks.defaults import amounts
from ..code.versions import lists_packages
from ..model.facts import Value
from ..model.names import fold, words
from ..model.patterns import regex
from ..model.versions import NUMBER, is_pre_release
from ..project.versions import versions_in
from .changed_values import NO_KEY, Changed
from .clue import Line

_NUMBER = regex(r"\d[\d_]{0,12}+(?:\.\d{1,6}+)?")  # 30, 5.0, 10_000
_UNITS = ("ms", "millisecond", "s", "sec", "second", "min", "minute", "h", "hour", "day", "kb", "kib", "mb", "mib")
_VERSION = regex(r"(?<![\d.])\d++\.\d++(?:\.\d++)?")
_STANDS_ALONE = regex(r"(?:^|[\s:@=<>~^v])\d++\.\d")  # in "^1.2", "v1.2" and "image:1.2", but not in "gpt-5.4"
_IP_ADDRESS = regex(r"(?<![\d.])\d{1,3}(?:\.\d{1,3}){3}")
_NO_SUBJECT = NO_KEY | {"com", "github", "org", "io", "version", "requires", "required", "min", "is", "artifact", "id"}


def plain_spellings(value: str) -> list[str]:
    """The ways to write a value: True is also true, 5.0 is 5, and 10_000 is 10000 and 10,000."""
    found = [value, value.lower()] if value in ("True", "False") else [value]
    if _NUMBER.fullmatch(value) and (amount := float(value.replace("_", ""))).is_integer():
        found += [f"{amount:.0f}", f"{amount:,.0f}"]
    return list(dict.fromkeys(found))


def amounts_with_units(value: str) -> Iterator[tuple[str, re.Pattern[str]]]:
    """The number and the pattern of each amount that a value may be: 3000 may be "3 seconds" or "50 minutes"."""
    for number in sorted(amounts.numbers_for(value)):
        if number >= 1 and round(number, 6).is_integer():
            text = f"{number:.0f}"
            if units := [unit for unit in _UNITS if amounts.same(text + unit, Value("number", value))]:
                yield text, re.compile(rf"(?i)(?<![\w.,]){text}[ -]?(?:{'|'.join(units)})s?\b")


def is_rare(value: str) -> bool:
    """Whether a number is unlikely to mean two things: 18431 is, and 30, 5000, 1024 and the year 2024 are not."""
    if not re.fullmatch(r"[1-9][0-9]{3,12}", value) or re.fullmatch(r"\d+00|(?:19|20)\d\d", value):
        return False
    return int(value).bit_count() > 1


def versions_lost(changed: Changed) -> list[str] | None:
    """The versions that a value no longer names, or None if it is no version."""
    old, new = " ".join(changed.old), " ".join(changed.new)
    file, number = changed.line
    if any(one.role == "runtime" and one.line == number for one in versions_in(file)):  # also Java 8 and Node 18
        return sorted(set(NUMBER.findall(old)) - set(NUMBER.findall(new)) | set(_series(old, new)))
    if not (_STANDS_ALONE.search(old) and _STANDS_ALONE.search(new)) or _IP_ADDRESS.search(old):
        return None
    # In source, `delay = 0.5` is a number. In a data file, `go 1.21` is a version.
    if _NUMBER.fullmatch(old) and file.language not in ("", "shell") and new in file.shape_rows[number - 1]:
        return None
    if is_pre_release(old):  # docs name either that very one, or the last release
        return [old]
    is_own = not subject_of(changed)
    if is_own and is_pre_release(new):  # after 1.2.3 comes 1.2.4-SNAPSHOT, and the old one is still the last release
        return []
    return sorted(set(_VERSION.findall(old)) - set(_VERSION.findall(new))) + _series(old, new, is_own)


def _series(old: str, new: str, is_own: bool = False) -> list[str]:
    """The series that were left, if docs write them so: 1.2 for 1.2.0, and also for the project's own 1.2.7."""
    series = [one.rpartition(".")[0] for one in _VERSION.findall(old) if is_own or one.endswith(".0")]
    return [one for one in series if "." in one and not re.search(rf"(?<![\d.]){re.escape(one)}(?!\d)", new)]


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
