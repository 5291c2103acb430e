"""Dependencies that left a manifest, and a package's own former name."""

from collections.abc import Iterator
from functools import partial

from ..code.manifests import kind_of
from ..model.findings import Location
from ..model.names import fold
from ..project.diff import Diff
from ..project.files import File
from ..project.foreign import TOOLS
from ..project.occurrences import as_name, occurs
from ..project.project import Project
from .clue import STRONG, SURE, Clue
from .in_docs import lines_with_word

_SHORTEST = 4


def clues(diff: Diff) -> Iterator[Clue]:
    manifests = [pair for pair in diff.code if kind_of(pair.old.path) and not pair.new.facts.unparsable]
    kept = {name for _, new in manifests for name in _names_in(new)}
    for old, new in manifests:
        for name in sorted(_names_in(old) - kept):
            if len(name) < _SHORTEST or name in TOOLS:
                continue
            if name != _own_name(old):
                weight, why = STRONG, f"The dependency {name} left {old.path} in this change"
            elif _own_name(new):
                weight, why = SURE, f"The package {name} became {_own_name(new)} in this change"
            else:
                weight, why = STRONG, f"The package {name} left the project in this change"
            # One package may be written with hyphens or with underscores.
            for spelling in sorted({name, name.replace("-", "_"), name.replace("_", "-")}):
                lines_in, is_gone = partial(lines_with_word, spelling), partial(_is_gone, name, spelling)
                yield Clue(name, Location(new.path), why, weight, (spelling,), lines_in, is_gone)


def _own_name(manifest: File) -> str:
    return manifest.facts.package.name if manifest.facts.package else ""


def _names_in(manifest: File) -> set[str]:
    package = manifest.facts.package
    return {package.name, *package.dependencies} - set(package.indirect) if package else set()


def _is_gone(name: str, spelling: str, project: Project) -> bool:
    """Whether a package is gone, in this spelling.

    Another spelling that the code still has is another thing: the macro fs_tree, beside the package fs-tree.
    """
    is_a_namesake = spelling != name and occurs(project, spelling, as_name)
    return not is_a_namesake and _is_in_no_manifest(name, project)


def _is_in_no_manifest(name: str, project: Project) -> bool:
    manifests = (project.file(path) for path in project.manifests)
    naming = (file for file in manifests if fold(name).encode("utf-8", "replace") in file.folded)
    return not any(fold(name) in map(fold, _names_in(file)) for file in naming)
