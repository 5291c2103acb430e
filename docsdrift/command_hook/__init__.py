"""`docs-drift --hook HOST`: one event of Claude Code, Codex or Gemini CLI on stdin, and at most one answer on stdout.

These hosts take any exit status but 0 for an order, such as to cancel the edit. So nothing here may raise.
"""

import json
import sys
from collections.abc import Sequence

from ..model.errors import DriftError, origin

HOSTS = ("claude", "codex", "gemini")


def main(arguments: Sequence[str]) -> int:
    try:
        _check_arguments(arguments)
        from .events import read_event
        from .respond import respond

        event = read_event(sys.stdin.buffer.read())
        if event and (answer := respond(event)):
            print(json.dumps(answer), flush=True)
    except DriftError as error:
        print(f"docs-drift: {error}", file=sys.stderr)
    except (Exception, KeyboardInterrupt) as error:
        print(
            f"docs-drift: internal error, please report it: {type(error).__name__} at {origin(error)}", file=sys.stderr
        )
    return 0


def _check_arguments(arguments: Sequence[str]) -> None:
    """All three hosts take the same answers today. The name is asked for so that they can come to differ."""
    valid = [spelling for host in HOSTS for spelling in (["--hook", host], [f"--hook={host}"])]
    if list(arguments) not in valid:
        raise DriftError(f"--hook takes one of {', '.join(HOSTS)}, and no other option")
