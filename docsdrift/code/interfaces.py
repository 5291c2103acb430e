"""Data files that declare an interface. One row says which of a file's keys are names that users write."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..model.facts import DYNAMIC, UNSET, Value
from ..model.members import Member
from ..model.patterns import regex
from ..text.keys import DataKey, keys_in


class DataFile(NamedTuple):
    """`keys` and `values` are patterns for a key's path, with spaces between its parts. Their group is the owner."""

    name: str
    files: str  # a pattern for the file's name
    keys: str  # the keys that are names
    values: str = ""  # the keys whose values are names
    default: tuple[str, ...] = ("default",)  # the way from a key to its default
    beside: str = ""  # a file that its folder must have
    is_nested: bool = False  # users write a key with its whole path


ACTION = DataFile("action", r"action\.ya?ml", r"(inputs|outputs) \S++")
HELM = DataFile("helm", r"values\.ya?ml", r"(?:(.+) )?[\w-]++", default=(), beside="Chart.yaml", is_nested=True)
TERRAFORM = DataFile("terraform", r".*\.tf", "")  # its row in text/languages.py reads it
COMPOSE = DataFile(
    "compose", r"(?:docker-)?compose(?:[.-].+)?\.ya?ml", r"(services) \S++", values=r"services \S++ (profiles)"
)
OPENAPI = DataFile(
    "openapi",
    r"(?:.+[.-])?(?:openapi|swagger)\.(?:ya?ml|json)",
    r"(?:components schemas|definitions) (\S++) (?:allOf )?properties \S++",
    values=r"(?:paths (\S++) (?:\w++ )?parameters|components parameters (\S++)) name",
)
_ROWS = (ACTION, HELM, TERRAFORM, COMPOSE, OPENAPI)
_FILES = regex("|".join(f"({row.files})" for row in _ROWS))


def data_file_of(path: str) -> DataFile | None:
    """The row for a file of this name, if there is one."""
    match = _FILES.fullmatch(path.rpartition("/")[2])
    return _ROWS[match.lastindex - 1] if match and match.lastindex else None


def belongs_to_its_folder(path: str) -> bool:
    """Whether a file's keys count only for lines about its folder. OpenAPI's are like the fields of any struct."""
    return data_file_of(path) not in (None, OPENAPI)


def read(path: str, text: str) -> Iterator[Member]:
    """The names that a file declares. One is open if keys that it does not list may stand below it: `labels: {}`."""
    row = data_file_of(path)
    assert row
    keys = keys_in(text, "json" if path.endswith(".json") else "yaml")
    if row.is_nested:  # a key in a comment is one that has no default. The items of a list are only data
        keys = [key for key in keys if not key.is_in_a_value]
    else:
        keys = [key for key in keys if not key.is_commented_out]
    values = {key.path: _value(key) for key in keys if not key.is_commented_out}
    merging = {key.path[:-1] for key in keys if key.path[-1] == "<<"}
    for key in keys:
        if match := re.fullmatch(row.keys, " ".join(key.path)):
            default = UNSET if key.is_commented_out else values.get(key.path + row.default, UNSET)
            is_open = key.value.startswith(("{", "*")) or key.path in merging
            yield Member("key", key.path[-1], key.line, _owner(match), value=default, is_open=is_open)
        elif row.values and (match := re.fullmatch(row.values, " ".join(key.path))):
            yield from (Member("key", name, line, _owner(match)) for line, name in key.items())


def _owner(match: re.Match[str]) -> str:
    return match[match.lastindex].replace(" ", ".") if match.lastindex else ""


def _value(key: DataKey) -> Value:
    if key.below or key.value.startswith(("{", "|", ">", "<<", "&", "*", "!")):
        return DYNAMIC
    if key.value in ("", "null", "~"):
        return UNSET
    if key.value.startswith("["):
        items = ", ".join(item for _, item in key.items())
        return Value("list", items, key.line) if key.value.endswith("]") else DYNAMIC
    if key.text in ("true", "false"):
        return Value("bool", key.text, key.line)
    return Value("number" if re.fullmatch(r"-?\d++(?:\.\d++)?", key.text) else "text", key.text, key.line)
