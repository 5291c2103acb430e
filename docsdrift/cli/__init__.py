"""The command line, also run as `hermes docs-drift`."""

import argparse
import sys
from collections.abc import Callable, Sequence
from typing import NoReturn

from ..model.errors import DriftError, origin
from ..model.garbage import collected_rarely
from . import console
from .arguments import add_arguments, add_host_arguments, check_combination

__all__ = ["add_arguments", "main", "run"]

COULD_NOT_RUN = 2
INTERRUPTED = 130  # what a shell reports for Ctrl-C

Command = Callable[[argparse.Namespace], int]


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        console.warn(f"{message} (see --help)")
        raise SystemExit(COULD_NOT_RUN)


def _dispatch(namespace: argparse.Namespace) -> int:
    from .commands import dispatch

    return dispatch(namespace)


def _later_paths(words: list[str], parser: argparse.ArgumentParser) -> list[str]:
    """The paths that argparse leaves over, as README.md in `docs-drift AGENTS.md --json README.md`."""
    end = words.index("--") if "--" in words else len(words)  # after "--" each word is a path
    if unknown := [word for word in words[:end] if word.startswith("-")]:
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    return words[:end] + words[end + 1 :]


def main(argv: Sequence[str] | None = None, command: Command = _dispatch) -> int:
    """The GitHub Action passes its own `command`, to make several reports of one scan."""
    arguments = sys.argv[1:] if argv is None else list(argv)
    if any(argument.partition("=")[0] == "--hook" for argument in arguments):
        from .. import command_hook  # not through the parser, whose errors exit with 2

        return command_hook.main(arguments)
    parser = _Parser(prog="docs-drift", allow_abbrev=False)
    add_arguments(parser)
    add_host_arguments(parser)
    try:
        namespace, later = parser.parse_known_args(arguments)
        namespace.paths += _later_paths(later, parser)
        if namespace.mcp and len(arguments) > 1:
            parser.error("--mcp takes no other argument")
    except SystemExit as stop:
        return COULD_NOT_RUN if stop.code else 0
    if namespace.mcp:
        from .. import mcp

        return mcp.main()
    return run(namespace, command)


def run(namespace: argparse.Namespace, command: Command = _dispatch) -> int:
    """The exit status. Whatever goes wrong becomes one line on stderr."""
    try:
        check_combination(namespace)
        with collected_rarely():
            return command(namespace)
    except DriftError as error:
        console.warn(str(error))
    except KeyboardInterrupt:
        console.warn("interrupted")
        return INTERRUPTED
    except Exception as error:  # status 1 would say "found drift"
        console.warn(f"internal error, please report it: {origin(error, frames=3)}: {error!r}")
    return COULD_NOT_RUN
