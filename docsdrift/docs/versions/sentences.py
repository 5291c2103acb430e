"""Sentences that state a minimum version, or the current release."""

import re
from collections.abc import Iterator

from ...model.claims import Claim
from ...model.patterns import regex
from ...model.versions import NUMBER, number_in
from ..passages import Passage
from ..past_tense import says_removed, sentence

# What docs call each runtime, by the name that the manifests' readers give it.
RUNTIMES = {
    **dict.fromkeys(("python", "python3", "cpython"), "python"),
    **dict.fromkeys(("node", "nodejs", "node.js"), "node"),
    **dict.fromkeys(("go", "golang"), "go"),
    **dict.fromkeys(("rust", "rustc", "msrv"), "rust"),
    **dict.fromkeys(("java", "jdk", "jre"), "java"),
    **{name: name for name in ("ruby", "php", "swift", "cmake", "terraform")},
}
_NUMBER = rf"(?<![\w.])v?{NUMBER.pattern}(?![\w-]*+%|[A-Za-z_])"
# A name and its version: "Go ≥ 1.21", "Node.js (v18", "Rust version is 1.65", "Python | 3.9", "MSRV: 1.70".
_NAMED_VERSION = regex(
    rf"""(?ix) (?<![\w@./-]) (?P<name> @?[a-z][\w./-]{{0,60}}+ )
        (?P<between> (?>(?: [\s`(),:|]
                          | (?:versions?|is|currently|of|at\ least|toolchain|compiler|runtime|\(MSRV\))\b
                          | >= | ≥ | ⩾ | \^ ){{0,14}}) )
        (?P<number> {_NUMBER} )"""
)
_OR_NEWER = regex(r"(?i)(?:\.x)?`?\s?(?:\+|,?\s?\(?(?:or|and|&)\s(?:any\s)?(?:newer|later|higher|above|greater|up))")
_AT_LEAST = regex(r"(?i)>=|≥|⩾|at least")
# The next of several versions: ", 3.10", " and 3.11", " - 3.12".
_NEXT_VERSION = regex(rf"\+?\s?(?:,\s?(?:and\s|or\s)?|and\s|or\s|to\s|through\s|[|/–-]\s?)(v?{NUMBER.pattern})")
_DEMANDS = regex(r"(?i)\b(?:requir|need|minim|msrv|at least|prerequisite|must|depends on|make sure|ensure)")
_OFFERS = regex(r"(?i)\b(?:support|compatib|works? (?:with|on)|runs? on|install|(?:built|written) (?:for|in))")
_TAGLINE = regex(r"(?i)\b(?:library|framework|client|sdk|package|toolkit|tool|module|bindings) for\s*+\Z")
# After the version, a verb of which it is the subject: "Python 3.9+ has zoneinfo built in", "Node 18+ supports fetch".
_WHAT_IT_DOES = regex(
    r"\)? (?:also |already |now )?(?:can|have|[a-z]{2,30}s)\b(?! (?:is|are|to be|been|installed|required|only)\b)"
)
# Before the name: what follows holds for some readers only.
_CONDITION = regex(
    r"""(?ix) \b (?:if|when|unless|since|because|until|such\ as|like) \b [^,]*+ \Z  # If you use Python 3.8
            | ^\W*+ (?:on|in|with|for|as\ of|from|using) \b [^,]*+ \Z               # On Node 18+
            | ^\W*+ to\ (?:use|enable)\ `                                           # To use `watch`, you need"""
)
# Anywhere: the sentence is about a version that is gone, or an earlier release, or is only advice.
_NOT_A_REQUIREMENT = regex(
    r"(?i)\b(?:no longer|not|dropp?(?:ed|s|ing)?|last|was|were|legacy|end.of.life|eol|deprecated|removed|older|earlier"
    r"|below|before|recommend\w*+|for example|e\.g)\b|n't\b"
)
# "The current release is `v1.2`", "Latest version: 1.2".
_CURRENT = regex(
    r"(?i)\b(?:current|latest|newest|most recent)(?: stable)? (?P<name>release|version)"
    rf"(?: of (?P<of>[\w.@/`-]{{1,60}}+))?(?: is|:| \|)?[\s`(]{{1,4}}+(?P<number>v?\d++\.{NUMBER.pattern})(?![\w-])"
)
# "Python 3.14 is not yet supported", at the start of a sentence
_REFUSED = regex(
    rf"(?m)(?:^|\. )(?P<name>[A-Z][\w.]{{1,9}}+) (?P<number>{_NUMBER})\+? is (?:not (?:yet |currently )?|un)supported"
)
# "ferry 1.2.0", "ferry@v1.2.0-rc1"
_BANNER = regex(r"(?m)^[ \t]*+(?P<name>[a-z][\w-]{0,60}+)[ @](?P<number>v?\d++\.\d++\.\d++)(?:-[\w.]++)?$")


def minimum_claims(passage: Passage) -> Iterator[Claim]:
    text = passage.block.text
    if not NUMBER.search(text):
        return
    for match in _NAMED_VERSION.finditer(text):
        before, after = sentence(text, *match.span())
        whole = before + match[0] + after
        if not _states_a_minimum(passage, before, match, after):
            continue
        if _CONDITION.search(before) or _NOT_A_REQUIREMENT.search(whole) or says_removed(before, after):
            continue
        listed = [match["number"], *_further_versions(after)]
        name = RUNTIMES.get(match["name"].lower(), match["name"])
        if name == "java":  # Java 1.8 is Java 8
            listed = [number.removeprefix("1.") for number in listed]
        line = passage.line_at(match.start("number"))
        yield Claim(
            "version", name, line, "minimum", None, tuple(listed), min(listed, key=number_in), before + match[0]
        )


def _states_a_minimum(passage: Passage, before: str, match: re.Match[str], after: str) -> bool:
    """Whether a sentence states a minimum version.

    A version with "or newer", in a sentence on what is needed or supported. A runtime needs no "or newer".
    """
    is_open_ended = bool(_OR_NEWER.match(after) or _AT_LEAST.search(before[-20:] + match["between"]))
    if not is_open_ended and match["name"].lower() not in RUNTIMES:
        return False
    says_what_is_needed = bool(_DEMANDS.search(before) or _OFFERS.search(before) or _TAGLINE.search(before))
    if not says_what_is_needed and _WHAT_IT_DOES.match(_OR_NEWER.sub("", after, count=1)):
        return False
    whole = before + match[0] + after
    if _DEMANDS.search(whole if is_open_ended else before + match[0]) or _TAGLINE.search(before):
        return True
    # A short line, such as "- Node.js 18+", takes its meaning from what it stands under.
    stands_first = passage.block.kind != "heading" and not before.strip(" `")
    above = " ".join((passage.heading, passage.lead_in, *passage.block.header)) if stands_first else ""
    if _DEMANDS.search(above):
        return is_open_ended or passage.block.kind == "item"
    return bool(_OFFERS.search(f"{whole} {above}")) and (is_open_ended or bool(_NEXT_VERSION.match(after)))


def _further_versions(text: str) -> Iterator[str]:
    position = 0
    while match := _NEXT_VERSION.match(text, position):
        yield match[1]
        position = match.end()


def refused_claims(passage: Passage) -> Iterator[Claim]:
    for match in _REFUSED.finditer(passage.block.text) if "supported" in passage.block.text else ():
        if name := RUNTIMES.get(match["name"].lower()):
            yield Claim("version", name, passage.line_at(match.start("number")), "refused", value=match["number"])


def current_claims(passage: Passage) -> Iterator[Claim]:
    for match in _CURRENT.finditer(passage.block.text):
        name = (match["of"] or match["name"].lower()).strip("`")
        yield Claim("version", name, passage.line_at(match.start("number")), "current", value=match["number"])


def banner_claims(passage: Passage) -> Iterator[Claim]:
    """The line with which pasted help starts, and a heading that is just the package with its version."""
    block = passage.block
    is_pasted_help = block.kind == "code" and "usage:" in block.text.lower()
    if is_pasted_help or (block.kind == "heading" and "@" in block.text):
        for match in _BANNER.finditer(block.text):
            yield Claim("version", match["name"], passage.line_at(match.start()), "current", value=match["number"])
