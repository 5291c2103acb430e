"""Picks the reader of routes for a file. A reader loads when a file needs it."""

from ..model.api import RouteFacts
from .routes import EXTENSIONS, has_marks


def read(path: str, text: str) -> RouteFacts:
    """What one file says about routes. Of `path`, only the extension counts."""
    if not path.endswith(EXTENSIONS) or not has_marks(text):
        return RouteFacts()
    if path.endswith(".py"):
        from .python import routes as python

        return python.read(text)
    if path.endswith(".go"):
        from .go import routes as go

        return go.read(text)
    from .javascript import express

    return express.read(text)
