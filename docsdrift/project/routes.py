"""The HTTP routes of a project."""

import re

from ..code import route_readers, routes
from ..model.api import ANY_METHOD, Route, RouteFacts
from ..model.claims import Claim
from ..text.languages import language_of
from .files import File
from .memo import remembered
from .project import Project

_NONE = RouteFacts()


def route_facts(file: File) -> RouteFacts:
    if file.language not in routes.LANGUAGES or file.is_generated:
        return _NONE
    if not file.reading("has marks of routes", lambda: routes.has_marks(file.text), False):
        return _NONE
    if file.language == "python":
        return file.facts.routes or _NONE
    return file.reading("routes", lambda: route_readers.read(file.path, file.text), _NONE)


@remembered
def routes_of(project: Project) -> tuple[Route, ...]:
    """Every route, prefixes joined. A router may be mounted anywhere, so this searches all code: ask it last."""
    found = {}
    for path in project.paths("code"):
        if language_of(path) in routes.LANGUAGES and (facts := route_facts(project.file(path))) != _NONE:
            project.store.work.deadline.check()
            found[path] = facts
    return routes.join(found)


def fixed_parts(pattern: str) -> list[str]:
    """The text that every request for a route spells out, in lower case."""
    return [part for part in re.split(r"\{\??\}|[/*]", pattern.lower()) if part]


def longest_part(pattern: str) -> str:
    return max(fixed_parts(pattern), key=len, default="")


def label(route: Route) -> str:
    return route.path if route.method == ANY_METHOD else f"{route.method} {route.path}"


def is_vague(route: Route) -> bool:
    """Whether a match says little: `/static/*`, or `/{id}` below a prefix that is not known."""
    return routes.is_catch_all(route) or not (route.certain or fixed_parts(route.pattern))


@remembered
def serving(project: Project, method: str, path: str) -> list[Route]:
    asked = path.lower()
    return [route for route, part in _with_parts(project) if part in asked and routes.matches(route, method, path)]


def requested_path(request: Claim, project: Project) -> str:
    """The path as written, unless it is served only below the base path that its page states."""
    method, below_the_base = request.usage, request.value + request.name
    if not request.value or not all(map(is_vague, serving(project, method, request.name))):
        return request.name
    return below_the_base if serving(project, method, below_the_base) else request.name


@remembered
def _with_parts(project: Project) -> list[tuple[Route, str]]:
    return [(route, longest_part(route.pattern)) for route in routes_of(project)]


def answers(route: Route, request: Claim, project: Project) -> bool:
    """Whether this route answers a request, rather than another that also matches it."""
    method, path = request.usage, requested_path(request, project)
    if not routes.matches(route, method, path):
        return False
    best = routes.find([route, *serving(project, method, path)], method, path) or route
    return best.pattern == route.pattern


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
