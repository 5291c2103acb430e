"""The shape of a JSON value: each path with its type, and none of the values."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from .normalise import normalised
from .records import Change, Failed, Reply, Shape

MAX_DEPTH = 32
MAX_PATHS = 5000
_TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", int: "number", float: "number"}
_PLAIN_KEY = re.compile(r"[A-Za-z_][\w-]*+")
# A key that is data: 17, 2026-01-31, 10.0.0.1, 507f1f77bcf86cd799439011 or ann@example.com.
_DATA_KEY = re.compile(r"\d[\d.:/-]*+|[0-9a-fA-F]{16,}+|[\w.+-]++@[\w-]++\.[\w.-]++")
_SHORTEST_SECRET = 8  # characters. A header's value such as "en" is part of many a key by chance
# One step of a path: .users, [] or ["a b"].
_STEP = re.compile(r'\.[\w*-]++|\[\]|\["(?>(?:[^"\\]|\\.)*)"\]')


def shape_of(value: object, secrets: Sequence[str] = ()) -> Shape:
    """The items of a list share one path. A key that repeats one of `secrets` is stored as `*`."""
    types: dict[str, set[str]] = defaultdict(set)
    hidden = {part for secret in secrets for part in (secret, secret.rpartition(" ")[2])}  # "Bearer abc", and "abc"

    def visit(item: object, path: str, depth: int) -> None:
        if depth > MAX_DEPTH or len(types) > MAX_PATHS:
            raise Failed(f"the reply is deeper than {MAX_DEPTH} levels, or has more than {MAX_PATHS} paths")
        types[path].add(_TYPES.get(type(item), "null"))
        if isinstance(item, dict):
            for key, child in item.items():
                visit(child, path + _step(key, hidden), depth + 1)
        elif isinstance(item, list):
            for child in item:
                visit(child, path + "[]", depth + 1)

    visit(value, "$", 0)
    return {path: "|".join(sorted(found - {"null"})) or "null" for path, found in types.items()}


def _step(key: str, secrets: set[str]) -> str:
    """An id, a time or a secret is a value, even as a key. All such keys of an object share the step `.*`."""
    if key in secrets or any(secret in key for secret in secrets if len(secret) >= _SHORTEST_SECRET):
        return ".*"
    if _DATA_KEY.fullmatch(key):
        return ".*"
    if _PLAIN_KEY.fullmatch(key) and "-" not in key and len(key) < 20:  # as most are, and no id is
        return "." + key
    if normalised(key) != key.rstrip():
        return ".*"
    return "." + key if _PLAIN_KEY.fullmatch(key) else f"[{json.dumps(key, ensure_ascii=False)}]"


def parent_of(path: str) -> str:
    return "$" + "".join(_STEP.findall(path)[:-1])


def field_of(path: str) -> str:
    """id for $.users[].id, and "" for the items of a list."""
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
        elif now and "null" not in (was, now) and not set(now.split("|")) <= set(was.split("|")):
            yield Change("field retyped", path, "breaking", f"{was} is now {now}")
    for path, now in new.shape.items():
        if path not in old.shape and _would_show(path, old.shape):
            yield Change("field added", path, "additive", f"it is {now}")
    had, has = _fields_by_parent(old.shape, new.shape), _fields_by_parent(new.shape, old.shape)
    yield from (Change("order changed", parent, "cosmetic") for parent in had if had[parent] != has[parent])


def _would_show(path: str, shape: Shape) -> bool:
    """Whether a shape has the object that a field belongs to. An empty list or a null says nothing."""
    return bool(field_of(path)) and "object" in shape.get(parent_of(path), "")


def _fields_by_parent(shape: Shape, other: Shape) -> dict[str, list[str]]:
    """Of those that both have."""
    found = defaultdict(list)
    for path in shape:
        if path in other:
            found[parent_of(path)].append(path)
    return found


def with_what_was_known(new: Reply, old: Reply) -> Reply:
    """Accepting a reply with an empty list or a null keeps the shape that was known below it."""
    if new.status != old.status:
        return new
    shape = dict(new.shape)
    unseen: set[str] = set()
    for path, was in old.shape.items():
        parent = parent_of(path)
        is_in_an_empty_list = path not in shape and path.endswith("[]") and "array" in shape.get(parent, "")
        if shape.get(path) == "null" or is_in_an_empty_list or parent in unseen:
            shape[path] = was
            unseen.add(path)
    return Reply(new.status, shape)
