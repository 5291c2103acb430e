"""A project's settings, merged with the caller's. The command line and the plugin both come through here."""

from collections.abc import Mapping
from typing import NamedTuple

from ..model.errors import DriftError
from ..model.scan_options import ScanOptions
from ..repo.trees import Tree
from .baseline import Accepted, Baseline, find_baseline
from .project_file import read_project_file
from .values import PROJECT_KEYS, validate


class Settings(NamedTuple):
    options: ScanOptions
    accepted: tuple[Accepted, ...] = ()  # the baseline's entries
    has_baseline: bool = False  # also when it has no entries
    baseline_path: str = ""  # where the baseline is on disk, or would be


def load_options(tree: Tree | None, given: Mapping[str, object], may_lack_baseline: bool = False) -> Settings:
    """The settings that a scan runs with.

    `given` wins over the project's file, but lists of names, paths and commands add up. Empty is not given.
    """
    source, table = read_project_file(tree) if tree else ("", {})
    project, project_problems = validate(table, PROJECT_KEYS)
    caller, problems = validate(given, (*PROJECT_KEYS, "under"))
    if project_problems:
        problems.append(f"{source}: {'; '.join(project_problems)}")
    if problems:
        raise DriftError("; ".join(problems))
    baseline = find_baseline(tree, caller.baseline, project.baseline, source, may_lack_baseline) if tree else Baseline()
    options = ScanOptions(
        checks=caller.checks or project.checks,
        min_confidence="high" if (caller.min_confidence or project.min_confidence) == "high" else "medium",
        ignore_names=_both(project.ignore_names, caller.ignore_names),
        ignore_paths=_both(project.ignore_paths, caller.ignore_paths),
        include_paths=_both(project.include_paths, caller.include_paths),
        commands=_both(project.commands, caller.commands),
        baseline=frozenset(entry.finding.id for entry in baseline.entries),
        report_leads=caller.report_leads and project.report_leads,
        under=caller.under,
    )
    return Settings(options, baseline.entries, baseline.is_in_use, baseline.path)


def _both(first: tuple[str, ...], second: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(first + second))
