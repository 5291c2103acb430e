"""Score the scanner on a random sample of doc lines that real commits changed together with code.

Each line is model-labelled "stale" if the code change made it false, and else "fine". Its commit is scanned with that
one doc left as it was, with --since the parent. A stale line is

  found    if a finding of any check names it
  led to   if it is found, or one of the first 5 leads names it
  reached  if it is led to, or one of the first 12 related passages holds it

A finding on a fine line is a false alarm.
"""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import command
from harness.clones import check_out, commit_id, git, scratch_clone
from harness.deciders import Deciders
from harness.scanner import report_of

FIRST_LEADS = 5  # as many as an agent is told of
FIRST_PASSAGES = 12
MAX_PASSAGE_LINES = 16  # a longer passage gets no credit for the rest
_REQUIRED = {"repo": str, "commit": str, "doc": str, "line": int, "label": str, "kind": str}


def read_labels(path: Path) -> list[dict]:
    try:
        rows = path.read_text("utf-8").splitlines()
    except (OSError, ValueError) as error:
        raise command.CannotRun(f"cannot read {path}: {error}") from None
    return [_label(row, f"{path}:{number}") for number, row in enumerate(rows, 1) if row.strip()]


def _label(row: str, place: str) -> dict:
    try:
        label = json.loads(row)
    except ValueError as error:
        raise command.CannotRun(f"{place} is not JSON: {error}") from None
    for key, wanted in _REQUIRED.items():
        if not isinstance(label, dict) or not isinstance(label.get(key), wanted):
            raise command.CannotRun(f'{place} needs "{key}" ({wanted.__name__})')
    if label["label"] not in ("stale", "fine"):
        raise command.CannotRun(f'{place}: "label" must be "stale" or "fine"')
    return label


def holds(entry: dict, label: dict) -> bool:
    """Whether a finding, a lead or a passage holds the label's line."""
    doc, _, start = entry["doc"].rpartition(":")
    first = int(start)
    last = min(entry.get("end_line", first), first + MAX_PASSAGE_LINES - 1)
    return doc == label["doc"] and (first <= label["line"] <= last or label["line"] in entry.get("also_at_lines", ()))


def outcome_of(root: Path, label: dict, deciders: Deciders) -> str:
    """The strongest thing that holds the line: "finding", "lead", "passage" or "nothing". Or "crash"."""
    check_out(root, label["commit"])
    parent = commit_id(root, "HEAD^")
    git(root, "restore", f"--source={parent}", "--", label["doc"])
    only_findings_count = label["label"] == "fine"
    report = report_of(root, "--since", parent, "--show-withheld", "--no-leads" if only_findings_count else "--related")
    if report is None:
        return "crash"
    on_its_line = {key: [one for one in report[key] if holds(one, label)] for key in ("findings", "leads", "withheld")}
    deciders.add(label["repo"], on_its_line)
    offered = {
        "finding": report["findings"],
        "lead": report.get("leads", [])[:FIRST_LEADS],
        "passage": report.get("related", [])[:FIRST_PASSAGES],
    }
    for outcome, entries in offered.items():
        if any(holds(entry, label) for entry in entries):
            return outcome
    return "nothing"


def play(clones: Path, repository: str, labels: list[dict], deciders: Deciders) -> list[dict]:
    """This repository's lines, each with its outcome."""
    played = []
    with scratch_clone(clones, repository) as root:
        for label in labels:
            if label["repo"] == repository:
                line = {key: label[key] for key in _REQUIRED}
                played.append(line | {"provable": label.get("provable"), "outcome": outcome_of(root, label, deciders)})
    return played


def recall(stale: list[dict]) -> dict[str, int]:
    outcomes = Counter(line["outcome"] for line in stale)
    found = outcomes["finding"]
    led_to = found + outcomes["lead"]
    return {"stale": len(stale), "found": found, "led_to": led_to, "reached": led_to + outcomes["passage"]}


def summary_of(stale: list[dict], fine: list[dict]) -> dict[str, int]:
    provable = recall([line for line in stale if line["provable"] == "yes"])
    return {
        **recall(stale),
        "provable": provable["stale"],
        "provable_found": provable["found"],
        "fine": len(fine),
        "false_alarms": sum(line["outcome"] == "finding" for line in fine),
        "crashes": sum(line["outcome"] == "crash" for line in stale + fine),
    }


def in_words(counts: dict[str, int]) -> str:
    return ", ".join(f"{name.replace('_', ' ')} {count}" for name, count in counts.items())


def main() -> bool:
    parser = command.parser_for(__doc__)
    command.add_only(parser)
    parser.add_argument("--labels", type=Path, metavar="FILE", help="another sample, in the form of census.jsonl")
    parser.add_argument("--stale-only", action="store_true", help="leave out the fine lines, which take most time")
    parser.add_argument("--jobs", type=command.positive, default=2, help="repositories played at once (default: 2)")
    args = parser.parse_args()
    path = args.labels or args.evidence / "census.jsonl"
    labels = [label for label in read_labels(path) if label["label"] == "stale" or not args.stale_only]
    if not labels:
        raise command.CannotRun(f"{path} has no line to score")
    repositories = command.selected(dict.fromkeys(label["repo"] for label in labels), args.only)
    played, deciders = [], Deciders()
    with ThreadPoolExecutor(args.jobs) as pool:
        for lines in pool.map(lambda repository: play(args.clones, repository, labels, deciders), repositories):
            played += lines

    stale = [line for line in played if line["label"] == "stale"]
    fine = [line for line in played if line["label"] == "fine"]
    listed = stale + [line for line in fine if line["outcome"] != "nothing"]
    for line in listed:
        print("{label} {outcome} {kind} {repo}@{commit:.10} {doc}:{line}".format(**line))
    by_kind = {}
    for kind, _ in Counter(line["kind"] for line in stale).most_common():
        by_kind[kind] = recall([line for line in stale if line["kind"] == kind])
        print(f"{kind}: {in_words(by_kind[kind])}")
    decided = deciders.printed()
    summary = summary_of(stale, fine)
    print(in_words(summary))
    command.write_result(
        args.output, "census", {"summary": summary, "by_kind": by_kind, "lines": listed, "decided_by": decided}
    )
    return not summary["crashes"]


if __name__ == "__main__":
    command.run(main)
