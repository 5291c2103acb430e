"""A Taskfile."""

import re
from collections.abc import Iterator
from itertools import groupby

from ...model.facts import Facts, Task
from ...text.keys import DataKey, keys_in


def read(path: str, text: str) -> Facts:
    keys = [key for key in keys_in(text, "yaml") if key.path[0] in ("tasks", "includes") and not key.is_commented_out]
    rows = text.split("\n")
    tasks: list[Task] = []
    broken = False
    for _, (entry, *inner) in groupby(keys, lambda key: key.path[:2]):
        if len(entry.path) == 2:
            tasks += _task(entry, inner, rows) if entry.path[0] == "tasks" else _include(entry, inner)
        elif entry.value.startswith(("{", "*")) and entry.value != "{}":  # flow style, or an alias
            tasks.append(Task("task", "%", entry.line))
        elif entry.below:  # a line with no key, where a task should be
            broken = True
    return Facts(tasks=tuple(tasks), unparsable=broken)


def _names(entry: DataKey, inner: list[DataKey]) -> Iterator[tuple[int, str]]:
    """The entry's own name and its aliases, with "%" for wildcards."""
    found = [(entry.line, entry.path[-1].replace("<<", "*"))]
    found += [item for key in inner if key.path[2:] == ("aliases",) for item in key.items()]
    if flow := re.search(r"\baliases: *+\[([^\]]*+)", entry.value):
        found += entry._replace(value=flow[1]).items()
    return ((line, name.replace("*", "%")) for line, name in found)


def _task(entry: DataKey, inner: list[DataKey], rows: list[str]) -> list[Task]:
    last = max(key.below[-1][0] if key.below else key.line for key in (entry, *inner))
    body = "\n".join(row.strip().removeprefix("- ") for row in rows[entry.line : last]) or entry.value
    return [Task("task", name, line, body) for line, name in _names(entry, inner)]


def _include(entry: DataKey, inner: list[DataKey]) -> list[Task]:
    is_flat = any(key.path[2:] == ("flatten",) and key.value != "false" for key in inner)
    if is_flat or "flatten:" in entry.value or entry.path[-1] == "<<":
        return [Task("task", "%", entry.line)]
    # The bare namespace runs the included file's default task.
    return [Task("task", name + rest, line) for line, name in _names(entry, inner) for rest in (":%", "")]
