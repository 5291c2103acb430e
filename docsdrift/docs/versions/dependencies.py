"""Where a page lists a given package as a dependency, or says that it is used."""

import re
from collections.abc import Iterator

from ...model.claims import Claim
from ...model.pages import Page
from ...model.patterns import regex
from ..passages import Passage, passages
from ..past_tense import says_removed, sentence

# Over a list: "Dependencies", "Ferry relies on these libraries:".
_LISTS_DEPENDENCIES = regex(
    r"(?i)dependenc|requirements|prerequisite|\b(?:relies|depends|built|builds) (?:up)?on|built with|powered by"
    r"|tech(?:nology)? stack|\b(?:uses|requires|needs)(?: the following| these)?(?: \w++)?:"
)
# Before the name: "Ferry uses the", "It is built on", "You need to install".
_USED_BEFORE = regex(
    r"(?i)\b(?:uses|we use|requires|needs|(?:depends|relies|rely|builds|built|based) (?:up)?on(?: top of)?|powered by"
    r"|(?:need|have) to install|must install)(?: (?:the|both|excellent|popular|library|package|crate|module)){0,3} `?\Z"
)
# After the name: "is used to", "package will be used".
_USED_AFTER = regex(r"(?i)`?(?: (?:library|package|crate|module))? (?:is|will be) (?:used|required|needed)\b")
# A bare word is the package only if the phrase ends with it: "uses debug for logging", but not "uses debug output".
_ENDS_THE_PHRASE = regex(
    r"(?i)`|\s*+(?:[^\w\s]|\Z)|\s(?:library|package|crate|module|for|to|and|as|under|with|without|on|in|by|internally"
    r"|behind|when|which|is|will)\b"
)
# Before the verb: the sentence is about something that may or may not use it.
_NOT_A_STATEMENT = regex(
    r"(?i)\b(?:your|not|no|never|unlike|that|which|example)\b|n't\b|\b(?:if|when)\b(?!.*(?:,| - ))"
)


def dependency_claims(page: Page, package: str) -> Iterator[Claim]:
    pattern = _spellings(package, page)
    for passage in passages(page):
        if passage.block.kind == "code":
            continue
        for match in pattern.finditer(passage.block.text):
            before, after = sentence(passage.block.text, *match.span())
            if says_removed(before.removesuffix("`"), after.removeprefix("`")) or _NOT_A_STATEMENT.search(before):
                continue
            if _is_listed(passage, match, after) or _is_said_to_be_used(before, after):
                yield Claim("version", package, passage.line_at(match.start()), "needed", context=before + match[0])


def _spellings(package: str, page: Page) -> re.Pattern[str]:
    """A pattern for a package's name. A Go module also goes by its last part, on a page that links to it."""
    names = [package]
    if "." in package.partition("/")[0] and "/" in package:
        path = re.sub(r"/v\d++\Z", "", package)
        if any(path in link.target for link in page.links):
            names.append(path.rpartition("/")[2])
    choices = "|".join("[-_]".join(map(re.escape, re.split("[-_]", name))) for name in names)
    return re.compile(rf"(?i)(?<![\w@./-])(?:{choices})(?![\w/'’-]|\.\w)")


def _is_listed(passage: Passage, match: re.Match[str], after: str) -> bool:
    block = passage.block
    stands_first = block.kind in ("item", "row", "term") and match.start() == int(block.text.startswith("`"))
    above = " ".join((passage.heading, passage.lead_in, *block.header[:1]))
    return stands_first and bool(_ENDS_THE_PHRASE.match(after) and _LISTS_DEPENDENCIES.search(above))


def _is_said_to_be_used(before: str, after: str) -> bool:
    if _USED_BEFORE.search(before[-100:]):
        return bool(_ENDS_THE_PHRASE.match(after))
    # "The `timeout` is required" is about an option, and "the request is used" about a request.
    is_marked = before.endswith("`") and not before.lower().endswith("the `") or not before.strip()
    is_called_a_package = bool(re.match(r"`? (?:library|package|crate|module)\b", after))
    return (is_marked or is_called_a_package) and bool(_USED_AFTER.match(after))
