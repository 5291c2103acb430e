"""What each row of the speed benchmark measures, and the goal that it is held to."""

import shutil
import tempfile
from argparse import Namespace
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

from . import families, long_session, real_projects, runaways, trees
from .clones import check_out, clone_into, pins
from .command import CannotRun
from .timing import (
    Sample,
    git_seconds,
    growth,
    in_plugin,
    medians,
    scan_after_rename,
    scan_of_faults,
    scan_of_no_change,
    timed,
    whole_scan,
)
from .trees import Tree


class Absent(Exception):
    """A row needs clones or a tool that were not given."""


class Bench:
    """One run. Trees are built when a row first needs them."""

    def __init__(self, args: Namespace, scratch: Path) -> None:
        self.args, self.scratch = args, scratch

    @cached_property
    def tree(self) -> Tree:
        args = self.args
        root = (args.tree or self.scratch / "tree").resolve()
        if root.exists() and any(root.iterdir()):
            return trees.reopen(root)
        if args.clones:
            return trees.build_large(root, args.clones, pins(args.evidence, "tuned", "speed"))
        return trees.generate(root, args.files, max(args.files // 20, 1), args.files // 1000)

    @cached_property
    def real_roots(self) -> list[Path]:
        """A checkout of each real repository, at its pin."""
        if not self.args.clones:
            raise Absent("needs the clones")
        commits = pins(self.args.evidence, "census", "tuned")
        roots = []
        for repository in self.args.only or real_projects.REPOSITORIES:
            if repository not in commits:
                raise CannotRun(f"--only {repository} has no pin among the census and tuned repositories")
            root = self.scratch / "real" / repository
            clone_into(root, self.args.clones, repository)
            check_out(root, commits[repository])
            trees.settle(root)
            roots.append(root)
        return roots

    @cached_property
    def small_sizes(self) -> dict[str, int]:
        files = self.args.files
        return {"files": max(files // 10, 1), "docs": max(files // 100, 1), "findings": max(files // 200, 1)}

    @cached_property
    def small_tree(self) -> Tree:
        return trees.generate(self.scratch / "small", **self.small_sizes)

    def beside_git(self, subcommand: str, take: Callable[[Tree], Sample]) -> Sample:
        """Git is timed just before each sample, so that a busy machine slows both."""
        tree = self.tree
        found = medians(lambda: {"git_seconds": git_seconds(tree, subcommand), **take(tree)}, self.args.runs)
        return found | {f"x_git_{subcommand}": found["seconds"] / found["git_seconds"]}


class Row(NamedTuple):
    what: str
    measure: Callable[[Bench], Sample]
    goals: dict[str, float]  # the most that each figure may be


def _hooks(scenario: str, subcommand: str) -> Callable[[Bench], Sample]:
    return lambda bench: bench.beside_git(subcommand, partial(in_plugin, scenario=scenario))


def _on_small_tree(scenario: str, runs: int = 0) -> Callable[[Bench], Sample]:
    return lambda bench: medians(partial(in_plugin, bench.small_tree, scenario), runs or bench.args.runs)


def _no_change(bench: Bench) -> Sample:
    found = bench.beside_git("status", scan_of_no_change)
    return found | {"x_python_and_git": found["seconds"] / (found["python_seconds"] + found["git_seconds"])}


def _tenfold(dimension: str, bench: Bench) -> Sample:
    sizes = bench.small_sizes
    larger = sizes | {dimension: sizes[dimension] * 10}
    small = partial(scan_of_faults, bench.small_tree.root, sizes["findings"])
    large = partial(scan_of_faults, trees.generate(bench.scratch / dimension, **larger).root, larger["findings"])
    return {f"small_{dimension}": sizes[dimension], **growth(small, large, bench.args.runs)}


def _first_rename(bench: Bench) -> Sample:
    def take(tree: Tree) -> Sample:
        sample = in_plugin(tree, "rename")
        if bench.args.beside:
            sample["beside_seconds"] = in_plugin(tree, "rename", bench.args.beside)["seconds"]
        return sample

    found = bench.beside_git("grep", take)
    if bench.args.beside:
        found["x_beside"] = found["seconds"] / found["beside_seconds"]
    return found


def _long_session(bench: Bench) -> Sample:
    def take() -> Sample:
        return long_session.first_and_last(Path(tempfile.mkdtemp(dir=bench.scratch)), bench.args.edits)

    found = medians(take, bench.args.runs)
    ratios = [found[f"last_{edit}_seconds"] / found[f"first_{edit}_seconds"] for edit in ("code", "doc")]
    return {"edits": bench.args.edits, **found, "x_first": max(ratios)}


def _other_tool(name: str, arguments: list[str], allowed: tuple[int, ...], bench: Bench) -> Sample:
    program = shutil.which(name)
    if not program:
        raise Absent("not on PATH")
    command = [str(Path(program).absolute()), *arguments]
    return bench.beside_git("grep", lambda tree: timed(command, tree.root, allowed)[0])


_GROWTH = {"x_time": 12, "x_memory": 12}
ROWS = {
    "first-edit": Row("both hooks, first edit, no fact changed", _hooks("first-edit", "status"), {"x_git_status": 2}),
    "later-edit": Row(
        "both hooks, a later edit, no fact changed",
        _hooks("later-edit", "status"),
        {"x_git_status": 0.1, "children": 0},
    ),
    "other-file": Row(
        "the same, in a file that defines no flag",
        _hooks("other-file", "status"),
        {"x_git_status": 0.1, "children": 0},
    ),
    "terminal": Row("both hooks, a command that changed nothing", _hooks("terminal", "status"), {"x_git_status": 2.5}),
    "rename": Row("both hooks, first rename of a documented flag", _first_rename, {"x_beside": 0.6}),
    "since": Row(
        "whole process, --since HEAD after that rename",
        lambda bench: bench.beside_git("grep", scan_after_rename),
        {"x_git_grep": 10},
    ),
    "clean": Row("whole process, --since HEAD with no change", _no_change, {"x_python_and_git": 3}),
    "plain": Row(
        "whole process, full scan",
        lambda bench: bench.beside_git("grep", lambda tree: whole_scan(tree.root)),
        {"x_git_grep": 20, "peak_mb": 200},
    ),
    "second-scan": Row("a second docs_drift_scan in one process", _hooks("second-scan", "status"), {"x_git_status": 5}),
    "lychee": Row(
        "lychee --offline, links only", partial(_other_tool, "lychee", ["--offline", "--no-progress", "."], (0, 2)), {}
    ),
    "docproof": Row("docproof", partial(_other_tool, "docproof", ["."], (0, 1)), {}),
    "real-scans": Row(
        "whole process, full scans of six real repositories",
        lambda bench: real_projects.full_scans(bench.real_roots, bench.args.beside, bench.args.runs),
        {"x_beside": 1, "worst_x_beside": 1, "peak_mb": 200},
    ),
    "real-since": Row(
        "whole process, --since HEAD^ on 20 commits of each",
        lambda bench: real_projects.scanned_commits(bench.real_roots, bench.args.beside),
        {"x_beside": 0.7},
    ),
    "real-edits": Row(
        "both hooks, 20 commits of each as the edits of a warm session",
        lambda bench: real_projects.replayed_commits(bench.real_roots, bench.args.beside),
        {"median_x_beside": 0.7, "p95_x_beside": 0.6, "not_checked": 0},
    ),
    "long-session": Row("a command-hook call after the first edit and after the 200th", _long_session, {"x_first": 2}),
    "load": Row("loading and registering the plugin", _on_small_tree("load"), {"seconds": 0.02}),
    "read-only": Row("both hooks, a tool that cannot change files", _on_small_tree("read-only"), {"seconds": 1e-5}),
    "x10-files": Row("full scan, ten times the files", partial(_tenfold, "files"), _GROWTH),
    "x10-docs": Row("full scan, ten times the docs", partial(_tenfold, "docs"), _GROWTH),
    "x10-findings": Row("full scan, ten times the findings", partial(_tenfold, "findings"), _GROWTH),
    **{f"x10-{name}": Row(what, partial(runaways.tenfold, name), _GROWTH) for name, what in runaways.ROWS.items()},
    **{f"x10-{name}": Row(what, partial(families.tenfold, name), _GROWTH) for name, what in families.ROWS.items()},
    "memory": Row("memory gained from edit 100 to edit 1,000", _on_small_tree("memory", runs=1), {"growth_mb": 1}),
}
