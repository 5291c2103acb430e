"""Whether readers come to a page: from a README, a site or an agent's page, or by way of the pages that those name."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum

from ..docs.addresses import address_of
from ..model.patterns import regex
from .files import File
from .links import PAGE_ENDINGS, decoded, is_published
from .memo import remembered
from .page_names import is_agents_page, is_shown_by_the_host
from .project import Project, join
from .sites import site_of

_FEW_PAGES = 10  # a reader finds so many without a link
_PATH_OF_A_PAGE = regex(r"(?<![\w./-])[\w./-]{1,200}?\.(?:mdx?|rst|adoc)\b")  # Read @docs/style.md first.


class Reach(IntEnum):
    """How readers come to a page. The higher, the surer."""

    NONE = 0
    LIKELY = 1  # a link leads to its folder, a tool may load it, or the project has no need of links
    DIRECT = 2  # readers start there, it lies in a site's folder, or a chain of links leads to it


def reach_of(project: Project, doc: File) -> Reach:
    """How readers come to this page. Links are followed only if the page itself does not tell."""
    if _is_a_start(doc.path) or site_of(project, doc.path).root or doc.path in _led_to(project, by_folders=False):
        return Reach.DIRECT
    is_for_a_tool = is_published(project, doc) or "description" in doc.page.meta  # as an agent's command has
    needs_no_link = is_for_a_tool or len(project.paths("doc")) <= _FEW_PAGES or not _readme_leads_to_pages(project)
    return Reach.LIKELY if needs_no_link or doc.path in _led_to(project, by_folders=True) else Reach.NONE


def _is_a_start(path: str) -> bool:
    is_an_index = posixpath.basename(path).lower().startswith("index.")
    return is_shown_by_the_host(path) or is_agents_page(path) or is_an_index


@remembered
def _readme_leads_to_pages(project: Project) -> bool:
    """Whether the README links to a page that readers do not start at anyway.

    A link to CONTRIBUTING.md does not show that the manual is reached by links.
    """
    readmes = (path for path in project.paths("doc") if path.lower().startswith(("readme", ".github/readme")))
    named = (path for readme in readmes for path in _pages_named_by(project, readme, by_folders=True))
    return not all(map(_is_a_start, named))


@remembered
def _led_to(project: Project, by_folders: bool) -> set[str]:
    """The pages at which readers start, and all that those lead to."""
    waiting = list(filter(_is_a_start, project.paths("doc")))
    found = set(waiting)
    while waiting:
        new = set(_pages_named_by(project, waiting.pop(), by_folders)) - found
        found |= new
        waiting += new
    return found


def _pages_named_by(project: Project, page: str, by_folders: bool) -> Iterator[str]:
    """The pages that a page names. With `by_folders`, a link to a folder names each page in it."""
    pages = _pages_by_folder(project)
    for path in _paths_named_by(project, page):
        beside = pages.get(posixpath.dirname(path), set())
        yield from beside.intersection(path + ending for ending in ("", *PAGE_ENDINGS))
        if by_folders:
            yield from pages.get(path, ())


@remembered
def _paths_named_by(project: Project, page: str) -> set[str]:
    """What a page links to or spells, read both from its own folder and from the root."""
    doc = project.file(page)
    written = {link.target.partition("#")[0] for link in doc.page.links}
    written.update(_PATH_OF_A_PAGE.findall(doc.text))
    paths: set[str] = set()
    for target in filter(None, written):
        address = address_of(target)  # https://github.com/ann/ferry/blob/main/docs/setup.md
        path = decoded(address.path if address else target).lstrip("/")
        paths.update(posixpath.normpath(join(folder, path)) for folder in (posixpath.dirname(page), ""))
    return paths


@remembered
def _pages_by_folder(project: Project) -> dict[str, set[str]]:
    pages = defaultdict(set)
    for path in project.paths("doc"):
        pages[posixpath.dirname(path)].add(path)
    return pages
