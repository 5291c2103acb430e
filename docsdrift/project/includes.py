"""The file that an include names, by the exact rules of its site generator.

links.py tries every folder that some generator might search, which suits a scan that has only today's files. Where a
change is reviewed, the earlier state shows that the exact rule found the file, so that rule can be trusted.
"""

import posixpath
import re

from ..model.claims import Claim
from ..model.patterns import regex
from .files import File
from .project import Project, join
from .sites import Site, site_of

EXACT = "exact include"  # the usage of a claim that is judged by these rules
# MkDocs: `base_path: [".", "demo"]`, or the same as a list on the lines below.
_BASE_PATH = regex(r"base_path[ \t]*+[:=](.*+(?>(?:\n[ \t]*+- [^:\n]*+$)*))", re.MULTILINE)
# In MkDocs, `{! a.md !}` and `{% include-markdown "a.md" %}` are no snippets.
_OF_ANOTHER_PLUGIN = regex(r"\{|\binclude(?:-markdown)? ")
# Antora: `partial$setup.adoc`, in a page below modules/NAME/.
_FAMILY = regex(r"(partial|example|page)\$(.++)")
_MODULE = regex(r"(?:^|/)modules/[^/]++/")


def included_paths(project: Project, doc: File, include: Claim) -> tuple[str, ...]:
    """The places that the generator looks at, in its order. There are none if its rule is not known."""
    site = site_of(project, doc.path)
    places = _places(project, doc, include, site)
    return tuple(posixpath.normpath(join(folder, path.lstrip("/"))) for folder, path in places)


def _places(project: Project, doc: File, include: Claim, site: Site) -> list[tuple[str, str]]:
    """The places where an include may lie. Each is a folder, and the path from there."""
    written = include.name
    if site.kind == "vitepress" and written.startswith("@/"):
        return [(site.root, written.removeprefix("@/"))]
    if site.kind == "docusaurus" and written.startswith("@site/"):
        return [(site.home, written.removeprefix("@site/"))]
    if (family := _FAMILY.fullmatch(written)) and (module := _MODULE.search(doc.path)):
        return [(doc.path[: module.end()] + family[1] + "s", family[2])]
    if site.kind == "mkdocs" and not _OF_ANOTHER_PLUGIN.search(doc.row(include.line)):
        return [(folder, written) for folder in _snippet_folders(project, site)]
    if site.kind == "sphinx" and written.startswith("/"):
        return [(site.root, written)]
    if site.kind in ("sphinx", "mdbook", "vitepress") or doc.path.endswith((".rst", ".adoc")):
        return [(posixpath.dirname(doc.path), written)]
    return []


def _snippet_folders(project: Project, site: Site) -> list[str]:
    """The folders of MkDocs snippets. They count from where MkDocs is run: beside its configuration, or at the root."""
    stated = _BASE_PATH.search(project.file(site.config).source.text)
    words = re.findall(r"[!$\w./-]++", stated[1]) if stated else ["."]
    variables = {"$config_dir": ".", "$docs_dir": posixpath.relpath("/" + site.root, "/" + site.home)}
    folders = []
    for word in words:
        first, slash, rest = word.partition("/")
        if word not in ("-", "!relative"):
            folders.append(variables.get(first, first) + slash + rest)
    return [join(start, folder) for start in dict.fromkeys((site.home, "")) for folder in folders]
