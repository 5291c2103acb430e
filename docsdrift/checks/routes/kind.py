"""HTTP routes."""

import re
from collections.abc import Hashable, Iterable, Iterator

from ...code.routes import pattern_of
from ...model.api import Route
from ...model.claims import Claim
from ...model.definitions import Definition
from ...model.findings import Location
from ...model.pages import Page
from ...model.patterns import regex
from ...project import routes
from ...project.diff import Diff
from ...project.files import File
from ...project.kind import Form, Kind, Placed
from ...project.occurrences import as_path_part
from ...project.project import Project
from ...project.renames import find_rename

_REQUEST_MARKS = (
    *(b"GET", b"POST", b"PUT", b"PATCH", b"DELETE", b"HEAD", b"OPTIONS"),
    *(b"curl ", b"wget ", b"http ", b"https ", b"xh ", b"fetch(", b"axios.", b"requests.", b"httpx."),
)
_STRING = regex(r"""(["'`])[^"'`]*+\1""")


class Routes(Kind):
    """One file defines only the ends of its paths. Their prefixes may be anywhere, and are its background."""

    name = "route"
    is_known_by_its_text = True
    is_named_within_scope = True  # the scope of a joined route is its method

    def definitions(self, file: File) -> Iterator[Definition]:
        for endpoint in routes.route_facts(file).endpoints:
            pattern = pattern_of(endpoint.path, endpoint.syntax)
            yield Definition(pattern, endpoint.line, endpoint.end_line, traits=(endpoint.method, endpoint.router))

    def background(self, file: File) -> Hashable:
        facts = routes.route_facts(file)
        return frozenset(mount._replace(line=0) for mount in facts.mounts), frozenset(facts.routers), facts.unparsable

    def read_claims(self, page: Page) -> Iterable[Claim]:
        from ...docs.requests import requests

        return (claim for claim in requests(page) if claim.name.strip("/"))

    def claimed_in(self, doc: File) -> list[Claim]:
        """A doc's requests. A quick look at its bytes spares parsing most docs."""
        return super().claimed_in(doc) if any(mark in doc.data for mark in _REQUEST_MARKS) else []

    def count_unread(self, file: File, name: str) -> int:
        """How often a file has a name in a path that no reader takes for a route.

        `name` is one part of a path. A file of that name may be a route too: pages/api/users.ts.
        """
        in_path = int(file.exists and bool(re.search(rf"/{re.escape(name)}[/.]", "/" + file.path.lower())))
        if file.read_error or file.is_generated or name.encode("utf-8", "replace") not in file.data.lower():
            return in_path + bool(file.read_error)
        facts = routes.route_facts(file)
        explained = {endpoint.line for endpoint in facts.endpoints} | {mount.line for mount in facts.mounts}
        return in_path + len(set(as_path_part(file, name)) - explained)

    def across_files(self, project: Project) -> list[Placed]:
        """The routes, with their prefixes joined."""
        return _joined(project)

    def form_of(self, definition: Definition) -> Form:
        return "code"

    def comparable(self, source: str) -> str:
        return _STRING.sub("", source)


def _joined(project: Project) -> list[Placed]:
    found = sorted(routes.routes_of(project), key=lambda route: (route.file, route.line))
    return [Placed(project.file(route.file), definition_of(route)) for route in found if not routes.is_vague(route)]


def definition_of(route: Route) -> Definition:
    return Definition(routes.label(route), route.line, route.end_line, aliases=(route.path,), scope=(route.method,))


def requests_for(route: Route, project: Project) -> Iterator[tuple[File, Claim]]:
    """The requests in the docs that this route answers."""
    for doc in project.files_containing("doc", routes.longest_part(route.pattern) or "/", any_spelling=True):
        answered = [claim for claim in ROUTES.claimed_in(doc) if routes.answers(route, claim, project)]
        if answered and not project.left_out_because(doc):
            yield from ((doc, claim) for claim in answered)


def new_route(old: Route, diff: Diff) -> Placed | None:
    """The route that took this one's place: it has the same method, and its handler reads the same."""
    rename = find_rename(diff, ROUTES, routes.label(old), Location(old.file, old.line))
    return Placed(diff.after.file(rename.where.path), rename.new) if rename and rename.reads_alike else None


ROUTES = Routes()
