"""HTTP routes of Flask, FastAPI, Django, Express, net/http, chi and gin."""

from .joining import join
from .matching import find, is_catch_all, matches, pattern_of

__all__ = ["LANGUAGES", "MARKS", "find", "has_marks", "is_catch_all", "join", "matches", "pattern_of"]

LANGUAGES = ("python", "go", "javascript")

# A file that defines or mounts routes holds one of these.
MARKS: tuple[bytes, ...] = (
    b'("/',
    b"('/",
    b"(`/",
    b"Router",
    b"router",
    b"route(",
    b"Blueprint",
    b"blueprint",
    b"urlpatterns",
    b"django.urls",
    b"ROOT_URLCONF",
    b"FastAPI(",
    b"Flask(",
    b"@app.",
    b"add_url_rule",
    b"express(",
    b"app.use(",
    b".Handle",
    b"ServeMux",
    b"go-chi/chi",
    b"gin-gonic/gin",
)
_MARKS = tuple(mark.decode() for mark in MARKS)


def has_marks(text: str) -> bool:
    return any(mark in text for mark in _MARKS)
