"""JSON manifests."""

import json

from ...text.keys import keys_in
from .data import Data, with_lines


def parse(text: str) -> Data:
    try:
        root = json.loads(text)
    except (ValueError, RecursionError):
        root = None
    return with_lines(root, keys_in(text, "json"))
