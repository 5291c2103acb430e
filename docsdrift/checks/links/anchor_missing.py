"""A link points at a heading or id that is gone from a file that still exists."""

from collections.abc import Iterable

from ...docs.anchors import link_texts, skeleton
from ...docs.formats import format_of
from ...docs.names import CODE_SPAN
from ...model.claims import Claim
from ...model.findings import Location
from ...model.patterns import regex
from ...model.verdicts import Holds, Missing, NotOurs, Unknown, Verdict
from ...project.diff import Diff
from ...project.files import File
from ...project.links import decoded, resolve, shown_from, target_of
from ...project.memo import remembered
from ...project.project import Project
from ...project.renames import find_rename
from ...project.sites import site_of
from ..base import Case, Check, Fix, Stake
from ..doubts import doubt
from ..near_misses import near_miss
from .anchor_kind import ANCHORS, anchors_of

_BUILT = Unknown("page has parts written at build time", "The page includes other text, which may have the heading.")
_OTHER_RULE = Unknown(
    "heading is there under another slug rule",
    "A heading differs from it only in punctuation, which site generators treat differently: #a--b and #a-b.",
)
_TEMPLATE_MARK = regex(r"\{[{%]")
_ON_EVERY_PAGE = ("top", "readme")


def _target(case: Case) -> tuple[File, str]:
    path, _, fragment = case.name.partition("#")
    return case.project.file(path), fragment


@doubt(_OTHER_RULE.reason, _OTHER_RULE.why)
def differs_only_in_punctuation(case: Case) -> bool:
    page, fragment = _target(case)
    return _has_nearly(page, fragment, "")


@doubt(
    "link may only be there for its tooltip", 'Tables of contributors are made of <a href="#code-ann" title="Code">.'
)
def is_an_html_tooltip(case: Case) -> bool:
    return case.claim.usage == "html" and case.claim.name.startswith("#")


@doubt(
    _BUILT.reason, "The page is a template, is part of another, or sets ids in a way that is not read: {% include %}."
)
def page_may_have_more_ids(case: Case) -> bool:
    page, fragment = _target(case)
    if shown_from(case.project, page) or format_of(page.path) != "markdown" or not fragment[:1].isalnum():
        return True
    marks = (f'="{fragment}', f"='{fragment}", f"{{#{fragment}", f"({fragment})=")
    return any(mark in page.text for mark in marks) or _is_a_template(page)


@remembered
def _is_a_template(page: File) -> bool:
    """Whether a page has {{ or {% outside its code. A workflow's sample has them too, and writes no heading."""
    for line, row in enumerate(page.rows, 1):
        if _TEMPLATE_MARK.search(row) and _TEMPLATE_MARK.search(CODE_SPAN.sub("", row)):
            block = page.page.block_at(line)
            if not block or block.kind != "code":
                return True
    return False


class AnchorMissing(Check):
    kind = ANCHORS
    doubts = (differs_only_in_punctuation, is_an_html_tooltip, page_may_have_more_ids)

    def claims(self, doc: File, project: Project, stake: Stake | None = None) -> Iterable[Claim]:
        links = super().claims(doc, project)
        return (link for link in links if "#" in link.name[:-1] and link.usage != "include")

    def at_stake(self, diff: Diff) -> set[str]:
        """The anchors that went. A page that is gone altogether is a dead link, not a dead anchor."""
        lost = [one.definition.name for one in diff.of(ANCHORS).lost if diff.after.file(one.file.path).exists]
        return {text for name in lost for text in link_texts(name.lower())}

    def judge(self, claim: Claim, doc: File, project: Project) -> Verdict:
        fragment, is_within_the_page = decoded(claim.name.partition("#")[2]), claim.name.startswith("#")
        target = None if is_within_the_page else target_of(project, doc, claim)
        path = doc.path if is_within_the_page else (target and resolve(project, target)) or ""
        if format_of(path) not in ("markdown", "mdx", "rst") or fragment.lower() in _ON_EVERY_PAGE or "?" in claim.name:
            return NotOurs()
        page, name, site = project.file(path), f"{path}#{fragment}", site_of(project, path).kind
        if line := anchors_of(page, site).get(fragment.lower().removeprefix("user-content-")):
            return Holds(Location(path, line), name)
        if is_within_the_page and site == "sphinx" and _is_a_label(fragment, project):
            return NotOurs()
        if not page.page.is_whole or page.page.directives or any(link.kind == "include" for link in page.page.links):
            return _BUILT
        if site and _has_nearly(page, fragment, site):
            return _OTHER_RULE
        return Missing(f"{path} has no heading or id #{fragment}.", Location(path), name)

    def is_closed(self, case: Case) -> bool:
        """Whether the linked page is on no site. A site's plugins may give a page more headings."""
        return not site_of(case.project, _target(case)[0].path).kind

    def fix(self, case: Case) -> Fix:
        page, fragment = _target(case)
        if not case.change or not case.was.code:
            return _from_todays_headings(page, fragment.lower(), case.project)._replace(confidence="medium")
        if rename := find_rename(case.diff, ANCHORS, fragment.lower(), case.was.code):
            return Fix(f"#{rename.new.name} was added; if it replaces #{fragment}, use it here.", rename.where)
        homes = [file.path for file, anchor in case.diff.of(ANCHORS).gained if anchor.name.lower() == fragment.lower()]
        return Fix(f"The heading moved to {homes[-1]}." if homes else "", case.was.code, is_removal=True)


def _from_todays_headings(page: File, fragment: str, project: Project) -> Fix:
    """A fix that names the page's heading that is nearly this one, or else the one other page that has this one."""
    known = anchors_of(page, site_of(project, page.path).kind)
    if meant := near_miss(fragment, known):
        return Fix(f"Did you mean #{meant}?", Location(page.path, known[meant]))
    word = max(fragment.split("-"), key=len)
    homes = [
        Location(other.path, line)
        for other in project.files_containing("doc", word, any_spelling=True)
        if (line := anchors_of(other, site_of(project, other.path).kind).get(fragment))
        and not project.left_out_because(other)
    ]
    return Fix(f"{homes[0].path} has that heading.", homes[0]) if len(homes) == 1 else Fix()


def _has_nearly(page: File, fragment: str, site: str) -> bool:
    return skeleton(fragment) in _skeletons_of(page, site)


@remembered
def _skeletons_of(page: File, site: str) -> set[str]:
    return set(map(skeleton, anchors_of(page, site)))


def _is_a_label(fragment: str, project: Project) -> bool:
    """Whether some page has this id. In Sphinx, `[text](#label)` finds its label on any page."""
    return any(name == fragment for doc in project.files_containing("doc", fragment) for name, _ in doc.page.ids)


CHECK = AnchorMissing()
