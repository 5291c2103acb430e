"""Give each repository of a set a full scan at its pinned commit, and count what is labelled true.

Every finding, and each of a repository's first ten leads, needs a label under its id. The labels of the set `unseen`
are in labels/unseen.json, and those of all other sets in labels/tuned.json.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from harness import command
from harness.clones import check_out, pin, pins, scratch_clone
from harness.deciders import Deciders
from harness.labels import Labels, add_unlabelled, with_context
from harness.scanner import report_of, without_text

TUNED_SETS = ("tuned", "census", "other", "docs")
FIRST_LEADS = 10  # as many as the text report lists
_LEAD_KEYS = ("id", "source", "doc", "also_at_lines", "code")  # not its name, which may be words of the doc


def scanned(clones: Path, repository: str, commit: str) -> dict | None:
    """The report of a full scan, with its first leads only, and what a labeller needs. None after a crash."""
    with scratch_clone(clones, repository) as root:
        check_out(root, commit)
        report = report_of(root, "--show-withheld")
        if report is None:
            return None
        findings = [with_context(root, finding) for finding in report["findings"]]
        leads = [with_context(root, lead) for lead in report["leads"][:FIRST_LEADS]]
        return report | {"findings": findings, "leads": leads}


def counts(judged: list[dict]) -> dict[str, int]:
    verdicts = [entry["true"] for entry in judged]
    return {"true": verdicts.count(True), "false": verdicts.count(False), "unlabelled": verdicts.count(None)}


def counts_by(key: str, judged: list[dict]) -> dict[str, dict[str, int]]:
    values = sorted({entry[key] for entry in judged})
    return {value: counts([entry for entry in judged if entry[key] == value]) for value in values}


def main() -> bool:
    parser = command.parser_for(__doc__)
    command.add_only(parser)
    command.add_jobs(parser)
    add_unlabelled(parser)
    parser.add_argument("--set", action="append", choices=(*TUNED_SETS, "unseen"), help="repeatable (default: tuned)")
    parser.add_argument("--pin", action="store_true", help="first pin each unpinned repository at its newest commit")
    args = parser.parse_args()
    sets = args.set or ["tuned"]
    if "unseen" in sets and len(set(sets)) > 1:
        raise command.CannotRun("the set unseen is scored alone")
    if args.pin:
        for set_name in sets:
            pin(args.evidence, args.clones, set_name)
    name = "unseen" if "unseen" in sets else "tuned"
    pinned, labels = pins(args.evidence, *sets), Labels(args.evidence, name)
    commits = {repository: pinned[repository] for repository in command.selected(pinned, args.only)}
    with ThreadPoolExecutor(args.jobs) as pool:
        reports = list(pool.map(partial(scanned, args.clones), commits, commits.values()))

    findings, leads, crashes, deciders = [], [], [], Deciders()
    for (repository, commit), report in zip(commits.items(), reports, strict=True):
        if report is None:
            crashes.append(repository)
            print("CRASH", repository)
            continue
        deciders.add(repository, report)
        for entry in (*report["findings"], *report["leads"]):
            place = {"repository": repository, "commit": commit, "key": entry["id"]}
            verdict = {"true": labels.verdict(entry | place)}
            if entry in report["findings"]:
                findings.append(without_text(entry) | place | verdict)
            else:
                leads.append({key: entry[key] for key in _LEAD_KEYS} | place | verdict)

    decided = deciders.printed()
    summary = {"findings": counts(findings), "leads": counts(leads)}
    print("findings that are true:", command.share(summary["findings"]["true"], len(findings)))
    print("first leads that deserve an edit:", command.share(summary["leads"]["true"], len(leads)))
    result = {
        "summary": summary,
        "by_check": counts_by("check", findings),
        "by_source": counts_by("source", leads),
        "scanned": commits,
        "crashes": crashes,
        "findings": findings,
        "leads": leads,
        "decided_by": decided,
    }
    command.write_result(args.output, f"precision_{name}", result)
    return labels.finish(args.unlabelled) and not crashes


if __name__ == "__main__":
    command.run(main)
