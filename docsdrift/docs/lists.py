"""The lists of a page: every way in which a doc sets names side by side. Only the code can tell whose they are."""

import re
from collections.abc import Hashable, Iterator
from typing import Literal, NamedTuple

from ..model.budget import in_time
from ..model.families import DocList, Item
from ..model.pages import Block, Page
from ..model.patterns import regex
from ..text.keys import format_of_sample, settings_in
from .claims import current_blocks
from .item_names import item_of, names_in_code
from .layouts import diagram_entries
from .samples import is_past_sample, last_sentence

Form = Literal["column", "bullets", "headings", "keys", "lines", "sentence"]
_MOST_COLUMNS = 4  # names stand in the first few
_CODE = regex(r"`([^`]++)`")
# What stands between two names in a row: ", ", " (the default), or ", " / ".
_BETWEEN = regex(r"\s?(?:\([^()]{0,80}+\))?\s?(?:[,/|、]\s*+(?:(?:and|or)\s)?|(?:and|or)\s)")
_CHOICES = regex(r"(?<![\w-])[\w-]++(?>(?:(?:,|\s?\|\s?)[\w-]++)+)")  # {upper,lower} or upper|lower
_CLAUSE_END = regex(r"[.:;](?!\S)|[()—]|\s[-–]\s")
_COMMA = regex(r",\s(?:and\s|or\s)?|\s(?:and|or)\s")
_LONGEST_LABEL = 3  # words of a name in a sentence that is not set as code
_END_OF_HEAD = regex(r"\s\s|\t|\s#|\s-\s")  # in a sample's line, before the words that explain it


class _Entry(NamedTuple):
    form: Form
    group: Hashable  # the same for the entries of one list
    item: Item | None
    under: str = ""  # the column title, key or entry that it stands under


def lists_in(page: Page) -> Iterator[DocList]:
    """Each list of two or more entries."""
    items: dict[tuple[Form, Hashable], list[Item]] = {}
    contexts: dict[tuple[Form, Hashable], str] = {}
    for entry, headings, lead_in in in_time(_entries(page)):
        if entry.item and entry.item.names:
            key = (entry.form, entry.group)
            items.setdefault(key, []).append(entry.item)
            if key not in contexts:
                contexts[key] = "\n".join((headings, lead_in, entry.under))
    for key, found in items.items():
        if len(found) > 1:
            whole = DocList(key[0], tuple(found), contexts[key])
            yield whole
            yield from _sections(whole)


def _sections(whole: DocList) -> Iterator[DocList]:
    """The lists within a list of dotted names: `radio.band` and `radio.power` among other keys."""
    by_section: dict[str, list[Item]] = {}
    for item in whole.items:
        section = item.names[0].rpartition(".")[0]
        if section and "/" not in item.names[0] and " " not in section:
            by_section.setdefault(section, []).append(item)
    for section, items in by_section.items():
        if 1 < len(items) < len(whole.items):
            yield DocList(whole.form, tuple(items), f"{whole.context} {section}")


def _entries(page: Page) -> Iterator[tuple[_Entry, str, str]]:
    """Each entry, with the headings above it and the sentence that leads into it."""
    headings: list[Block] = []
    bullets: list[Block] = []  # those that the block is nested in
    section, lead_in, start = "", "", 0  # `start` is the line of the heading or paragraph above
    for _, block in current_blocks(page):
        bullets = [one for one in bullets if one.level < block.level and block.kind != "heading"]
        if block.kind == "heading":
            headings = [one for one in headings if one.level < block.level]
            group = (headings[-1].line if headings else 0, block.level)
            yield _Entry("headings", group, item_of(block.text, block.line)), _titles(headings), ""
            headings.append(block)
            section, lead_in, start = _titles(headings), "", block.line
        elif block.kind == "code":
            if block.language not in ("diff", "patch") and not is_past_sample(lead_in, block.text):
                yield from ((entry, section, lead_in) for entry in _in_sample(block))
        elif block.kind == "row":
            yield from ((entry, section, lead_in) for entry in _in_row(block, start))
        else:
            item = item_of(block.text, block.line)
            if block.kind != "text":
                # Terms are one list whatever stands between them. A paragraph ends a list of bullets.
                outer = headings[-1].line if headings and block.kind == "term" else start
                parent, under = (bullets[-1].line, bullets[-1].text[:100]) if bullets else (outer, "")
                yield _Entry("bullets", (parent, block.kind), item, under), section, lead_in
                bullets.append(block)
            elif not block.level:
                if item and (item.is_code or " " not in block.text):  # a paragraph for each name
                    yield _Entry("bullets", headings[-1].line if headings else 0, item), section, lead_in
                lead_in, start = last_sentence(block.text), block.line
            yield from ((entry, section, "") for entry in _in_a_row(block.text, block.line))


def _titles(headings: list[Block]) -> str:
    return " > ".join(heading.text[:100] for heading in headings)


def _in_row(row: Block, start: int) -> Iterator[_Entry]:
    for column, cell in enumerate(row.cells):
        if column < _MOST_COLUMNS:
            title = "".join(row.header[column : column + 1])
            yield _Entry("column", (start, row.header, column), item_of(cell, row.line), title)
        for entry in _in_a_row(cell.replace("\n", " "), row.line):
            yield entry._replace(group=(entry.group, column), under=f"{row.cells[0][:100]} {entry.under}")


def _in_sample(sample: Block) -> Iterator[_Entry]:
    if data_format := format_of_sample(sample.language, sample.text):
        for key in settings_in(sample.text, data_format, sample.line):
            item = Item((key.path[-1],), key.line, is_code=True)
            yield _Entry("keys", (sample.line, key.path[:-1]), item, ".".join(key.path[:-1]))
    elif diagram := diagram_entries(sample):
        for entry in diagram:
            folder = entry.parent.path if entry.parent else ""
            yield _Entry("lines", (sample.line, folder), Item(names_in_code(entry.name), entry.line, True), folder)
    else:
        yield from _in_lines(sample)


def _in_lines(sample: Block) -> Iterator[_Entry]:
    """The entries of pasted help, commands or assignments: the lines that are equally deep below one line."""
    above: list[tuple[int, int, str]] = []  # the depth, line and text of each line that this one is indented under
    for line, row in enumerate(sample.text.split("\n"), sample.line):
        text = row.strip()
        if not text or (text.startswith(("#", "//")) and "=" not in text):
            continue
        depth = len(row) - len(row.lstrip())
        is_flag = text.startswith("-")  # "-f, --force" and "    --quiet" are equally deep
        while above and (above[-1][0] >= depth or (is_flag and above[-1][2].startswith("-"))):
            above.pop()
        _, parent, under = above[-1] if above else (0, 0, "")
        head = _END_OF_HEAD.split(text.lstrip("# "), maxsplit=1)[0]
        yield _Entry("lines", (sample.line, parent, is_flag), Item(names_in_code(head), line, True), under)
        yield from _choices(text, line, 0, head)
        above.append((depth, line, text[:100]))


def _in_a_row(text: str, first_line: int) -> Iterator[_Entry]:
    """Names in a row in a sentence: "`upper`, `lower` or `cargo`", "`upper|lower`" and "Otter, Marten and Kite"."""
    line, counted = first_line, 0
    start, end, under = 0, -1, ""  # of the row of names so far
    for span in _CODE.finditer(text):
        line, counted = line + text.count("\n", counted, span.start()), span.start()
        if end < 0 or not _BETWEEN.fullmatch(text, end, span.start()):
            start, under = span.start(), last_sentence(text[max(0, span.start() - 200) : span.start()])
        end = span.end()
        yield _Entry("sentence", (first_line, start), Item(names_in_code(span[1]), line, True), under)
        yield from _choices(span[1], line, span.start(), f"{under} {span[1][:100]}")
    if "," in text:
        yield from _in_plain_words(text, first_line)


def _choices(code: str, line: int, column: int, under: str) -> Iterator[_Entry]:
    for choices in _CHOICES.finditer(code):
        for name in re.findall(r"[\w-]++", choices[0]):
            yield _Entry("sentence", (line, column, choices.start()), Item((name,), line, True), under)


def _in_plain_words(text: str, line: int) -> Iterator[_Entry]:
    before = ""
    for number, clause in enumerate(_CLAUSE_END.split(text)):
        group, under = ("words", line, number), f"{before[-100:]} {clause[:100]}"
        phrases = _COMMA.split(clause)
        if len(phrases) > 2 and "`" not in "".join(phrases[1:-1]):
            for place, phrase in enumerate(phrases):
                words = phrase.split()
                sizes = range(min(len(words), _LONGEST_LABEL), 0, -1)
                if place == 0:  # "We ship with Blue Heron"
                    names = [" ".join(words[-size:]) for size in sizes]
                elif place == len(phrases) - 1:  # "Marten in the west"
                    names = [" ".join(words[:size]) for size in sizes]
                else:
                    names = [" ".join(words)]
                yield _Entry("sentence", group, Item(tuple(names), line), under)
        line, before = line + clause.count("\n"), clause
