"""HTML and JSX tags: which are real, and the links and ids in them."""

import re

from ....model.patterns import regex
from ..draft import LineCounter, line_breaks
from .context import Context

_BRACES = r"\{(?>(?:[^{}]++|\{(?>(?:[^{}]++|\{(?>(?:[^{}]++|\{[^{}]*+\})*)\})*)\})*)\}"
TAG = regex(
    rf"""<(/?)([A-Za-z][\w.:-]*+)(?<!:)(?=[\s/>])((?>(?:[^<>"'{{}}=]++|=\s*+(?>(?:"[^"]*+"|'[^']*+')?)|{_BRACES})*))>"""
)
_ATTRIBUTE = regex(rf"""([\w:@.-]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s"'{{>]++)))?|{_BRACES}""")
_ENTITY = regex(r"&(?:[A-Za-z][A-Za-z0-9]{1,31}|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});")
_SPACING = {"br", "hr", "p", "li", "td", "th", "tr", "dt", "dd"}  # these need no closing tag
_LINKING = {"a", "img", "source", "video", "audio", "Card"}  # <Card href> is a link on a Mintlify site


def read_tag(context: Context, tag: re.Match[str], line: int) -> str:
    """Record a tag's links and ids, and return what stands in its place: itself if it is a placeholder like <path>."""
    name, attributes = tag[2].lower(), tag[3]
    if "=" in attributes:
        _read_attributes(context, tag[2] if context.mdx else name, attributes, line)
    elif not (tag[1] or attributes.endswith("/") or name in _SPACING or name == "wbr" or name in context.closed_tags):
        return tag[0].replace("`", "'")
    return line_breaks(attributes) or (" " if name in _SPACING else "")


def strip_tags(context: Context, html: str, first_line: int) -> str:
    """The text of an element that holds code, in which Markdown has no meaning."""
    lines = LineCounter(html, first_line)
    return resolve_entities(TAG.sub(lambda tag: read_tag(context, tag, lines.at(tag.start())), html))


def resolve_entities(text: str) -> str:
    return _ENTITY.sub(lambda entity: _character(entity[0]), text) if "&" in text else text


def read_entity(text: str, position: int) -> tuple[str, int]:
    """Return what the `&` at a position stands for, and where it ends."""
    match = _ENTITY.match(text, position)
    return (_character(match[0]), match.end()) if match else ("&", position + 1)


def _character(entity: str) -> str:
    from html import unescape  # its table of entities is slow to load

    character = unescape(entity)
    return " " if character.isspace() else character.replace("`", "'")


def _read_attributes(context: Context, tag: str, attributes: str, first_line: int) -> None:
    lines = LineCounter(attributes, first_line)
    for match in _ATTRIBUTE.finditer(attributes):
        value = (match[2] or match[3] or match[4] or "").strip()
        if not value:
            continue
        name, line = match[1].lower(), lines.at(match.start())
        if name == "id" or (name == "name" and tag != "meta"):
            context.draft.ids.append((value, line))
        elif tag in _LINKING and name in ("href", "src", "poster"):
            context.draft.link(line, resolve_entities(value), "html")
        elif tag in _LINKING and name == "srcset":
            _read_srcset(context, value, line)


def _read_srcset(context: Context, value: str, first_line: int) -> None:
    # An address may hold commas itself, so only a comma at the end of a word or after a size separates two.
    for line, text in enumerate(value.split("\n"), first_line):
        for word in text.split():
            size, _, rest = word.partition(",")
            is_size = size[-1:] in ("x", "w") and size[:-1].replace(".", "").isdigit()
            context.draft.link(line, resolve_entities((rest if is_size else word).strip(",")), "html")
