"""The keys of a piece of YAML, TOML, INI or JSON, read by pattern: samples are often fragments that do not parse."""

import re
from collections.abc import Iterator
from typing import NamedTuple

FORMATS = {"yaml": "yaml", "yml": "yaml", "toml": "ini", "ini": "ini", "cfg": "ini", "conf": "ini"}
FORMATS |= dict.fromkeys(("json", "jsonc", "json5"), "json")
_KEY = r"""["']?(?P<key>[A-Za-z_$][\w.$-]*+)["']?"""
_YAML_LINE = re.compile(rf"(?P<off>\s*+# ?)?(?P<indent>[ -]*+){_KEY}:(?: (?P<rest>.*+)|$)")
_INI_LINE = re.compile(rf"(?P<off>\s*+[#;] ?)?\s*+{_KEY}\s*+=(?P<rest>.*+)")
_SECTION = re.compile(r"""\s*+(?:# ?)?\[++([\w."' -]++)\]""")
_JSON_TOKEN = re.compile(r'"(?P<key>[^"\n]*+)"\s*+:(?=(?P<rest>.{0,200}))|"(?>(?:[^"\\\n]|\\.)*)"|//.*+|[{}]')
_COMMENT = re.compile(r"(?:^|\s)(?:#|//|;)")
_MAX_DEPTH = 12


class DataKey(NamedTuple):
    path: tuple[str, ...]  # the sections around it, and then its name
    line: int
    value: str = ""
    comment: str = ""  # on its line
    is_commented_out: bool = False


def format_of_sample(language: str, text: str) -> str:
    """ "" if it is no data. A sample without a language is known by its first line."""
    if language not in ("", "text", "default", "none"):
        return FORMATS.get(language, "")
    first = next((row for row in text.split("\n") if row.strip() and not row.lstrip().startswith("#")), "")
    if first.strip() == "{":
        return "json"
    return "ini" if _SECTION.match(first) else "yaml" if _YAML_LINE.match(first) and first[0].islower() else ""


def keys_in(text: str, data_format: str, first_line: int = 1) -> list[DataKey]:
    read = {"yaml": _yaml, "ini": _ini, "json": _json}[data_format]
    return [key._replace(line=key.line + first_line) for key in read(text)]


def _key(parents: list[str], match: re.Match[str], line: int) -> DataKey:
    rest = match["rest"] or ""
    comment = _COMMENT.search(rest)
    value = rest[: comment.start() if comment else None].strip().rstrip(",")
    path = (*parents[-_MAX_DEPTH:], *match["key"].split("."))
    is_off = bool(match.groupdict().get("off"))
    return DataKey(path, line, value, rest[comment.end() :] if comment else "", is_off)


def _yaml(text: str) -> Iterator[DataKey]:
    opened: list[tuple[int, str]] = []  # each key above, with its indentation
    for line, row in enumerate(text.split("\n")):
        match = _YAML_LINE.match(row)
        if not match or (match["off"] and match["key"][0].isupper()):  # "# Note: ..." is prose
            continue
        indent = len(match["indent"]) + len((match["off"] or "").partition("#")[0])
        while opened and opened[-1][0] >= indent:
            opened.pop()
        yield _key([name for _, name in opened[-_MAX_DEPTH:]], match, line)
        opened.append((indent, match["key"]))


def _ini(text: str) -> Iterator[DataKey]:
    section: list[str] = []
    for line, row in enumerate(text.split("\n")):
        if header := _SECTION.match(row):
            section = [part.strip("\"' ") for part in header[1].split(".")]
            yield DataKey(tuple(section), line)
        elif match := _INI_LINE.match(row):
            yield _key(section, match, line)


def _json(text: str) -> Iterator[DataKey]:
    opened: list[str] = []  # "" for a brace that follows no key
    last = ""
    for line, row in enumerate(text.split("\n")):
        for token in _JSON_TOKEN.finditer(row):
            if token["key"]:
                last = token["key"]
                yield _key([name for name in opened[-_MAX_DEPTH:] if name], token, line)
            elif token[0] == "{":
                opened.append(last)
                last = ""
            elif token[0] == "}" and opened:
                last = opened.pop()  # the next object of a list belongs to the same key
