"""Time the hooks and the command line, as medians, beside git on the same tree.

With CLONES the tree is seven real projects in one repository; without, it is generated.
A missed goal is shown but is no failure. A row whose answer is wrong is one.
"""

import argparse
import compileall
import sys
import tempfile
from pathlib import Path

from harness import command
from harness.clones import git
from harness.long_session import EDITS
from harness.speed_rows import ROWS, Absent, Bench
from harness.timing import BadSample

NAME_WIDTH = max(map(len, ROWS)) + 2


def measure(name: str, bench: Bench) -> dict:
    row = ROWS[name]
    entry = {"row": name, "what": row.what, "goals": row.goals}
    try:
        figures = row.measure(bench)
    except Absent as reason:
        return entry | {"status": "skipped", "reason": str(reason)}
    except BadSample as error:
        print(f"{name}: {error}", file=sys.stderr)  # may quote the repository, so it stays out of the result
        return entry | {"status": "failed"}
    # A goal may have no figure, as one that compares with --beside when that is not given.
    entry["goals"] = goals = {key: most for key, most in row.goals.items() if key in figures}
    met = all(figures[key] <= most for key, most in goals.items())
    status = "measured" if not goals else "met" if met else "missed"
    return entry | {"status": status, "figures": {key: float(f"{value:.4g}") for key, value in figures.items()}}


def shown(key: str, value: float) -> str:
    if not key.endswith("seconds"):
        return f"{key} {value:g}"
    scale, unit = (1, "s") if value >= 1 else (1e3, "ms") if value >= 1e-3 else (1e6, "us")
    return f"{key.removesuffix('seconds').replace('_', ' ')}{value * scale:.3g} {unit}"


def table_line(entry: dict) -> str:
    figures = ", ".join(shown(*figure) for figure in entry.get("figures", {}).items()) or entry.get("reason", "")
    goals = ", ".join(shown(*goal) for goal in entry["goals"].items())
    line = f"{entry['row']:<{NAME_WIDTH}}{entry['status']:<9}{figures}"
    return f"{line}  [at most: {goals}]" if goals else line


def checkout(text: str) -> Path:
    if not Path(text, "docsdrift", "__main__.py").is_file():
        raise argparse.ArgumentTypeError(f"{text} is not a checkout of docs-drift")
    return Path(text).resolve()


def main() -> bool:
    parser = command.parser_for(__doc__, clones_are_optional=True)
    parser.epilog = "rows:\n" + "\n".join(f"  {name:<{NAME_WIDTH}}{row.what}" for name, row in ROWS.items())
    parser.add_argument("--rows", default=",".join(ROWS), help="comma-separated (default: all)")
    parser.add_argument("--runs", type=command.positive, default=5, help="samples for each median (default: 5)")
    parser.add_argument("--files", type=command.positive, default=20_000, help="of a generated tree (default: 20000)")
    parser.add_argument("--edits", type=command.positive, default=EDITS, help=f"of the long session (default: {EDITS})")
    parser.add_argument("--tree", type=Path, help="build the tree here and keep it, or use the one built here before")
    parser.add_argument(
        "--beside", type=checkout, metavar="CHECKOUT", help="measure the rename and real-* rows with this version too"
    )
    command.add_only(parser)
    args = parser.parse_args()
    names = args.rows.split(",")
    if unknown := set(names).difference(ROWS):
        parser.error(f"no row {min(unknown)!r}; choose from {', '.join(ROWS)}")
    for folder in filter(None, (command.ROOT, args.beside)):
        compileall.compile_dir(folder / "docsdrift", quiet=2)  # as an installed package is
    result = {"machine": command.machine() | {"git": git(command.ROOT, "version").split()[2]}, "runs": args.runs}
    print(", ".join(f"{key} {value}" for key, value in result["machine"].items()))
    if args.beside:
        result["beside"] = git(args.beside, "rev-parse", "--short", "HEAD", check=False).strip() or "not a commit"
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(args, Path(scratch).resolve())
        for name in names:
            rows.append(measure(name, bench))
            print(table_line(rows[-1]))
        if tree := vars(bench).get("tree"):  # built only if a row needed it
            result["tree"] = {"origin": tree.origin, "files": git(tree.root, "ls-files", "-z").count("\0")}
            print("{origin} tree of {files:,} files".format(**result["tree"]))
    command.write_result(args.output, "speed", result | {"rows": rows})
    return all(row["status"] != "failed" for row in rows)


if __name__ == "__main__":
    command.run(main)
