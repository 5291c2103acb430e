"""Score the scanner on drift that escaped: its author missed it, and a later commit mended the doc.

A line is model-labelled "stale" (a code change made it false), "missing" (a code change added something that a list
lacks) or "born-false" (it was wrong when it was written). The commit that caused it is scanned with --since its parent.

  found    a finding names the line
  told     that, or one of the first 5 leads does; for "missing", or one of the first 5 of `added` has that doc and name
  reached  that, or one of the first 12 related passages holds the line
  later    a finding or a lead names the line in a full scan just before the mend; not tried for "missing"

A label without "fixed_in" was mended in its own commit, so that doc is put back first, and there is no later scan.
A label with "first_line" and "last_line", as in additions.jsonl, is told only by `added`, within those lines.
"""

from collections import Counter
from pathlib import Path

from harness import command
from harness.clones import check_out
from harness.samples import (
    FIRST_PASSAGES,
    FIRST_TOLD,
    REQUIRED,
    check_out_with_old_doc,
    folded,
    holds,
    play_sample,
    read_sample,
)
from harness.scanner import report_of

VERDICTS = ("stale", "missing", "born-false")


def further_keys(label: dict) -> dict[str, type]:
    """The keys that this label needs because of its others."""
    keys = {"name": str}
    if "fixed_in" in label:
        keys |= {"fixed_in": str, "fixed_doc": str, "fixed_line": int}
    if "first_line" in label:
        keys |= {"first_line": int, "last_line": int}
    return keys


def names_gap(entry: dict, label: dict) -> bool:
    """Whether an entry of `added` says that the label's doc, or its list if it has one, lacks the label's name.

    One name may hold the other, as `Client.close` holds `close`.
    """
    doc, _, line = entry["doc"].rpartition(":")
    shorter, longer = sorted((folded(entry["name"]), folded(label["name"])), key=len)
    if doc != label["doc"] or not shorter or shorter not in longer:
        return False
    places = [int(line), *entry.get("also_at_lines", ())]
    return "first_line" not in label or any(label["first_line"] <= place <= label["last_line"] for place in places)


def outcome_in(report: dict, label: dict) -> str:
    """The strongest thing that tells of the label: "finding", "lead", "added", "passage" or "nothing"."""
    is_added = label["label"] == "missing" and any(
        names_gap(one, label) for one in report.get("added", [])[:FIRST_TOLD]
    )
    if "first_line" in label:  # its line is that of a neighbour, about which nothing is wrong
        return "added" if is_added else "nothing"
    if any(holds(finding, label) for finding in report["findings"]):
        return "finding"
    if any(holds(lead, label) for lead in report["leads"][:FIRST_TOLD]):
        return "lead"
    if is_added:
        return "added"
    return "passage" if any(holds(one, label) for one in report.get("related", [])[:FIRST_PASSAGES]) else "nothing"


def outcome_at_cause(root: Path, label: dict) -> str:
    if "fixed_in" in label:
        check_out(root, label["commit"])
    else:
        check_out_with_old_doc(root, label["commit"], label["doc"])
    passages = () if "first_line" in label else ("--related",)
    report = report_of(root, "--since", "HEAD^", *passages)
    return "crash" if report is None else outcome_in(report, label)


def outcome_later(root: Path, label: dict) -> str:
    """What a full scan just before the mend does with the line: "named", "nothing", "crash" or "not tried"."""
    if label["label"] == "missing" or "fixed_in" not in label:
        return "not tried"
    check_out(root, label["fixed_in"] + "^")
    report = report_of(root)
    if report is None:
        return "crash"
    place = {"doc": label["fixed_doc"], "line": label["fixed_line"]}
    return "named" if any(holds(entry, place) for entry in report["findings"] + report["leads"]) else "nothing"


def play(root: Path, labels: list[dict]) -> list[dict]:
    """One repository's lines, each with its outcomes."""
    played = []
    for label in labels:
        line = {key: label[key] for key in (*REQUIRED, "name")}
        played.append(line | {"outcome": outcome_at_cause(root, label), "later": outcome_later(root, label)})
    return played


def counts_of(lines: list[dict]) -> dict[str, int]:
    outcomes, later = Counter(line["outcome"] for line in lines), Counter(line["later"] for line in lines)
    told = outcomes["finding"] + outcomes["lead"] + outcomes["added"]
    return {
        "lines": len(lines),
        "found": outcomes["finding"],
        "told": told,
        "reached": told + outcomes["passage"],
        "later": later["named"],
        "crashes": outcomes["crash"] + later["crash"],
    }


def counts_by(key: str, played: list[dict]) -> dict[str, dict[str, int]]:
    """The counts for each value of a key. They are printed too."""
    counts = {}
    for value in sorted({line[key] for line in played}):
        counts[value] = counts_of([line for line in played if line[key] == value])
        print(f"{value}: {command.in_words(counts[value])}")
    return counts


def main() -> bool:
    parser = command.parser_for(__doc__)
    command.add_only(parser)
    command.add_jobs(parser)
    parser.add_argument("--labels", type=Path, metavar="FILE", help="another sample, such as evidence/additions.jsonl")
    args = parser.parse_args()
    path = args.labels or args.evidence / "escaped.jsonl"
    labels = read_sample(path, VERDICTS, further_keys)
    if not labels:
        raise command.CannotRun(f"{path} has no line to score")
    played = play_sample(args.clones, labels, args.only, args.jobs, play)
    for line in played:
        print("{label} {outcome} (later: {later}) {kind} {repo}@{commit:.10} {doc}:{line} {name}".format(**line))
    groups = {f"by_{key}": counts_by(key, played) for key in ("repo", "kind", "label")}
    summary = counts_of(played)
    print(f"{command.in_words(summary)}; told {command.share(summary['told'], summary['lines'])}")
    command.write_result(args.output, path.stem, {"summary": summary, **groups, "lines": played})
    return not summary["crashes"]


if __name__ == "__main__":
    command.run(main)
