"""A Taskfile. Its YAML is read by indentation, which is all that names need."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...model.facts import Facts, Task

_KEY = re.compile(r"""(?:"([^"]*+)"|'([^']*+)'|((?>(?:[^\s:]|:(?=\S)|[ \t]++(?![:#]))+)))[ \t]*+:(?:\s++|$)(.*)""")
_WORD = re.compile(r"""[^\s,\[\]'"]++""")

Line = tuple[int, str]


class _Entry(NamedTuple):
    key: str  # "" for a line that is not "key: value"
    line: int
    value: str  # what stands on the key's own line
    inner: list[Line]


def read(path: str, text: str) -> Facts:
    lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip()[:1] not in ("", "#")]
    tasks: list[Task] = []
    broken = False
    for section in _entries(lines):
        if section.key not in ("tasks", "includes"):
            continue
        if section.value.startswith(("{", "*")) and section.value != "{}":  # flow style, or an alias
            tasks.append(Task("task", "%", section.line))
            continue
        for entry in _entries(section.inner):
            if entry.key:
                tasks += _task(entry) if section.key == "tasks" else _include(entry)
            else:
                broken = True
    return Facts(tasks=tuple(tasks), unparsable=broken)


def _entries(lines: list[Line]) -> list[_Entry]:
    """The keys of the mapping that these lines hold."""
    entries: list[_Entry] = []
    margin = 0
    for number, line in lines:
        text = line.lstrip()
        indent = len(line) - len(text)
        if entries and (indent > margin or text.startswith(("- ", "]", "}"))):
            entries[-1].inner.append((number, line))
            continue
        margin = indent
        match = _KEY.match(text)
        key, value = (match[1] or match[2] or match[3] or "", match[4]) if match else ("", "")
        entries.append(_Entry(key, number, f" {value}".partition(" #")[0].strip(), []))
    return entries


def _fields(entry: _Entry) -> dict[str, _Entry]:
    return {field.key: field for field in _entries(entry.inner)}


def _names(entry: _Entry) -> Iterator[Line]:
    """The entry's own name and its aliases, with "%" for wildcards."""
    found = [(entry.line, "*" if entry.key == "<<" else entry.key)]
    if aliases := _fields(entry).get("aliases"):
        for number, text in [(aliases.line, aliases.value), *aliases.inner]:
            found += [(number, word) for word in _WORD.findall(text.partition(" #")[0]) if word != "-"]
    elif flow := re.search(r"\baliases: *+\[([^\]]*+)", entry.value):
        found += [(entry.line, word) for word in _WORD.findall(flow[1])]
    return ((number, name.replace("*", "%")) for number, name in found)


def _task(entry: _Entry) -> list[Task]:
    fields = _fields(entry)
    commands = fields.get("cmds") or fields.get("cmd") or entry
    is_shorthand = commands.value or all(line.lstrip().startswith("- ") for _, line in commands.inner[:1])
    lines = [commands.value.lstrip("|>-+"), *(line.strip().removeprefix("- ") for _, line in commands.inner)]
    body = "\n".join(filter(None, lines)) if is_shorthand else ""
    return [Task("task", name, number, body) for number, name in _names(entry)]


def _include(entry: _Entry) -> list[Task]:
    flatten = _fields(entry).get("flatten")
    if (flatten and flatten.value != "false") or "flatten:" in entry.value or entry.key == "<<":
        return [Task("task", "%", entry.line)]
    # The bare namespace runs the included file's default task.
    return [Task("task", name + rest, number) for number, name in _names(entry) for rest in (":%", "")]
