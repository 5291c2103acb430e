"""Score the scanner on doc lines that maintainers later changed, each model-labelled stale or fine.

replay  the commit's tree with that one doc left as it was, scanned with --since the parent
commit  the commit's tree as it is, scanned with --since the parent
late    the parent's tree, scanned as it stands

A late case may also be named by a lead, which is counted apart.
A case marked "picked" was chosen from the scanner's own findings. It counts for no recall, only for "picked".
"""

from pathlib import Path

from harness import command
from harness.clones import check_out, commit_id, git, scratch_clone
from harness.scanner import report_of


def is_about(entry: dict, case: dict) -> bool:
    """Whether a finding or a lead has the case's line and name."""
    path, _, line = entry["doc"].rpartition(":")
    # A default belongs to an option with several spellings, so its line identifies it.
    same_name = entry["name"].lstrip("-") == case["name"].lstrip("-") or case["check"] == "default-mismatch"
    return path == case["doc"] and same_name and case["line"] in [int(line), *entry["also_at_lines"]]


def play(root: Path, case: dict) -> dict:
    """The case, with whether a finding names it (None after a crash), and whether a full scan's lead does."""
    parent = commit_id(root, case["commit"] + "^")
    if case["mode"] == "late":
        check_out(root, parent)
        report = report_of(root)
    else:
        check_out(root, case["commit"])
        if case["mode"] == "replay":
            git(root, "restore", f"--source={parent}", "--", case["doc"])
        report = report_of(root, "--since", parent)
    if report is None:
        return case | {"reported": None, "led_to": False}
    reported = any(one["check"] == case["check"] and is_about(one, case) for one in report["findings"])
    led_to = case["mode"] == "late" and any(is_about(lead, case) for lead in report["leads"])
    return case | {"reported": reported, "led_to": led_to}


def summary(played: list[dict]) -> dict:
    stale = [case for case in played if case["label"] == "stale" and not case.get("picked")]
    late = [case for case in stale if case["mode"] == "late"]
    fine = [case for case in played if case["label"] == "fine"]
    outcomes = {
        "edit_recall": [case["reported"] for case in stale if case["mode"] != "late"],
        "plain_recall": [case["reported"] for case in late],
        "plain_recall_with_leads": [case["reported"] or case["led_to"] for case in late],
        "false_alarms": [case["reported"] for case in fine],
        "false_leads": [case["led_to"] for case in fine if case["mode"] == "late"],
        "picked": [case["reported"] for case in played if case.get("picked")],
    }
    return {name: {"reported": sum(map(bool, hits)), "of": len(hits)} for name, hits in outcomes.items()}


def fault_of(played: dict) -> str:
    """What went wrong with a played case, or ""."""
    if played["reported"] is None:
        return "CRASH"
    if played["label"] == "fine":
        return "FALSE ALARM" if played["reported"] else "false lead" if played["led_to"] else ""
    return "" if played["reported"] else "only a lead" if played["led_to"] else "missed"


def main() -> bool:
    parser = command.parser_for(__doc__)
    command.add_only(parser)
    args = parser.parse_args()
    cases = command.read_json(args.evidence / "replay_cases.json")["cases"]
    played = []
    for repository in command.selected(dict.fromkeys(case["repo"] for case in cases), args.only):
        with scratch_clone(args.clones, repository) as root:
            for case in (case for case in cases if case["repo"] == repository):
                played.append(play(root, case))
                if fault := fault_of(played[-1]):
                    print(fault, "{mode} {repo}@{commit:.10} {doc}:{line} {check} {name}".format(**case))
    totals, crashes = summary(played), sum(case["reported"] is None for case in played)
    shares = (f"{name.replace('_', ' ')} {command.share(*counts.values())}" for name, counts in totals.items())
    print(*shares, f"crashes {crashes}", sep=", ")
    command.write_result(args.output, "replay", {"summary": totals | {"crashes": crashes}, "cases": played})
    return not crashes


if __name__ == "__main__":
    command.run(main)
