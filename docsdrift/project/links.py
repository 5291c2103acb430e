"""The files that a link may lead to, by the rules of wherever its page is shown."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from ..model.claims import Claim
from ..model.patterns import regex
from .files import File
from .includes import EXACT, included_paths
from .memo import remembered
from .page_names import is_agents_page
from .project import Project, join, parents
from .sites import Site, site_of

PAGE_ENDINGS = (".md", ".mdx", ".rst", ".adoc", ".markdown", ".ipynb", ".html", ".txt")
_NOT_A_PATH = regex(
    r"""(?x) [A-Za-z][\w+.-]*+: | //                # https://..., mailto:..., //example.com
           | [#?~@$]                                # #top, ?tab=1, ~/notes, @site/a.md
           | [^{}<>$%|\\\[\]"`]*+
             (?: [{}<>$|\\\[\]"`]                  # a template: {{ base }}/a.md
               | %(?![\dA-Fa-f]{2}) )               # %s, but not %20"""
)
_EXTENSION = regex(r"\.[A-Za-z][A-Za-z0-9]{0,9}\Z")
_NUMBER_PREFIX = regex(r"(?<![^/])\d{1,4}[-_. ]")  # the "01-" of docs/01-intro.md
_STATIC = ("static", "public", ".vuepress/public", "assets", "src/assets", "src/pages", "pages", "_static", "_extra")
_FOR_A_SITE = {"title", "layout", "sidebar_position", "weight"}  # keys of front matter
_CONTENT = ("docs", "content", "content/docs", "src/content/docs", "src", "_pages")


class Target(NamedTuple):
    name: str  # decoded, from the root
    choices: tuple[str, ...]  # it works if any of these is there
    is_route: bool  # an address on a built site, which may be served with no file behind it


def decoded(text: str) -> str:
    if "%" not in text:
        return text
    return unquote(text)


def _from(folder: str, path: str) -> str:
    found = posixpath.normpath(join(folder, path.lstrip("/")))
    return "" if found == "." else found


def is_published(project: Project, doc: File) -> bool:
    """Whether a site shows a page: its generator's configuration was found, or its front matter is meant for one."""
    return bool(site_of(project, doc.path).kind or doc.page.meta.keys() & _FOR_A_SITE)


def target_of(project: Project, doc: File, link: Claim) -> Target | None:
    """The files that a link may lead to. None if it does not name a file of the repository."""
    if link.usage == EXACT:
        paths = included_paths(project, doc, link)
        return Target(paths[0], paths, is_route=False) if paths else None
    written = link.name.strip().partition("#")[0]
    path = decoded(written.partition("?")[0])
    if not path or _NOT_A_PATH.match(written.partition("?")[0]) or "\0" in path:
        return None
    site = site_of(project, doc.path)
    folder = doc.path.rpartition("/")[0]
    is_page = link.usage == "document" or not _EXTENSION.search(path) or path.endswith((".html", ".htm"))
    if path.startswith("/"):
        places = list(_from_the_top(path, site))
    else:
        places = [_from(base, path) for base in (folder, *_other_bases(project, doc, site, link, is_page))]
    name = places[0]
    if name.startswith("../") or name == "..":
        return None  # the host's own pages, such as ../../issues
    published = is_published(project, doc)
    if is_page and (published or link.usage == "document"):
        places = [choice for place in places for choice in _pages(place, site)]
    elif site.kind == "mdbook" and path.endswith("index.md"):
        places.append(name.removesuffix("index.md") + "README.md")
    elif name.endswith(".*"):
        places += [name[:-1] + ending for ending in ("svg", "png", "jpg", "jpeg", "gif", "pdf", "webp")]
    is_route = published and (path.startswith("/") or (is_page and link.usage != "document") or site.kind == "routed")
    # Sphinx copies no file for a plain hyperlink, so one leads to whatever the build writes.
    is_route = is_route or (site.kind == "sphinx" and link.usage == "link" and doc.path.endswith(".rst"))
    return Target(name, tuple(dict.fromkeys(places)), is_route)


def _from_the_top(path: str, site: Site) -> Iterator[str]:
    """Where an address that starts with "/" may lead."""
    bases = [site.root, "", *(join(site.home, name) for name in (*_STATIC, *_CONTENT))] if site.kind else [""]
    yield from (_from(base, path) for base in bases)
    if site.kind and path.count("/") > 1:  # a base address, or a language, may come first: /en/guide
        yield from (_from(base, path.split("/", 2)[2]) for base in bases)


def _other_bases(project: Project, doc: File, site: Site, link: Claim, is_page: bool) -> Iterator[str]:
    has_addresses_of_its_own = site.kind in ("routed", "jekyll", "")  # "" if only its front matter shows the site
    if is_published(project, doc) and (is_page or link.usage == "html" or has_addresses_of_its_own):
        yield doc.path.rpartition(".")[0]  # the built page is a folder of its own
        if is_page and site.kind:
            yield doc.path.rpartition("/")[0].rpartition("/")[0]
    if site.kind in ("docsify", "jekyll", "docusaurus") or link.usage == "include":
        yield from (site.root, site.home, join(site.home, "docs"))
    if link.usage == "include":
        yield from ("", join(site.home, "_includes"))
    if doc.path.rpartition("/")[0] == ".github":  # GitHub also shows these pages as if they stood at the root
        yield ""
    if is_agents_page(doc.path):  # an agent works at the root, and opens paths from there
        yield ""
    if site.kind in ("docusaurus", "vitepress", "sphinx"):
        yield from (join(site.home, name) for name in ("static", "public", "_extra"))
    yield from (folder for folder in parents(doc.path) if project.is_file(join(folder, "SKILL.md")))


def _pages(place: str, site: Site) -> Iterator[str]:
    """The source files that a page's address may be built from."""
    bare = place.removesuffix(".html").removesuffix(".htm")
    if bare != place or not site.kind:
        yield place
    for ending in PAGE_ENDINGS[:6]:
        yield bare + ending
    for index in ("index.md", "index.mdx", "README.md", "index.rst", "_index.md", "index.html"):
        yield join(bare.removesuffix("/index") if bare != "index" else "", index)
    yield place


def resolve(project: Project, target: Target) -> str | None:
    """The file or folder that a link opens."""
    found = next((choice for choice in target.choices if project.exists(choice)), None)
    if found is None and target.is_route:
        numbered = _numbered(project)
        found = next((numbered[choice] for choice in target.choices if choice in numbered), None)
    return found


@remembered
def _numbered(project: Project) -> dict[str, str]:
    """Pages by the address that they get when the number that orders them is dropped."""
    return {_NUMBER_PREFIX.sub("", path): path for path in project.paths("doc") if _NUMBER_PREFIX.search(path)}


@remembered
def shown_from(project: Project, doc: File) -> list[File]:
    """The pages that include this one, or are links to it. Its own links are resolved from there."""
    name = posixpath.basename(doc.path)
    found = []
    for other in project.files_containing("doc", name):
        includes = (link for link in other.page.links if link.kind == "include" and link.target.endswith(name))
        targets = (target_of(project, other, Claim("link", link.target, link.line, "include")) for link in includes)
        if any(target and doc.path in target.choices for target in targets):
            found.append(other)
    return found + [link for link in _linked_docs(project) if link.data == doc.data]


@remembered
def _linked_docs(project: Project) -> list[File]:
    return [project.file(path) for path in project.paths("doc") if project.store.work.disk.is_link(path)]
