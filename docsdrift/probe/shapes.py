"""The shape of a JSON value: each path with its type, and none of the values."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from .keys import PLAIN_KEY, data_keys
from .records import Change, Failed, Reply, Shape

MAX_DEPTH = 32
MAX_PATHS = 5000
_TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", int: "number", float: "number"}
# One step of a path: .users, [] or ["a b"].
_STEP = re.compile(r'\.[\w*-]++|\[\]|\["(?>(?:[^"\\]|\\.)*)"\]')


def shape_of(value: object, secrets: Sequence[str], known: Shape) -> Shape:
    """Each path with its type. The items of a list share one path, and so do the keys that are data: `.*`.

    A key that the `known` shape has as a field stays one, and an object that had only entries still has.
    """
    tables = tables_in(known)
    types: dict[str, set[str]] = defaultdict(set)
    hidden = {part for secret in secrets for part in (secret, secret.rpartition(" ")[2])}  # "Bearer abc", and "abc"

    def visit(item: object, path: str, depth: int) -> None:
        if depth > MAX_DEPTH or len(types) > MAX_PATHS:
            raise Failed(f"the reply is deeper than {MAX_DEPTH} levels, or has more than {MAX_PATHS} paths")
        types[path].add(_TYPES.get(type(item), "null"))
        if isinstance(item, dict):
            data = data_keys(item, field_of(path), hidden)
            had_only_entries = path + ".*" in tables
            for key, child in item.items():
                as_a_field = path + _step(key)
                is_an_entry = key in data or (had_only_entries and isinstance(child, dict))
                visit(child, path + ".*" if is_an_entry and as_a_field not in known else as_a_field, depth + 1)
        elif isinstance(item, list):
            for child in item:
                visit(child, path + "[]", depth + 1)

    visit(value, "$", 0)
    return {path: "|".join(sorted(found - {"null"})) or "null" for path, found in types.items()}


def tables_in(shape: Shape) -> Shape:
    """The paths of entries, such as $.users.*, in those objects that have entries and no field."""
    with_fields = {parent_of(path) for path in shape if field_of(path)}
    entries = (path for path, kind in shape.items() if path.endswith(".*") and kind == "object")
    return {path: "object" for path in entries if parent_of(path) not in with_fields}


def _step(key: str) -> str:
    return "." + key if PLAIN_KEY.fullmatch(key) else f"[{json.dumps(key, ensure_ascii=False)}]"


def parent_of(path: str) -> str:
    return "$" + "".join(_STEP.findall(path)[:-1])


def field_of(path: str) -> str:
    """The last field of a path: id for $.users[].id, and "" for the items of a list."""
    step = "".join(_STEP.findall(path)[-1:])
    return step[2:-2] if step.startswith('["') else step.strip(".*[]")


def changes(old: Reply, new: Reply) -> Iterator[Change]:
    if old.status != new.status:  # the body of an error is another thing altogether
        yield Change("status changed", "status", "breaking", f"{old.status} is now {new.status}")
        return
    for path, was in old.shape.items():
        now = new.shape.get(path)
        if now is None and _would_show(path, new.shape):
            yield Change("field removed", path, "breaking", f"it was {was}")
        elif now and (path == "$" or "null" not in (was, now)) and not set(now.split("|")) <= set(was.split("|")):
            yield Change("field retyped", path, "breaking", f"{was} is now {now}")
    for path, now in new.shape.items():
        if path not in old.shape and _would_show(path, old.shape):
            yield Change("field added", path, "additive", f"it is {now}")
    had, has = _fields_by_parent(old.shape, new.shape), _fields_by_parent(new.shape, old.shape)
    yield from (Change("order changed", parent, "cosmetic") for parent in had if had[parent] != has[parent])


def gaps(shape: Shape, other: Shape) -> list[str]:
    """The paths of `shape` at which `other` has only a null, an empty list or an object with no entries."""
    nulls = [path for path in shape if other.get(path) == "null" and shape[path] != "null"]
    missing = (path for path in shape if path not in other)
    return nulls + [path for path in missing if other.get(parent_of(path), "null") != "null"]


def _would_show(path: str, shape: Shape) -> bool:
    """Whether a shape has the object that a field belongs to. An empty list or a null says nothing."""
    return bool(field_of(path)) and "object" in shape.get(parent_of(path), "")


def _fields_by_parent(shape: Shape, other: Shape) -> dict[str, list[str]]:
    """The paths that both shapes have, by their parent."""
    found = defaultdict(list)
    for path in shape:
        if path in other:
            found[parent_of(path)].append(path)
    return found


def with_what_was_known(new: Reply, old: Reply) -> Reply:
    """`new`, with the shape that `old` knew below each of its empty lists and nulls."""
    if new.status != old.status or new.shape["$"] != old.shape.get("$"):
        return new
    shape = dict(new.shape)
    unseen: set[str] = set()
    for path, was in old.shape.items():
        parent = parent_of(path)
        is_in_an_empty_list = path not in shape and path.endswith("[]") and "array" in shape.get(parent, "")
        is_in_an_empty_table = path.endswith(".*") and path not in shape and shape.get(parent) == "object"
        if shape.get(path) == "null" or is_in_an_empty_list or is_in_an_empty_table or parent in unseen:
            shape[path] = was
            unseen.add(path)
    return new._replace(shape=shape, empty=gaps(shape, new.shape))
