"""Docs call an HTTP method and path that the project no longer serves."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ..code.routes import find, pattern_of
from ..model.api import HOLE, Endpoint, Mount
from ..model.claims import Claim
from ..model.findings import Location, Verdict, unknown
from ..project.files import File
from ..project.programs import programs_of
from ..project.roles import Role, role_of
from ..project.routes import (
    fixed_parts,
    heir_of,
    is_vague,
    may_be_same,
    only_in,
    outline,
    requests_in,
    route_facts,
    routes_of,
    serving,
)
from ..project.symbols import is_bundle
from ..project.view import Project
from .losses import lost, versions
from .rules import Judged, Rules, Watched, absent, broken, holds

_ANY = "/"  # watched for a change whose paths only the joined routes can tell
_IN_DOC = "?"  # watched for a request in a doc: that page is reviewed, and no other need be
_CATCH_ALL = "a catch-all route may serve it"
_MOVED = "route may have moved to code that is not understood"


def _key(pattern: str) -> str:
    return max(fixed_parts(pattern), key=len, default="")


def _spellings(word: str, file: File) -> int:
    """How often a file has a part of a path in a way that may define it, apart from the routes that were read."""
    in_path = bool(re.search(rf"/{re.escape(word)}[/.]", "/" + file.path.lower())) and file.exists
    if word.encode("utf-8", "replace") not in file.data.lower() or is_bundle(file):
        return in_path
    facts = route_facts(file)
    explained = {one.line for one in facts.endpoints} | {one.line for one in facts.mounts}
    spelled = re.compile(rf"""["'`/^:]{re.escape(word)}(?![\w-])""", re.IGNORECASE)
    rows = (file.source.text if file.language else file.text).split("\n")
    return in_path + sum(line not in explained and bool(spelled.search(row)) for line, row in enumerate(rows, 1))


class RouteUndefined(Rules):
    kind = "route"

    def claims(self, doc: File, project: Project) -> Iterable[Claim]:
        return (claim for claim in requests_in(doc) if claim.name.strip("/"))

    def judge(self, claim: Claim, doc: File, project: Project) -> Verdict:
        found = serving(project, claim.setting, claim.name)
        real = [route for route in found if not is_vague(route)]
        own = (route for route in real if programs_of(project).is_about(doc, route.file))
        if route := find(own, claim.setting, claim.name):
            return holds(Location(route.file, route.line))._replace(name=route.path)
        if real:
            return unknown("route of an example that the page does not name")
        request = f"{claim.setting} {claim.name}".strip()
        return absent(_CATCH_ALL if found else "request may be for another server", f"No route serves {request}.")

    def settle(self, judged: Sequence[Judged], doc: File, project: Project) -> list[Judged]:
        """Only a page that is mostly about the project's routes is taken to mean this server."""
        served = {verdict.name for _, verdict in judged if verdict.status == "holds"}
        if len(served) < max(3, 3 * len({claim.name for claim, verdict in judged if verdict.absent})):
            return list(judged)
        return super().settle(judged, doc, project)

    def weigh(self, claim: Claim, verdict: Verdict, doc: File, project: Project) -> Verdict:
        words = [word for word in claim.name.lower().split("/") if re.fullmatch(r"[a-z][a-z_-]++", word)]
        if verdict.reason == _CATCH_ALL or not words or not claim.setting:
            return verdict
        if any(_spellings(words[-1], file) for file in project.holding("code", words[-1])):
            return verdict._replace(reason=_MOVED)
        return broken(verdict, certain=False)

    def review(self, claim: Claim, now: Verdict, then: Verdict, before: Project, after: Project) -> Verdict:
        was = find(
            (r for r in serving(before, claim.setting, claim.name) if r.path == then.name), claim.setting, claim.name
        )
        vague = [[(r.method, r.pattern) for r in serving(side, claim.setting, claim.name)] for side in (before, after)]
        if not was or any(vague[1].count(one) > vague[0].count(one) for one in vague[1]):
            return unknown(_CATCH_ALL)
        if not was.certain and any(may_be_same(was, route) for route in routes_of(after) if not is_vague(route)):
            return unknown("route's prefix was not known before the change")
        word = "".join(fixed_parts(was.pattern)[-1:])
        built = (route for route in serving(after, claim.setting, claim.name) if not route.certain)
        if word and any(_spellings(word, after.file(route.file)) for route in built):
            return unknown(_MOVED)  # routes that a loop makes from a table
        now = now._replace(name=was.path.removeprefix(HOLE))
        if heir := heir_of(was, before, after):
            return now._replace(suggestion=f"Its handler now answers at {heir.path}.")
        paths = before.tree.changes.keys() | after.tree.changes.keys()
        pairs = [(before.file(path), after.file(path)) for path in paths if role_of(path) in ("code", "config")]
        gained = word and any(_spellings(word, new) > _spellings(word, old) for old, new in pairs)
        return unknown(_MOVED) if gained else now

    def traces(self, claim: Claim, file: File) -> int:
        return int(file.is_unreadable)

    def watch(self, file: File, role: Role) -> Iterator[Watched]:
        if role == "doc":
            yield from ((_IN_DOC, (claim.name, claim.setting)) for claim in requests_in(file))
        elif role == "code":
            for item in outline(route_facts(file)):
                yield (isinstance(item, Endpoint) and _key(pattern_of(item.path, item.syntax))) or _ANY, item

    def widen(self, names: set[str], before: Project, after: Project) -> set[str]:
        """A new endpoint breaks nothing. A new mount may: it gives a prefix to routes that had none."""
        gone = {name for _, names in lost(self, "code", before, after) for name in names}
        pairs = ([outline(route_facts(file)) for file in pair] for pair in versions("code", before, after))
        if _ANY not in gone and not any(isinstance(item, Mount) for had, has in pairs for item in has - had):
            return gone
        if not any(requests_in(doc) for doc in after.files("doc")):
            return set()
        return {_key(route.pattern) for route in only_in(before, after) if not is_vague(route)} - {""}


RULES = RouteUndefined()
