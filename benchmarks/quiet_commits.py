"""Play each repository's newest commits whole, with --since the parent. Most should draw no finding and no lead.

Every finding needs a label in labels/quiet_commits.json, under the key ID@COMMIT that is printed for it.
Leads are counted and printed, and need no label.
"""

from harness import command
from harness.clones import check_out, commit_id, git, pins, scratch_clone
from harness.deciders import Deciders
from harness.labels import Labels, add_unlabelled, with_context
from harness.scanner import report_of


def noted(repository: str, commit: str, lead: dict) -> dict:
    """Prints a lead, and gives it as a result holds it. Its name is left out: it may be words that a doc copied."""
    print("lead", f"{repository}@{commit:.10}", lead["doc"], lead["why"])
    return {"repository": repository, "commit": commit} | {key: lead[key] for key in ("doc", "also_at_lines", "code")}


def main() -> bool:
    parser = command.parser_for(__doc__)
    command.add_only(parser)
    add_unlabelled(parser)
    parser.add_argument("--set", choices=("tuned", "census", "other"), default="tuned", help="default: tuned")
    parser.add_argument("--commits", type=command.positive, default=40, help="of each repository (default: 40)")
    args = parser.parse_args()
    commits, labels = pins(args.evidence, args.set), Labels(args.evidence, "quiet_commits")
    played, crashes, judged, leads = 0, [], [], []
    deciders = Deciders()
    for repository in command.selected(commits, args.only):
        with scratch_clone(args.clones, repository) as root:
            newest = commit_id(root, commits[repository])
            for commit in git(root, "rev-list", "--no-merges", "--min-parents=1", f"-{args.commits}", newest).split():
                check_out(root, commit)
                report = report_of(root, "--since", "HEAD^", "--show-withheld")
                played += 1
                if report is None:
                    crashes.append(f"{repository}@{commit}")
                    print("CRASH", crashes[-1])
                    continue
                deciders.add(repository, report)
                for finding in report["findings"]:
                    key = f"{finding['id']}@{commit:.10}"  # the same id can be true at one commit and false at another
                    judged.append(labels.judge(repository, commit, key, with_context(root, finding)))
                leads += [noted(repository, commit, lead) for lead in report["leads"]]
    decided = deciders.printed()
    summary = {
        "commits": played,
        "with_a_finding": len({entry["commit"] for entry in judged}),
        "with_a_false_finding": len({entry["commit"] for entry in judged if entry["true"] is False}),
        "with_a_lead": len({entry["commit"] for entry in leads}),
        "unlabelled": len(labels.unlabelled),
        "crashes": len(crashes),
    }
    print(*(f"{name.replace('_', ' ')} {count}" for name, count in summary.items()), sep=", ")
    name = "quiet_commits" if args.set == "tuned" else f"quiet_commits_{args.set}"
    result = {"summary": summary, "crashes": crashes, "findings": judged, "leads": leads, "decided_by": decided}
    command.write_result(args.output, name, result)
    return labels.finish(args.unlabelled) and not crashes


if __name__ == "__main__":
    command.run(main)
