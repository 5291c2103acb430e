"""Addresses that left the code, and files and folders that left the project."""

import posixpath
import re
from collections.abc import Iterator
from functools import partial

from ..model.findings import Location
from ..model.masking import without_secrets
from ..model.names import is_distinctive
from ..model.patterns import regex
from ..project.diff import Diff
from ..project.files import File
from ..project.memo import remembered
from ..project.occurrences import ALL_BUT_TESTS, as_name, occurs
from ..project.project import Project, parents
from ..project.roles import is_auxiliary
from .clue import FAIR, STRONG, SURE, Clue, Edit, Line
from .edits import edits_of
from .in_docs import lines_with_name, lines_with_word, matches

# example.org/docs, without its scheme, and without the user and password of https://ann:pw@example.org/docs
_ADDRESS = regex(r"://(?>(?:[^/@\"'`]{0,200}+@)?)(\w[\w.-]*+(?:/[\w./~-]*+)?)")
_SERVICE_FILE = regex(r"\.?([a-z]{5,}+)(?:\.ya?ml|/config\.ya?ml)")  # .travis.yml, .circleci/config.yml
_MODULE = regex(r"\.(?:py|java|kt|scala|groovy|lua)\Z")  # where a dotted name follows the path
# The folders before a dotted name starts: src/, core/src/main/java/, lua/.
_SOURCE_ROOT = regex(r"(?:[^/]++/)*?(?:src/\w++/(?:java|kotlin|scala|groovy)|src|lua)/")


def clues(diff: Diff) -> Iterator[Clue]:
    yield from _lost_addresses(diff)
    for path in diff.gone:
        yield from _lost_path(path, diff)


def _lost_addresses(diff: Diff) -> Iterator[Clue]:
    edits = edits_of(diff)
    added = {address for edit in edits for address in _addresses(edit.added)}
    replaced = {address for edit in edits if _addresses(edit.added) for address in _addresses(edit.removed)}
    lost = {
        address: edit.place for edit in edits if _may_retire_an_address(edit) for address in _addresses(edit.removed)
    }
    for address, place in lost.items():
        if address not in added:
            why = f"The address {address} left the code in this change"
            lines_in = partial(_lines_with_address, address, address in replaced)
            yield Clue(address, place, why, FAIR, (address,), lines_in, partial(_is_unwritten, address))


def _addresses(lines: list[Line]) -> list[str]:
    with_a_scheme = (without_secrets(line.code) for line in lines if "://" in line.code)
    return [address.rstrip("/.") for code in with_a_scheme for address in _ADDRESS.findall(code)]


def _may_retire_an_address(edit: Edit) -> bool:
    """Whether an address that this edit took out may be dead.

    A page is still there when a helper script or a data file stops naming it, unless another takes its place.
    """
    if not edit.removed:
        return False
    file = edit.removed[0].file
    is_the_product = bool(file.language) and not is_auxiliary(file.path)
    return is_the_product or bool(_addresses(edit.added))


def _lines_with_address(address: str, was_replaced: bool, doc: File) -> Iterator[int]:
    """The lines of a doc that have an address.

    If a bare host left the code, or a site got a new address, any address below the old one counts.
    """
    end = r"(?![\w-]|/\w)" if "/" in address and not was_replaced else r"(?![\w-]|\.\w)"
    return (row.line for row, _ in matches(doc, address, re.compile(rf"(?<=://){re.escape(address)}{end}")))


def _is_unwritten(address: str, project: Project) -> bool:
    return not any(project.files_containing(role, address) for role in ALL_BUT_TESTS)


def _lost_path(path: str, diff: Diff) -> Iterator[Clue]:
    """The ways to name a file or folder in plain text, which path-ref-missing does not take for claims."""
    new, is_file = diff.gone[path], diff.before.is_file(path)
    why = path if is_file else f"The folder {path}"
    why += f" moved to {new} in this change" if new else " was deleted in this change"
    name = posixpath.basename(path)
    place = Location(new or path)
    if "/" in path:
        yield Clue(path, place, why, SURE if is_file else STRONG, (path,), partial(_lines_with_path, path))
    elif is_file and "." in name:
        yield Clue(name, place, why, FAIR, (name,), partial(_lines_beside, name), partial(_is_no_file, name))
    # A plugin or a skill is often known by its folder.
    if is_distinctive(name.rpartition(".")[0] if is_file else name):
        lines_in, is_gone = partial(lines_with_word, name), partial(_is_no_file, name)
        yield Clue(name, place, why, STRONG if is_file else FAIR, (name,), lines_in, is_gone)
    stem = name.rpartition(".")[0]
    if is_file and is_distinctive(stem) and diff.before.file(path).role == "config":  # a theme, or a preset
        lines_in, is_gone = partial(lines_with_name, stem, "value"), partial(_is_no_stem, stem)
        yield Clue(stem, place, why, STRONG, (stem,), lines_in, is_gone, is_unique=True)
    if not new and (service := _SERVICE_FILE.fullmatch(path)):
        yield Clue(service[1], place, why, STRONG, (service[1],), partial(_lines_with_badge, service[1]))
    if module := _dotted_name(path, diff):
        yield Clue(
            module, place, why, STRONG, (module,), partial(lines_with_word, module), partial(_is_no_module, module)
        )


def _dotted_name(path: str, diff: Diff) -> str:
    """A path's module, or "": ferry.knots for src/ferry/knots.py, and org.ferry for src/main/java/org/ferry."""
    is_source = path in _source_paths(diff) and not path.endswith("/__init__.py")
    name = _MODULE.sub("", path[root.end() :] if (root := _SOURCE_ROOT.match(path)) else path)
    return name.replace("/", ".") if is_source and "/" in name else ""


@remembered
def _source_paths(diff: Diff) -> set[str]:
    """The modules that a change took away, and the folders above them."""
    modules = [path for path in diff.gone if _MODULE.search(path) and diff.before.file(path).role == "code"]
    return {*modules, *(folder for path in modules for folder in parents(path))}


def _is_no_module(name: str, project: Project) -> bool:
    """Whether no module has this name any more. False if it only became a package, or went to another source folder."""
    ending = "/" + name.replace(".", "/")
    return not any(f"{ending}/" in f"/{_MODULE.sub('', path)}/" for path in project.paths("code"))


def _lines_with_path(path: str, doc: File) -> Iterator[int]:
    """The lines that have a path from the project's top: alone, after "./", or in an address of the main branch."""
    start = r"(?:(?<![\w/-])|(?<=\./)|(?<=/main/)|(?<=/master/))"
    end = r"(?![\w-]|\.\w|/[\w.])"  # a longer path has a clue of its own
    return (row.line for row, _ in matches(doc, path, re.compile(start + re.escape(path) + end)))


def _lines_beside(name: str, doc: File) -> Iterator[int]:
    """The lines that name a file at the top, such as setup.py.

    A page in a folder gives none: it may mean the reader's.
    """
    return iter(()) if "/" in doc.path else _lines_with_path(name, doc)


def _is_no_file(name: str, project: Project) -> bool:
    return not project.paths_named(name) and not occurs(project, name, as_name, ALL_BUT_TESTS)


def _is_no_stem(stem: str, project: Project) -> bool:
    """Whether no file or folder is called so any more, with whatever ending."""
    return not any(f"/{stem}." in f"/{path}" or f"/{stem}/" in f"/{path}" for path in project.tree.paths)


def _lines_with_badge(service: str, doc: File) -> Iterator[int]:
    """The lines that show a service's badge, such as https://travis-ci.org/acme/tool.svg."""
    badge = re.compile(rf"://[^\s\"')]{{0,40}}?{service}[^\s\"')]{{0,200}}?(?:\.svg|\.png|badge)")
    return (row.line for row, _ in matches(doc, service, badge))
