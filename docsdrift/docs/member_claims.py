"""What a page claims of a library's names, of MCP tools, and of allowed values.

`scope` holds what stands around a name, outermost first: its class, function, sections or tool.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ..model.budget import in_time
from ..model.claims import Claim
from ..model.pages import Block, Page
from ..model.patterns import regex
from ..text.keys import DataKey, format_of_sample, keys_in, settings_in
from ..text.languages import language_named, language_of
from ..text.source import Source
from . import launchers, shell
from .claims import current_blocks
from .code_uses import Origin, Use, uses_in
from .entries import block_entry
from .named_entries import NamedEntry, named_entries
from .past_tense import says_removed, sentence
from .samples import is_past_sample, last_sentence, typed

_INLINE = regex(r"`([^`\n]{2,200}+)`")
FILE_NAME = regex(r"\.(?:py|[cm]?[jt]sx?|go|rs|md|rst|txt|json|ya?ml|toml|ini|cfg|sh|html|lock|com|org|io)$")
_QUALIFIED_TOOL = regex(r"\bmcp__[\w-]{1,80}?__(\w[\w-]*+)")  # mcp__server__tool
_SIGNATURE = regex(r"(?:await )?[\w.]++\([^`\n]*\)")
_TOOL_IN_PROSE = regex(r"(?:mcp__[\w-]{1,80}?__)?([\w-]++)(?:$|\()")  # find, find(limit=5)
_PLAIN_VALUE = regex(r"""["']?([A-Za-z][\w.+-]*+)["']?""")
_PASSED_VALUE = regex(r"""(?<![\w.])(\w++) ?[=:] ?["']([\w.+-]++)["']""")  # mode="fast"
_IMPORT_LINE = regex(r"(?m)^(?:>>> |import |from \S++ import )")
_PLAIN_USES = ("name", "member", "keyword")
_SHELLS = frozenset({"", "sh", "bash", "shell", "console", "zsh", "shell-session", "text"})


def samples_of(page: Page) -> Iterator[Block]:
    """The code blocks that show the present."""
    lead_in = ""
    for _, block in current_blocks(page):
        if block.kind != "code":
            lead_in = last_sentence(block.text)
        elif not is_past_sample(lead_in, block.text):
            yield block


def inline_code(page: Page) -> Iterator[tuple[str, int]]:
    for _, block in current_blocks(page):
        if block.kind != "code" and "`" in block.text:
            yield from ((text, block.line + below) for text, below in _current_spans(block.text))


@lru_cache(maxsize=1024)  # several readers go over one page in turn
def _current_spans(text: str) -> tuple[tuple[str, int], ...]:
    """The inline code that a paragraph does not call removed, each with the number of lines above it."""
    spans = (match for match in in_time(_INLINE.finditer(text)) if not says_removed(*sentence(text, *match.span())))
    return tuple((match[1], text.count("\n", 0, match.start())) for match in spans)


def data_keys(page: Page) -> Iterator[list[DataKey]]:
    for block in samples_of(page):
        if data_format := format_of_sample(block.language, block.text):
            yield settings_in(block.text, data_format, block.line)


def _entries_with_siblings(page: Page) -> Iterator[tuple[NamedEntry, tuple[str, ...]]]:
    groups: dict[int, list[NamedEntry]] = defaultdict(list)
    for named in named_entries(page):
        groups[named.entry.group].append(named)
    for group in groups.values():
        siblings = tuple(named.name for named in group)
        yield from ((named, siblings) for named in group)


def entry_claims(page: Page, kind: str) -> Iterator[Claim]:
    for named, siblings in _entries_with_siblings(page):
        usage = "qualified" if len(named.path) > 1 else "entry" if named.is_code else "title"
        scope = named.path[:-1] or named.parents
        yield Claim(kind, named.name, named.entry.line, usage, siblings=siblings, section=named.section, scope=scope)


def _imports_among(uses: Iterable[Use]) -> Iterator[Claim]:
    """Yields what the samples import. `name` is the whole path, `value` its module, and `usage` the style."""
    for use in dict.fromkeys(uses):
        if use.usage not in _PLAIN_USES:
            yield Claim("symbol", use.name, use.line, use.usage, value=use.module)


def _uses_in_samples(page: Page, origins: dict[str, Origin]) -> Iterator[Use]:
    for block in filter(_is_source, samples_of(page)):
        language = language_named(block.language).name
        syntax = language or ("javascript" if re.search(r"(?<!:)//", block.text) else "python")  # for its comments
        yield from uses_in(Source(typed(block.text), syntax), language, block.line, origins)


def symbols(page: Page) -> Iterator[Claim]:
    """Yields each import, as a claim of kind "symbol", and each other use of a name, as one of kind "member".

    The `value` of a use is the module that the name comes from, if the page shows it.
    """
    origins: dict[str, Origin] = {}
    uses = list(in_time(_uses_in_samples(page, origins)))
    yield from _imports_among(uses)
    for _, block in current_blocks(page):
        if _is_a_signature(block):  # a heading such as .create_token(actor, expires=None)
            uses += uses_in(Source(block.text, ""), "", block.line, origins)
    entries = [claim for claim in entry_claims(page, "member") if claim.usage != "qualified"]
    listed = {(claim.line, claim.name) for claim in entries}
    yield from entries
    for text, line in inline_code(page):
        if (line, text) in listed:
            continue
        if text.isidentifier():
            yield Claim("member", text, line, "name", value=origins.get(text, Origin()).module)
        elif not FILE_NAME.search(text) and not language_of(text):
            uses += uses_in(Source(text, ""), "", line, dict(origins))
    for use in dict.fromkeys(uses):
        if use.usage in _PLAIN_USES:
            yield Claim("member", use.name, use.line, use.usage, value=use.module, scope=use.scope)
    for line, dotted in page.described:
        *scope, name = dotted.split(".")
        yield Claim("member", name, line, "described", scope=tuple(scope[-1:]))


def _is_a_signature(block: Block) -> bool:
    return block.kind in ("heading", "term") and bool(_SIGNATURE.fullmatch(block.text))


def _is_source(block: Block) -> bool:
    """Whether a sample may call a library. Shell, Terraform and CMake samples are read for commands and keys."""
    is_code = language_named(block.language).name not in ("", "shell", "hash", "hcl", "cmake")
    has_imports = block.language in ("text", "none", "console") and bool(_IMPORT_LINE.search(block.text))
    return (is_code or has_imports or block.language in ("", "default")) and not format_of_sample(
        block.language, block.text
    )


def tools(page: Page) -> Iterator[Claim]:
    """The names that may be tools. `usage` is "argument" for one that stands under, or beside, another."""
    for named, siblings in _entries_with_siblings(page):
        line = named.entry.line
        name = named.name.rpartition("__")[2]
        yield Claim("tool", name, line, "entry" if named.is_code else "title", siblings=siblings)
        if named.parents:
            yield Claim("tool", name, line, "argument", siblings=siblings, scope=named.parents)
        for body_line, text in named.entry.body[:1]:
            for word in re.findall(r"`(\w++)`", text):
                yield Claim("tool", word, body_line, "argument", scope=(named.name,))
    for text, line in inline_code(page):
        if named_alone := _TOOL_IN_PROSE.match(text):
            yield Claim("tool", named_alone[1], line, "prose")
    for block in samples_of(page):
        yield from _tool_calls(block)


def _tool_calls(block: Block) -> Iterator[Claim]:
    """The tools that a sample uses: mcp__notes__find, or {"name": "find", "arguments": {"limit": 5}}."""
    for line, row in enumerate(block.text.split("\n"), block.line):
        yield from (Claim("tool", name, line, "entry") for name in _QUALIFIED_TOOL.findall(row))
    tool = ""
    for key in keys_in(block.text, "json", block.line) if '"arguments"' in block.text else []:
        if key.path[-1] in ("name", "tool") and "arguments" not in key.path:
            tool = key.value.partition(",")[0].strip('"')
            yield Claim("tool", tool, key.line, "entry")
        elif key.path[-2:-1] == ("arguments",):
            yield Claim("tool", key.path[-1], key.line, "argument", scope=(tool,))


def values(page: Page) -> Iterator[Claim]:
    """The values that a page gives.

    `name` is the value, and `scope` ends in the flag, key or parameter that gets it.
    """
    entries = [(named.entry, (*named.parents, *named.path)) for named in named_entries(page)]
    for index, block in current_blocks(page):
        if block.kind != "code" and (entry := block_entry(page.blocks, index, 0)):
            entries += [(entry, (name,)) for name in entry.names if name.startswith("--")]
    for entry, scope in entries:
        for line, text in entry.body:
            yield from _listed_values(text, line, scope)
    for named in named_entries(page):  # a list of values below the key's own entry
        if named.is_code and named.parents:
            yield Claim("value", named.name, named.entry.line, "list", scope=named.parents)
    for sample in data_keys(page):
        for key in sample:
            if value := _PLAIN_VALUE.fullmatch(key.value):
                yield Claim("value", value[1], key.line, "sample", scope=key.path)
    for block in samples_of(page):
        if _is_source(block):
            for line, row in enumerate(block.text.split("\n"), block.line):
                passed = _PASSED_VALUE.findall(row)
                yield from (Claim("value", value, line, "sample", scope=(key,)) for key, value in passed)
    yield from values_of_flags(page)


def values_of_flags(page: Page) -> Iterator[Claim]:
    """Yields the values that are typed after a flag, in a shell sample or in inline code."""
    samples = ((block.text, block.line) for block in samples_of(page) if block.language in _SHELLS)
    for text, line in (*samples, *inline_code(page)):
        yield from _typed_values(text, line) if "--" in text else ()


def _listed_values(text: str, line: int, scope: tuple[str, ...]) -> Iterator[Claim]:
    for match in _INLINE.finditer(text):
        if not says_removed(*sentence(text, *match.span())):
            for part in match[1].split("|"):  # `'fast' | 'safe'`
                if value := _PLAIN_VALUE.fullmatch(part.strip(" \\")):
                    yield Claim("value", value[1], line + text.count("\n", 0, match.start()), "list", scope=scope)


def _typed_values(text: str, line: int) -> Iterator[Claim]:
    """The values that are typed after a flag: `--report plain` or `--report=plain`."""
    for command in shell.commands(text, line):
        started = [run.invocation for run in launchers.runs(command)] if command[0].text[:1] != "-" else []
        for word, following in zip(command, (*command[1:], None), strict=True):
            flag, is_joined, value = word.text.partition("=")
            value = value if is_joined or not following else following.text
            if flag.startswith("--") and _PLAIN_VALUE.fullmatch(value):
                yield Claim("value", value, word.line, "command", started[-1] if started else None, scope=(flag,))
