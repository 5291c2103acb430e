"""What a run prints. A format or a scan is imported only when it is used."""

import argparse
import os
import shlex
import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from ..model.errors import DriftError
from . import console

if TYPE_CHECKING:
    from ..model.findings import Result
    from ..report.summary import RunInfo
    from ..service import Outcome, Request


def dispatch(namespace: argparse.Namespace) -> int:
    if namespace.list_checks:
        _list_checks(namespace)
        return 0
    if namespace.explain:
        _explain(namespace)
        return 0
    with console.progress():
        outcome = scan(namespace)
    if namespace.write_baseline:
        from .write_baseline import write_baseline

        write_baseline(outcome)
        return 0
    if namespace.diff:
        _print_patch(outcome, namespace.max_findings)
    else:
        print_report(outcome, namespace)
    return exit_status(outcome, namespace)


def scan(namespace: argparse.Namespace) -> "Outcome":
    from ..service import Service

    outcome = Service().scan(_request(namespace))
    run = outcome.run._replace(shows_withheld=namespace.show_withheld)
    if os.environ.get("PRE_COMMIT"):  # it installs the program in a folder of its own, which is not on the user's PATH
        run = run._replace(command=shlex.quote(sys.argv[0]))
    return outcome._replace(run=run)


def _request(namespace: argparse.Namespace) -> "Request":
    from ..service import Request

    settings = {key: getattr(namespace, key) for key in ("checks", "min_confidence", "baseline")}
    shows_leads = not namespace.diff and namespace.format not in ("sarif", "github")
    if namespace.no_leads or not shows_leads:
        settings["report_leads"] = False
    return Request(
        paths=tuple(namespace.paths or ["."]),
        since=namespace.since or "",
        staged=namespace.staged,
        use_git=not namespace.no_git,
        settings=settings,
        surface=namespace.surface,
        related=namespace.related,
        may_lack_baseline=namespace.write_baseline,
    )


def exit_status(outcome: "Outcome", namespace: argparse.Namespace) -> int:
    if outcome.result.findings and not namespace.exit_zero:
        return 1
    if outcome.result.is_incomplete:
        raise DriftError("the scan could not finish; the report says why")
    return 0


def print_report(outcome: "Outcome", namespace: argparse.Namespace) -> None:
    if namespace.format in (None, "text"):
        from ..report.text_format import render_text

        console.show(render_text(outcome.result, namespace.max_findings, console.wants_colour(), outcome.run))
    else:
        render = _renderer(namespace.format, namespace.exit_zero)
        console.emit(render(outcome.result, namespace.max_findings, outcome.run).encode())


def _renderer(shape: str, exit_zero: bool) -> "Callable[[Result, int | None, RunInfo], str]":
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
    if patch.data:
        ending = f"The patch fixes {patch.fixed}."
    elif result.findings:
        ending = "The patch is empty: none of them has a certain fix that it can hold."
    else:
        ending = "The patch is empty."
    console.warn(f"{summary.headline(result, outcome.run)} {ending}")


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
    from ..service import Service

    with console.progress():
        entry, tree = Service().find(namespace.explain, _request(namespace))
    if namespace.format == "json":
        console.emit(dump(explain_json(entry, tree)).encode())
    else:
        console.show(explain_text(entry, tree, console.wants_colour()))
