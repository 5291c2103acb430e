"""Whether a link that no commit broke is surely dead. It may work where a tool builds its page, or be an example."""

import posixpath

from ...model.patterns import regex
from ...project.page_names import is_agents_page, is_shown_by_the_host
from ...project.sites import may_add_pages, site_of
from ..base import Case
from .link_evidence import is_named_by_code, lacks_its_scheme, path_of

_MANUALS = ("docs/", "doc/")
_MAKES = regex(r"(?i)\b(?:creat|generat)")


def no_tool_can_mend(case: Case) -> bool:
    """Whether no build, wiki or reader could give a link its file. Its page is known to be read where it lies."""
    if lacks_its_scheme(case) or _starts_from_the_wrong_folder(case):
        return True
    if _is_to_be_made(case):
        return False
    project, doc = case.project, case.doc
    site = site_of(project, doc.path)
    is_in_a_manual = doc.path.startswith(_MANUALS) or bool(site.root)
    if "." not in posixpath.basename(case.name) and (is_in_a_manual or is_named_by_code(project, doc)):
        return False  # a site's address, or a symbol in a README that the API's reference includes
    if is_agents_page(doc.path):  # it may show the agent a link to write
        return _has_its_folder(case)
    if "/" not in doc.path or is_shown_by_the_host(doc.path):
        return True
    if site.kind:
        return not may_add_pages(project, site)
    return _has_its_folder(case) and not _may_be_found_by_name(case)


def _starts_from_the_wrong_folder(case: Case) -> bool:
    """True of ../../guide/setup.md and of docs/guide/setup.md, if the project has the latter."""
    written = path_of(case.claim)
    rest = posixpath.normpath("/" + written)
    if rest.count("/") < 2:  # a name alone says too little
        return False
    if not written.startswith("../"):
        return case.project.exists(written)
    return any(f"/{path}".endswith(rest) for path in case.project.paths_named(posixpath.basename(rest)))


def _is_to_be_made(case: Case) -> bool:
    """True of "Create [words.txt](words.txt) to add your own"."""
    row = case.doc.row(case.claim.line).replace("`", "")
    return f"[{posixpath.basename(case.name)}]" in row and bool(_MAKES.search(row))


def _has_its_folder(case: Case) -> bool:
    """Whether the folder of the missing file exists. A whole folder may be generated, or be another repository's."""
    folder = posixpath.dirname(case.name)
    return not folder or case.project.is_folder(folder)


def _may_be_found_by_name(case: Case) -> bool:
    """Whether a link is the bare name of a file in another folder. Wikis and API generators look such names up."""
    written = path_of(case.claim)
    return "/" not in written and bool(case.project.paths_named(written))
