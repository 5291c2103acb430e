"""Addresses that left the code, and files that left the project."""

import posixpath
import re
from collections.abc import Iterator
from functools import partial

from ..model.findings import Location
from ..model.masking import without_secrets
from ..model.names import is_distinctive
from ..project.diff import Diff
from ..project.files import File
from ..project.occurrences import ALL_BUT_TESTS, as_name, occurs
from ..project.project import Project
from ..project.roles import is_auxiliary
from .clue import FAIR, STRONG, SURE, Clue, Edit, Line
from .edits import edits_of
from .in_docs import lines_with_word, matches

# example.org/docs, without its scheme, and without the user and password of https://ann:pw@example.org/docs
_ADDRESS = re.compile(r"://(?>(?:[^/@\"'`]{0,200}+@)?)(\w[\w.-]*+(?:/[\w./~-]*+)?)")
_SERVICE_FILE = re.compile(r"\.?([a-z]{5,}+)(?:\.ya?ml|/config\.ya?ml)")  # .travis.yml, .circleci/config.yml
_ACTION = re.compile(r"uses: (?=[a-z]{0,20}cov)([a-z]++)/")  # uses: codecov/codecov-action@v5


def clues(diff: Diff) -> Iterator[Clue]:
    yield from _lost_addresses(diff)
    gone = [old.path for old, new in diff.pairs if old.exists and not new.exists]
    for path in gone:
        yield from _lost_file(path, diff)
    for folder in sorted({posixpath.dirname(path) for path in gone if path not in diff.moved}):
        name = posixpath.basename(folder)
        if is_distinctive(name):  # a plugin or a skill is often known by its folder
            why = f"The folder {folder} was deleted in this change"
            yield Clue(
                name, Location(folder), why, FAIR, (name,), partial(lines_with_word, name), partial(_is_no_file, name)
            )
    yield from _lost_actions(diff)


def _lost_actions(diff: Diff) -> Iterator[Clue]:
    """A workflow stopped reporting its coverage to a service whose badge a doc shows."""
    for edit in edits_of(diff):
        for service in {match[1] for line in edit.removed if (match := _ACTION.search(line.code))}:
            if not any(service in line.code for line in edit.added):
                why = f"The action of {service} left {edit.place.path} in this change"
                lines_in, is_gone = partial(_lines_with_badge, service), partial(_is_in_no_workflow, service)
                yield Clue(service, edit.place, why, FAIR, (service,), lines_in, is_gone)


def _is_in_no_workflow(service: str, project: Project) -> bool:
    return not project.files_containing("config", f"uses: {service}")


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
            lines_in, is_gone = (
                partial(_lines_with_address, address, address in replaced),
                partial(_is_unwritten, address),
            )
            yield Clue(address, place, why, FAIR, (address,), lines_in, is_gone)


def _addresses(lines: list[Line]) -> list[str]:
    with_a_scheme = (without_secrets(line.code) for line in lines if "://" in line.code)
    return [address.rstrip("/.") for code in with_a_scheme for address in _ADDRESS.findall(code)]


def _may_retire_an_address(edit: Edit) -> bool:
    """A page is still there when a helper script or a data file stops naming it, unless another takes its place."""
    if not edit.removed:
        return False
    file = edit.removed[0].file
    is_the_product = bool(file.language) and not is_auxiliary(file.path)
    return is_the_product or bool(_addresses(edit.added))


def _lines_with_address(address: str, was_replaced: bool, doc: File) -> Iterator[int]:
    """If a bare host left the code, or a site got a new address, any address below the old one counts."""
    end = r"(?![\w-]|/\w)" if "/" in address and not was_replaced else r"(?![\w-]|\.\w)"
    return (row.line for row, _ in matches(doc, address, re.compile(rf"(?<=://){re.escape(address)}{end}")))


def _is_unwritten(address: str, project: Project) -> bool:
    return not any(project.files_containing(role, address) for role in ALL_BUT_TESTS)


def _lost_file(path: str, diff: Diff) -> Iterator[Clue]:
    why = f"{path} moved to {diff.moved[path]}" if path in diff.moved else f"{path} was deleted"
    why += " in this change"
    name = posixpath.basename(path)
    place = Location(diff.moved.get(path, path))
    if "/" in path:
        yield Clue(path, place, why, SURE, (path,), partial(_lines_with_path, path))
    if is_distinctive(name.rpartition(".")[0]):
        yield Clue(name, place, why, STRONG, (name,), partial(lines_with_word, name), partial(_is_no_file, name))
    if path not in diff.moved and (service := _SERVICE_FILE.fullmatch(path)):
        yield Clue(service[1], place, why, STRONG, (service[1],), partial(_lines_with_badge, service[1]))


def _lines_with_path(path: str, doc: File) -> Iterator[int]:
    """From the project's top: alone, after "./", or in an address of the main branch."""
    start = r"(?:(?<![\w/-])|(?<=\./)|(?<=/main/)|(?<=/master/))"
    return (row.line for row, _ in matches(doc, path, re.compile(rf"{start}{re.escape(path)}(?![\w-]|\.\w)")))


def _is_no_file(name: str, project: Project) -> bool:
    return not project.paths_named(name) and not occurs(project, name, as_name, ALL_BUT_TESTS)


def _lines_with_badge(service: str, doc: File) -> Iterator[int]:
    """A service's settings are gone, and a doc still shows its image: https://travis-ci.org/acme/tool.svg."""
    badge = re.compile(rf"://[^\s\"')]{{0,40}}?{service}[^\s\"')]{{0,200}}?(?:\.svg|\.png|badge)")
    return (row.line for row, _ in matches(doc, service, badge))
