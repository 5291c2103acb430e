"""Whether a value in a doc and a value in code are the same, in whatever unit or spelling."""

import re
from math import isclose

from ...model.facts import Value
from ...model.patterns import regex

# A number, and its unit if it has one: "30", "1.5 MB", or the "1h" of "1h30m".
_PART = regex(r"(-?\d++(?>(?:\.\d++)?)|\.\d++) ?([a-zµ%]*+) ?")
_TIME = {"ns": 1e-9, "us": 1e-6, "µs": 1e-6, "ms": 1e-3, "millisecond": 1e-3, "s": 1, "sec": 1, "second": 1}
_TIME |= {"m": 60, "min": 60, "minute": 60, "h": 3600, "hr": 3600, "hour": 3600, "d": 86400, "day": 86400}
_POWERS = {"b": 0, "byte": 0, "k": 1, "kb": 1, "kib": 1, "m": 2, "mb": 2, "mib": 2, "g": 3, "gb": 3, "gib": 3}
# What a bare number in code may count.
_UNITS_IN_SECONDS = tuple(_TIME[unit] for unit in ("ms", "s", "m", "h", "d"))
_UNITS_IN_BYTES = (1, 1000, 1024, 1024**2)
_TRUTH = {"true": True, "yes": True, "on": True, "enabled": True, "1": True}
_TRUTH |= {"false": False, "no": False, "off": False, "disabled": False, "0": False}
_NOTHING = frozenset({"", "none", "null", "nil", "unset", "undefined", "n/a", "-", "[]", "empty"})


def _parts(text: str) -> list[tuple[float, str]]:
    """The numbers and units of an amount: [(1, "h"), (30, "m")] for "1h30m".

    Empty if the text is no amount. Only a time may have several parts.
    """
    text = re.sub(r"(?<=\d)[,_](?=\d{3})", "", text[:60].lower())  # 10,000 and 10_000
    parts, position = [], 0
    while match := _PART.match(text, position):
        unit = match[2] if match[2] in _TIME else match[2].removesuffix("s")
        parts.append((float(match[1]), unit))
        position = match.end()
    is_one_amount = len(parts) == 1 or all(unit in _TIME for _, unit in parts)
    return parts if is_one_amount and position == len(text) else []


def is_number(text: str) -> bool:
    return bool(_parts(text))


def _base_amounts(parts: list[tuple[float, str]]) -> list[float]:
    """What these parts may come to, in seconds or in bytes."""
    found = []
    if all(unit in _TIME for _, unit in parts):
        found.append(sum(amount * _TIME[unit] for amount, unit in parts))
    amount, unit = parts[0]
    if unit in _POWERS and len(parts) == 1:
        found += [amount * base ** _POWERS[unit] for base in (1000, 1024)]
    return found


def _bare_amounts(parts: list[tuple[float, str]]) -> list[float]:
    """The numbers that code could hold for an amount with a unit."""
    amount, unit = parts[0]
    sizes = _UNITS_IN_SECONDS if unit in _TIME else _UNITS_IN_BYTES
    found = [base / size for base in _base_amounts(parts) for size in sizes]
    if len(parts) == 1:
        found.append(amount)
    if unit == "%":
        found.append(amount / 100)
    return found


def numbers_for(value: str) -> set[float]:
    """The numbers that a doc may write, in some unit, for a value of the code: 3 and 50 for 3000, among others."""
    parts = _parts(value)
    if len(parts) != 1:
        return set()
    amount, unit = parts[0]
    seconds = _base_amounts(parts)[:1] if unit else [amount, amount / 1000]
    found = {total / size for total in seconds for size in _UNITS_IN_SECONDS}
    return found | {amount / size for size in _UNITS_IN_BYTES}


def _same_amount(one: list[tuple[float, str]], other: list[tuple[float, str]]) -> bool:
    if one == other:
        return True
    if one[0][1] and other[0][1]:
        return any(isclose(a, b) for a in _base_amounts(one) for b in _base_amounts(other))
    with_unit, bare = (one, other) if one[0][1] else (other, one)
    return any(isclose(amount, bare[0][0]) for amount in _bare_amounts(with_unit))


def same(stated: str, value: Value) -> bool:
    text, code = stated.strip().strip("\"'`").lower(), value.text.lower()
    if text == code or (value.kind == "text" and text in _NOTHING and code in _NOTHING):
        return True
    if value.kind == "list":  # in any order
        return _items(text) == _items(code) or (not code and text in _NOTHING)
    if text in _TRUTH and _TRUTH[text] is _TRUTH.get(code):
        return True
    if (
        code.isdecimal()
        and len(code) < 20
        and text.lstrip("0ox#") in (f"{int(code):o}", f"{int(code):x}")
        and text[0] in "0#"
    ):
        return True  # 0660 and 0x1b0 are 432
    one, other = _parts(text), _parts(code + "s" if value.kind == "duration" else code)
    if one and other:
        return _same_amount(one, other)
    # "./my_dir/" is "my-dir", and ["a", "b"] is a,b.
    plain = [re.sub(r"^\./|/$|[\s\"'\[\]\\_-]", "", spelling) for spelling in (text, code)]
    return plain[0] == plain[1]


def _items(text: str) -> list[str]:
    return sorted(re.sub(r"""[\s"'`\[\]()\\]""", "", text).split(","))


def are_comparable(stated: str, value: Value) -> bool:
    """Whether a difference is one of value, and not a description beside a value."""
    text, code = stated.strip().strip("\"'`").lower(), value.text.lower()
    if value.kind == "bool" or code in ("true", "false"):
        return text in ("true", "false")
    if value.kind == "duration" or is_number(code):
        one, other = _parts(text), _parts(code)
        # The docs may count seconds where the code counts milliseconds.
        rescaled = (
            one and other and not one[0][1] and any(isclose(one[0][0] * k, other[0][0]) for k in (1e3, 1e-3, 1024))
        )
        return bool(one) and not rescaled
    simple = all(re.fullmatch(r"[\w.:/@+-]++", spelling) for spelling in (text, code))
    return simple and text not in _NOTHING and text not in code and code not in text


def means_not_set(value: Value) -> bool:
    """Whether a default is a zero or an empty string. That often means "not given", with the real one applied later."""
    return value.kind != "bool" and value.text.lower() in ("0", "0.0", "-1", "", "0s")


def spelled(value: Value, like: str) -> str:
    """The code's value, as the doc spelled the old one."""
    parts = _parts(like)
    if value.kind == "bool":
        return value.text.capitalize() if like[:1].isupper() else value.text
    if value.kind == "list":
        quote = '"' if '"' in like else "'" if "'" in like else ""
        items = ", ".join(f"{quote}{item}{quote}" for item in value.text.split(", ") if item)
        return f"[{items}]" if like.startswith("[") or not items else items
    if value.kind == "duration":
        seconds = float(value.text)
        scales = (("h", 3600), ("m", 60), ("s", 1), ("ms", 0.001))
        unit, scale = next(
            (pair for pair in scales if seconds >= pair[1] and isclose(seconds / pair[1], round(seconds / pair[1]))),
            ("s", 1),
        )
        return f"{seconds / scale:g}{unit}" if not parts or parts[0][1] else value.text
    return value.text
