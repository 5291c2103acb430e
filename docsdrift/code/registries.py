"""Families that no declaration names: a list of strings, a table, a switch, the functions under one decorator.

They are read from brackets and strings alone, so one reader serves every language.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator

from ..model.budget import in_time
from ..model.families import Family, Sibling, key_of
from ..model.patterns import regex
from ..text.source import Source, Span, matches_beside

_FEWEST = 2
_FEWEST_IN_A_FUNCTION = 4
_HEAD = 200  # characters before a bracket that may say what it holds
_OPENING = regex(r"[(\[{]")
_NAME = regex(r"[-/.@]{0,2}[A-Za-z][\w.:/+#-]{0,60}+(?: [\w.()+-]{1,20}+){0,3}")  # "--dry-run", "Red Kite"
# `CARRIERS: list[str] = frozenset(`, `var funcs = map[string]any`, `const ALL: &[&str] = &`
_ASSIGNED = regex(
    r"[ \t]*+(?:[\w<>\[\](),.?*&]++ ++){0,6}?(?P<name>[\w$.]++) *+(?::[^=\n]*+)?:?=(?![=>])(?P<wrapper>[^=;]*+)"
)
_RETURNED = regex(r"[ \t]*+(?:return|export default)\b(?P<name>)(?P<wrapper>[^=;]*+)")
_SIGNS_OF_A_VALUE = ("=", "return", "export default")  # a line that fits one of these two patterns has one
_FUNCTION = regex(r"\b(?:def|fn|func|function|fun) ++(?:\([^()\n]*+\) *+)?(\w++)")
_MAKES_A_COLLECTION = regex(r"(?i)(?:^|of|list|set|tuple|dict|map|from|array|enum)!?\s*+$")  # listOf(, Set.of(
_STRUCT = regex(r" *+&?(?:\w++(?:\.|::))?[A-Z]\w*+ ?")  # &cobra.Command{Use: "a"} fills in a type's own fields
_QUOTE_FIRST = regex(r'\{\s*+"')
_KEY = regex(r'\[?(?P<key>" *+"|[\w$.]++)\]?\s*+(?::(?!:)|=>|=(?!=)|to\b)\s*+')  # "a": 1, a = 1, "a" => 1
_WORD = regex(r"(?:\w++(?:\.|::)){0,4}([A-Za-z_]\w*+)(?:\(\)|\{\})?")  # Ferry, boats.Ferry or Ferry()
_IDS = ("id", "name", "key", "slug", "command", "value", "type", "label", "title", "displayname")  # best first
_ARM = regex(  # `case "a", "b":`, `when "a"` or `"a" | "b" =>`
    r'(?m)^(?P<margin>[ \t]*+)(?:(?:case|when) (?=")|(?=" *+"(?: \| " *+"){0,9} [=-]>))'
    r'(?P<labels>" *+"(?: ?[,|] ?" *+"){0,9})'
)
_SUBJECT = regex(r"\b(?:switch|match|case|when)\b[ (]*+([\w.]*+)")
_DECORATOR = regex(r"(?m)^@([\w.]++)")
_DECORATED = regex(r"\s*+(?:(?:async|export|public|default) ){0,3}(?:def|class|function|fun) (\w++)|\s*+@[\w.]++")

# `import functools`, or `from contextlib import (closing, contextmanager)`
_IMPORT = regex(r"(?m)^(?:import (?P<whole>\w++)|from (?P<module>\w++)[\w.]*+ import (?P<names>\([^()]*+\)|.*+))")
_BUILT_IN_DECORATORS = ("property", "staticmethod", "classmethod", "Deprecated", "Suppress", "SuppressWarnings")


def read(source: Source, path: str) -> Iterator[Family]:
    """The registries of one file."""
    yield from _collections(source, path)
    yield from _switches(source, path)
    yield from _decorated(source, path)


def _collections(source: Source, path: str) -> Iterator[Family]:
    """The lists and tables that are given a name, or returned."""
    functions = _FUNCTION.finditer(source.shape)
    function, upcoming = "", next(functions, None)
    read_up_to = 0
    for bracket in in_time(matches_beside(_SIGNS_OF_A_VALUE, _OPENING, source.shape)):
        opening = bracket.start()
        while upcoming and upcoming.start() < opening:
            function, upcoming = upcoming[1], next(functions, None)
        if opening < read_up_to:
            continue
        head = source.shape[max(0, opening - _HEAD) : opening].rpartition("\n")[2]
        given = ("=" in head and _ASSIGNED.fullmatch(head)) or _RETURNED.fullmatch(head)
        if not given or (bracket[0] == "(" and not _MAKES_A_COLLECTION.search(given["wrapper"])):
            continue
        if bracket[0] == "{" and _STRUCT.fullmatch(given["wrapper"]) and not _QUOTE_FIRST.match(source.shape, opening):
            continue
        name = given["name"].rpartition(".")[2]
        is_a_constant = not head[0].isspace() or name.isupper() or "static " in head
        noun, members = _entries(source, opening)
        if len(members) < _FEWEST:
            continue
        if is_a_constant or _is_plainly_a_registry(source, opening, noun, given["wrapper"]):
            read_up_to = source.close(opening)
            yield Family(noun, name or function, path, tuple(members))


def _is_plainly_a_registry(source: Source, opening: int, noun: str, wrapper: str) -> bool:
    """Whether a local is a long list of objects or a table of handlers, and no record or list of arguments."""
    parts = source.arguments(opening)
    if len(parts) < _FEWEST_IN_A_FUNCTION:
        return False
    if noun == "entry":
        return all(source.shape[end - 1] == "}" for _, end in parts)
    if noun != "key" or any(source.shape[start] != '"' for start, _ in parts):
        return False
    named_after_their_keys = sum(_is_named_after(source, *pair) for part in parts if (pair := _pair(source, part)))
    return "func" in wrapper.lower() or named_after_their_keys * 2 > len(parts)


def _is_named_after(source: Source, key: str, value: Span) -> bool:
    """True of `"json": JsonWriter`. Not of `"name": name` or `"name": user.name`, which fill in a record."""
    word = _WORD.fullmatch(source.shape, *value)
    return bool(word and key_of(key) in key_of(word[1]) and key_of(key) != key_of(word[1]))


def _entries(source: Source, opening: int) -> tuple[str, list[Sibling]]:
    """What the entries in a bracket are, and their names. No names unless most entries are of one sort."""
    parts = source.arguments(opening)
    by_noun: dict[str, list[Sibling]] = defaultdict(list)
    for part in in_time(parts):
        noun, names = _entry(source, part)
        if names and _NAME.fullmatch(names[0]):
            by_noun[noun].append(Sibling(names[0], source.line(part[0]), tuple(names[1:])))
    return next(((noun, found) for noun, found in by_noun.items() if len(found) * 3 > len(parts) * 2), ("", []))


def _entry(source: Source, part: Span) -> tuple[str, list[str]]:
    """What sort of entry this is, and its names, the main one first."""
    if text := source.string(part):
        return "value", [text]
    if pair := _pair(source, part):
        key, value = pair
        label = source.string(value) or ""
        return "key", [key, *([label] if _NAME.fullmatch(label) else _ids(source, value))]
    if word := _WORD.fullmatch(source.shape, *part):
        return "item", [word[1]]
    return "entry", _ids(source, part)


def _pair(source: Source, part: Span) -> tuple[str, Span] | None:
    """The key and the value of `"a": 1`."""
    match = _KEY.match(source.shape, *part)
    if not match:
        return None
    return source.string(match.span("key")) or match["key"].rpartition(".")[2], (match.end(), part[1])


def _ids(source: Source, span: Span) -> list[str]:
    """The id and the label of `{id: "otter", label: "Otter"}`, or the first string of `Carrier("otter", 3)`."""
    bracket = _OPENING.search(source.shape, *span)
    parts = source.arguments(bracket.start()) if bracket else []
    pairs = filter(None, (_pair(source, part) for part in parts))
    texts = {key.lower().replace("_", ""): source.string(value) for key, value in pairs}
    found = [texts.get(key) for key in _IDS if texts.get(key)] or [source.string(part) for part in parts[:1]]
    return [text for text in found if text and _NAME.fullmatch(text)]


def _switches(source: Source, path: str) -> Iterator[Family]:
    """The strings that one switch tells apart. Further strings of one arm are aliases: `case "ls", "list":`."""
    opened: dict[int, tuple[str, list[Sibling]]] = {}  # the latest switch at each indentation
    switches = []
    done = 0
    for arm in in_time(_ARM.finditer(source.shape)):
        margin = len(arm["margin"])
        heads = list(_SUBJECT.finditer(source.shape, done, arm.start()))
        if heads and (margin not in opened or _margin_at(source, heads[-1].start()) <= margin):
            opened[margin] = (heads[-1][1], [])
            switches.append(opened[margin])
        done = arm.end()
        names = [source.string(label) or "" for label in _labels(source, arm)]
        if margin in opened and _NAME.fullmatch(names[0]):
            opened[margin][1].append(Sibling(names[0], source.line(arm.start()), tuple(filter(None, names[1:]))))
    for subject, members in switches:
        if len(members) > _FEWEST:
            yield Family("case", subject, path, tuple(members))


def _labels(source: Source, arm: re.Match[str]) -> list[Span]:
    return source.split(*arm.span("labels"), "|" if "|" in arm["labels"] else ",")


def _margin_at(source: Source, offset: int) -> int:
    row = source.shape[max(0, offset - _HEAD) : offset].rpartition("\n")[2]
    return len(row) - len(row.lstrip())


def _decorated(source: Source, path: str) -> Iterator[Family]:
    """What stands under one decorator at the top of a file. `@register("json")` gives the name, if it has a string."""
    by_decorator: dict[str, list[Sibling]] = defaultdict(list)
    for decorator in in_time(_DECORATOR.finditer(source.shape)):
        name = _declared_below(source, decorator.end())
        is_called = source.shape.startswith("(", decorator.end())
        given = _ids(source, (decorator.end(), decorator.end() + 1)) if is_called else []
        if name:
            main, *aliases = [*given, name]
            member = Sibling(main, source.line(decorator.start()), tuple(aliases), not main.startswith("_"))
            by_decorator[decorator[1]].append(member)
    general = _names_of_the_language(source) if by_decorator else set()
    for owner, members in by_decorator.items():
        if owner.partition(".")[0] not in general:
            yield Family("entry", f"@{owner}", path, tuple(members), reach="folder")


def _names_of_the_language(source: Source) -> set[str]:
    """The names that are built in, or that a file takes from Python's library. `@dataclass` registers nothing."""
    names = set(_BUILT_IN_DECORATORS)
    for found in in_time(_IMPORT.finditer(source.shape)):
        if (found["whole"] or found["module"]) in sys.stdlib_module_names:
            names.update(re.findall(r"\w++", found["whole"] or found["names"]))
    return names


def _declared_below(source: Source, position: int) -> str:
    """The name of the function or class after a decorator's name, past its arguments and a few more decorators."""
    for _ in range(8):
        if source.shape.startswith("(", position):
            position = source.close(position) + 1
        following = _DECORATED.match(source.shape, position)
        if not following or following[1]:
            return following[1] if following else ""
        position = following.end()
    return ""
