"""tox environments, from tox.ini, tox.toml, setup.cfg or pyproject.toml."""

import re
from collections.abc import Iterator
from itertools import islice, product

from ...model.facts import Facts, Task
from ...model.patterns import regex
from . import ini, toml_data
from .data import Data

_NAME = regex(r"(?>(?:[^\s,{}]++|\{[^{}]*+\})+)")
_GROUP = regex(r"\{([^{}]*+)\}")
_RANGE = regex(r"([0-9]{0,3})-([0-9]{0,3})")
_MOST_NAMES = 200


def read(path: str, text: str) -> Facts:
    if path.lower().endswith(".toml"):
        data = toml_data.parse(text)
        return Facts(tasks=tuple(from_toml(data, text)), unparsable=data.broken)
    sections, broken = ini.parse(text)
    return Facts(tasks=from_ini(sections), unparsable=broken)


def from_ini(sections: ini.Sections) -> tuple[Task, ...]:
    found: dict[str, Task] = {}
    core = ini.section(sections, "tox") | ini.section(sections, "tox:tox")
    for number, line in core.get("envlist", []) + core.get("env_list", []):
        found |= {name: Task("tox", name, number) for name in _names(line.partition("#")[0])}
    for header, (number, values) in sections.items():
        if header.startswith("testenv:"):
            body = "\n".join(line for _, line in values.get("commands", []) if line)
            found |= {name: Task("tox", name, number, body) for name in _names(header.removeprefix("testenv:"))}
    return tuple(found.values())


def from_toml(data: Data, text: str, *table: str) -> Iterator[Task]:
    if legacy := data.text(*table, "legacy_tox_ini"):
        # TOML drops a line break that directly follows the opening quotes.
        dropped = bool(re.search(r"legacy_tox_ini[ \t]*+=[ \t]*+[\"']{3}\n", text))
        yield from from_ini(ini.parse(legacy, data.line(*table, "legacy_tox_ini") + dropped)[0])
    defined = data.table(*table, "env")
    for key in ("env_list", "envlist"):
        for item in data.array(*table, key):
            names = _names(item) if isinstance(item, str) else ["%"]
            yield from (Task("tox", name, data.line(*table, key)) for name in names if name not in defined)
    for name in defined:
        yield Task("tox", name, data.line(*table, "env", name))
    for name in data.table(*table, "env_base"):
        yield Task("tox", f"{name}-%", data.line(*table, "env_base", name))


def _names(text: str) -> Iterator[str]:
    """The names that a list such as "py3{11,12}-django, lint" stands for."""
    for word in _NAME.findall(text):
        parts = _GROUP.split(word)  # plain text and groups, by turns
        choices = [_choices(part) if index % 2 else [part] for index, part in enumerate(parts)]
        names = ["".join(chosen).strip("-") for chosen in islice(product(*choices), _MOST_NAMES + 1)]
        yield from filter(None, names) if len(names) <= _MOST_NAMES else [f"{parts[0]}%"]


def _choices(group: str) -> list[str]:
    if "[" in group or ":" in group:  # a substitution: {[base]envs}, {env:NAME}
        return ["%"]
    choices: list[str] = []
    for choice in map(str.strip, group.split(",")):
        if not (ends := _RANGE.fullmatch(choice)):
            choices.append(choice)
        elif ends[1] and ends[2] and 0 <= int(ends[2]) - int(ends[1]) < 30:
            choices += map(str, range(int(ends[1]), int(ends[2]) + 1))
        else:
            choices.append("%")
    return choices
