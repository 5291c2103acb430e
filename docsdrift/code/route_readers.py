"""Picks the reader of routes for a file. A reader loads when a file needs it."""

from ..model.api import RouteFacts
from ..text.languages import language_of
from .routes import LANGUAGES, has_marks


def read(path: str, text: str) -> RouteFacts:
    """What one file says about routes. Of `path`, only the extension counts."""
    language = language_of(path)
    if language not in LANGUAGES or not has_marks(text):
        return RouteFacts()
    if language == "python":
        from .python import routes as python

        return python.read(text)
    if language == "go":
        from .go import routes as go

        return go.read(text)
    from .javascript import express

    return express.read(text)
