"""Docs call an HTTP method and path that the project no longer serves."""

import re
from collections import Counter
from collections.abc import Iterable

from ...code.routes import find, matches
from ...model.api import HOLE, Route
from ...model.claims import Claim
from ...model.findings import Location
from ...model.verdicts import Holds, Missing, Unknown, Verdict
from ...project import routes
from ...project.diff import Diff
from ...project.files import File
from ...project.members import is_an_example
from ...project.programs import programs_of
from ...project.project import Project
from ...project.routes import fixed_parts, is_vague, may_be_same, requested_path, routes_of, serving
from ..base import Case, Check, Fix, Stake
from ..doubts import CHANGE, doubt
from ..near_misses import nearest
from ..only_leads import gives_only_leads
from .kind import ROUTES, new_route

_CATCH_ALL = "a catch-all route may serve it"
_MOVED = "route may have moved to code that is not understood"
_OF_AN_EXAMPLE = Unknown("route of an example that the page does not name", "Only an example serves this request.")
_SEVERAL = 3


def _serving(case: Case, project: Project) -> list[Route]:
    return serving(project, case.claim.usage, requested_path(case.claim, project))


def _old_route(case: Case) -> Route | None:
    routes = (route for route in _serving(case, case.diff.before) if route.path == case.was.name)
    return find(routes, case.claim.usage, requested_path(case.claim, case.diff.before))


def _last_word(case: Case) -> str:
    """The last fixed word of the route as the code spelled it, or else of the request: users for /api/users/7."""
    if case.change and (route := _old_route(case)):
        return "".join(fixed_parts(route.pattern)[-1:])
    return "".join([part for part in case.claim.name.lower().split("/") if re.fullmatch(r"[a-z][a-z_-]++", part)][-1:])


@doubt(_CATCH_ALL, "A route such as /{path:path} matches the request, and may answer it.")
def a_catch_all_matches(case: Case) -> bool:
    return bool(_serving(case, case.project))


@doubt(
    "request may be for another server", "Too few of the page's requests are the project's, or this one is too vague."
)
def page_is_about_another_server(case: Case) -> bool:
    served = {verdict.name for _, verdict in case.page.held}
    missing = {other.claim.name for other in case.page.cases}
    return len(served) < _SEVERAL * len(missing) or not case.claim.usage or not _last_word(case)


@doubt(_MOVED, 'The code has the path in a string that no reader takes for a route: {"/users": users}.')
def is_spelled_in_the_code(case: Case) -> bool:
    word = _last_word(case)
    return any(ROUTES.count_unread(file, word) for file in case.project.files_containing("code", word))


@doubt(
    _CATCH_ALL, "The change added a route such as /{path:path}, or left a file of routes that cannot be parsed.", CHANGE
)
def a_catch_all_was_added(case: Case) -> bool:
    old = _old_route(case)
    if not old:
        return True

    def rivals(project: Project) -> Counter[tuple[str, str]]:
        """The routes that serve the request, counted. An example's route answers none of the product's requests."""
        routes = (
            route for route in _serving(case, project) if is_an_example(old.file) or not is_an_example(route.file)
        )
        return Counter((route.method, route.pattern) for route in routes)

    return bool(rivals(case.diff.after) - rivals(case.diff.before))


@doubt(
    "route's prefix was not known before the change",
    "The route is still there, and its router is now mounted where a reader can see it.",
    CHANGE,
    clears=True,
)
def prefix_became_known(case: Case) -> bool:
    old = _old_route(case)
    if not old or old.certain:
        return False
    return any(may_be_same(old, route) for route in routes_of(case.diff.after) if not is_vague(route))


@doubt(_MOVED, "The path now stands in a table that a loop makes routes of, or in code that no reader follows.", CHANGE)
def path_turned_up_elsewhere(case: Case) -> bool:
    word = _last_word(case)
    tables = (case.diff.after.file(route.file) for route in _serving(case, case.diff.after) if not route.certain)
    if word and any(ROUTES.count_unread(file, word) for file in tables):
        return True
    return bool(word) and not _new_path(case) and case.diff.gained_more(ROUTES.count_unread, word)


def _new_path(case: Case) -> str:
    """Where the same handler answers now, to the same method."""
    old = _old_route(case)
    new = old and new_route(old, case.diff)
    return new.definition.aliases[0] if new else ""


def _what_is_served(case: Case) -> str:
    """A sentence with the methods that the path does take, or else with a path that is spelled nearly like it."""
    known = [route for route in routes_of(case.project) if not is_vague(route)]
    methods = sorted({route.method for route in known if matches(route, route.method, case.claim.name)})
    return f"The path takes {', '.join(methods)}." if methods else nearest(case.claim.name, (one.path for one in known))


class RouteUndefined(Check):
    kind = ROUTES
    doubts = (
        a_catch_all_matches,
        page_is_about_another_server,
        is_spelled_in_the_code,
        a_catch_all_was_added,
        prefix_became_known,
        path_turned_up_elsewhere,
    )

    def at_stake(self, diff: Diff) -> set[str]:
        changes = diff.of(ROUTES)
        lost = {routes.longest_part(definition.name) for _, definition in changes.lost}
        if not changes.background and "" not in lost:
            return lost
        # Only the joined routes can tell which paths went. Joining reads all code, so first see that a doc could care.
        if not any(ROUTES.claimed_in(doc) for doc in diff.after.files("doc")):
            return set()
        gone = (route for route in routes.only_in(diff.before, diff.after) if not routes.is_vague(route))
        return {routes.longest_part(route.pattern) for route in gone} - {""}

    def claims(self, doc: File, project: Project, stake: Stake | None = None) -> Iterable[Claim]:
        """A page's requests.

        A page with few requests cannot show whose they are. It gives no lead, so no route is read for it.
        """
        claims = list(super().claims(doc, project, stake))
        has_few = len({claim.name for claim in claims}) <= _SEVERAL
        return [] if has_few and not stake and gives_only_leads(project, self.id) else claims

    def claims_if_written(self, doc: File, project: Project) -> Iterable[Claim]:
        return super().claims(doc, project)

    def judge(self, claim: Claim, doc: File, project: Project) -> Verdict:
        method, path = claim.usage, requested_path(claim, project)
        matching = [route for route in serving(project, method, path) if not is_vague(route)]
        own = (route for route in matching if programs_of(project).is_about(doc, route.file))
        if route := find(own, method, path):
            return Holds(Location(route.file, route.line), route.path)
        if matching:
            return _OF_AN_EXAMPLE
        request = f"{method} {claim.name}".strip()
        return Missing(f"No route serves {request}.")

    def is_closed(self, case: Case) -> bool:
        """False: a dependency, a mounted application or a proxy may serve more."""
        return False

    def fix(self, case: Case) -> Fix:
        if not case.change:
            return Fix(_what_is_served(case), confidence="medium")
        suggestion = f"Its handler now answers at {path}." if (path := _new_path(case)) else ""
        return Fix(suggestion, case.was.code, name=case.was.name.removeprefix(HOLE), is_removal=True)


CHECK = RouteUndefined()
