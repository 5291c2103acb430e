"""The names that a text calls unsupported, planned or still to come."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..model.budget import in_time
from ..model.patterns import regex

_REACH = 120  # characters between a denial and the farthest name that it is about
_NOW = r"(?:(?:yet|currently|presently) )?"
# "not supported on Windows" stays true when the name comes, so a denial has to end its clause.
_ENDS = r"(?: (?:yet|at (?:the moment|this time|present)|for now|right now|today))?(?= ?(?:[.,;:!|)\"'(—]|- |$))"
_AFTER_ITS_NAME = regex(  # `conda` is not supported yet
    rf"(?: support)? (?:is|are) ?{_NOW}(?:(?:not|n't) {_NOW}(?:supported|implemented|available)|unsupported"
    rf"|unimplemented|planned(?: for a (?:future|later) \w++)?|coming(?: soon)?|on the roadmap){_ENDS}"
)
_BEFORE_ITS_NAME = regex(  # There is no support for `conda`
    rf"\b(?:(?:does|do) ?(?:not|n't) {_NOW}(?:support|implement)|no support for|plan to (?:add|support)"
    r"|(?:not yet (?:supported|implemented)|planned|coming soon):) "
)
_MARK = regex(  # at the end of an entry: "`conda` (planned)", "`.json()` - Any TODO"
    r"(?:\bTODO|[(|:—–-] ?(?i:planned|coming soon|unsupported|not (?:yet )?(?:implemented|supported)(?: yet)?))"
    r"[ .)|]{0,4}+$"
)
_NAME = r"`[^`]{1,60}+`|-{0,2}\w[\w=-]{0,60}+"
_NAMES = rf"(?:{_NAME})(?:(?:,|,? and|,? or) (?:{_NAME})){{0,5}}"
_SORT = r"(?: (?:flag|option|command|subcommand|method|function|setting|key|parameter|backend|format|mode)s?)?"
# A subject starts its clause, so that "nested `tables` are not supported" does not deny tables.
_SUBJECT = regex(rf"""(?:^|[.,:;!|(] ?|["']|\b(?:[Tt]he|[Ss]upport for|that|but) )(?P<names>{_NAMES}){_SORT}\Z""")
_OBJECT = regex(rf"(?:the )?(?P<names>{_NAMES}){_SORT}{_ENDS}")
_ENTRY = regex(rf"(?P<names>{_NAME})(?= ?[(|:—–-]| TODO)")
_MAY_DENY = regex(r"upport|mplement|available|lanned|oming|roadmap|plan to|TODO")


class Denial(NamedTuple):
    name: str  # as written, without backticks
    offset: int


def may_deny(text: str) -> bool:
    """Whether a text may call something unsupported. This quick look spares most texts the search."""
    return bool(_MAY_DENY.search(text))


def denials_in(text: str) -> Iterator[Denial]:
    """Each name that one paragraph, list entry or message denies."""
    if not may_deny(text):
        return
    text = text.replace("\n", " ")
    for denial in in_time(_AFTER_ITS_NAME.finditer(text)):
        yield from _names(_SUBJECT.search(text, max(0, denial.start() - _REACH), denial.start()))
    for denial in in_time(_BEFORE_ITS_NAME.finditer(text)):
        yield from _names(_OBJECT.match(text, denial.end()))
    if _MARK.search(text, max(0, len(text) - _REACH)):
        yield from _names(_ENTRY.match(text))


def _names(match: re.Match[str] | None) -> Iterator[Denial]:
    if match:
        for name in re.finditer(_NAME, match["names"]):
            if name[0] not in ("and", "or"):
                yield Denial(name[0].strip("`"), match.start("names") + name.start())
