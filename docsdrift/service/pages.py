"""The code that some pages speak of, with all that kept it from being complete."""

from collections.abc import Sequence
from typing import NamedTuple

from ..model.sections import Section
from ..project.project import Project
from ..related.sections import sections_of

_MOST_NAMED = 5  # files that could not be read


class PageCode(NamedTuple):
    sections: tuple[Section, ...]
    notes: tuple[str, ...]


def code_of_pages(paths: Sequence[str], project: Project) -> PageCode:
    """The sections of each page, in the order of the paths."""
    sections = [section for path in paths for section in sections_of(project.file(path), project)]
    notes = [f"{path} is ignored by git, so it was not read" for path in paths if not project.is_file(path)]
    failed = sorted(project.failed_files(), key=lambda file: file.path not in paths)
    for file in failed[:_MOST_NAMED]:
        if file.failure:
            notes.append(f"{file.path} was skipped in the search for the page's code: {file.failure.reason}")
    if rest := failed[_MOST_NAMED:]:
        notes.append(f"{len(rest):,} more were skipped in the search for the page's code")
    return PageCode(tuple(sections), (*notes, *project.store.limits_met))
