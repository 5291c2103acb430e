"""What a change did to the project's HTTP routes."""

from collections.abc import Iterator
from typing import Literal

from ..code.routes import matches
from ..model.api import HOLE, Route
from ..model.findings import Location, SurfaceChange
from ..project.routes import (
    fixed_parts,
    heir_of,
    is_vague,
    label,
    may_be_same,
    only_in,
    outline,
    requests_for,
    route_facts,
    routes_of,
)
from ..project.view import Project
from .change import Change
from .surface_docs import is_public, mentions


def route_changes(change: Change) -> Iterator[SurfaceChange]:
    if all(outline(route_facts(old)) == outline(route_facts(new)) for old, new in change.code):
        return
    before, after = change.before, change.after
    gone, added = (
        {label(r): r for r in only_in(one, other) if not is_vague(r) and is_public(r.file, one)}.values()
        for one, other in ((before, after), (after, before))
    )
    # A route that a new catch-all, or a file that cannot be parsed, may serve is not known to be gone.
    doubts = [route for route in only_in(after, before) if is_vague(route)]
    lost = [r for r in gone if not _is_among(r, after) and not any(matches(one, "", r.pattern) for one in doubts)]
    tables = [after.file(route.file).text for route in routes_of(after) if route.path == HOLE]
    lost = [route for route in lost if not any(f'{route.path}"' in text for text in tables)]  # made in a loop
    heirs = {route: heir_of(route, before, after) for route in lost}
    for route, heir in heirs.items():
        yield _of_route(route, "breaking", f"moved to {heir.path}" if heir else "removed", heir or route, after)
    was_unparsable = any(route_facts(old).unparsable for old, _ in change.code)
    for route in () if was_unparsable else added:
        if route not in heirs.values() and not _is_among(route, before):
            yield _of_route(route, "additive", "added", route, after)


def _is_among(route: Route, project: Project) -> bool:
    return any(may_be_same(route, other) for other in routes_of(project) if not is_vague(other))


def _of_route(
    route: Route, impact: Literal["breaking", "additive"], what: str, place: Route, project: Project
) -> SurfaceChange:
    first = {doc.path: claim.line for doc, claim in reversed([*requests_for(route, project)])}
    named = dict(mentions("route", route.path, project) if fixed_parts(route.pattern) else ())
    found = tuple(Location(*pair) for pair in sorted((named | first).items()))
    return SurfaceChange("route", label(route), impact, what, Location(place.file, place.line), found)
