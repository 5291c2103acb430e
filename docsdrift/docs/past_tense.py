"""Text that speaks of the past, of a wish or of an absence makes no claim on today's code."""

from functools import lru_cache

from ..model.pages import Block, Page
from ..model.patterns import regex

_REACH = 300  # how far a sentence is followed in each direction
_SENTENCE_END = regex(r"[.!?;](?<!e\.g\.)(?<!i\.e\.)(?<![Ee]nv\.)\s")
_NOUN = (
    r"(?:(?:command[- ]line|cli|environment|make|npm|env)\s)?(?:flag|option|argument|switch|parameter|variable"
    r"|var|script|target|command|file|endpoint|route|setting)s?"
)
_OTHERS = r"(?:(?:,|,? and|,? or| ?/| \() ?`[^`]{1,60}`\)?){0,8}"
_GONE_AFTER = regex(
    rf"{_OTHERS}\s?(?:{_NOUN}\s?)?(?:\([^()]{{0,60}}\)\s?)?(?:,? (?:which|that) )?"
    r"(?:(?:was|were|has been|have been|had been|is|are|got|has since been)(?: now| later| \w{1,20}ly)? "
    r"(?:deprecated and )?(?:removed|renamed|replaced|dropped|superseded|gone|retired|deleted|moved|obsolete"
    r"|no longer|not (?:supported|available|implemented|accepted|recogni[sz]ed|an? |read\b|valid)|unsupported|called)"
    r"|(?:, )?no longer|used to be|became|is now `|(?:does|do|did)(?: not|n't) (?:exist|work)|(?:->|→|=>) ?`"
    r"|[-:(|–— ]{1,4}(?:removed|renamed|replaced by|no longer|obsolete)\b)",
)
_GONE_BEFORE = regex(
    r"\b(?:(?:removed|renamed|dropped|replaces|replaced|supersedes|formerly|previously|former|old|older|legacy|obsolete"
    r"|no longer \w{1,20}|used to (?:be|use|have)|was|were|renamed from|(?:do not|don't|never) (?:use|pass|run|set|add)"
    r"|(?:there is|there's|there are|has|have|with|is)(?: \w{1,20}ly| still)? no|, not|\(not|does not (?:have"
    r"|support|accept)"
    r"|doesn't (?:have|support|accept)|(?:could|might|may|would|plan to) (?:add|introduce))"
    rf"(?: (?:the|an?|called|named|known as|support for|such|separate|{_NOUN})){{0,3}}:? ?"
    r"(?:`[^`]{1,60}`(?:,|,? and|,? or| ?/) ?){0,6})\Z",
)
_EARLIER_VERSION = regex(
    r"\b(?:(?:prior to|before|until|up to) (?:\w{1,20} )?(?:version |v)?\d++\.[\dx]|(?:prior to|before) "
    r"(?:version |v)\d"
    r"|(?:older|earlier|previous|prior|old) (?:\w{1,20} )?(?:versions?|releases?)|previously,|in the past"
    r"|let'?s say|suppose|imagine"
    r"|in (?:the|a) future)",
)
_HOW_TO = regex(r"(?:\d\W++)?(?:how to|prepar|writ|updat|add|generat|draft|creat|edit)\w*+ .{0,20}(?:change|release)")
_PAST_HEADING = regex(
    r"change ?log|release notes|(?:release|version) history|what's new|breaking changes|\bremoved\b|^(?:history"
    r"|news|changes)$"
    r"|migrat\w{1,4} (?:from|to|guide|notes)|upgrad\w{1,4} (?:from|to|guide|notes)|^(?:migration|migrating)$|^new in\b"
    r"|^\[?(?:version |v)?\d{1,4}\.\d{1,4}(?:\.[\dx]{1,4}\b|\]?$|\]? [-(])|^unreleased|roadmap|^to-?do|^future\b"
    r"|^planned\b|^proposal|no longer|^(?:old|obsolete|former) "
)


@lru_cache(maxsize=1024)  # several readers go over one page in turn
def is_past_heading(title: str) -> bool:
    """Whether a heading, given in lower case, is about the past or the future, and not about today."""
    return bool(_PAST_HEADING.search(title[:200])) and not _HOW_TO.match(title)


def title_of(page: Page) -> Block | None:
    """The heading that the whole page stands under, if there is one."""
    if not page.blocks or page.blocks[0].kind != "heading":
        return None
    first, *others = (block for block in page.blocks if block.kind == "heading")
    return first if all(other.level > first.level for other in others) else None


def sentence(text: str, start: int, end: int) -> tuple[str, str]:
    """The rest of the sentence before and after a span, on one line."""
    before = _SENTENCE_END.split(text[max(0, start - _REACH) : start])[-1]
    after = _SENTENCE_END.split(text[end : end + _REACH], 1)[0]
    return before.replace("\n", " "), after.replace("\n", " ")


@lru_cache(maxsize=1024)
def says_removed(before: str, after: str) -> bool:
    """Whether the sentence says that the name between these halves is gone.

    The words must be about the name itself: in "run `--prune` and old pages are removed" they are not.
    """
    before, after = before.lower(), after.lower()  # patterns that ignore case are several times slower
    return bool(
        _GONE_AFTER.match(after) or _GONE_BEFORE.search(before[-120:]) or _EARLIER_VERSION.search(before + after)
    )
