"""Scan a set of repositories at their pinned commits, and count the findings that are labelled true.

Every finding needs a label, under its id, in labels/SET.json; with --opt-in, in labels/SET_opt_in.json.
"""

from harness import command
from harness.clones import check_out, pin, pins, scratch_clone
from harness.deciders import Deciders
from harness.labels import Labels, add_unlabelled, with_context
from harness.scanner import report_of

OPT_IN = "path-ref-missing,cli-flag-undocumented,env-undocumented"


def counts(judged: list[dict]) -> dict:
    verdicts = [entry["true"] for entry in judged]
    return {"true": verdicts.count(True), "false": verdicts.count(False), "unlabelled": verdicts.count(None)}


def main() -> bool:
    parser = command.parser_for(__doc__)
    command.add_only(parser)
    add_unlabelled(parser)
    parser.add_argument("--set", choices=("tuned", "unseen"), default="tuned", help="default: tuned")
    parser.add_argument("--pin", action="store_true", help="first pin each unpinned repository at its newest commit")
    parser.add_argument("--opt-in", action="store_true", help=f"judge a sample of {OPT_IN} instead")
    parser.add_argument("--sample", type=command.positive, default=60, help="its size (default: 60)")
    parser.add_argument("--seed", type=int, default=1, help="its seed (default: 1)")
    args = parser.parse_args()
    if args.pin:
        pin(args.evidence, args.clones, args.set)
    name = args.set + ("_opt_in" if args.opt_in else "")
    commits, labels = pins(args.evidence, args.set), Labels(args.evidence, name)
    scanned = {repository: commits[repository] for repository in command.selected(commits, args.only)}
    found, crashes, deciders = [], [], Deciders()
    for repository, commit in scanned.items():
        with scratch_clone(args.clones, repository) as root:
            check_out(root, commit)
            report = report_of(root, "--show-withheld", *(["--checks", OPT_IN] if args.opt_in else []))
            if report is None:
                crashes.append(repository)
                print("CRASH", repository)
                continue
            deciders.add(repository, report)
            found += [(repository, with_context(root, finding)) for finding in report["findings"]]
    decided = deciders.printed()
    summary = {"findings": len(found), "crashes": len(crashes)}
    if args.opt_in:
        found = command.draw(found, args.sample, lambda item: f"{args.seed} {item[0]} {item[1]['id']}")
        summary |= {"sample": len(found), "seed": args.seed}
    judged = [labels.judge(repository, commits[repository], finding["id"], finding) for repository, finding in found]
    summary |= counts(judged)
    checks = sorted({entry["check"] for entry in judged})
    by_check = {check: counts([entry for entry in judged if entry["check"] == check]) for check in checks}
    print(*(f"{key} {count}" for key, count in summary.items()), sep=", ")
    if not labels.unlabelled:
        print("precision", command.share(summary["true"], len(judged)))
    result = {"summary": summary, "by_check": by_check, "scanned": scanned, "crashes": crashes, "findings": judged}
    command.write_result(args.output, f"precision_{name}", result | {"decided_by": decided})
    return labels.finish(args.unlabelled) and not crashes


if __name__ == "__main__":
    command.run(main)
