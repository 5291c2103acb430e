"""The keys of YAML, TOML, INI, JSON or HCL, read by pattern: samples are often fragments that do not parse."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..model.patterns import regex

FORMATS = {"yaml": "yaml", "yml": "yaml", "toml": "ini", "ini": "ini", "cfg": "ini", "conf": "ini"}
FORMATS |= dict.fromkeys(("json", "jsonc", "json5"), "json") | dict.fromkeys(("hcl", "terraform", "tf"), "hcl")
_QUOTED = r""""(?>(?:[^"\\\n]|\\.)*)"|'[^'\n]*+'"""
TOML_PART = rf"(?:[\w$-]++|{_QUOTED})"
_TOML_KEY = rf"{TOML_PART}(?>(?:[ \t]*+\.[ \t]*+{TOML_PART}){{0,15}})"  # tool."my tool".port
_TOML_LINE = regex(
    rf"\s*+(?P<off>[#;] ?)?\s*+(?:\[++ *+(?P<table>{_TOML_KEY}) *+\]|(?P<key>{_TOML_KEY})\s*+=(?P<rest>.*+))"
)
_MARGIN = r"(?P<margin>\s*+(?P<off># ?)? *+(?P<dash>(?>(?:- ++)*)))"  # every line has one
_YAML_KEY = rf"""{_QUOTED}|[^\s#'"{{\[](?>(?:[^\s:]|:(?=\S)| ++(?![:#]))*)"""  # "200", docs:build, /v1/tide
_YAML_LINE = regex(rf"{_MARGIN}(?:(?P<key>{_YAML_KEY}) *+:(?!\S))?(?P<rest>.*+)")
# `port = 80`, `rules {`, or `module "worker" {`, whose path is module and worker
_HCL_LINE = regex(rf'{_MARGIN}(?:(?P<key>[\w-]++) *+(?:=|"(?P<label>[\w-]++)"|(?={{)))?(?P<rest>.*+)')
_JSON_VALUE = rf" *+(?:{_QUOTED}|\[[^\][{{]*+\]|[\[{{]|[^,}}]{{0,200}}+),?(?: *+//.{{0,200}})?"  # with its comment
_JSON_TOKEN = regex(rf'"(?P<key>(?>(?:[^"\\\n]|\\.)*))"?(?:\s*+:(?=(?P<rest>{_JSON_VALUE})))?|//.*+|[{{}}]')
_VALUE = regex(rf"\s*+(?P<value>(?>(?:{_QUOTED})?)(?>(?:(?!(?<!\S)(?:#|//|;)).)*))(?:#|//|;)?(?P<comment>.*+)")
_NAME = regex(r"[A-Za-z_$][\w.$-]*+")
_FIRST_LINE = regex(
    r"""(?P<json>\s*+{\s*+$)|(?P<ini>\s*+\[++[\w."' -]++\])|(?P<yaml>[a-z][\w.$-]*+:(?: |$))|(?P<hcl>module ")"""
)
_MAX_DEPTH = 12


class DataKey(NamedTuple):
    path: tuple[str, ...]  # the sections around it, and then its name
    line: int
    value: str = ""  # as its own line spells it, with any quotes
    comment: str = ""  # on its line
    is_commented_out: bool = False
    # The rest is known only of YAML and HCL.
    mapping: int = 0  # the line of the first key of its mapping. It tells one item of a list from the next
    is_in_a_value: bool = False  # in an item of a list, or in a block of text
    below: tuple[tuple[int, str], ...] = ()  # its further lines that have no key, as the items of a plain list

    @property
    def text(self) -> str:
        """Its value without quotes."""
        quoted = re.match(_QUOTED, self.value)
        return quoted[0][1:-1] if quoted else self.value

    def items(self) -> list[tuple[int, str]]:
        """The words of its list with their lines, whether it is written `[a, b]` or with dashes."""
        rows = ((self.line, self.value), *self.below)
        return [(line, word) for line, row in rows for word in re.findall(r"""[^\s,\[\]'"]++""", row)]


def format_of_sample(language: str, text: str) -> str:
    """The format of a sample, or "" if it is no data. One without a language is known by its first line."""
    if language not in ("", "text", "default", "none"):
        return FORMATS.get(language, "")
    first = next((row for row in text.split("\n") if row.strip() and not row.lstrip().startswith("#")), "")
    start = _FIRST_LINE.match(first)
    return start.lastgroup or "" if start else ""


def keys_in(text: str, data_format: str, first_line: int = 1) -> list[DataKey]:
    """Every key, in order, as the text spells it. The format "ini" covers TOML."""
    rows = enumerate(text.split("\n"), first_line)
    if data_format in ("yaml", "hcl"):
        return _indented(rows, _YAML_LINE if data_format == "yaml" else _HCL_LINE)
    return list(_json(rows) if data_format == "json" else _toml(rows))


def settings_in(text: str, data_format: str, first_line: int = 1) -> list[DataKey]:
    """The keys that can be a setting's name. `server.port` is split into a section and a name."""
    named = (key for key in keys_in(text, data_format, first_line) if _NAME.fullmatch(key.path[-1]))
    return [key._replace(path=tuple(".".join(key.path).split("."))) for key in named]


def _key(path: tuple[str, ...], line: int, rest: str, off: str | None = None) -> DataKey:
    after = _VALUE.match(rest)
    assert after
    return DataKey(path[-_MAX_DEPTH:], line, after["value"].strip().rstrip(","), after["comment"], bool(off))


def _indented(rows: Iterator[tuple[int, str]], pattern: re.Pattern[str]) -> list[DataKey]:
    keys: list[DataKey] = []
    below: dict[int, list[tuple[int, str]]] = {}  # by the line of a key
    real: list[tuple[int, DataKey]] = []  # each key above, with its column
    commented: list[tuple[int, DataKey]] = []  # the same, as a key in a comment sees it
    for line, row in rows:
        match = pattern.match(row)
        assert match
        name = (match["key"] or "").strip("\"'")
        is_prose = match["off"] and not (_NAME.fullmatch(name) and not name[0].isupper())  # "# Note: ..."
        if is_prose or not row.strip():
            continue
        column = len(match["margin"]) - len(match["off"] or "")
        opened = commented if match["off"] else real
        sibling_column, sibling = 0, None
        while opened and opened[-1][0] >= column + row.lstrip().startswith("]"):
            sibling_column, sibling = opened.pop()
        parent = opened[-1][1] if opened else DataKey((), 0)
        label = match.groupdict().get("label")
        key = _key((*parent.path, name, label) if label else (*parent.path, name), line, match["rest"], match["off"])
        if name:
            is_in_a_value = parent.is_in_a_value or bool(match["dash"]) or parent.value.startswith(("|", ">", "["))
            key = key._replace(mapping=line, is_in_a_value=is_in_a_value)
            if sibling and not match["dash"] and sibling_column == column:
                key = key._replace(mapping=sibling.mapping, is_in_a_value=sibling.is_in_a_value)
            keys.append(key)
            opened.append((column, key))
        else:
            below.setdefault(parent.line, []).append((line, key.value))
        commented = opened if match["off"] else real[-_MAX_DEPTH:]
    return [key._replace(below=tuple(below.get(key.line, ()))) for key in keys]


def _toml(rows: Iterator[tuple[int, str]]) -> Iterator[DataKey]:
    table: tuple[str, ...] = ()
    real_table = table
    quote = ""  # of the multi-line string that is open
    for line, row in rows:
        if not quote and (match := _TOML_LINE.match(row)):
            parts = tuple(part.strip("\"'") for part in re.findall(TOML_PART, match["table"] or match["key"]))
            above = () if match["table"] else table if match["off"] else real_table
            yield _key(above + parts, line, match["rest"] or "", match["off"])
            if match["table"]:
                table, real_table = parts, real_table if match["off"] else parts
        for mark in (quote,) if quote else ('"""', "'''"):
            if row.count(mark) % 2:
                quote = "" if quote else mark
                break


def _json(rows: Iterator[tuple[int, str]]) -> Iterator[DataKey]:
    opened: list[str] = []  # "" for a brace that follows no key
    last = ""
    for line, row in rows:
        for token in _JSON_TOKEN.finditer(row):
            if token["rest"] is not None:
                last = token["key"]
                yield _key((*filter(None, opened[-_MAX_DEPTH:]), last), line, token["rest"])
            elif token[0] == "{":
                opened.append(last)
                last = ""
            elif token[0] == "}" and opened:
                last = opened.pop()  # the next object of a list belongs to the same key
