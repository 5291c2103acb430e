"""Play each repository's newest commits whole, with --since the parent. Most should draw no note.

A note is a finding, a lead or an entry of `added`. Each needs a label in labels/quiet_commits.json, under the key
printed for it. "true" means that the doc deserves an edit there. To label without playing the commits twice:

  quiet_commits.py CLONES --output RESULT --unlabelled FILE
  (read FILE and write the labels)
  quiet_commits.py --relabel RESULT
"""

from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import command
from harness.clones import check_out, commit_id, git, pins, scratch_clone
from harness.deciders import Deciders
from harness.labels import Labels, add_unlabelled, with_context
from harness.scanner import report_of, without_text

SETS = ("tuned", "census", "other", "docs")
SORTS = ("findings", "leads", "added")
_LEAD_KEYS = ("source", "doc", "also_at_lines", "code")  # not its name, which may be words that a doc copied


def key_of(sort: str, note: dict, commit: str) -> str:
    """The key of a note's label. It holds the commit, since the same note can be true at one and false at another."""
    if sort == "findings":
        return f"{note['id']}@{commit:.10}"
    if sort == "leads":
        return f"lead:{note['doc']}@{commit:.10}"
    return f"added:{note['name']}:{note['doc']}@{commit:.10}"


def published(sort: str, note: dict) -> dict:
    """The note as a result holds it: without the repository's text."""
    kept = {key: note[key] for key in _LEAD_KEYS} if sort == "leads" else without_text(note)
    return kept | {key: note[key] for key in ("repository", "commit", "key")}


def play_repository(clones: Path, repository: str, newest: str, count: int) -> list[tuple[str, dict | None]]:
    """Each commit with its report, or None after a crash. Each note has its key, and what a labeller needs."""
    played = []
    with scratch_clone(clones, repository) as root:
        for commit in git(
            root, "rev-list", "--no-merges", "--min-parents=1", f"-{count}", commit_id(root, newest)
        ).split():
            check_out(root, commit)
            report = report_of(root, "--since", "HEAD^", "--show-withheld")
            if report is not None:
                subject = git(root, "log", "-1", "--format=%s").strip()
                origin = {"repository": repository, "commit": commit, "subject": subject}
                for sort in SORTS:
                    report[sort] = [
                        with_context(root, note) | origin | {"key": key_of(sort, note, commit)}
                        for note in report.get(sort, ())
                    ]
            played.append((commit, report))
    return played


def play(args: Namespace, sets: list[str]) -> dict:
    """A result whose notes have no verdict yet, and still hold the repositories' text."""
    commits = pins(args.evidence, *sets)
    repositories = command.selected(commits, args.only)
    result = {"played": {}, "crashes": [], "findings": [], "leads": [], "added": []}
    deciders = Deciders()
    with ThreadPoolExecutor(args.jobs) as pool:
        runs = pool.map(lambda name: play_repository(args.clones, name, commits[name], args.commits), repositories)
        for repository, played in zip(repositories, runs, strict=True):
            print(f"played {len(played)} commits of {repository}")
            result["played"][repository] = len(played)
            for commit, report in played:
                if report is None:
                    result["crashes"].append(f"{repository}@{commit}")
                    print("CRASH", result["crashes"][-1])
                    continue
                deciders.add(repository, report)
                for sort in SORTS:
                    result[sort] += report[sort]
    return result | {"decided_by": deciders.printed()}


def earlier_result(path: Path) -> dict:
    result = command.read_json(path)
    if not (isinstance(result, dict) and {"benchmark", "played", "crashes", *SORTS} <= result.keys()):
        raise command.CannotRun(f"{path} is not a result of quiet_commits.py with keys for every note")
    return {key: value for key, value in result.items() if key != "summary"}


def commits_of(notes: list[dict]) -> int:
    return len({(note["repository"], note["commit"]) for note in notes})


def counts_of(notes: list[dict]) -> dict[str, int]:
    """The counts for one sort of note. A commit deserves an edit if one of its notes does."""
    deserving = [note for note in notes if note["true"]]
    return {
        "entries": len(notes),
        "entries_deserving_an_edit": len(deserving),
        "commits": commits_of(notes),
        "commits_deserving_an_edit": commits_of(deserving),
        "commits_with_a_false_one": commits_of([note for note in notes if note["true"] is False]),
        "unlabelled": sum(note["true"] is None for note in notes),
    }


def in_shares(counts: dict[str, int], played: int) -> str:
    return (
        f"in {command.share(counts['commits'], played)} of commits, "
        f"a false one in {command.share(counts['commits_with_a_false_one'], played)}; an edit is deserved by "
        f"{command.share(counts['entries_deserving_an_edit'], counts['entries'])} of entries and "
        f"{command.share(counts['commits_deserving_an_edit'], counts['commits'])} of their commits; "
        f"unlabelled {counts['unlabelled']}"
    )


def arguments() -> Namespace:
    parser = command.parser_for(__doc__, clones_are_optional=True)
    command.add_only(parser)
    command.add_jobs(parser)
    add_unlabelled(parser)
    parser.add_argument("--set", action="append", choices=SETS, help="repeatable (default: tuned)")
    parser.add_argument("--commits", type=command.positive, default=40, help="of each repository (default: 40)")
    parser.add_argument(
        "--relabel", type=Path, metavar="RESULT", help="play nothing: update this result from the labels"
    )
    args = parser.parse_args()
    if args.relabel and (args.unlabelled or args.set or args.only):
        parser.error("--unlabelled, --set and --only need the commits to be played, which --relabel does not do")
    if not (args.relabel or args.clones):
        parser.error("give the folder of clones, or --relabel RESULT")
    return args


def main() -> bool:
    args = arguments()
    labels = Labels(args.evidence, "quiet_commits")
    if args.relabel:
        result = earlier_result(args.relabel)
        name = result.pop("benchmark")
    else:
        sets = [one for one in SETS if one in (args.set or ["tuned"])]
        result = play(args, sets)
        name = "quiet_commits" if sets == ["tuned"] else "_".join(["quiet_commits", *sets])
    for sort in SORTS:
        result[sort] = [published(sort, note) | {"true": labels.verdict(note)} for note in result[sort]]
    played = sum(result["played"].values())
    counts = {sort: counts_of(result[sort]) for sort in SORTS}
    for sort in SORTS:
        print(f"{sort}: {in_shares(counts[sort], played)}")
    totals = {"commits": played, "unlabelled": len(labels.unlabelled), "crashes": len(result["crashes"])}
    print(command.in_words(totals))
    command.write_result(args.output or args.relabel, name, {"summary": totals | counts, **result})
    return labels.finish(args.unlabelled) and not result["crashes"]


if __name__ == "__main__":
    command.run(main)
