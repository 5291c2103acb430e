"""Tells the keys of a JSON object that are data, such as ids, user names and secrets, from those that are fields."""

import re
from collections.abc import Collection, Mapping

from ..model.masking import secrets_in
from .normalise import outline

PLAIN_KEY = re.compile(r"[A-Za-z_][\w-]*+")
# 17, 2026-01-31, 10.0.0.1, 507f1f77bcf86cd799439011 or ann@example.com.
_DATA_KEY = re.compile(r"\d[\d.:/-]*+|[0-9a-fA-F]{16,}+|[\w.+-]++@[\w-]++\.[\w.-]++")
_LONG_RUN = re.compile(r"[A-Za-z0-9]{12,}+")
_OF_A_PERSON = re.compile(r"\w[ .@]\w|[^\x00-\x7f]")  # what a name has, and a field seldom: ann.berg, Bo Ek, Åsa
_SHORTEST_SECRET = 8  # characters. A header's value such as "en" is part of many a key by chance
# A field whose keys are people or their credentials, if it has entries and not fields: users, active_sessions, byUser.
_OF_PEOPLE = re.compile(r"(?i)(?:users|accounts|members|people|sessions|tokens|api_?keys|by_?(?:user|name|login))$")


def data_keys(item: Mapping[str, object], field: str, secrets: Collection[str]) -> set[str]:
    """The keys to store as `*`. `field` is the name that the object stands under, and `secrets` were sent with it."""
    found = {key for key in item if _is_data(key, secrets)}
    has_an_odd_key = bool(found) or any(map(_OF_A_PERSON.search, item))
    is_of_people = bool(_OF_PEOPLE.search(field))
    if _are_alike_records(list(item.values())):
        has_entries = is_of_people or (has_an_odd_key and len(item) > 1)
    else:
        has_entries = is_of_people and has_an_odd_key and len(set(map(type, item.values()))) == 1
    return set(item) if has_entries else found


def _is_data(key: str, secrets: Collection[str]) -> bool:
    if key in secrets or any(secret in key for secret in secrets if len(secret) >= _SHORTEST_SECRET):
        return True
    if _DATA_KEY.fullmatch(key) or any(map(_is_an_id, _LONG_RUN.findall(key))):
        return True
    if PLAIN_KEY.fullmatch(key) and "-" not in key and len(key) < 20:  # as most are
        return False
    return outline(key) != key or bool(secrets_in(key))


def _is_an_id(run: str) -> bool:
    """Whether digits are strewn all over a word, as in a8f3k2m9x7q1 and not in sha256Base64Digest."""
    return len(re.findall(r"\d++", run)) >= (2 if len(run) >= 20 and run.islower() else 3)


def _are_alike_records(values: list[object]) -> bool:
    """Whether all are objects with the same fields, as the entries of a table are."""
    fields = {frozenset(value) if isinstance(value, dict) else frozenset() for value in values}
    return len(fields) == 1 and all(fields)
