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
        host = _host(arguments)
        from .events import read_event
        from .respond import respond

        event = read_event(sys.stdin.buffer.read(), host)
        if event and (answer := respond(event)):
            print(json.dumps(answer), flush=True)
    except DriftError as error:
        print(f"docs-drift: {error}", file=sys.stderr)
    except (Exception, KeyboardInterrupt) as error:
        print(
            f"docs-drift: internal error, please report it: {type(error).__name__} at {origin(error)}", file=sys.stderr
        )
    return 0


def _host(arguments: Sequence[str]) -> str:
    for host in HOSTS:
        if list(arguments) in (["--hook", host], [f"--hook={host}"]):
            return host
    raise DriftError(f"--hook takes one of {', '.join(HOSTS)}, and no other option")
