"""Version numbers, and the requirements that admit them, in the spellings of the package managers."""

import re
from typing import Literal, NamedTuple

from .patterns import regex

Number = tuple[int, ...]  # 1.2.3 is (1, 2, 3). With fewer parts it is a whole series: (1, 2) is every 1.2.x
Registry = Literal[
    "python", "node", "rust", "go", "java", "dotnet", "ruby", "php", "swift", "cmake", "helm", "terraform"
]

NUMBER = regex(r"\d{1,9}+(?>(?:\.\d{1,9}+){0,2})")
_PRE_RELEASE = regex(r"(?i)v?[\d.]++(?:-|_?(?:a|b|rc|dev|pre))")  # 2.0.0-beta.1, 2.0rc1, 2.0.dev0
_CLAUSE = regex(r"(\^|~[=>]?|[<>!]=?|={1,3})? {0,3}+v?(\d[\w.*+-]*+)")  # >=1.2, ^1.2.3, 1.2.*
_ONLY_CLAUSES = regex(rf"(?>(?:[ ,|()-]|{_CLAUSE.pattern})*)")
_ENDLESS = (1 << 40,)


class Versioned(NamedTuple):
    """What one line of the code says of a package or a runtime.

    package     the manifest's own package, with its version if it states one
    workspace   the version that other packages inherit, as in a Cargo workspace or from a parent POM
    constant    a version in the source, or in a file called VERSION
    image       a container image that a configuration runs, with its tag
    runtime     the versions of a language or build tool that the manifest admits
    dependency  a package that users need, with the versions that the manifest admits
    """

    role: Literal["package", "workspace", "constant", "image", "runtime", "dependency"]
    name: str
    version: str
    line: int
    registry: Registry | None = None


class Interval(NamedTuple):
    lowest: Number = (0, 0, 0)
    below: Number = _ENDLESS  # the first version that is too new


def number_in(text: str) -> Number:
    """The first number: (1, 2) for "^1.2" and for "v1.2-beta"."""
    found = NUMBER.search(text)
    return tuple(map(int, found[0].split("."))) if found else ()


def spelled(number: Number) -> str:
    return ".".join(map(str, number))


def in_full(number: Number) -> Number:
    return (*number, 0, 0, 0)[:3]


def after_series(number: Number) -> Number:
    """The first version that is not in this series: 1.3.0 for 1.2."""
    return in_full((*number[:-1], number[-1] + 1))


def release_of(version: str) -> str:
    """One spelling for each release, with all its parts: "1.2" for "==1.2.0", and "1.2.post1" for "v1.2.0.post1"."""
    return re.sub(r"(?>(?:\.0){1,5})(?!\.?\d)", "", version.lstrip("=v ").partition("+")[0].lower())


def is_pre_release(version: str) -> bool:
    return bool(_PRE_RELEASE.match(version))


def may_precede(release: Number, coming: Number) -> bool:
    """Whether a release may be the last before one that is being prepared: 1.4.2 before 1.5.0-dev, but not 1.2.0."""
    major, minor, patch = in_full(coming)
    if patch:
        return release[:2] == (major, minor)
    if minor:
        return release[:2] in ((major, minor - 1), (major, minor))
    return release[0] in (major - 1, major)


def intervals(requirement: str, bare: str = "", registry: Registry | None = None) -> list[Interval]:
    """The runs of versions that a requirement admits: two for "^18 || >=20", and none for "workspace:*".

    `bare` is the operator that a number with none has: Cargo reads "0.6" as "^0.6".
    """
    if not NUMBER.search(requirement) or not _ONLY_CLAUSES.fullmatch(requirement):
        return []
    found = []
    for alternative in re.split(r"\|\|?", requirement):
        first, dash, last = alternative.partition(" - ")  # npm's "1.2 - 1.4"
        clauses = _CLAUSE.findall(f">={first.strip()} <={last.strip()}" if dash else alternative)
        bounds = [Interval(), *(_interval(operator or bare, text, registry) for operator, text in clauses)]
        lowest, below = max(one.lowest for one in bounds), min(one.below for one in bounds)
        for gap in sorted(_interval("==", text, registry) for operator, text in clauses if operator == "!="):
            found.append(Interval(lowest, min(gap.lowest, below)))
            lowest = max(lowest, gap.below)
        found.append(Interval(lowest, below))
    return [one for one in found if one.lowest < one.below]


def _interval(operator: str, text: str, registry: Registry | None) -> Interval:
    number = number_in(text)
    lowest = in_full(number)
    is_series = text.endswith((".*", ".x"))
    match operator:
        case ">" if registry in ("node", "rust"):  # ">18" is past every 18.x
            return Interval(after_series(number))
        case ">=" | ">":  # pip's ">3.8" admits 3.8.1
            return Interval(lowest)
        case "<":
            return Interval(below=lowest)
        case "<=":
            return Interval(below=after_series(number))
        case "!=":
            return Interval()
        case "^":  # the first part that is not 0 stays
            stays = next((count for count, part in enumerate(number, 1) if part), len(number))
            return Interval(lowest, after_series(number[:stays]))
        case "~" if registry != "php":
            return Interval(lowest, after_series(number[:2]))
        case "~=" | "~>" | "~":  # all but the last part stay
            return Interval(lowest, after_series(number[:-1] or number))
        case "==" | "===" if not is_series:
            return Interval(lowest, after_series(lowest))
    return Interval(lowest, after_series(number))


def admits(requirement: list[Interval], version: Number) -> bool:
    return any(one.lowest <= in_full(version) < one.below for one in requirement)


def admits_some_of(requirement: list[Interval], series: Number) -> bool:
    return any(one.lowest < after_series(series) and in_full(series) < one.below for one in requirement)


def floor_of(requirement: str, registry: Registry | None) -> Number:
    """The oldest version that a requirement admits."""
    return min((one.lowest for one in intervals(requirement, registry=registry)), default=(0, 0, 0))
