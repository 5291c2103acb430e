"""Which repository this is, as its manifests and its remotes say."""

import re
from typing import TYPE_CHECKING

from ..code.versions.build_files import is_a_build_file
from ..model.patterns import regex
from ..repo import refs
from .memo import remembered
from .project import Project
from .roles import is_auxiliary

if TYPE_CHECKING:  # a default full scan reads no addresses
    from ..docs.addresses import Address

# The branches that a change goes to. An address at any other name may be at a tag, or at a branch that stays as it is.
_MAIN_BRANCHES = frozenset({"HEAD", "main", "master", "trunk"})
_HOSTED = r"(?P<host>github\.com|gitlab\.com|codeberg\.org)[:/](?P<name>[\w.-]++/[\w.-]++)"
# repository = "https://github.com/ann/ferry", "url": "git+ssh://git@github.com/ann/ferry.git", module github.com/...
_STATED = regex(
    rf"(?im)(?:^|[{{,(])\W{{0,12}}(?:repository|url|homepage|source(?:[ _]code)?|code|github|module)\W\S{{0,8}} ?"
    rf"\S{{0,30}}?{_HOSTED}"
)
_SHORTHAND = regex(r'"repository": ?"(?:github:)?([\w.-]++/[\w.-]++)"')  # npm takes "ann/ferry" for GitHub's
# In a build file, a plain `url` is often a dependency's. These are not: s.homepage = "...", <RepositoryUrl>, scm:git:
_IN_A_BUILD_FILE = regex(rf"(?i)\b(?:homepage|source_code_uri|RepositoryUrl|scm:git)\W{{1,40}}+\S{{0,30}}?{_HOSTED}")


def is_this_repository(address: "Address", project: Project) -> bool:
    """Whether an address shows the files that a change under review changes."""
    if address.repository not in repository_names(project):
        return False
    return address.branch in _MAIN_BRANCHES or address.branch == refs.default_branch(project.store.work.root)


@remembered
def repository_names(project: Project) -> set[str]:
    """The names that this repository goes by on its hosts, from the remotes and the manifests.

    Only the manifests nearest to the root count: one further down may be a copy of another project's.
    """
    found = [match.groups() for url in refs.remote_urls(project.store.work.root) if (match := re.search(_HOSTED, url))]
    manifests = [path for path in project.manifests if not is_auxiliary(path) and project.file(path).facts.package]
    top = min((path.count("/") for path in manifests), default=0)
    for path in manifests:
        if path.count("/") == top:
            text = project.file(path).text
            found += _STATED.findall(text)
            found += [("github.com", name) for name in _SHORTHAND.findall(text)]
    for path in (*project.paths("code"), *project.paths("config")):
        if "/" not in path and is_a_build_file(path):
            found += _IN_A_BUILD_FILE.findall(project.file(path).text)
    return {f"{host}/{name.removesuffix('.git')}".lower() for host, name in found}
