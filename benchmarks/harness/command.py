"""The command line, the exit status and the result file that all benchmarks have in common."""

import argparse
import hashlib
import json
import os
import platform
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class CannotRun(Exception):
    """An expected failure: the message says what to do."""


def parser_for(description: str, clones_are_optional: bool = False) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument(
        "clones",
        type=Path,
        nargs="?" if clones_are_optional else None,
        help="holds a clone of each repository, bare or not, as OWNER+NAME, OWNER+NAME/repo or OWNER__NAME",
    )
    parser.add_argument("--evidence", type=Path, default=ROOT / "evidence", help="holds the pins, cases and labels")
    parser.add_argument("--output", type=Path, help="the JSON result (default: a file in build/benchmarks)")
    return parser


def add_only(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--only", action="append", metavar="OWNER/NAME", help="just this repository; repeatable")


def add_jobs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--jobs", type=positive, default=2, help="repositories played at once (default: 2)")


def selected(repositories: Iterable[str], only: list[str] | None) -> list[str]:
    known = list(repositories)
    if unknown := set(only or ()).difference(known):
        raise CannotRun(f"--only {min(unknown)} is not one of: {', '.join(known)}")
    return [name for name in known if not only or name in only]


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def read_json(path: Path) -> dict:
    try:
        return json.loads(path.read_text("utf-8"))
    except (OSError, ValueError) as error:
        raise CannotRun(f"cannot read {path}: {error}") from None


def write_json(path: Path, content: dict) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content, indent=2) + "\n", "utf-8", newline="\n")


def write_result(output: Path | None, name: str, result: dict) -> None:
    path = output or ROOT / "build" / "benchmarks" / f"{name}.json"
    write_json(path, {"benchmark": name, **result})
    print(f"wrote {path}", file=sys.stderr)


def machine() -> dict:
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    models = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return {
        "system": platform.system(),
        "processor": next(models, platform.machine()),
        "cores": len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count(),
        "load_at_start": round(os.getloadavg()[0], 1) if hasattr(os, "getloadavg") else None,
        "python": platform.python_version(),
    }


def draw(items: list, count: int, key: Callable[..., str]) -> list:
    """A random sample, by the hash of each item's key: other items coming or going do not reshuffle it."""
    return sorted(items, key=lambda item: hashlib.sha256(key(item).encode(errors="replace")).digest())[:count]


def share(part: int, whole: int) -> str:
    return f"{part}/{whole}" + (f" ({part / whole:.1%})" if whole else "")


def in_words(counts: dict[str, int]) -> str:
    return ", ".join(f"{name.replace('_', ' ')} {count}" for name, count in counts.items())


def run(main: Callable[[], bool]) -> None:
    """Exits with 0 if `main` says that its figures are complete, 1 if not, and 2 if it could not run."""
    sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")
    try:
        sys.exit(0 if main() else 1)
    except CannotRun as error:
        print(f"{Path(sys.argv[0]).name}: {error}", file=sys.stderr)
        sys.exit(2)
