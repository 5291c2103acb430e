"""A link points at a heading or id that is gone from a file that still exists."""

from collections.abc import Iterable, Iterator

from ..docs.anchors import anchors, link_texts, skeleton
from ..docs.formats import format_of
from ..model.claims import Claim
from ..model.findings import Location, Verdict, unknown
from ..project.files import File
from ..project.links import decoded, resolve, shown_from, target_of
from ..project.roles import Role
from ..project.sites import site_of
from ..project.view import Project
from .losses import if_it_was_there, lost, versions
from .rules import Definition, Rules, Watched, absent, broken, holds, nearest

_BUILT = "page has parts written at build time"


def _anchors(file: File, site: str) -> dict[str, int]:
    """A page of a site is also read on the repository's host, so both rules count."""
    found = (pair for rule in dict.fromkeys(("", site)) for pair in anchors(file.page, rule))
    return file.reading(f"anchors {site}", lambda: {name.lower(): line for name, line in found}, {})


def _is_label(fragment: str, project: Project) -> bool:
    """In Sphinx, `[text](#label)` finds its label on any page."""
    return any(name == fragment for doc in project.holding("doc", fragment) for name, _ in doc.page.ids)


class AnchorMissing(Rules):
    kind = "link"
    is_hurt_by_gains = False

    def claims(self, doc: File, project: Project) -> Iterable[Claim]:
        return (
            claim for claim in super().claims(doc, project) if "#" in claim.name[:-1] and claim.setting != "include"
        )

    def judge(self, claim: Claim, doc: File, project: Project) -> Verdict:
        path, fragment = doc.path, decoded(claim.name.partition("#")[2])
        if not claim.name.startswith("#"):
            target = target_of(project, doc, claim)
            path = (target and resolve(project, target)) or ""
        if (
            format_of(path) not in ("markdown", "mdx", "rst")
            or fragment.lower() in ("top", "readme")
            or "?" in claim.name
        ):
            return holds()
        page, name = project.file(path), f"{path}#{fragment}"
        site = site_of(project, path).kind
        known = _anchors(page, site)
        if line := known.get(fragment.lower().removeprefix("user-content-")):
            return holds(Location(path, line))._replace(name=name)
        if claim.name.startswith("#") and site == "sphinx" and _is_label(fragment, project):
            return holds()
        if page.trouble or page.page.directives or any(link.kind == "include" for link in page.page.links):
            return unknown(_BUILT)
        if any(skeleton(fragment) == skeleton(anchor) for anchor in known):
            reason = "heading is there under another slug rule"
            return unknown(reason) if site else absent(reason, f"{path} has no anchor #{fragment}.", None, name)
        return absent("", f"{path} has no heading or id #{fragment}.", Location(path), name)

    def weigh(self, claim: Claim, verdict: Verdict, doc: File, project: Project) -> Verdict:
        if verdict.reason or not verdict.code:
            return verdict
        if claim.setting == "html" and claim.name.startswith("#"):  # as in the tables that all-contributors writes
            return verdict._replace(reason="link may only be there for its tooltip")
        page, fragment = project.file(verdict.code.path), verdict.name.partition("#")[2]
        if shown_from(project, page) or format_of(page.path) != "markdown" or not fragment[:1].isalnum():
            return verdict._replace(reason=_BUILT)
        if (
            any(f"{mark}{fragment}" in page.text for mark in ('="', "='", "{#", "("))
            or "{{" in page.text
            or "{%" in page.text
        ):
            return verdict._replace(reason=_BUILT)
        known = _anchors(page, site_of(project, page.path).kind)
        return broken(
            verdict._replace(suggestion=nearest(f"#{fragment}", (f"#{name}" for name in known))), certain=False
        )

    def review(self, claim: Claim, now: Verdict, then: Verdict, before: Project, after: Project) -> Verdict:
        path, _, fragment = now.name.partition("#")
        for old, new in versions("doc", before, after):
            if new.path != path and fragment.lower() in _anchors(new, "").keys() - _anchors(old, "").keys():
                now = now._replace(suggestion=f"The heading moved to {new.path}.")
        return if_it_was_there(now, then)

    def watch(self, file: File, role: Role) -> Iterator[Watched]:
        """A file alone does not show whether it is on a site, so one site's rule is watched beside the host's."""
        return ((name, "") for name in (_anchors(file, "mkdocs") if role == "doc" else ()))

    def widen(self, names: set[str], before: Project, after: Project) -> set[str]:
        """A page that is gone is for path-missing."""
        gone = (name for page, names in lost(self, "doc", before, after) if page.exists for name in names)
        return {spelling for name in gone for spelling in link_texts(name)}

    def traces(self, claim: Claim, file: File) -> int:
        return 0

    def definitions(self, file: File) -> Iterable[Definition]:
        return (Definition(f"#{name}", line) for name, line in (anchors(file.page, "") if format_of(file.path) else ()))


RULES = AnchorMissing()
