"""Badges that spell a version in their address. One that looks its version up cannot go stale."""

import re
from collections.abc import Iterator
from urllib.parse import parse_qs, unquote, urlsplit

from ...model.claims import Claim
from ...model.pages import Link
from ...model.patterns import regex
from ...model.versions import NUMBER, number_in
from .sentences import RUNTIMES

_BADGE = regex(r"https?://(?:img\.shields\.io|(?:flat\.)?badgen\.net)/(?:badge/(?P<path>[^?#]++)|static/v1\?)")
_VERSION = regex(rf"(?<![\w.])v?{NUMBER.pattern}(?![\w%])")
_OPEN_ENDED = regex(r">=|≥|\d\+|\^")
_OF_THE_RELEASE = frozenset({"version", "release", "latest", "stable", "current", "pypi", "crates.io"})


def badge_claims(link: Link) -> Iterator[Claim]:
    text = _text_of(link.target)
    first = _VERSION.search(text)
    if not first:
        return
    listed = tuple(_VERSION.findall(text))
    label = re.findall(r"@?[a-z][\w./-]*+", text[: first.start()].lower())
    runtime = next((RUNTIMES[word] for word in label if word in RUNTIMES), "")
    if label and (runtime or _OPEN_ENDED.search(text)):
        yield Claim("version", runtime or label[0], link.line, "minimum", None, listed, min(listed, key=number_in))
    elif label and _OF_THE_RELEASE.issuperset(label):
        yield Claim("version", "release" if "release" in label else "version", link.line, "current", value=first[0])
    elif label:  # it may be the project's name
        yield Claim("version", label[0], link.line, "current", value=first[0])


def _text_of(address: str) -> str:
    """What a badge shows: "go version >=1.20" for /badge/go%20version-%3E=1.20-blue.svg."""
    badge = _BADGE.match(address)
    if not badge:
        return ""
    if not badge["path"]:
        query = parse_qs(urlsplit(address).query)
        return " ".join(query.get("label", []) + query.get("message", []))
    # Single hyphens part the label, the message and the colour; a doubled one is a hyphen of the text.
    parts = badge["path"].split("/") if "badgen" in badge[0] else re.split(r"(?<!-)-(?!-)", badge["path"])
    shown = parts[:2] if len(parts) > 2 or "badgen" in badge[0] else parts[:1]
    return unquote(" ".join(shown)).replace("--", "-").replace("_", " ")
