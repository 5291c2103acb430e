"""What shows, from today's files alone, that a link to no file is really dead for its readers.

Many renderers resolve links by rules of their own, and no list of them could be complete. So two things have to be
shown: that the link means a file, and that its page is read in the folder where it lies.
"""

import posixpath

from ...model.claims import Claim
from ...model.patterns import regex
from ...project.files import File
from ...project.links import PAGE_ENDINGS, decoded
from ...project.memo import remembered
from ...project.page_names import is_shown_by_the_host
from ...project.project import Project, join
from ...project.sites import site_of
from ..base import Case

MAIL_ADDRESS = regex(r"[\w.+-]++@(?!2x)[\w-]++\.[a-z.]++")  # but not logo@2x.png
_WEB_ADDRESS = regex(r"www\.|\(https?://|(?:[\w-]++\.){1,4}(?:com|org|net|io|dev)(?:/|\Z)")  # github.com/ann
_ASSET_ENDINGS = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".pdf")
_LINK_BY_FILE = ("mkdocs", "docusaurus", "vitepress", "mdbook", "sphinx")
# Of a page that is put together elsewhere: src/text/primer.md, _includes/note.md, parts/footer.md.
_MAY_BE_A_PIECE = regex(r"(?:^|/)(?:_|(?:src|lib|pkg|internal|part(?:ial)?s|fragments|snippets|includes)/)")
_MAX_NEIGHBOURS = 30


def lacks_its_scheme(case: Case) -> bool:
    """Whether a link is an address with no scheme, as `ann@example.com` and `www.example.com` are."""
    return bool(MAIL_ADDRESS.fullmatch(case.claim.name) or _WEB_ADDRESS.match(case.claim.name))


def means_a_file(case: Case) -> bool:
    """Whether a link surely means a file.

    `setup.md` does. `Setup`, `ferry.sync` and `../setup/` may name a wiki's page, a symbol or a built page.
    """
    path = path_of(case.claim)
    if case.claim.usage not in ("link", "html") or is_shown_by_the_host(case.doc.path):
        return True
    ending = posixpath.splitext(path)[1].lower()
    if "/" in path:  # ../examples/basic is a folder if the page links to other folders
        return bool(ending) or any(map(case.project.is_folder, _files_linked_from(case.project, case.doc)))
    return ending in (*PAGE_ENDINGS, *_ASSET_ENDINGS) or ending in _endings_in_use(case.project)


def is_read_in_place(case: Case) -> bool:
    """Whether the page is surely read where it lies.

    It is a README or at the root, another of its links works from here, or its place in the manual shows it.
    """
    project, doc = case.project, case.doc
    if "/" not in doc.path or is_shown_by_the_host(doc.path) or _files_linked_from(project, doc):
        return True
    # A folder of docs is published whole, so its pages keep their places, although its images may not.
    is_in_a_manual = doc.path.startswith(("docs/", "doc/")) and _is_between_pages(case)
    has_its_place = is_in_a_manual or site_of(project, doc.path).kind in _LINK_BY_FILE or _is_linked_to(project, doc)
    return has_its_place and not is_named_by_code(project, doc)


def may_be_read_in_place(case: Case) -> bool:
    """Whether the page is probably read where it lies.

    The link is to a page, or was written from the root, and no code takes its own page to publish it elsewhere.
    """
    is_between_whole_pages = _is_between_pages(case) and not _MAY_BE_A_PIECE.search(case.doc.path)
    is_from_the_root = case.project.exists(path_of(case.claim))
    return (is_between_whole_pages or is_from_the_root) and not is_named_by_code(case.project, case.doc)


@remembered
def is_named_by_code(project: Project, doc: File) -> bool:
    """Whether code names a page: `include_str!("text/primer.md")`, or `//go:embed primer.md` in its own folder."""
    folder, name = posixpath.split(doc.path)
    with_its_folder = join(posixpath.basename(folder), name)
    files = project.files_containing("code", name)
    return any(file.contains(with_its_folder) or posixpath.dirname(file.path) == folder for file in files)


def _is_between_pages(case: Case) -> bool:
    return path_of(case.claim).endswith((".md", ".mdx", ".rst", ".adoc"))


def path_of(link: Claim) -> str:
    """The path that a link spells, decoded, without its query and fragment."""
    return _without_fragment(link.name)


def _without_fragment(target: str) -> str:
    return decoded(target.strip().partition("#")[0].partition("?")[0])


@remembered
def _endings_in_use(project: Project) -> set[str]:
    return {posixpath.splitext(path)[1].lower() for path in project.tree.paths} - {""}


@remembered
def _files_linked_from(project: Project, doc: File) -> set[str]:
    """What a page's relative links open, taken as plain paths from its folder."""
    folder = posixpath.dirname(doc.path)
    written = (_without_fragment(link.target) for link in doc.page.links)
    # "../" leads somewhere from any folder, so it shows nothing.
    paths = (posixpath.normpath(join(folder, path)) for path in written if path.strip("./") and path[0] != "/")
    return {path for path in paths if path != doc.path and project.exists(path)}


@remembered
def _is_linked_to(project: Project, doc: File) -> bool:
    """Whether another page links to this one as a file."""
    mentioning = project.files_containing("doc", posixpath.basename(doc.path))[:_MAX_NEIGHBOURS]
    return any(doc.path in _files_linked_from(project, other) for other in mentioning)
