"""What a change did to the project's HTTP routes."""

from collections.abc import Iterator

from ..checks.routes.kind import ROUTES, new_route, requests_for
from ..code.routes import matches
from ..model.api import HOLE, Route
from ..model.findings import Impact, Location, SurfaceChange
from ..project.diff import Diff
from ..project.mentions import first_mentions
from ..project.programs import programs_of
from ..project.project import Project
from ..project.routes import fixed_parts, is_vague, label, may_be_same, only_in, route_facts, routes_of


def route_changes(diff: Diff) -> Iterator[SurfaceChange]:
    if not any(diff.of(ROUTES)):
        return
    successors = set()
    for route in _only_in(diff.before, diff.after):
        if _may_still_be_served(route, diff):
            continue
        if new := new_route(route, diff):
            successors.add(new.definition.name)
            yield _row(route, "breaking", f"moved to {new.definition.aliases[0]}", new.location, diff.after)
        else:
            yield _row(route, "breaking", "removed", Location(route.file, route.line), diff.after)
    if any(route_facts(old).unparsable for old, _ in diff.code):
        return  # then nothing is known to be new
    for route in _only_in(diff.after, diff.before):
        if label(route) not in successors:
            yield _row(route, "additive", "added", Location(route.file, route.line), diff.after)


def _only_in(project: Project, other: Project) -> list[Route]:
    """The product's routes that the other state surely lacks, each once."""
    others = [route for route in routes_of(other) if not is_vague(route)]
    found = {}
    for route in only_in(project, other):
        is_public = not is_vague(route) and programs_of(project).is_public(route.file)
        if is_public and not any(may_be_same(route, one) for one in others):
            found[label(route)] = route
    return list(found.values())


def _may_still_be_served(route: Route, diff: Diff) -> bool:
    """Whether a new catch-all, or a loop that makes routes from a table, may serve a lost route."""
    if any(is_vague(new) and matches(new, "", route.pattern) for new in only_in(diff.after, diff.before)):
        return True
    tables = (diff.after.file(one.file) for one in routes_of(diff.after) if one.path == HOLE)
    return any(f'{route.path}"' in table.text for table in tables)


def _row(route: Route, impact: Impact, what: str, code: Location, project: Project) -> SurfaceChange:
    named = dict(first_mentions("route", route.path, project)) if fixed_parts(route.pattern) else {}
    requested = {doc.path: claim.line for doc, claim in reversed([*requests_for(route, project)])}
    places = tuple(Location(path, line) for path, line in sorted((named | requested).items()))
    return SurfaceChange("route", label(route), impact, what, code, places)
