"""Whether a page speaks of today's product, judged by general signs and not by the name of its folder."""

import re
from enum import IntEnum

from .files import File
from .memo import remembered
from .project import Project

_AGENTS_PAGE = re.compile(r"(?i)(?:^|/)(?:agents|claude|gemini|copilot-instructions)\.md\Z")
_TICKED_STEP = re.compile(r"\s*+(?:[-*+]|\d++\.) \[[xX]\]")  # - [x] Write a stand-in


class Standing(IntEnum):
    """How surely a line speaks of today. The higher, the surer."""

    RECORD = 0  # it tells of one task or one release, and nobody keeps it up to date
    UNLINKED = 1  # nothing leads a reader to its page
    TODAY = 2


def is_front_page(path: str) -> bool:
    """Whether every reader or agent starts at this page: the README at the root, or a page such as AGENTS.md."""
    return ("/" not in path and path.lower().startswith("readme.")) or bool(_AGENTS_PAGE.search(path))


def standing_of(doc: File, line: int, project: Project) -> Standing:
    """How surely one line of a page speaks of today."""
    if not is_front_page(doc.path) and _has_ticked_steps(doc):
        return Standing.RECORD
    return Standing.TODAY


@remembered
def _has_ticked_steps(doc: File) -> bool:
    return any(_TICKED_STEP.match(doc.row(block.line)) for block in doc.page.blocks if block.kind == "item")
