"""The options of the command line."""

import argparse
import os
import re

from .. import __version__
from ..model.errors import DriftError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.description = "Reports doc lines that do not match the code: findings, which are nearly certain, and leads."
    parser.epilog = "Exit status: 0 clean, 1 findings, 2 could not run."
    # argparse takes a word that starts with a dash for an option unless this pattern matches it. Widening it lets
    # `--checks -path-missing` through, also where Hermes owns the parser and argv cannot be rewritten.
    parser._negative_number_matcher = re.compile(r"-\d|-[a-z]{2}")
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help="report on these docs, and on those in these folders (default: .)"
    )
    parser.add_argument("--version", action="version", version=f"docs-drift {__version__}")
    _add_scope(parser)
    _add_selection(parser)
    _add_output(parser)


def add_host_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("for coding agents, each used alone")
    group.add_argument("--mcp", action="store_true", help="serve the tools over MCP, on stdin and stdout")
    group.add_argument("--hook", choices=("claude", "codex", "gemini"), help="answer one hook event on stdin")


def _add_scope(parser: argparse.ArgumentParser) -> None:
    scope = parser.add_argument_group("what to compare").add_mutually_exclusive_group()
    scope.add_argument(
        "--since", metavar="REV", help="report only drift that is new since REV; REV... is the merge base"
    )
    scope.add_argument("--staged", action="store_true", help="report only drift that the staged changes bring")
    scope.add_argument("--no-git", action="store_true", help="walk the folder and never run git")


def _add_selection(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("what to report")
    group.add_argument(
        "--checks",
        action="append",
        metavar="LIST",
        help="comma-separated ids, all, or +id and -id against the defaults",
    )
    group.add_argument("--min-confidence", choices=("high", "medium"), help="the lowest confidence that is reported")
    group.add_argument(
        "--baseline",
        metavar="FILE",
        help="hide the findings and leads in this file (default: .docs-drift-baseline.json at the root)",
    )
    group.add_argument("--max-findings", type=_count, metavar="N", help="list at most N findings; all are counted")
    group.add_argument("--surface", action="store_true", help="also list what the change did to the public surface")
    group.add_argument(
        "--related",
        action="store_true",
        help="also list the code that each section of a page speaks of; for a change, the passages that speak of it",
    )
    group.add_argument("--no-leads", action="store_true", help="do not look for lines that only may be wrong")
    group.add_argument(
        "--show-withheld", action="store_true", help="also list each withheld claim and each page left out, with why"
    )
    group.add_argument("--exit-zero", action="store_true", help="exit with 0 even if there are findings")


def _add_output(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("output")
    shape = group.add_mutually_exclusive_group()
    shape.add_argument("--format", choices=("text", "json", "sarif", "github", "markdown"), help="default: text")
    shape.add_argument("--json", action="store_const", dest="format", const="json", help="the same as --format json")
    shape.add_argument("--diff", action="store_true", help="print the certain fixes as a patch for git apply")
    instead = group.add_mutually_exclusive_group()
    instead.add_argument("--explain", metavar="ID", help="show one finding or lead in full, with context and reasons")
    instead.add_argument(
        "--write-baseline", action="store_true", help="accept all that a full scan reports, so that later scans hide it"
    )
    instead.add_argument("--list-checks", action="store_true", help="list the checks and exit")


def _count(text: str) -> int:
    if not re.fullmatch("[0-9]{1,18}", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number, 0 or more")
    return int(text)


def check_combination(namespace: argparse.Namespace) -> None:
    """Refuses an option that would otherwise be passed over in silence."""
    shape = "diff" if namespace.diff else namespace.format or "text"
    for option in ("since", "baseline", "explain"):
        if getattr(namespace, option) == "":  # an unset shell variable, most likely
            raise DriftError(f"--{option} was given an empty value")
    has_a_change = namespace.since or namespace.staged
    if namespace.write_baseline:
        _check_for_a_baseline(namespace)
    if namespace.surface and not has_a_change:
        raise DriftError("--surface describes a change: add --since REV or --staged")
    if namespace.related and not has_a_change and (not namespace.paths or any(map(os.path.isdir, namespace.paths))):
        raise DriftError("--related needs a page, such as README.md, or a change: add --since REV or --staged")
    for option in ("surface", "related"):
        if getattr(namespace, option) and (namespace.explain or shape not in ("text", "json", "markdown")):
            raise DriftError(f"--{option} is part of the text, json and markdown reports only")
    if namespace.show_withheld and (namespace.explain or namespace.list_checks or shape not in ("text", "json")):
        raise DriftError("--show-withheld is part of the text and json reports only")
    if (namespace.explain or namespace.list_checks) and shape not in ("text", "json"):
        raise DriftError(f"{'--explain' if namespace.explain else '--list-checks'} prints text or json only")


def _check_for_a_baseline(namespace: argparse.Namespace) -> None:
    if namespace.since or namespace.staged:
        option = "--staged" if namespace.staged else "--since"
        raise DriftError(f"--write-baseline needs a full scan, and {option} shows only what is new: leave {option} out")
    shapes_a_report = {
        "--json" if namespace.format == "json" else "--format": namespace.format not in (None, "text"),
        "--diff": namespace.diff,
        "--max-findings": namespace.max_findings is not None,
        "--related": namespace.related,
        "--surface": namespace.surface,
        "--show-withheld": namespace.show_withheld,
    }
    for option, is_given in shapes_a_report.items():
        if is_given:
            raise DriftError(f"--write-baseline prints no report: leave {option} out")
