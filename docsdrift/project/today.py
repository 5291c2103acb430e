"""Whether a page speaks of today's product, judged by general signs and not by the name of its folder."""

import posixpath
from enum import IntEnum

from ..model.patterns import regex
from .files import File
from .memo import remembered
from .page_names import is_agents_page, is_shown_by_the_host
from .project import Project
from .reach import Reach, reach_of

_TICKED_STEP = regex(r"\s*+(?:[-*+]|\d++\.) \[[xX]\]")  # - [x] Write a stand-in
_RELEASE = regex(
    r"""(?ix) (?: ^\W*+ (?=v\d|\d++\.\d++\.\d++\W*+$)               # v2.1: Faster sailing
                | \b (?:release|version|in|for) [ ] (?=v\d)          # Highlights of release v2.1
                | ^\W*+ (?:release|version) [ ] )                    # Version 2.1 highlights
              v? \d++ \.\d++ (?:\.\d++)? (?!\.\d)
              (?! \+ | [ ](?:and|or)[ ] )                            # but "v2.1+" and "v2.1 and later" include today"""
)
_LONGEST_HEADING = 200


class Standing(IntEnum):
    """How surely a line speaks of today. The higher, the surer."""

    RECORD = 0  # it tells of one task or one release, and nobody keeps it up to date
    UNLINKED = 1  # nothing leads a reader to its page
    TODAY = 2


def is_front_page(path: str) -> bool:
    """Whether every reader or agent starts at this page: the README at the root, or a page such as AGENTS.md."""
    is_the_readme = is_shown_by_the_host(path) and posixpath.basename(path).lower().startswith("readme")
    return (is_the_readme and posixpath.dirname(path) in ("", ".github")) or is_agents_page(path)


def standing_of(doc: File, line: int, project: Project) -> Standing:
    """How surely one line of a page speaks of today."""
    if line in _lines_about_a_release(doc):
        return Standing.RECORD
    reach = reach_of(project, doc)
    if reach == Reach.DIRECT:  # ticks on such a page are a list of features
        return Standing.TODAY
    if _has_ticked_steps(doc):
        return Standing.RECORD
    return Standing.UNLINKED if reach == Reach.NONE else Standing.TODAY


@remembered
def _has_ticked_steps(doc: File) -> bool:
    return any(_TICKED_STEP.match(doc.row(block.line)) for block in doc.page.blocks if block.kind == "item")


@remembered
def _lines_about_a_release(doc: File) -> set[int]:
    """The lines below each heading that names a release, such as "Highlights in v2.1", with its subsections."""
    lines: set[int] = set()
    opened = None
    for heading in (block for block in doc.page.blocks if block.kind == "heading"):
        if opened and heading.level <= opened.level:
            lines.update(range(opened.line, heading.line))
            opened = None
        if not opened and _names_a_release(heading.text):
            opened = heading
    if opened:
        lines.update(range(opened.line, len(doc.rows) + 1))
    return lines


def _names_a_release(heading: str) -> bool:
    """Whether a heading names a release. What stands in brackets only dates a feature: "Hooks (new in v2.1)"."""
    return bool(_RELEASE.search(heading[:_LONGEST_HEADING].partition("(")[0]))
