"""Faults in options. They are found by plain patterns, which share nothing with the scanner's readers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from .injections import NEW_WORD, Injection, new_name, substitution
from .sources import Sources, line_of

_NAME = r"([a-z][a-z0-9]++(?>(?:-[a-z0-9]++)*))"
_SHORT = r"""(?:["']-\w["'],\s*+)?"""
_GO_CALL = r"\b(?:(?:String|Bool|Int|Int64|Uint|Duration|Float64)(?:Slice|Array)?(?:Var)?P?|Flag)\(\s*+(?:&[\w.]++, )?"
_RUST_FIELD = r"#\[(?:arg|clap)\((?:[^\]]{0,200}[ ,])?long[,)][^\]]{0,600}\]\s*+(?:pub(?:\(crate\))? )?(\w++):"
_JAVASCRIPT_CALL = r"""(?:\.option|\.requiredOption|new Option)\(\s*+["'`](?:-\w,? )?"""
# By file extension. The one group that matches is the name.
_DEFINITIONS = {
    "py": rf"""(?:add_argument|[oO]ption)\(\s*+{_SHORT}["']--{_NAME}["'/]""",
    "go": rf'{_GO_CALL}"{_NAME}"|case (?:"-\w", )?"--{_NAME}"',
    "rs": rf'(?:\blong ?= ?|\.long\()"{_NAME}"|{_RUST_FIELD}',
    "sh": rf"(?m)^[ \t]*+(?:-\w ?\| ?)?--{_NAME}(?:=\*)?(?>(?: ?\| ?-[\w=*-]++)*)\)",
    **dict.fromkeys(("js", "mjs", "cjs", "ts"), rf"""{_JAVASCRIPT_CALL}--{_NAME}\b|["']--{_NAME}["']: [A-Z\[]"""),
}
_VALUE = r"(?P<value>[\w.:/-]++)"
_DEFAULT = re.compile(
    rf"""\b(?:default(?:_value(?:_t)?)? ?[=:(] ?|Default\()(?P<quote>["']?){_VALUE}(?P=quote)\s*+[,)]"""
)
_GO_DEFAULT = re.compile(rf"""\",\s*+(?>(?:"\w?",\s*+)?)(?P<quote>"?){_VALUE}(?P=quote),\s*+["`]""")
_CALL_LIMIT = 600  # characters


class Definition(NamedTuple):
    path: str
    start: int  # of the name
    end: int
    limit: int  # where its call has ended at the latest


def _documented(sources: Sources) -> Iterator[tuple[str, list[Definition], list[tuple[str, int, list[str]]]]]:
    """Each flag with its definitions, and the doc lines that list it or use it with the project's name."""
    defined = defaultdict(list)
    for path, text in sources.code.items():
        pattern = _DEFINITIONS.get(path.rpartition(".")[2])
        found = list(re.finditer(pattern, text)) if pattern else []
        for one, limit in zip(found, [*(other.start() for other in found[1:]), len(text)], strict=False):
            start, end = one.span(one.lastindex)
            defined["--" + text[start:end].replace("_", "-")].append(Definition(path, start, end, limit))
    for flag, definitions in defined.items():
        listed = rf"^[\s|*#-]{{0,40}}?`*+(?:-\w`*+[, /]++`*+)?{flag}(?![\w-])"
        used = rf"(?:^\s*+|\$ |`){re.escape(sources.name)} [^`|&;]{{0,200}}?(?<![\w-]){flag}(?![\w-])"
        mentions = [m for m in sources.doc_lines(flag) if re.search(f"{listed}|{used}", m[2][m[1]])]
        if mentions and flag not in ("--help", "--version"):  # parsers supply these two by themselves
            yield flag, definitions, mentions


def _places(sources: Sources, definition: Definition, doc: str, at: int) -> tuple[str, str]:
    return f"{doc}:{at + 1}", f"{definition.path}:{line_of(sources.code[definition.path], definition.start)}"


def flag_strings(sources: Sources) -> Iterator[Injection]:
    """Only the definitions change. Identifiers, messages, completions and tests keep the old name."""
    for flag, definitions, mentions in _documented(sources):
        if any(sources.code[definition.path][definition.end] == ":" for definition in definitions):
            continue  # named by a field, so there is no string to change
        edited: dict[str, str] = {}
        for path, start, end, _ in reversed(definitions):
            text = edited.get(path, sources.code[path])
            edited[path] = text[:start] + new_name(flag)[2:] + text[end:]
        yield Injection(flag, new_name(flag), *_places(sources, definitions[0], *mentions[0][:2]), edited.copy)


def _spellings(flag: str) -> tuple[str, ...]:
    words = flag[2:].split("-")
    pascal = "".join(word.capitalize() for word in words)
    return "-".join(words), "_".join(words), pascal, words[0] + pascal[len(words[0]) :]


def flag_refactorings(sources: Sources) -> Iterator[Injection]:
    """Every spelling changes in all code. A name of one word is left out: it is everywhere, in other senses."""
    for flag, definitions, mentions in _documented(sources):
        if "-" in flag[2:]:
            spelled = dict(zip(_spellings(flag), _spellings(new_name(flag)), strict=True))
            pattern = rf"(?<!\w)(?<!\w-)(?:{'|'.join(spelled)})(?![\w-])"
            edits = substitution(sources.code, pattern, lambda found, spelled=spelled: spelled[found[0]])
            yield Injection(flag, new_name(flag), *_places(sources, definitions[0], *mentions[0][:2]), edits)


def _literal_default(text: str, definition: Definition) -> re.Match | None:
    start = text.rfind("#[", 0, definition.start) if definition.path.endswith(".rs") else -1
    if start >= 0 and (text[definition.end] == ":" or "]" not in text[start : definition.start]):  # in an attribute
        span = start, text.find(")]", start) + 1
    else:
        span = definition.end, min(definition.limit, definition.end + _CALL_LIMIT)
    found = definition.path.endswith(".go") and _GO_DEFAULT.match(text, *span) or _DEFAULT.search(text, *span)
    return found if found and (found["quote"] or found["value"].isdigit()) else None


def _stated_at(value: str, at: int, lines: list[str]) -> int | None:
    """The line of a flag's entry that gives this default, in so many words or in a table's column of defaults."""
    top = at
    while top and lines[top - 1].startswith("|"):
        top -= 1
    headings, cells = ([cell.strip(' `"') for cell in lines[index].split("|")] for index in (top, at))
    if top < at and ("Default", value) in zip(headings, cells, strict=False):
        return at
    for index, line in enumerate(lines[at : at + 6], at):
        if index > at and re.match(r"\W{0,40}--?[a-z]|#", line):
            break
        if re.search(rf"(?i:default)(?:s to| is| value)?\W{{1,8}}{re.escape(value)}(?![\w/:-]|\.\w)", line):
            return index
    return None


def defaults(sources: Sources) -> Iterator[Injection]:
    """A number or a short string, in a flag that is defined once."""
    for flag, (definition, *others), mentions in _documented(sources):
        text = sources.code[definition.path]
        if others or not (found := _literal_default(text, definition)):
            continue
        old = found["value"]
        new = re.sub(r"\d++", lambda digits: str(int(digits[0]) + 7), old, count=1) if old[0].isdigit() else NEW_WORD
        edited = {definition.path: text[: found.start("value")] + new + text[found.end("value") :]}
        for doc, at, lines in mentions:
            if (stated := _stated_at(old, at, lines)) is not None:
                yield Injection(flag, new, *_places(sources, definition, doc, stated), edited.copy)
