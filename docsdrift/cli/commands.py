"""What a run prints. A format or a scan is imported only when it is used."""

import argparse
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from ..model.errors import DriftError
from . import console

if TYPE_CHECKING:
    from ..model.findings import Finding, Result
    from ..repo.trees import Tree
    from ..report.summary import Extras
    from .scanning import Outcome


def dispatch(namespace: argparse.Namespace) -> int:
    if namespace.list_checks:
        _list_checks(namespace)
        return 0
    if namespace.explain:
        _explain(namespace)
        return 0
    with console.progress():
        from .scanning import scan

        outcome = scan(namespace)
    if namespace.diff:
        _print_patch(outcome, namespace.max_findings)
    else:
        print_report(outcome, namespace)
    return exit_status(outcome, namespace)


def exit_status(outcome: "Outcome", namespace: argparse.Namespace) -> int:
    if outcome.result.findings and not namespace.exit_zero:
        return 1
    if outcome.result.is_incomplete:
        raise DriftError("the scan could not finish; the report says why")
    return 0


def print_report(outcome: "Outcome", namespace: argparse.Namespace) -> None:
    if namespace.format in (None, "text"):
        from ..report.text_format import render_text

        console.show(render_text(outcome.result, namespace.max_findings, console.wants_colour(), outcome.extras))
    else:
        render = _renderer(namespace.format, namespace.exit_zero)
        console.emit(render(outcome.result, namespace.max_findings, outcome.extras).encode())


def _renderer(shape: str, exit_zero: bool) -> "Callable[[Result, int | None, Extras], str]":
    if shape == "json":
        from ..report.json_format import render_json

        return render_json
    if shape == "sarif":
        from ..report.sarif_format import render_sarif

        return render_sarif
    if shape == "github":
        from ..report.github_format import render_github

        return partial(render_github, level="warning" if exit_zero else "error")
    from ..report.markdown_format import render_markdown

    return render_markdown


def _print_patch(outcome: "Outcome", max_findings: int | None) -> None:
    from ..report import summary
    from ..report.patch import make_patch, patch_for_terminal

    result = outcome.result
    patch = make_patch(result.findings[:max_findings], outcome.tree)
    if not console.is_terminal(sys.stdout):
        console.emit(patch.data)
    elif patch.data:
        console.show(patch_for_terminal(patch.data, console.wants_colour()))
    for finding, reason in patch.left:
        console.warn(f"not patched: {finding.doc}: {finding.check} {finding.name}: {reason}")
    for path, reason in summary.skipped_files(result)[: summary.MAX_NAMED]:
        console.warn(f"skipped {path}: {reason}")
    for note in summary.notes(result):
        console.warn(note)
    fixed = f" The patch fixes {patch.fixed}." if result.findings else ""
    console.warn(summary.headline(result, outcome.extras) + fixed)


def _list_checks(namespace: argparse.Namespace) -> None:
    if namespace.format == "json":
        from ..report.json_format import checks_json, dump

        console.emit(dump(checks_json()).encode())
    else:
        from ..report.text_format import render_checks

        console.show(render_checks())


def _explain(namespace: argparse.Namespace) -> None:
    from ..report.explain import explain_json, explain_text
    from ..report.json_format import dump

    with console.progress():
        finding, tree = _find(namespace)
    if namespace.format == "json":
        console.emit(dump(explain_json(finding, tree)).encode())
    else:
        console.show(explain_text(finding, tree, console.wants_colour()))


def _find(namespace: argparse.Namespace) -> tuple["Finding", "Tree"]:
    digits = namespace.explain.lower().removeprefix("dd-")
    if len(digits) != 8 or digits.strip("0123456789abcdef"):
        raise DriftError(f"{namespace.explain!r} is not a finding's id, such as DD-1a2b3c4d")
    for result, _, tree in _widening_scans(namespace):
        for finding in (*result.findings, *(finding for finding, _ in result.suppressed)):
            if finding.id == f"DD-{digits}":
                return finding, tree
    raise DriftError(f"no finding DD-{digits}: it is fixed, or it needs the PATH and --since of the run that showed it")


def _widening_scans(namespace: argparse.Namespace) -> Iterator["Outcome"]:
    """The scan that was asked for; then, since an id is often pasted alone, those it most likely came from."""
    from .scanning import scan

    outcome = scan(namespace)
    yield outcome
    wider = {**vars(namespace), "checks": namespace.checks or ["all"]}
    if outcome.tree.work.git and not outcome.extras.since:
        yield scan(argparse.Namespace(**{**wider, "since": "HEAD"}))
    if not namespace.checks:
        yield scan(argparse.Namespace(**wider))
