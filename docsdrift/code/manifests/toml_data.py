"""TOML manifests."""

import tomllib

from ...model.patterns import regex
from ...text.keys import TOML_PART, keys_in
from .data import Data, with_lines

_ENDLESS_KEY = regex(rf"(?:\.[ \t]*+{TOML_PART}[ \t]*+){{40}}")  # tomllib takes quadratic time over these


def parse(text: str) -> Data:
    try:
        root = None if _ENDLESS_KEY.search(text) else tomllib.loads(text)
    except (ValueError, RecursionError):
        root = None
    return with_lines(root, keys_in(text, "ini"))
