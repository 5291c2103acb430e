"""Which site generator, if any, publishes a doc."""

import posixpath
import re
from typing import NamedTuple

from ..model.patterns import regex
from .memo import remembered
from .project import Project, join, parents


class Site(NamedTuple):
    kind: str  # "" for a page that is read on the repository's host
    root: str = ""  # the folder that "/" means
    home: str = ""  # the folder of the site's configuration
    config: str = ""


def _each(name: str, endings: str) -> tuple[str, ...]:
    return tuple(f"{name}.{ending}" for ending in endings.split())


_SCRIPT = "js ts mjs mts cjs"
_MARKERS = {
    "mkdocs": (*_each("mkdocs", "yml yaml"), "zensical.toml"),
    "docusaurus": (*_each("docusaurus.config", _SCRIPT), "siteConfig.js"),
    "vitepress": (".vitepress", ".vuepress"),
    "mdbook": ("book.toml",),
    "sphinx": ("conf.py",),
    "jekyll": ("_config.yml",),
    "docsify": ("_sidebar.md", "_coverpage.md", "_navbar.md"),
    # Generators whose addresses follow from their own routing, not from file names.
    "routed": (
        *_each("hugo", "toml yaml yml json"),
        *(
            name
            for tool in ("astro", "next", "nuxt", "eleventy", "rspress")
            for name in _each(f"{tool}.config", _SCRIPT)
        ),
        *("mint.json", "docs.json", "gatsby-config.js", "antora.yml", ".eleventy.js", "docfx.json", "_quarto.yml"),
    ),
}
# The folder of pages: `docs_dir: site` for MkDocs, `src = "book"` for mdBook.
_CONTENT = regex(r"""^[ \t]*+(?:docs_dir|src)[ \t]*+[:=][ \t]*+["']?([\w./-]++)""", re.MULTILINE)
# `plugins:` or `hooks:` for MkDocs, `[preprocessor.index]` for mdBook.
_EXTENDED = regex(r"(?m)^\W{0,4}(?:project\.)?(?:plugins|hooks|INHERIT|preprocessor)\b")
_SITE_FOLDERS = ("website", "site", "docs-site", "www")


def site_of(project: Project, doc: str) -> Site:
    return _site_of_folder(project, posixpath.dirname(doc))


@remembered
def moves_its_pages(project: Project, site: Site) -> bool:
    """Whether VitePress gives pages other addresses by `rewrites`. Their links then start from those addresses."""
    if site.kind != "vitepress":
        return False
    configs = (join(site.config, name) for name in _each("config", _SCRIPT))
    return any("rewrites" in project.file(path).source.text for path in configs if project.is_file(path))


@remembered
def may_add_pages(project: Project, site: Site) -> bool:
    """Whether a build may serve pages that have no file. Only settings that are data, with no plugin, rule it out."""
    return site.kind not in ("mkdocs", "mdbook") or bool(_EXTENDED.search(project.file(site.config).text))


@remembered
def _site_of_folder(project: Project, home: str) -> Site:
    doc = join(home, "_")  # any page there
    for folder in parents(doc):
        site = _site_at(project, folder)
        if site.kind and (not site.root or doc.startswith(site.root + "/")):
            return site
        if doc.startswith(join(folder, "docs/")):  # the pages beside the site that shows them
            for name in _SITE_FOLDERS:
                if (site := _site_at(project, join(folder, name))).kind:
                    return site._replace(root=join(folder, "docs"))
    return Site("")


@remembered
def _site_at(project: Project, folder: str) -> Site:
    for kind, names in _MARKERS.items():
        for config in (join(folder, name) for name in names):
            if project.exists(config):
                return Site(kind, _root(project, kind, folder, config), folder, config)
    if project.is_file(config := join(folder, "config.toml")) and project.is_folder(join(folder, "content")):
        return Site("routed", join(folder, "content"), folder, config)  # Hugo or Zola
    return Site("")


def _root(project: Project, kind: str, folder: str, config: str) -> str:
    if kind not in ("mkdocs", "mdbook"):
        return folder
    stated = _CONTENT.search(project.file(config).text)
    root = posixpath.normpath(join(folder, stated[1] if stated else "docs" if kind == "mkdocs" else "src"))
    return "" if root == "." else root
