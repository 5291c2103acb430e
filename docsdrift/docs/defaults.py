"""The ways in which a doc states a default."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..model.limits import past_limit
from ..model.patterns import regex
from .entries import Entry
from .names import flags_in, variables_in
from .past_tense import sentence

_UNIT = r"(?: ?(?:[a-zµ]{1,2}\b|[KMG]i?B\b|%|(?:milli)?seconds?|secs?\b|minutes?|mins?\b|hours?|days?|bytes))"
_VALUE = (
    r"(?:`(?P<code>[^`\n]{1,400}+)`|\"(?P<double>[^\"\n]{0,100}+)\"|'(?P<single>[^'\n]{0,100}+)'"
    rf"|(?P<number>(?>(?:-?\d++(?>(?:[,_]\d{{3}})*)(?>(?:\.\d++)?)(?>(?:(?! (?:to|or|in|if|on|of|is|at|as|by|so"
    rf"|x)\b){_UNIT})?)){{1,3}}))(?![\w/:*^-]|\.\w| ?[*x×/] ?\d)"
    r"|(?P<word>[\w./~*:@][^\s,;)\]|]{0,100}+))"
)
_STATED = regex(
    r"\b(?:defaults?(?>(?: value)?)\s?[:=]|defaults?\sto|default(?:ing\sto|\s(?:\w{1,20}\s)?is(?:\sset\sto)?|\sof)"
    r"|by\sdefault,?\s(?:this|it)(?:\s(?:option|value|flag))?\sis(?:\sset\sto)?|default(?<=[(\[]default)"
    r"|default(?<=,\sdefault))"
    rf"\s{{0,40}}+{_VALUE}",
    re.IGNORECASE,
)
_TRAILING = regex(rf"(?<![\w`.-]){_VALUE}\s(?:by\sdefault|is\sthe\sdefault|\((?:the\s)?default\))", re.IGNORECASE)
_WHOLE_CELL = regex(rf"{_VALUE}(?: \([^()]{{0,60}}\))?")
_ENDS = regex(r"[ \t]*+(?:\Z|[\n)\]|;,(]|\.(?:\s|\Z)|which\b)")
_CONDITION = regex(
    r",?\s\(?(?:or|and|if|when|unless|on|for|in|under|inside|plus|times|except|with|otherwise|[+*/])\s|, ?[`\"'\d]",
    re.I,
)
_OWN_SUBJECT = regex(
    r"(?:\A|[(\[,|:–—-]|\b(?:it|this|which|that|and|but|option|flag|value|variable|setting|the|its|a|optional))\s*+\Z",
    re.I,
)
_LONGEST_PARAGRAPH = 20_000  # characters


class Stated(NamedTuple):
    value: str
    line: int
    literal: bool  # quoted or a number, so not a description such as "auto-detected"


def _stated(match: re.Match[str], text: str, line: int) -> Stated | None:
    group = match.lastgroup or "word"
    value, end = match[group], match.end()
    if group == "word":
        value = value.rstrip(".:") or value
        if not _ENDS.match(text, match.start(group) + len(value)):
            return None
    if _CONDITION.match(text, end) and not match[0].endswith("."):
        return None  # "`a` on Linux and `b` on macOS" is not one value
    if len(value) > 1 and value[0] == value[-1] and value[0] in "\"'":
        value = value[1:-1]
    is_exact = text[end : end + 1] == "]" or any(letter.isdigit() for letter in value)
    return Stated(value, line + text.count("\n", 0, match.start(group)), group != "word" or is_exact)


def entry_default(entry: Entry) -> Stated | None:
    """The one default that an entry states for its own option."""
    if entry.default:
        match = _WHOLE_CELL.fullmatch(entry.default)
        return _stated(match, match[0], entry.default_line) if match else None
    found = []
    for line, text in entry.body:
        # A word without its first letter, here and in other quick tests, finds both "default" and "Default".
        if "efault" not in text and "EFAULT" not in text:
            continue
        for match in _STATED.finditer(text):
            before = sentence(text, match.start(), match.end())[0]
            label = match[0][7:9].strip("s ")[:1] in (":", "=") or text[match.start() - 1 : match.start()] in "([\n"
            if label or (_OWN_SUBJECT.search(before[-30:]) and _names(before) <= set(entry.names)):
                found.append(_stated(match, text, line))
        if not found:
            trailing = (m for m in _TRAILING.finditer(text[:2000]) if m.lastgroup != "word")
            found += [(s := _stated(m, text, line)) and s._replace(literal=False) for m in trailing]
    return found[0] if found and len({stated and stated.value for stated in found}) == 1 else None


def _names(text: str) -> set[str]:
    return {name for name, _ in (*flags_in(text), *variables_in(text))}


_NAME = r"`?(?P<name>--[\w-]{1,60}+(?>(?:\.[\w-]{1,60}+){0,3})|[A-Z][A-Z0-9]{0,30}+_\w{1,60}+)(?:[ =][^`\s]{1,20}`)?`?"
_NOUN = r"(?:\s(?:(?:command.line\s|CLI\s)?(?:option|flag|argument)|(?:environment\s)?variable|setting))?"
# Each pattern, after words that all its sentences hold. It is large, so it is compiled only for a page with those.
_IN_SENTENCE = (
    (
        r"defaults to|\(default|has a default of",
        rf"{_NAME}{_NOUN}(?:,?\s(?:which\s|and\s)?defaults\sto|\s\(defaults?(?::|\sis|\sto)?|\shas\sa\sdefault\sof)"
        rf"\s{_VALUE}",
    ),
    (
        r"efault (?:value )?(?:(?:of|for) (?:the )?)?[`A-Z-]",
        rf"[Dd]efault(?:\svalue)?\s(?:(?:of|for)\s(?:the\s)?)?{_NAME}{_NOUN}\sis\s{_VALUE}",
    ),
    (
        r"to (?:override|change) the default",
        rf"{_NAME}{_NOUN}\sto\s(?:override|change)\sthe\sdefault\s(?:\w{{1,20}}\s)?of\s{_VALUE}",
    ),
    (r", it defaults to", rf"{_NAME}{_NOUN}\sis\s(?:omitted|unset|not\s\w{{3,9}}),\sit\sdefaults\sto\s{_VALUE}"),
    (r"y default,? (?:the )?[`A-Z-]", rf"[Bb]y\sdefault,?\s(?:the\s)?{_NAME}{_NOUN}\sis(?:\sset\sto)?\s{_VALUE}"),
    (r" by default", rf"{_NAME}{_NOUN}\sis(?:\sset\sto)?\s{_VALUE}(?=\sby\sdefault)"),
)


def sentence_defaults(text: str, line: int) -> Iterator[tuple[str, Stated]]:
    """Defaults in sentences that name the option themselves."""
    if "efault" not in text or not ("--" in text or "_" in text):
        return
    if len(text) > _LONGEST_PARAGRAPH:
        past_limit(_LONGEST_PARAGRAPH, "characters in one paragraph")
        text = text[:_LONGEST_PARAGRAPH]
    on_one_line = " ".join(text.split())
    for words, pattern in _IN_SENTENCE:
        if re.search(words, on_one_line):
            for match in re.finditer(pattern, text):
                if stated := _stated(match, text, line):
                    yield match["name"], stated
