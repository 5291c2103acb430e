"""Score the scanner on a random sample of doc lines that real commits changed together with code.

Each line is model-labelled "stale" if the code change made it false, and else "fine". Its commit is scanned with that
one doc left as it was, with --since the parent. A stale line is

  found    if a finding of any check names it
  led to   if it is found, or one of the first 5 leads names it
  reached  if it is led to, or one of the first 12 related passages holds it

A finding on a fine line is a false alarm.
"""

from collections import Counter, defaultdict
from functools import partial
from pathlib import Path
from statistics import mean

from harness import command
from harness.deciders import Deciders
from harness.samples import (
    FIRST_PASSAGES,
    FIRST_TOLD,
    REQUIRED,
    check_out_with_old_doc,
    holds,
    play_sample,
    read_sample,
)
from harness.scanner import report_of


def outcome_of(report: dict | None, label: dict, deciders: Deciders) -> str:
    """The strongest thing that holds the line: "finding", "lead", "passage" or "nothing". Or "crash"."""
    if report is None:
        return "crash"
    if label["label"] == "fine":  # only a finding counts against it
        report = report | {"leads": [], "related": []}
    on_its_line = {key: [one for one in report[key] if holds(one, label)] for key in ("findings", "leads", "withheld")}
    deciders.add(label["repo"], on_its_line)
    offered = {
        "finding": report["findings"],
        "lead": report["leads"][:FIRST_TOLD],
        "passage": report.get("related", [])[:FIRST_PASSAGES],
    }
    for outcome, entries in offered.items():
        if any(holds(entry, label) for entry in entries):
            return outcome
    return "nothing"


def play(deciders: Deciders, root: Path, labels: list[dict]) -> list[dict]:
    """One repository's lines, each with its outcome. Lines of the same commit and doc share a scan."""
    by_scan = defaultdict(list)
    for label in labels:
        by_scan[label["commit"], label["doc"]].append(label)
    played = []
    for (commit, doc), sharing in by_scan.items():
        check_out_with_old_doc(root, commit, doc)
        any_is_stale = any(label["label"] == "stale" for label in sharing)
        report = report_of(root, "--since", "HEAD^", "--show-withheld", "--related" if any_is_stale else "--no-leads")
        for label in sharing:
            line = {key: label[key] for key in REQUIRED}
            played.append(line | {"provable": label.get("provable"), "outcome": outcome_of(report, label, deciders)})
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


def recall_by(key: str, stale: list[dict]) -> dict[str, dict[str, int]]:
    """The recall for each value of a key, the commonest first. It is printed too."""
    recalls = {}
    for value, _ in Counter(line[key] for line in stale).most_common():
        recalls[value] = recall([line for line in stale if line[key] == value])
        print(f"{value}: {command.in_words(recalls[value])}")
    return recalls


def mean_shares(recalls: list[dict[str, int]]) -> dict[str, float]:
    """The shares of stale lines when each of `recalls` weighs the same, however many lines it has."""
    tiers = ("found", "led_to", "reached") if recalls else ()
    return {tier: round(mean(one[tier] / one["stale"] for one in recalls), 3) for tier in tiers}


def main() -> bool:
    parser = command.parser_for(__doc__)
    command.add_only(parser)
    parser.add_argument("--labels", type=Path, metavar="FILE", help="another sample, in the form of census.jsonl")
    parser.add_argument("--stale-only", action="store_true", help="leave out the fine lines, which take most time")
    command.add_jobs(parser)
    args = parser.parse_args()
    path = args.labels or args.evidence / "census.jsonl"
    labels = [
        label for label in read_sample(path, ("stale", "fine")) if label["label"] == "stale" or not args.stale_only
    ]
    if not labels:
        raise command.CannotRun(f"{path} has no line to score")
    deciders = Deciders()
    played = play_sample(args.clones, labels, args.only, args.jobs, partial(play, deciders))

    stale = [line for line in played if line["label"] == "stale"]
    fine = [line for line in played if line["label"] == "fine"]
    listed = stale + [line for line in fine if line["outcome"] != "nothing"]
    for line in listed:
        print("{label} {outcome} {kind} {repo}@{commit:.10} {doc}:{line}".format(**line))
    by_kind, by_repository = recall_by("kind", stale), recall_by("repo", stale)
    decided = deciders.printed()
    means = mean_shares(list(by_repository.values()))
    if means:
        shares = "found {found:.1%}, led to {led_to:.1%}, reached {reached:.1%}".format(**means)
        print(f"mean over {len(by_repository)} repositories: {shares}")
    summary = summary_of(stale, fine)
    print(command.in_words(summary))
    result = {"summary": summary, "mean_over_repositories": means, "by_kind": by_kind, "by_repository": by_repository}
    command.write_result(args.output, path.stem, result | {"lines": listed, "decided_by": decided})
    return not summary["crashes"]


if __name__ == "__main__":
    command.run(main)
