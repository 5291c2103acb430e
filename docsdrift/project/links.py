"""The files that a link may lead to, by the rules of wherever its page is shown."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from ..model.claims import Claim
from .files import File
from .sites import Site, site_of
from .view import Project, join, parents

PAGE_ENDINGS = (".md", ".mdx", ".rst", ".adoc", ".markdown", ".ipynb", ".html", ".txt")
_NOT_A_PATH = re.compile(r"[A-Za-z][\w+.-]*+:|//|[#?~@$]|[^{}<>$%|\\\[\]\"`]*+(?:[{}<>$|\\\[\]\"`]|%(?![\dA-Fa-f]{2}))")
_EXTENSION = re.compile(r"\.[A-Za-z][A-Za-z0-9]{0,9}\Z")
_NUMBER_PREFIX = re.compile(r"(?<![^/])\d{1,4}[-_. ]")
_STATIC = ("static", "public", ".vuepress/public", "assets", "src/assets", "src/pages", "pages", "_static", "_extra")
_CONTENT = ("docs", "content", "content/docs", "src/content/docs", "src", "_pages")


class Target(NamedTuple):
    name: str  # decoded, from the root
    choices: tuple[str, ...]  # it works if any of these is there
    is_route: bool  # an address on a built site, which may be served with no file behind it
    fragment: str = ""


def decoded(text: str) -> str:
    if "%" not in text:
        return text
    from urllib.parse import unquote

    return unquote(text)


def _from(folder: str, path: str) -> str:
    found = posixpath.normpath(join(folder, path.lstrip("/")))
    return "" if found == "." else found


def target_of(project: Project, doc: File, link: Claim) -> Target | None:
    """None for a link that does not name a file of the repository."""
    written, _, fragment = link.name.strip().partition("#")
    path = decoded(written.partition("?")[0])
    if not path or _NOT_A_PATH.match(written.partition("?")[0]) or "\0" in path:
        return None
    site = site_of(project, doc.path)
    folder = doc.path.rpartition("/")[0]
    is_page = link.setting == "document" or not _EXTENSION.search(path) or path.endswith((".html", ".htm"))
    if path.startswith("/"):
        bases = [site.root, "", *(join(site.home, name) for name in (*_STATIC, *_CONTENT))] if site.kind else [""]
        if site.kind and path.count("/") > 1:  # a base address, or a language, comes first
            bases += [f"{base}\0" for base in bases]
    else:
        bases = [folder, *_other_bases(project, doc, site, link, is_page)]
    places = [_from(base[:-1], path.split("/", 2)[2]) if base.endswith("\0") else _from(base, path) for base in bases]
    name = places[0]
    if name.startswith("../") or name == "..":
        return None  # the host's own pages, such as ../../issues
    published = bool(site.kind or doc.page.meta.keys() & {"title", "layout", "sidebar_position", "weight"})
    if is_page and (published or link.setting == "document"):
        places = [choice for place in places for choice in _pages(place, site)]
    elif site.kind == "mdbook" and path.endswith("index.md"):
        places.append(name.removesuffix("index.md") + "README.md")
    elif name.endswith(".*"):
        places += [name[:-1] + ending for ending in ("svg", "png", "jpg", "jpeg", "gif", "pdf", "webp")]
    is_route = published and (path.startswith("/") or (is_page and link.setting != "document") or site.kind == "routed")
    # Sphinx copies no file for a plain hyperlink, so one leads to whatever the build writes.
    is_route = is_route or (site.kind == "sphinx" and link.setting == "link" and doc.path.endswith(".rst"))
    return Target(name, tuple(dict.fromkeys(places)), is_route, decoded(fragment))


def _other_bases(project: Project, doc: File, site: Site, link: Claim, is_page: bool) -> Iterator[str]:
    if site.kind and (is_page or link.setting == "html" or site.kind in ("routed", "jekyll")):
        yield doc.path.rpartition(".")[0]  # the built page is a folder of its own
        if is_page:
            yield doc.path.rpartition("/")[0].rpartition("/")[0]
    if site.kind in ("docsify", "jekyll", "docusaurus") or link.setting == "include":
        yield from (site.root, site.home, join(site.home, "docs"))
    if link.setting == "include":
        yield from ("", join(site.home, "_includes"))
    if doc.path.rpartition("/")[0] == ".github":  # GitHub also shows these pages as if they stood at the root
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
        numbered = project.once("numbered pages", lambda: _numbered(project))
        found = next((numbered[choice] for choice in target.choices if choice in numbered), None)
    return found


def _numbered(project: Project) -> dict[str, str]:
    """Pages by the address that they get when the number that orders them is dropped."""
    return {_NUMBER_PREFIX.sub("", path): path for path in project.paths("doc") if _NUMBER_PREFIX.search(path)}


def shown_from(project: Project, doc: File) -> list[File]:
    """The pages that include this one, or are links to it. Its own links are resolved from there."""

    def find() -> list[File]:
        name = doc.path.rpartition("/")[2]
        found = []
        for other in project.holding("doc", name):
            includes = (link for link in other.page.links if link.kind == "include" and link.target.endswith(name))
            claims = (Claim("link", link.target, link.line, "include") for link in includes)
            if any((target := target_of(project, other, claim)) and doc.path in target.choices for claim in claims):
                found.append(other)
        disk = project.shelf.work.disk
        links = project.once("linked docs", lambda: [path for path in project.paths("doc") if disk.is_link(path)])
        return found + [project.file(path) for path in links if project.file(path).data == doc.data]

    return project.once(("shown from", doc.path), find)
