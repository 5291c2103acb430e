"""INI files, as setuptools and tox read them, with line numbers."""

from ...model.patterns import regex

Value = list[tuple[int, str]]  # the non-empty lines of a value; the first is the key's own line, even if empty
Sections = dict[str, tuple[int, dict[str, Value]]]  # by name: the header's line, and the values by key

_KEY = regex(r"([^=:]++)[=:](.*)")


def parse(text: str, first_line: int = 1) -> tuple[Sections, bool]:
    """The sections, and whether some line could not be read."""
    sections: Sections = {}
    values: dict[str, Value] = {}
    value: Value = []
    key_indent, broken = 0, False
    for number, raw in enumerate(text.split("\n"), first_line):
        line = raw.strip()
        if not line or line[0] in "#;":
            continue
        indent = len(raw) - len(raw.lstrip())
        if value and indent > key_indent:
            value.append((number, line))
        elif line[0] == "[" and "]" in line:
            values = sections.setdefault(line[1 : line.rindex("]")], (number, {}))[1]
            value = []
        elif sections and (match := _KEY.match(line)):
            value = values[match[1].strip()] = [(number, match[2].strip())]
            key_indent = indent
        else:
            broken = True
    return sections, broken


def section(sections: Sections, name: str) -> dict[str, Value]:
    return sections[name][1] if name in sections else {}
