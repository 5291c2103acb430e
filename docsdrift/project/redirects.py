"""Addresses of a built site that work although no page has that path."""

import re

from ..model.patterns import regex
from .memo import remembered
from .project import Project

_MAPS_AN_ADDRESS = regex(r"from|source|\.md\W? ?:|/['\"]? ?:|^/")  # `from: "/old"`, `old.md: new.md`, `/old /new`
_SETS_AN_ADDRESS = r"(?m)^(?:slug|id|permalink|url|aliases|redirect\w*+| *+-)\W.*?"  # in a page's front matter
_PAGE_ENDINGS = (".md", ".mdx", "/index.md", "/index.mdx")
_SHORTEST_NAME = 3


def may_be_served(project: Project, link: str) -> bool:
    address = link.partition("#")[0].rstrip("/").removesuffix(".html")
    last_part = address.rpartition("/")[2]
    if len(last_part) >= _SHORTEST_NAME and _is_redirected(project, last_part):
        return True
    # The site's root may be a folder that we do not know: /guide/setup for content/en/guide/setup.md.
    endings = tuple(address + ending for ending in _PAGE_ENDINGS)
    is_specific = address.startswith("/") and address.count("/") > 1
    return is_specific and any(path.endswith(endings) for path in project.paths("doc"))


@remembered
def _is_redirected(project: Project, name: str) -> bool:
    whole = rf"(?<![\w-]){re.escape(name)}(?![\w-])"
    for file in (*project.files_containing("config", name), *project.files_containing("code", name)):
        has_redirects = b"redirect" in file.folded or "redirect" in file.path.lower()
        if has_redirects and file.language in ("", "javascript"):
            rows = (row for row in file.rows if name in row)
            if any(re.search(whole, row) and _MAPS_AN_ADDRESS.search(row) for row in rows):
                return True
    pages = (file for file in project.files_containing("doc", name) if file.data.startswith(b"---"))
    return any(re.search(_SETS_AN_ADDRESS + whole, page.text[:1500].partition("\n---")[0]) for page in pages)
