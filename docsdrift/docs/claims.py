"""All the claims of a page, whatever format it was written in."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator

from ..model.budget import check_time
from ..model.claims import Claim, Invocation
from ..model.names import is_short
from ..model.pages import Block, Link, Page
from ..model.patterns import regex
from . import shell
from .code_blocks import code_claims, may_be_help
from .commands import command_claims
from .defaults import entry_default
from .entries import Entry, block_entry, command_named, help_entries
from .past_tense import is_past_heading, says_removed, title_of
from .prose import prose_claims

# The same name on the same line is claimed once, in the usage that says most.
_STRENGTH = {"list": 3, "command": 2, "set": 2, "prose": 1, "literal": 1}
_IS_A_COMMAND = regex(r"[a-z][\w-]*+(?>(?: [a-z][\w-]*+){1,3})")  # the heading "ferry remote add"


def claims_of(page: Page) -> tuple[Claim, ...]:
    strongest: dict[tuple[object, ...], Claim] = {}
    for claim in _claims(page):
        check_time()
        key = (claim.kind, claim.name, claim.line, claim.value if claim.kind == "script" else "")
        rival = strongest.get(key)
        if rival and rival.usage == claim.usage and rival.command != claim.command:
            strongest[*key, claim.command] = claim
        elif not rival or _STRENGTH.get(claim.usage, 0) > _STRENGTH.get(rival.usage, 0):
            strongest[key] = claim
    return tuple(sorted(strongest.values(), key=lambda claim: claim.line))


def past_lines(page: Page) -> list[range]:
    """The sections of a page that tell its history. Whether the whole page does is for left_out.py to say."""
    title = title_of(page)
    found = []
    opened: Block | None = None
    for block in page.blocks:
        if block.kind != "heading" or block is title:
            continue
        if opened and block.level <= opened.level:
            found.append(range(opened.line, block.line))
            opened = None
        if not opened and is_past_heading(block.text.lower()):
            opened = block
    return [*found, range(opened.line, 1 << 30)] if opened else found


def current_links(page: Page) -> Iterator[Link]:
    """The links outside the sections that tell the page's history."""
    past = past_lines(page)
    for link in page.links:
        begun = bisect_right(past, link.line, key=lambda lines: lines.start)
        if not begun or link.line not in past[begun - 1]:
            yield link


def current_blocks(page: Page) -> Iterator[tuple[int, Block]]:
    past = past_lines(page)[::-1]
    for index, block in enumerate(page.blocks):
        check_time()
        while past and past[-1].stop <= block.line:
            past.pop()
        if not past or block.line not in past[-1]:
            yield index, block


def _claims(page: Page) -> Iterator[Claim]:
    headings: list[Block] = []
    section, lead_in, group = "", "", 0
    lists: dict[int, list[tuple[Entry, str]]] = defaultdict(list)
    for index, block in current_blocks(page):
        text = block.text
        if block.kind == "heading":
            headings = [*(heading for heading in headings if heading.level < block.level), block]
            section, group = " > ".join(heading.text[:100] for heading in headings).lower(), block.line
        entries: list[Entry] = []
        claims: Iterator[Claim] = iter(())
        if block.kind == "code":
            entries = list(help_entries(block)) if may_be_help(block) and ("-" in text or "_" in text) else []
            claims = code_claims(block, bool(entries))
        elif "`" in text or "-" in text or "_" in text:
            entries = [entry] if (entry := block_entry(page.blocks, index, group)) else []
            claims = prose_claims(block)
        if block.kind == "heading" and _IS_A_COMMAND.fullmatch(text):
            # Only subcommands count. The heading "make targets" names a topic, and no target.
            typed = command_claims(shell.commands(text, block.line))
            claims = (claim for claim in typed if claim.kind == "command")
        for entry in entries:
            about = entry.command or _about(headings)
            lists[entry.group].append((entry._replace(command=about), section))
        for claim in claims:
            yield claim._replace(section=section, context=claim.context or lead_in)
        if block.kind != "code":
            lead_in = text[-300:]
    for members in lists.values():
        yield from _list_claims(members)
    for link in current_links(page):
        yield Claim("link", link.target, link.line, link.kind)


def _about(headings: list[Block]) -> Invocation | None:
    """The command that the nearest heading names, as in "## `tool build`"."""
    for heading in reversed(headings):
        text = heading.text.lstrip("`$ ")
        if text[:1].islower() and (command := command_named(text)):
            return command
    return None


def _opening(entry: Entry) -> str:
    """The start of an entry's description, which for a term or a heading is in the next block."""
    first = entry.body[0][1]
    text = first if first.strip() or len(entry.body) == 1 else " - " + entry.body[1][1]
    return re.sub(r"\s++", " ", text[:300])


def _list_claims(members: list[tuple[Entry, str]]) -> Iterator[Claim]:
    members = [member for member in members if not says_removed("", _opening(member[0]))]
    names = dict.fromkeys(name for entry, _ in members for name in entry.names if not is_short(name))
    flags = tuple(name for name in names if name[0] == "-")
    variables = tuple(name for name in names if name[0] != "-")
    for entry, section in members:
        long_names = tuple(name for name in entry.names if not is_short(name)) or entry.names
        context = _opening(entry)
        for name in long_names:
            if name[0] == "-":
                yield Claim("flag", name, entry.line, "list", entry.command, flags, "", context, section)
            else:
                yield Claim("variable", name, entry.line, "list", None, variables, "", context, section)
        if stated := entry_default(entry):
            usage = "literal" if stated.literal else "word"
            subject = min(long_names, key=lambda name: name[0] != "-")
            yield Claim(
                "default", subject, stated.line, usage, entry.command, long_names, stated.value, section=section
            )
