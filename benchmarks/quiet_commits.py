"""Play each tuned repository's newest commits whole, with --since the parent. Most should draw no finding.

Every finding needs a label in labels/quiet_commits.json, under the key ID@COMMIT that is printed for it.
"""

from harness import command
from harness.clones import check_out, commit_id, git, pins, scratch_clone
from harness.labels import Labels, add_unlabelled, with_context
from harness.scanner import scan


def main() -> bool:
    parser = command.parser_for(__doc__)
    command.add_only(parser)
    add_unlabelled(parser)
    parser.add_argument("--commits", type=command.positive, default=40, help="of each repository (default: 40)")
    args = parser.parse_args()
    commits, labels = pins(args.evidence, "tuned"), Labels(args.evidence, "quiet_commits")
    played, crashes, judged = 0, [], []
    for repository in command.selected(commits, args.only):
        with scratch_clone(args.clones, repository) as root:
            newest = commit_id(root, commits[repository])
            for commit in git(root, "rev-list", "--no-merges", "--min-parents=1", f"-{args.commits}", newest).split():
                check_out(root, commit)
                findings = scan(root, "--since", "HEAD^")
                played += 1
                if findings is None:
                    crashes.append(f"{repository}@{commit}")
                    print("CRASH", crashes[-1])
                for finding in findings or ():
                    key = f"{finding['id']}@{commit:.10}"  # the same id can be true at one commit and false at another
                    judged.append(labels.judge(repository, commit, key, with_context(root, finding)))
    summary = {
        "commits": played,
        "with_a_finding": len({entry["commit"] for entry in judged}),
        "with_a_false_finding": len({entry["commit"] for entry in judged if entry["true"] is False}),
        "unlabelled": len(labels.unlabelled),
        "crashes": len(crashes),
    }
    print(*(f"{name.replace('_', ' ')} {count}" for name, count in summary.items()), sep=", ")
    command.write_result(args.output, "quiet_commits", {"summary": summary, "crashes": crashes, "findings": judged})
    return labels.finish(args.unlabelled) and not crashes


if __name__ == "__main__":
    command.run(main)
