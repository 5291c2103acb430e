"""The packages of a project: which one a page speaks of, what its version is, and what it needs."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from ..code import versions
from ..code.versions import lists_packages
from ..model.findings import Location
from ..model.names import fold
from ..model.patterns import regex
from ..model.versions import NUMBER, number_in
from ..model.versions import Versioned as Fact
from .files import File
from .memo import remembered
from .programs import programs_of
from .project import Project, parents
from .roles import is_auxiliary
from .sites import site_of

# Files whose constant is likely to be the package's own version, and not that of a protocol.
_HOLDS_THE_VERSION = regex(r"(?i)version|__about__|__init__|const")


class Stated(NamedTuple):
    file: File
    fact: Fact

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.file.path)

    @property
    def location(self) -> Location:
        return Location(self.file.path, self.fact.line)


def versions_in(file: File) -> tuple[Fact, ...]:
    """The versions that one file states."""
    if not versions.may_state_versions(file.path, file.data):
        return ()
    return file.reading("versions", lambda: tuple(versions.read(file.path, file.language, file.text)), ())


def short_name(package: str) -> str:
    """What people call it: ferry for @ann/ferry and for example.org/ann/ferry/v2."""
    return re.sub(r"[/.]v\d++\Z", "", package).rpartition("/")[2]


def is_in_module(path: str, module: str) -> bool:
    """Whether a Go import path is of this module. One with /v2 after it is of another."""
    return path == module or (path.startswith(module + "/") and not re.match(r"/v\d++(?:/|\Z)", path[len(module) :]))


@remembered
def package_lists(project: Project) -> list[File]:
    """The manifests of packages, and the files of pip requirements."""
    paths = (*project.paths("code"), *project.paths("config"))
    return [project.file(path) for path in paths if lists_packages(path)]


@remembered
def stated(project: Project, role: str) -> list[Stated]:
    return [Stated(file, fact) for file in package_lists(project) for fact in versions_in(file) if fact.role == role]


def is_private(manifest: File) -> bool:
    return bool(manifest.facts.package and manifest.facts.package.private)


@remembered
def own_packages(project: Project) -> list[Stated]:
    """The product's packages, without those of examples and helper tools."""
    return [one for one in stated(project, "package") if not is_auxiliary(one.folder + "/")]


def nearest_to(doc: File, found: list[Stated], project: Project) -> list[Stated]:
    """The found versions that a page speaks of: the ones in the nearest folder above it.

    A private package often only gathers a workspace. A page below it may speak of any package of the product.
    """
    if site_folder := site_of(project, doc.path).home:  # a package.json there only builds the site
        found = [one for one in found if one.file.path != f"{site_folder}/package.json"]
    of_the_product = [one for one in found if not is_auxiliary(one.folder + "/")]
    for folder in parents(doc.path):
        is_its_readme = doc.path[len(folder) :].lstrip("/").lower().startswith("readme.")
        here = [one for one in (found if is_its_readme else of_the_product) if one.folder == folder]
        if here and all(is_private(one.file) for one in here):
            return here + [one for one in of_the_product if one.folder.startswith(folder) and not is_private(one.file)]
        if here:
            return here
    return of_the_product


@remembered
def version_of(project: Project, package: Stated) -> Stated | None:
    """A package's version: from its manifest or one that it inherits, else a constant, else its image's tag."""
    for found in _versions_of(project, package):
        # 0.0.0 stands in for a version that the release fills in.
        if NUMBER.match(found.fact.version.removeprefix("v")) and any(number_in(found.fact.version)):
            return found
    return None


def _versions_of(project: Project, package: Stated) -> Iterator[Stated]:
    yield package
    shared = [one for one in stated(project, "workspace") if one.fact.registry == package.fact.registry]
    above = [one for one in shared if one.folder in parents(package.file.path)]
    yield from sorted(above, key=lambda one: -len(one.folder))
    if len(shared) == 1 and not is_auxiliary(shared[0].folder + "/"):  # as in gradle/libs.versions.toml
        yield shared[0]
    if constant := constant_in(project, package.folder):
        yield constant
    name = short_name(package.fact.name)
    facts = (
        Stated(file, fact) for file in project.files_containing("config", f"/{name}:") for fact in versions_in(file)
    )
    images = [one for one in facts if one.fact.role == "image" and one.fact.name == name]
    yield from sorted(images, key=lambda one: number_in(one.fact.version), reverse=True)[:1]


@remembered
def constant_in(project: Project, folder: str) -> Stated | None:
    """The version constant of the package in a folder. Of several, the one nearest to that folder."""
    programs = programs_of(project)
    version_files = (path for path in project.paths("config") if path.lower().endswith("version.txt"))
    files = (*project.files("code"), *map(project.file, version_files))
    constants = (Stated(file, fact) for file in files for fact in versions_in(file) if fact.role == "constant")
    in_the_package = (one for one in constants if programs.folder_of(one.file.path) == folder)
    return min((one for one in in_the_package if programs.is_public(one.file.path)), key=_likeliest_first, default=None)


def _likeliest_first(constant: Stated) -> tuple[int, bool]:
    return constant.file.path.count("/"), not _HOLDS_THE_VERSION.search(posixpath.basename(constant.file.path))


def declares(manifest: File, name: str) -> Location | None:
    """Where a manifest asks for a package, for users or for developers, or is itself that package."""
    key = fold(name)
    if key.encode("utf-8", "replace") not in manifest.folded:
        return None
    for fact in versions_in(manifest):
        if fold(fact.name) == key:
            return Location(manifest.path, fact.line)
    package = manifest.facts.package
    direct = set(package.dependencies) - set(package.indirect) if package else set()
    return Location(manifest.path) if key in map(fold, direct) else None
