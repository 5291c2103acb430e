"""Score the scanner on doc lines that maintainers later changed, each model-labelled stale or fine.

replay  the commit's tree with that one doc left as it was, scanned with --since the parent
commit  the commit's tree as it is, scanned with --since the parent
late    the parent's tree, scanned as it stands

A case marked "picked" was chosen from the scanner's own findings. It counts for no recall, only for "picked".
"""

from pathlib import Path

from harness import command
from harness.clones import check_out, commit_id, git, scratch_clone
from harness.scanner import scan


def is_about(finding: dict, case: dict) -> bool:
    path, _, line = finding["doc"].rpartition(":")
    if (finding["check"], path) != (case["check"], case["doc"]):
        return False
    # A default belongs to an option with several spellings, so its line identifies it.
    same_name = finding["name"].lstrip("-") == case["name"].lstrip("-") or case["check"] == "default-mismatch"
    return same_name and case["line"] in [int(line), *finding["also_at_lines"]]


def is_reported(root: Path, case: dict) -> bool | None:
    """None after a crash."""
    parent = commit_id(root, case["commit"] + "^")
    if case["mode"] == "late":
        check_out(root, parent)
        findings = scan(root)
    else:
        check_out(root, case["commit"])
        if case["mode"] == "replay":
            git(root, "restore", f"--source={parent}", "--", case["doc"])
        findings = scan(root, "--since", parent)
    return None if findings is None else any(is_about(finding, case) for finding in findings)


def summary(played: list[dict]) -> dict:
    stale = [case for case in played if case["label"] == "stale" and not case.get("picked")]
    groups = {
        "edit_recall": [case for case in stale if case["mode"] != "late"],
        "plain_recall": [case for case in stale if case["mode"] == "late"],
        "false_alarms": [case for case in played if case["label"] == "fine"],
        "picked": [case for case in played if case.get("picked")],
    }
    return {
        name: {"reported": sum(bool(case["reported"]) for case in cases), "of": len(cases)}
        for name, cases in groups.items()
    }


def main() -> bool:
    parser = command.parser_for(__doc__)
    command.add_only(parser)
    args = parser.parse_args()
    cases = command.read_json(args.evidence / "replay_cases.json")["cases"]
    played = []
    for repository in command.selected(dict.fromkeys(case["repo"] for case in cases), args.only):
        with scratch_clone(args.clones, repository) as root:
            for case in (case for case in cases if case["repo"] == repository):
                reported = is_reported(root, case)
                played.append(case | {"reported": reported})
                if reported is not (case["label"] == "stale"):
                    verdict = {None: "CRASH", True: "FALSE ALARM", False: "missed"}[reported]
                    print(verdict, "{mode} {repo}@{commit:.10} {doc}:{line} {check} {name}".format(**case))
    totals, crashes = summary(played), sum(case["reported"] is None for case in played)
    shares = (f"{name.replace('_', ' ')} {command.share(*counts.values())}" for name, counts in totals.items())
    print(*shares, f"crashes {crashes}", sep=", ")
    command.write_result(args.output, "replay", {"summary": totals | {"crashes": crashes}, "cases": played})
    return not crashes


if __name__ == "__main__":
    command.run(main)
