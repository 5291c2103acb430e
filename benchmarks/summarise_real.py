"""Summarise the results of demo/run_real.py as a Markdown table: how often the docs ended up right."""

import argparse
import json
import math
import statistics
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

_Z = 1.96  # for a 95% interval
_HEADINGS = ("Model", "Task", "Plugin", "Sessions", "Cut short", "Code done", "Docs right", "95% interval", "Requests")


class Session(NamedTuple):
    model: str
    task: str
    arm: str
    finished: bool
    code_done: bool
    docs_right: bool
    requests: int


def parse(line: str) -> Session:
    record = json.loads(line)
    return Session(
        model=record["model"] + (" (with shell)" if record["shell"] else ""),
        task=record["task"],
        arm=record["arm"],
        finished=record["ended"] == "finished",
        code_done=record["code_done"],
        docs_right=not record["doc_problems"],
        requests=record["requests"],
    )


def wilson_interval(hits: int, total: int) -> tuple[float, float]:
    """Unlike the normal approximation, this stays honest for few sessions and for none or all of them."""
    centre = hits + _Z**2 / 2
    spread = _Z * math.sqrt(hits * (total - hits) / total + _Z**2 / 4)
    return max(0.0, (centre - spread) / (total + _Z**2)), (centre + spread) / (total + _Z**2)


def figures(sessions: list[Session]) -> tuple[str, ...]:
    finished = [session for session in sessions if session.finished]
    # A session that left the code alone has right docs for free, so only the others are scored.
    scored = [session for session in finished if session.code_done]
    right = sum(session.docs_right for session in scored)
    interval = "{:.0%} to {:.0%}".format(*wilson_interval(right, len(scored))) if scored else "none"
    requests = statistics.mean(session.requests for session in sessions)
    counts = (len(sessions), len(sessions) - len(finished), len(scored))
    return (*map(str, counts), f"{right} of {len(scored)}", interval, f"{requests:.1f}")


def table(sessions: list[Session]) -> str:
    groups: dict[tuple[str, str, str], list[Session]] = defaultdict(list)
    for session in sessions:
        groups[session.model, session.task, session.arm].append(session)
    if len({session.task for session in sessions}) > 1:
        for session in sessions:
            groups[session.model, "all tasks", session.arm].append(session)
    rows = [_HEADINGS, ("---",) * len(_HEADINGS), *((*key, *figures(group)) for key, group in groups.items())]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="files written by demo/run_real.py")
    sessions: list[Session] = []
    for path in parser.parse_args().files:
        try:
            sessions += map(parse, filter(None, path.read_text(encoding="utf-8").splitlines()))
        except OSError as error:
            parser.error(f"cannot read {path}: {error.strerror}")
        except (ValueError, KeyError, TypeError):
            parser.error(f"{path} was not written by demo/run_real.py")
    print(table(sessions))


if __name__ == "__main__":
    main()
