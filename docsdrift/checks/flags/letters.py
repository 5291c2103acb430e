"""The letter that a list gives a long flag: -p in "`-p, --path`: where to look"."""

import re
from collections.abc import Iterable, Iterator

from ...model.claims import Claim
from ...model.names import is_short
from ...model.verdicts import Holds, Missing, NotOurs, Verdict
from ...project.files import File
from ...project.flags import Defined

# "-p, --path", or "`--path` | `-p`".
_LETTER = r"(?<![\w-])(-[A-Za-z])(?![\w-])"
_BETWEEN = r"[`,/| ]{1,5}"


def with_letters(claims: Iterable[Claim], doc: File) -> Iterator[Claim]:
    """The claims, and one more for each letter beside a listed flag. Its value is that flag."""
    for claim in claims:
        yield claim
        if claim.usage == "list" and claim.name.startswith("--"):
            row, name = doc.row(claim.line), re.escape(claim.name)
            beside = rf"{_LETTER}{_BETWEEN}{name}(?![\w-])|{name}{_BETWEEN}{_LETTER}"
            if re.search(_LETTER, row) and (pair := re.search(beside, row)):  # most rows need no pattern of their own
                yield claim._replace(name=pair[1] or pair[2], value=claim.name)


def is_a_listed_letter(claim: Claim) -> bool:
    return claim.usage == "list" and bool(claim.value)


def judge_letter(claim: Claim, long_flags: list[Defined]) -> Verdict:
    """Whether a definition of the long flag has the letter. Without one, the long flag is what is wrong."""
    for one in long_flags:
        if claim.name in one.flag.names:
            return Holds(one.location)
    if not long_flags or not all(_lacks_the_letter(one, claim.name) for one in long_flags):
        return NotOurs()
    first = long_flags[0]
    letter = next(filter(is_short, first.flag.names), "")
    if letter:
        return Missing(f"The letter of {claim.value} is {letter}, not {claim.name}.", first.location)
    return Missing(f"{claim.value} has no letter, so {claim.name} does not stand for it.", first.location)


def _lacks_the_letter(long_flag: Defined, letter: str) -> bool:
    """Whether the flag's file shows its letters to the reader, and has no loose one that may be this flag's."""
    file = long_flag.file
    pairs = [flag for flag in file.facts.flags if len(flag.names) > 1 and any(map(is_short, flag.names))]
    if any(letter in flag.names for flag in pairs):
        return True
    is_loose = any(file.contains(f"{quote}{text}{quote}") for quote in "\"'" for text in (letter, letter[1]))
    is_in_its_usage = any(file.contains(f"{letter}{joint}--") for joint in (" ", ", "))  # -p, --path
    return bool(pairs) and not is_loose and not is_in_its_usage
