"""Where the code has the names and paths that a page's lines hold."""

import re
from collections.abc import Iterator

from ..checks import CHECKS
from ..checks.base import PageVerdicts
from ..docs.passages import passages
from ..model.budget import in_time
from ..model.families import key_of
from ..model.findings import Location
from ..model.names import is_distinctive
from ..model.patterns import regex
from ..model.sections import Named
from ..model.verdicts import Differs, Holds
from ..project.families import families_of
from ..project.files import File
from ..project.members import members_named
from ..project.memo import remembered
from ..project.project import Project

# Inline code that is one name of a library: `fetch_rows`, `Boat.sail()` or `boat::Sail`.
_LIBRARY_NAME = regex(r"`(?P<whole>(?:(?P<owner>\w{1,80}+)(?:\.|::|#))?(?P<name>\w{3,80}+))(?:\(\))?`")
_MOST_NAMESAKES = 2  # with more definitions than this, nothing says which one is meant


def names_on(doc: File, project: Project) -> list[Named]:
    """Each name that the code has, in the order of the page's lines. One that it lacks is left to the scan."""
    claimed = list(_claimed(doc, project))
    names = [*_in_inline_code(doc, project, {one.name for one in claimed}), *claimed]
    with_defaults = (one._replace(default=_default_of(one, project)) for one in in_time(names))
    return sorted(with_defaults, key=lambda one: one.doc_line)


def _claimed(doc: File, project: Project) -> Iterator[Named]:
    """What the checks find in the code. The opt-in ones look the other way, from the code to the docs."""
    for info in CHECKS.values():
        if info.default != "opt-in":
            for claim, verdict in PageVerdicts(info.check, doc, project).judged:
                if isinstance(verdict, Holds | Differs) and verdict.code and _is_code(verdict.code, project):
                    yield Named(claim.name, verdict.code, doc_line=claim.line)


def _is_code(place: Location, project: Project) -> bool:
    """Whether a place is code or a folder, and not another page or an image."""
    return project.is_folder(place.path) or project.store.role_of(place.path) not in ("doc", "left out", "inert")


def _in_inline_code(doc: File, project: Project, claimed: set[str]) -> Iterator[Named]:
    """The library names in a page's inline code, with their definitions.

    A bare name says too little for a check to judge it, but a reader still wants its place.
    """
    for passage in in_time(passages(doc.page)):
        for span in _LIBRARY_NAME.finditer(passage.block.text if passage.block.kind != "code" else ""):
            is_no_plain_word = span["owner"] or is_distinctive(span["name"]) or span[0].endswith("()`")
            if span["whole"] not in claimed and (is_no_plain_word or span["name"].istitle()):
                places = _definitions(project, span["owner"] or "", span["name"])
                yield from (Named(span["whole"], place, doc_line=passage.line_at(span.start())) for place in places)


def _definitions(project: Project, owner: str, name: str) -> list[Location]:
    """Where a name is declared. The owner of `boat.sail` is the type Boat, or the module boat."""
    found = [one for one in members_named(project, name) if one.member.role not in ("import", "parameter", "unread")]
    if owner:
        found = [
            one for one in found if key_of(owner) in map(key_of, (one.member.owner, *re.split("[/.]", one.file.path)))
        ]
    places = list(dict.fromkeys(one.location for one in found))
    return places if len(places) <= _MOST_NAMESAKES else []


def _default_of(named: Named, project: Project) -> str:
    if not named.code.line:
        return ""
    last_part = named.name.rpartition(".")[2]
    return _defaults_in(project.file(named.code.path)).get((named.code.line, key_of(last_part)), "")


@remembered
def _defaults_in(file: File) -> dict[tuple[int, str], str]:
    """The defaults of a file's members, by line and name."""
    members = (member for family in families_of(file) for member in family.members if member.default)
    return {(member.line, key): member.default for member in members for key in member.keys}
