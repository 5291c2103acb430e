"""The command line of docs-drift-probe."""

import argparse
import re

from .. import __version__
from .records import DEFAULT_SECONDS, MOST_SECONDS

_ABOUT = (
    "Like make, this runs the commands and requests the addresses that the repository's files name: use it only in a "
    "repository that you trust. It records what they do today, and says when that changes and which doc lines still "
    "show the old behaviour."
)


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="docs-drift-probe", description=_ABOUT, allow_abbrev=False)
    top.add_argument("--version", action="version", version=f"docs-drift-probe {__version__}")
    top.add_argument("--mcp", action="store_true", help="serve the existing contracts over MCP, on stdin and stdout")
    commands = top.add_subparsers(dest="command")
    commands.add_parser("discover", help="propose --help and --version probes; runs none")

    accept = commands.add_parser("accept", help="record what a command or an endpoint does now")
    accept.add_argument("names", nargs="*", metavar="N", help="existing probes (default: all)")
    accept.add_argument("--name", help="of the new probe")
    target = accept.add_mutually_exclusive_group()
    target.add_argument("--run", metavar="CMD", help="a command, which is run with no shell")
    target.add_argument("--url", help="an address, which gets a GET request")
    target.add_argument("--discovered", action="store_true", help="each new probe that discover proposes")
    accept.add_argument(
        "--header",
        action="append",
        default=[],
        type=_header,
        metavar="NAME=VARIABLE",
        help="with --url: send a header whose value is in this environment variable",
    )
    accept.add_argument("--timeout", type=_seconds, metavar="SECONDS", help=f"default: {DEFAULT_SECONDS:g}")

    verify = commands.add_parser("verify", help="run the probes again and compare; writes nothing")
    verify.add_argument("names", nargs="*", metavar="N", help="default: all")
    shape = verify.add_mutually_exclusive_group()
    shape.add_argument("--format", choices=("text", "json", "markdown"), default="text")
    shape.add_argument("--json", action="store_const", dest="format", const="json", help="the same as --format json")
    verify.add_argument("--strict", action="store_true", help="exit with 1 unless every probe holds")
    verify.add_argument("--quiet", action="store_true", help="print nothing if every probe holds")

    verdict = commands.add_parser("verdict", help="accept a probe's present change, and remember the verdict")
    verdict.add_argument("name", metavar="N")
    verdict.add_argument("verdict", choices=("safe", "breaking"))
    commands.add_parser("history", help="list a probe's verdicts").add_argument("name", metavar="N")
    return top


def _header(text: str) -> tuple[str, str]:
    """The two names in HEADER=VARIABLE. The error does not quote the text, which may be the secret itself."""
    match = re.fullmatch(r"([A-Za-z][\w-]*+)=([A-Za-z_]\w*+)", text, re.ASCII)
    if not match:
        raise argparse.ArgumentTypeError("give a header's name and a variable's name, as in Authorization=API_TOKEN")
    return match[1], match[2]


def _seconds(text: str) -> float:
    if not re.fullmatch(r"\d{1,4}(?:\.\d{1,3})?", text) or not 0 < float(text) <= MOST_SECONDS:
        raise argparse.ArgumentTypeError(f"give a number of seconds above 0 and at most {MOST_SECONDS}")
    return float(text)
