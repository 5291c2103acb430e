"""The HTTP routes of a project."""

import re
from collections.abc import Iterator

from ..code import routes
from ..model.api import ANY_METHOD, Route, RouteFacts
from ..model.claims import Claim
from .files import File
from .symbols import is_bundle
from .view import Project

_NONE = RouteFacts()
# A page with none of these is not parsed for requests.
_REQUEST_MARKS = (
    *(b"GET", b"POST", b"PUT", b"PATCH", b"DELETE", b"HEAD", b"OPTIONS"),
    *(b"curl ", b"wget ", b"http ", b"https ", b"xh ", b"fetch(", b"axios.", b"requests.", b"httpx."),
)


def requests_in(doc: File) -> tuple[Claim, ...]:
    if not any(mark in doc.data for mark in _REQUEST_MARKS) or doc.is_record:
        return ()
    from ..docs.requests import requests

    return doc.reading("requests", lambda: tuple(requests(doc.page)), ())


def route_facts(file: File) -> RouteFacts:
    if not file.path.endswith(routes.EXTENSIONS) or is_bundle(file):
        return _NONE
    return file.reading("routes", lambda: routes.read(file.path, file.text), _NONE)


def routes_of(project: Project) -> tuple[Route, ...]:
    """Every route, prefixes joined. A router may be mounted anywhere, so this searches all code: ask it last."""

    def gather() -> tuple[Route, ...]:
        found = {}
        for path in project.paths("code"):
            if path.endswith(routes.EXTENSIONS) and (facts := route_facts(project.file(path))) != _NONE:
                project.shelf.work.deadline.check()
                found[path] = facts
        return routes.join(found)

    return project.once("routes", gather)


def fixed_parts(pattern: str) -> list[str]:
    """The text that every request for a route spells out, in lower case."""
    return [part for part in re.split(r"\{\??\}|[/*]", pattern.lower()) if part]


def label(route: Route) -> str:
    return route.path if route.method == ANY_METHOD else f"{route.method} {route.path}"


def is_vague(route: Route) -> bool:
    """Whether a match says little: `/static/*`, or `/{id}` below a prefix that is not known."""
    return routes.is_catch_all(route) or not (route.certain or fixed_parts(route.pattern))


def serving(project: Project, method: str, path: str) -> list[Route]:
    def find() -> list[Route]:
        asked = path.lower()
        return [
            route
            for route, part in project.once("route parts", index)
            if part in asked and routes.matches(route, method, path)
        ]

    def index() -> list[tuple[Route, str]]:
        return [(route, max(fixed_parts(route.pattern), key=len, default="")) for route in routes_of(project)]

    return project.once(("serving", method, path), find)


def requests_for(route: Route, project: Project) -> Iterator[tuple[File, Claim]]:
    """The requests in the docs that this route answers, rather than another."""
    for doc in project.holding("doc", max(fixed_parts(route.pattern), key=len, default="/"), any_spelling=True):
        for claim in requests_in(doc):
            if routes.matches(route, claim.setting, claim.name):
                rivals = serving(project, claim.setting, claim.name)
                if (routes.find([route, *rivals], claim.setting, claim.name) or route).pattern == route.pattern:
                    yield doc, claim


def outline(facts: RouteFacts) -> frozenset[object]:
    """What a file says about routes, whatever lines it stands on and whatever else it imports."""
    return frozenset(
        (
            *(endpoint._replace(line=0, end_line=0) for endpoint in facts.endpoints),
            *(mount._replace(line=0) for mount in facts.mounts),
            *facts.routers,
            *["unparsable"] * facts.unparsable,
        )
    )


def only_in(project: Project, other: Project) -> list[Route]:
    """The routes of one state whose method and pattern the other lacks."""
    known = {(route.method, route.pattern.rstrip("/")) for route in routes_of(other)}
    return [route for route in routes_of(project) if (route.method, route.pattern.rstrip("/")) not in known]


def may_be_same(one: Route, other: Route) -> bool:
    """Whether two routes may differ only in what is not known of them: the method, or a prefix."""
    if one.method != other.method and ANY_METHOD not in (one.method, other.method):
        return False
    short, long = sorted((route.pattern.removeprefix("/*").rstrip("/") for route in (one, other)), key=len)
    if one.certain == other.certain and (one.certain or one.file == other.file):
        return short == long
    return long.endswith(short) and any(
        not r.certain and r.pattern.removeprefix("/*").rstrip("/") == short for r in (one, other)
    )


def heir_of(route: Route, before: Project, after: Project) -> Route | None:
    """The new route that took this one's place: its definition or its handler reads the same."""

    def lines(one: Route, project: Project) -> tuple[str, str]:
        rows = project.file(one.file).rows[one.line - 1 : max(one.line, one.end_line)] or [""]
        return re.sub(r"""\s++|(["'`])[^"'`]*+\1""", "", "".join(rows)[:2000]), rows[0].strip()

    body, first = lines(route, before)
    added = after.once("added routes", lambda: [(one, *lines(one, after)) for one in only_in(after, before)])
    alike = [(one, row) for one, text, row in added if text == body and not is_vague(one)]
    for found in ([one for one, row in alike if row == first], [one for one, _ in alike]):
        if len(found := [one for one in found if one.method == route.method]) == 1:
            return found[0]
    return None
