"""Manual pages, written with the man or the mdoc macros."""

import re

from ....model.pages import Page
from ....model.patterns import regex
from .blocks import BlockReader

# Files such as libfoo.so.1 and NEWS.2.7 have the same extensions.
_IS_MANUAL = regex(r"^[.'] *+(?:TH|SH|Dd|Dt|Sh)[ \t]", re.MULTILINE)


def read(text: str) -> Page:
    return BlockReader(text).read() if _IS_MANUAL.search(text) else Page()
