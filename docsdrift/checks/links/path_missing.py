"""A link or image leads to no file of the repository."""

import posixpath
import re
from collections.abc import Iterable
from urllib.parse import quote

from ...docs.names import is_placeholder
from ...model.claims import Claim
from ...model.findings import Location
from ...model.patterns import regex
from ...model.verdicts import Holds, Missing, NotOurs, Unknown, Verdict
from ...project import redirects
from ...project.diff import Diff
from ...project.files import ClaimReader, File
from ...project.includes import EXACT
from ...project.links import PAGE_ENDINGS, Target, decoded, resolve, shown_from, target_of
from ...project.memo import remembered
from ...project.project import Project, join, parents
from ...project.sites import Site, moves_its_pages, site_of
from ..base import Case, Check, Fix, Stake, Trail
from ..doubts import HISTORY, TREE, doubt, undoubted
from . import link_evidence, own_addresses
from .certainty import no_tool_can_mend
from .instead import fix_from_todays_files
from .kind import LINKS
from .missing_files import (
    fix_for_a_change,
    is_local,
    is_now_ignored,
    may_be_made_by_a_script,
    may_be_there,
    words_of_lost_folders,
)

_ADDRESS = "address on a built site"
_STILL_SERVED = Unknown(_ADDRESS, "A redirect, or a page's own settings, may keep this address alive.")
_BEHIND_A_LINK = Unknown("link into a submodule or a linked folder", "What lies in there is not read.")
_MANY_DEAD = 8
_MAX_COPIES = 20
_GENERATES_PAGES = regex(r"gen-files|autoapi|autosummary|apidoc|typedoc|monorepo|multirepo|api-autonav")
_STAND_IN = regex(
    r"""(?ix) (?:^|/) (?:path/to|url|link|\.\.\.|…) (?:/|$)     # [text](url), ./path/to/file
            | \*                                               # docs/*.md
            | \.\./ (?:tree|blob|wiki|issues|releases) /       # the host's own pages"""
)


def _site(case: Case) -> Site:
    return site_of(case.project, case.doc.path)


@doubt(_ADDRESS, "The page is part of a site, which may serve this address with no file behind it: /api/overview.")
def is_a_sites_address(case: Case) -> bool:
    target = target_of(case.project, case.doc, case.claim)
    is_rewritten = case.claim.usage == "link" and moves_its_pages(case.project, _site(case))
    return bool(target and target.is_route) or is_rewritten


@doubt(_ADDRESS, "The page behind this address moved, and the site's host may redirect it: fixture.html.", HISTORY)
def host_may_redirect_it(case: Case) -> bool:
    stem = posixpath.splitext(posixpath.basename(case.name))[0]
    has_moved = any(case.project.paths_named(stem + ending) for ending in PAGE_ENDINGS)
    return bool(is_a_sites_address.applies(case)) and (has_moved or case.name.endswith(".html"))


@doubt(
    _ADDRESS,
    "A site may be built from a folder above the page: /setup.md in docs/a.md is docs/setup.md.",
    TREE | HISTORY,
)
def works_from_a_folder_above(case: Case) -> bool:
    is_from_the_top = case.claim.name.startswith("/")
    return is_from_the_top and any(case.project.exists(join(top, case.name)) for top in parents(case.doc.path))


@doubt("image from a search path", "A site also serves its theme's files, and one has this path: img/favicon.ico.")
def theme_may_provide_it(case: Case) -> bool:
    namesakes = case.project.paths_named(posixpath.basename(case.name))
    return bool(_site(case).kind) and any("theme" in path and path.endswith(case.claim.name) for path in namesakes)


@doubt("link to a git-ignored path", "The file comes with a build: coverage/index.html.")
def target_is_local(case: Case) -> bool:
    return is_local(case)


@doubt("placeholder", "The link shows the form of one: [text](path/to/file.md).", TREE | HISTORY)
def link_is_a_placeholder(case: Case) -> bool:
    stem = posixpath.basename(case.name).partition(".")[0]
    # A file may well be called example.md.
    return bool(_STAND_IN.search(case.claim.name)) or (is_placeholder(stem) and "example" not in case.name)


@doubt(
    "include from a search path", "A theme, or a folder named in the site's settings, may provide the included file."
)
def is_included_from_a_search_path(case: Case) -> bool:
    is_markdown = case.doc.path.endswith((".md", ".mdx"))
    return case.claim.usage == "include" and is_markdown and _site(case).kind not in ("sphinx", "mdbook")


@doubt(
    "page written for another tree",
    "A script names this page, and the link works from the root or from its namesake: it may be copied there.",
)
def page_is_copied_elsewhere(case: Case) -> bool:
    project, page = case.project, "/".join(case.doc.path.split("/")[-2:])
    namesakes = map(project.file, project.paths_named(posixpath.basename(page))[:_MAX_COPIES])
    copies = (other for other in namesakes if other.contains(case.claim.name))
    works_in_a_copy = any(_opens(target_of(project, copy, case.claim), project) for copy in copies)
    if not works_in_a_copy and not project.exists(case.claim.name.partition("?")[0]):
        return False
    return bool(project.files_containing("code", page) or project.files_containing("config", page))


@doubt(_ADDRESS, "A wiki or a generator that is set up elsewhere may make this of a page: setup.html of setup.md.")
def may_be_a_built_page(case: Case) -> bool:
    return case.name.endswith(".html") or any(case.project.is_file(case.name + ending) for ending in PAGE_ENDINGS)


@doubt(_ADDRESS, "It starts with a slash and with no folder of the repository, as a web address does: /pricing.")
def starts_outside_the_repository(case: Case) -> bool:
    folder, name = posixpath.split(case.name)
    start = case.name.partition("/")[0] if "." in name else folder or name
    return case.claim.name.startswith("/") and not _site(case).kind and not case.project.is_folder(start)


@doubt("page written at build time", "The site generates pages, and this one would be among them: reference/api.md.")
def may_be_generated(case: Case) -> bool:
    config, folder = _site(case).config, posixpath.dirname(case.name)
    if not config or not case.project.is_file(config):
        return False
    has_a_generator = bool(_GENERATES_PAGES.search(case.project.file(config).text))
    return (has_a_generator and not case.project.is_folder(folder)) or "generated" in re.split(r"[/_.-]", case.name)


@doubt("image from a search path", "Doxygen finds an image by its name alone, in any folder of its IMAGE_PATH.")
def is_on_the_image_path(case: Case) -> bool:
    project = case.project
    if case.claim.usage not in ("image", "html") or not project.paths_named(posixpath.basename(case.name)):
        return False
    settings = (*project.files_containing("config", "IMAGE_PATH"), *project.files_containing("code", "IMAGE_PATH"))
    return any("doxy" in file.path.lower() or file.contains("DOXYGEN_IMAGE_PATH") for file in settings)


@doubt(
    "link may be a cross-reference",
    "It is not spelled like a file. Wikis, sites and API generators look up such names: [sync](ferry.sync).",
)
def may_be_a_name(case: Case) -> bool:
    return not link_evidence.lacks_its_scheme(case) and not link_evidence.means_a_file(case)


@doubt(
    "page may be published in another folder",
    "Nothing shows that the page is read where it lies, such as another link that works from there.",
)
def page_may_be_read_elsewhere(case: Case) -> bool:
    return not _is_surely_dead(case) and not link_evidence.may_be_read_in_place(case)


def _is_surely_dead(case: Case) -> bool:
    return link_evidence.lacks_its_scheme(case) or link_evidence.is_read_in_place(case)


@doubt(
    "page written for another tree",
    "Eight or more of the page's links, and at least half, are dead, as in a page copied from another project.",
    is_about_the_page=True,
)
def most_links_are_dead(case: Case) -> bool:
    dead = len(undoubted(case.page))
    return dead >= _MANY_DEAD and 2 * dead >= len(case.page.held) + len(case.page.cases)


class PathMissing(Check):
    kind = LINKS
    doubts = (
        is_now_ignored,
        is_a_sites_address,
        host_may_redirect_it,
        theme_may_provide_it,
        works_from_a_folder_above,
        target_is_local,
        link_is_a_placeholder,
        is_included_from_a_search_path,
        page_is_copied_elsewhere,
        may_be_a_built_page,
        starts_outside_the_repository,
        may_be_generated,
        is_on_the_image_path,
        may_be_a_name,
        page_may_be_read_elsewhere,
        may_be_made_by_a_script,
        most_links_are_dead,
    )

    def at_stake(self, diff: Diff) -> set[str]:
        return (super().at_stake(diff) or set()) | words_of_lost_folders(diff)

    def claims(self, doc: File, project: Project, stake: Stake | None = None) -> Iterable[Claim]:
        """The page's links, and in a change its full addresses of this repository's files.

        In a change, an include is held to its generator's exact rule if that rule found the file before.
        """
        if not stake:
            yield from super().claims(doc, project)
            return
        diff = stake.diff
        earlier = diff.edited_docs[doc.path].old if doc.path in diff.edited_docs else doc
        for claim in super().claims(doc, project):
            is_exact = claim.usage == "include" and claim.name in _found_exactly(diff, earlier)
            yield claim._replace(usage=EXACT) if is_exact else claim
        yield from own_addresses.claims(doc, diff)

    def reader_of(self, claim: Claim) -> ClaimReader:
        return own_addresses.read_claims if claim.usage == own_addresses.ADDRESS else LINKS.claim_reader

    def judge(self, claim: Claim, doc: File, project: Project) -> Verdict:
        if claim.usage == own_addresses.ADDRESS:
            return own_addresses.judge(claim, project)
        target = target_of(project, doc, claim)
        if target is None:
            return NotOurs()
        if holds := _opens(target, project):
            return holds
        for page in shown_from(project, doc):
            if holds := _opens(target_of(project, page, claim), project):
                return holds
        if may_be_there(target.name, project):
            return _BEHIND_A_LINK
        if target.is_route and redirects.may_be_served(project, claim.name):
            return _STILL_SERVED
        return Missing(f"The link leads to {target.name}, which does not exist.", name=target.name)

    def fix(self, case: Case) -> Fix:
        if case.claim.usage == own_addresses.ADDRESS:
            return own_addresses.fix(case)
        if case.evidence == "edit" or (case.change and case.diff.moved):
            return fix_for_a_change(case, _relinked)
        if link_evidence.MAIL_ADDRESS.fullmatch(case.claim.name):
            return Fix("Put mailto: before it.")
        is_sure = case.change or _is_surely_dead(case)
        return fix_from_todays_files(case.name, case.project)._replace(confidence="high" if is_sure else "medium")

    def is_closed(self, case: Case) -> bool:
        """Whether the link is surely dead. A page that is published in another folder has other files around it."""
        return _is_surely_dead(case)

    def is_certain(self, case: Case) -> bool:
        return self.is_closed(case) and no_tool_can_mend(case)

    def trail(self, case: Case) -> Trail:
        target = target_of(case.project, case.doc, case.claim)
        choices = target.choices if target else ()
        pages = [choice for choice in choices if choice.endswith((".md", ".mdx", ".rst"))]
        pages = [page for page in pages if case.project.is_folder(posixpath.dirname(page))]
        is_a_plain_link = bool(target and not target.is_route) and case.claim.usage != "include"
        has_a_namesake = bool(case.project.paths_named(posixpath.basename(case.name)))
        return Trail([case.name, *choices[:1], *pages[:3]], page_may_have_moved=is_a_plain_link and has_a_namesake)


@remembered
def _found_exactly(diff: Diff, old: File) -> set[str]:
    """The includes of a page's earlier self that led to a file by their generator's exact rule."""
    includes = (Claim("link", link.target, link.line, EXACT) for link in old.page.links if link.kind == "include")
    return {claim.name for claim in includes if _opens(target_of(diff.before, old, claim), diff.before)}


def _opens(target: Target | None, project: Project) -> Holds | None:
    found = resolve(project, target) if target else None
    return Holds(Location(found), target.name) if target and found is not None else None


def _relinked(written: str, old: str, new: str, case: Case) -> str:
    """The link to a file's new place, written as the one to its old place was. "" if that is the generator's to say."""
    typed, usage = decoded(written), case.claim.usage
    relative = posixpath.relpath("/" + new, "/" + posixpath.dirname(case.doc.path))
    earlier_page = case.diff.edited_docs[case.doc.path].old if case.doc.path in case.diff.edited_docs else case.doc
    from_the_page = posixpath.normpath(posixpath.join(posixpath.dirname(earlier_page.path), typed))
    if typed == "/" + old:
        link = "/" + new
    elif usage == "document" and from_the_page in (old, posixpath.splitext(old)[0]):  # Sphinx leaves the extension off
        return posixpath.splitext(relative)[0]
    elif usage == EXACT and from_the_page != old:
        return _from_the_same_folder(typed, old, new)
    elif _site(case).config.endswith(("docs.json", "mint.json")) and typed.startswith("/") and "." not in typed:
        # Mintlify's address of a page is its path without the extension.
        return _from_the_same_folder(typed, posixpath.splitext(old)[0], posixpath.splitext(new)[0])
    elif from_the_page != old:  # it starts at a folder of the generator's choice, such as the site's root
        return ""
    else:
        link = "./" + relative if typed.startswith("./") and not relative.startswith(".") else relative
    is_an_address = usage in ("link", "html") or (usage == "image" and case.doc.path.endswith((".md", ".mdx")))
    # In an address, c#/a b.md has to be c%23/a%20b.md.
    return re.sub(r"[^\w./-]", lambda found: quote(found[0], errors="surrogateescape"), link) if is_an_address else link


def _from_the_same_folder(typed: str, old: str, new: str) -> str:
    """An include's new spelling from the same folder of the generator's, or "".

    "@/a/x.js" for site/a/x.js becomes "@/b/x.js".
    """
    mark = re.match(r"(?:@\w*+/|\w++\$|/)?", typed)
    assert mark
    path = typed[mark.end() :]
    folder = old.removesuffix(path)
    return mark[0] + new.removeprefix(folder) if old.endswith(path) and new.startswith(folder) else ""


CHECK = PathMissing()
