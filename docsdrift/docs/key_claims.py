"""What a page claims of config keys and of defaults. `scope` holds the sections around a key, outermost first."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ..model.claims import Claim
from ..model.pages import Block, Page
from ..text.keys import format_of_sample, settings_in
from .defaults import entry_default
from .entries import Entry
from .member_claims import FILE_NAME, data_keys, entry_claims, inline_code, samples_of
from .named_entries import named_entries

_DOTTED = re.compile(r"([A-Za-z_][\w-]*+(?>(?:\.[A-Za-z_][\w-]*+)*))(?: ?[:=] ?(\S.*+))?")  # server.port: 80


def keys(page: Page) -> Iterator[Claim]:
    for sample in data_keys(page):
        siblings = defaultdict(list)
        for key in sample:
            siblings[key.path[:-1]].append(key.path[-1])
        for key in sample:
            scope = key.path[:-1]
            yield Claim("key", key.path[-1], key.line, "sample", siblings=tuple(siblings[scope][:50]), scope=scope)
    entries = list(entry_claims(page, "key"))
    listed = {(claim.line, claim.name) for claim in entries}
    yield from entries
    for text, line in inline_code(page):
        if (dotted := _DOTTED.fullmatch(text)) and not FILE_NAME.search(dotted[1]):
            *sections, name = dotted[1].split(".")
            if (line, name) not in listed:
                yield Claim("key", name, line, "qualified" if sections else "prose", scope=tuple(sections))


def defaults(page: Page) -> Iterator[Claim]:
    for named in named_entries(page):
        if stated := entry_default(named.entry):
            usage = "literal" if stated.literal else "word"
            scope = (*named.parents, *named.path[:-1])
            yield Claim("default", named.name, stated.line, usage, None, (), stated.value, "", named.section, scope)
    for block in samples_of(page):
        yield from _defaults_in_comments(block) if "efault" in block.text else ()


def _defaults_in_comments(block: Block) -> Iterator[Claim]:
    """`port: 8080  # default: 80`, or such a comment on the line above."""
    rows = block.text.split("\n")
    data_format = format_of_sample(block.language, block.text) or "yaml"  # an object in code reads like YAML
    for key in settings_in(block.text, data_format, block.line):
        above = rows[key.line - block.line - 1].strip() if key.line > block.line else ""
        comments = [(key.line, key.comment.strip())]
        if above.startswith(("#", "//")) and not settings_in(above, data_format):
            comments.append((key.line - 1, above.lstrip("#/ ")))
        if stated := entry_default(Entry((), key.line, 0, tuple(comments))):
            usage = "literal" if stated.literal else "word"
            yield Claim("default", key.path[-1], stated.line, usage, value=stated.value, scope=key.path[:-1])
