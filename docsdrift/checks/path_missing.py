"""A link or image leads to no file of the repository."""

import re
from collections.abc import Iterator, Sequence

from ..docs.names import is_placeholder
from ..model.claims import Claim
from ..model.findings import Location, Verdict, unknown
from ..project.files import File
from ..project.links import PAGE_ENDINGS, resolve, shown_from, target_of
from ..project.roles import Role
from ..project.sites import site_of
from ..project.view import Project, parents
from .rules import Judged, Rules, Watched, absent, broken, holds

ROUTE = "address on a built site"
_MANY_DEAD = 8
_GENERATES = re.compile(r"gen-files|autoapi|autosummary|apidoc|typedoc|monorepo|multirepo|api-autonav")
_REDIRECTS = re.compile(r"from|source|\.md\W? ?:|/['\"]? ?:|^/")
_STAND_IN = re.compile(
    r"(?:^|/)(?:path/to|url|link|\.\.\.|…)(?:/|$)|\*|\.\./(?:tree|blob|wiki|issues|releases)/", re.IGNORECASE
)


def watch_path(file: File) -> Iterator[Watched]:
    """A link spells at least the longest word of its file's name, or of its folder's."""
    if file.exists:
        for part in file.path.split("/")[-3:]:
            words = re.findall(r"[A-Za-z0-9]++", re.sub(r"^\d++[-_]|(?<=.)\.\w++\Z", "", part))
            yield max(words, key=len, default=""), file.path


def may_be_there(path: str, project: Project) -> bool:
    """Whether a path that is not listed lies in a submodule or behind a link."""
    return any(project.is_file(folder) and not project.file(folder).data for folder in parents(path) if folder)


def is_local(path: str, project: Project) -> bool:
    """Whether a path is git-ignored, or on disk for all that: it comes with a build."""
    work = project.shelf.work
    return bool(work.ignored([path])) or (path not in project.tree.changes and work.disk.has(path))


def elsewhere(name: str, project: Project) -> str:
    """A suggestion, if just one file has this name in another folder or letter case."""

    def index() -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in project.tree.paths:
            found.setdefault(path.rpartition("/")[2].lower(), []).append(path)
        return found

    found = project.once("by name", index).get(name.rpartition("/")[2].lower(), [])
    found = [path for path in found if path.lower() == name.lower()] or found
    return f"Did you mean {found[0]}?" if len(found) == 1 else ""


class PathMissing(Rules):
    kind = "link"
    is_hurt_by_gains = False

    def judge(self, claim: Claim, doc: File, project: Project) -> Verdict:
        target = target_of(project, doc, claim)
        if target is None:
            return holds()
        if (found := resolve(project, target)) is not None:
            return holds(Location(found))._replace(name=target.name)
        for other in shown_from(project, doc):
            if (seen := target_of(project, other, claim)) and (found := resolve(project, seen)) is not None:
                return holds(Location(found))._replace(name=seen.name)
        if may_be_there(target.name, project):
            return unknown("link into a submodule or a linked folder")
        if target.is_route and (_is_still_served(claim, doc, project) or _is_below_another_root(claim, project)):
            return unknown(ROUTE)
        return absent(
            ROUTE if target.is_route else "",
            f"The link leads to {target.name}, which does not exist.",
            None,
            target.name,
        )

    def settle(self, judged: Sequence[Judged], doc: File, project: Project) -> list[Judged]:
        missing = {verdict.name for _, verdict in judged if verdict.absent and not verdict.reason}
        project.shelf.work.ignored(missing)  # one child for the page
        settled = super().settle(judged, doc, project)
        dead = sum(verdict.status == "broken" for _, verdict in settled)
        if dead >= _MANY_DEAD and 2 * dead >= sum(bool(verdict.name) for _, verdict in judged):
            doubt = "page written for another tree"
            return [(c, v._replace(status="unknown", reason=doubt) if v.status == "broken" else v) for c, v in settled]
        return settled

    def weigh(self, claim: Claim, verdict: Verdict, doc: File, project: Project) -> Verdict:
        name = verdict.name
        if verdict.reason:
            return verdict
        if is_local(name, project):
            return unknown("link to a git-ignored path")
        if (
            _STAND_IN.search(claim.name)
            or is_placeholder(name.rpartition("/")[2].partition(".")[0])
            and "example" not in name
        ):
            return unknown("placeholder")
        site = site_of(project, doc.path)
        if claim.setting == "include" and site.kind not in ("sphinx", "mdbook") and doc.path.endswith((".md", ".mdx")):
            return verdict._replace(reason="include from a search path")  # a theme's, or a configured folder
        if project.exists(claim.name.partition("?")[0]) and _is_built_on(doc, project):
            return verdict._replace(reason="page written for another tree")
        bare = name.removesuffix(".html")
        if any(project.is_file(bare + ending) for ending in PAGE_ENDINGS) or name.endswith(".html"):
            return verdict._replace(reason=ROUTE)  # a wiki, or a generator that is configured elsewhere
        home = name.partition("/")[0] if "." in name.rpartition("/")[2] else name.rpartition("/")[0] or name
        if claim.name.startswith("/") and not site.kind and not project.is_folder(home):
            return verdict._replace(reason=ROUTE)
        if site.config and project.is_file(site.config):
            config = project.file(site.config).text
            if _GENERATES.search(config) and not project.is_folder(name.rpartition("/")[0]) or "generated" in name:
                return verdict._replace(reason="page written at build time")
        is_address = re.fullmatch(r"[\w.+-]++@[\w-]++\.[a-z.]++", claim.name) and "@2x" not in claim.name
        return broken(verdict._replace(suggestion="Put mailto: before it." if is_address else elsewhere(name, project)))

    def watch(self, file: File, role: Role) -> Iterator[Watched]:
        return watch_path(file)

    def traces(self, claim: Claim, file: File) -> int:
        return 0

    def trail(self, claim: Claim, verdict: Verdict, doc: File, project: Project) -> Sequence[str]:
        target = target_of(project, doc, claim)
        choices = target.choices if target else ()
        pages = [choice for choice in choices if choice.endswith((".md", ".mdx", ".rst"))]
        return [verdict.name, *choices[:1], *[page for page in pages if project.is_folder(page.rpartition("/")[0])][:3]]


def _is_built_on(doc: File, project: Project) -> bool:
    """Whether a script or a manifest names this page, which it may paste or copy to the root."""
    name = "/".join(doc.path.split("/")[-2:])
    return bool(project.holding("code", name) or project.holding("config", name))


def _is_below_another_root(claim: Claim, project: Project) -> bool:
    """Whether a page has the whole address as the end of its path: the site's configuration may start there."""
    address = claim.name.partition("#")[0].rstrip("/").removesuffix(".html")
    endings = tuple(address + ending for ending in (".md", ".mdx", "/index.md", "/index.mdx"))
    return address.count("/") > 1 and address[0] == "/" and any(path.endswith(endings) for path in project.paths("doc"))


def _is_still_served(claim: Claim, doc: File, project: Project) -> bool:
    """Whether a redirect, or a page's own front matter, keeps an address alive."""
    last = claim.name.partition("#")[0].rstrip("/").rpartition("/")[2].removesuffix(".html")
    if len(last) < 3:
        return False
    named = re.compile(rf"(?<![\w-]){re.escape(last)}(?![\w-])")

    def search() -> bool:
        files = (*project.holding("config", last), *project.holding("code", last))
        maps = (f for f in files if f.language in ("", "javascript") and (b"edirect" in f.data or "edirect" in f.path))
        if any(named.search(row) and _REDIRECTS.search(row) for file in maps for row in file.rows):
            return True
        heads = (
            file.text[:1500].partition("\n---")[0] for file in project.holding("doc", last) if file.data[:3] == b"---"
        )
        return any(
            re.search(rf"^(?:slug|id|permalink|url|aliases|redirect\w*+| *+-)\W.*?{named.pattern}", head, re.M)
            for head in heads
        )

    return project.once(("served", last), search)


RULES = PathMissing()
