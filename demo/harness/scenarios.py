"""The scripted sessions, and what has to happen in each."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from .endpoint import Json
from .model import Call, Step, patch, terminal
from .project import CLI, EXAMPLE, SHELF
from .transcript import entries, results, user_messages

README, CONFIGURATION = "README.md", "docs/configuration.md"
SKILL = "docs-drift:review-prose"
RENAME_PROMPT = "Rename the --output-dir flag to --out-dir."
FIND_COMMAND = """\
    find = commands.add_parser("find", help="print the titles that have a word")
    find.add_argument("word")
    find.add_argument("--limit", type=int, default=20, help="print at most this many")
    find.set_defaults(run=lambda args: show([title for title in load() if args.word in title][: args.limit]))
"""

Outcomes = dict[str, bool]  # each thing that was expected, and whether it happened
Places = set[tuple[str, str, int]]  # name, doc, line

FLAG_LINES: Places = {("--output-dir", README, 7), ("--output-dir", README, 12), ("--output-dir", CONFIGURATION, 12)}


class Scenario(NamedTuple):
    summary: str
    prompt: str
    steps: tuple[Step, ...]
    outcomes: Callable[[list[Json]], Outcomes]
    example: Path = EXAMPLE


def rename_flag(path: str) -> Step:
    return patch(path, "--output-dir", "--out-dir")


def places(findings: list[Json]) -> Places:
    """Each line that the findings name, in their own docs and in those under `also_in`."""
    found: Places = set()
    for finding in findings:
        doc, _, first = finding["doc"].rpartition(":")
        found.update((finding["name"], doc, line) for line in (int(first), *finding.get("also_at_lines", ())))
        for place in finding.get("also_in", {}).values():  # as in "docs/api.md:12, 40"
            doc, _, lines = place.rpartition(":")
            found.update((finding["name"], doc, int(line)) for line in lines.split(", "))
    return found


def _all_resolved(new: list[Json], later: list[Json]) -> bool:
    ids = sorted(key for finding in new for key in (finding["id"], *finding.get("also_in", ())))
    resolved = sorted(key for entry in later for key in entry.get("resolved", ()))
    return bool(new) and resolved == ids and not later[-1].get("still_open")


def _rename(messages: list[Json]) -> Outcomes:
    first, *later = entries(messages)
    new = first.get("new", [])
    return {
        "the result of the code edit names the three stale doc lines": places(new) == FLAG_LINES,
        "it suggests the new name": bool(new) and all("--out-dir" in finding["suggestion"] for finding in new),
        "fixing the docs resolves every finding": _all_resolved(new, later),
        "no reminder follows": len(user_messages(messages)) == 1,
    }


def _forget(messages: list[Json]) -> Outcomes:
    new = entries(messages)[0].get("new", [])
    reminders = user_messages(messages)[1:]
    reminded = json.loads(reminders[0].partition("\n")[2])["open"] if reminders else []
    return {
        "the result of the code edit names the three stale doc lines": places(new) == FLAG_LINES,
        "a reminder lists every open finding": places(reminded) == FLAG_LINES,
        "the model may then finish: there is no second reminder": len(reminders) == 1,
    }


def _shell(messages: list[Json]) -> Outcomes:
    sed, move, fix = entries(messages)
    changed, moved = sed.get("new", []), move.get("new", [])
    return {
        "the result of sed names the stale default": places(changed) == {("--max-size", README, 14)},
        "the result of git mv names the dead link": places(moved) == {(CONFIGURATION, README, 17)},
        "fixing the docs with sed leaves nothing open": bool(fix.get("resolved")) and not fix.get("still_open"),
    }


def _lead(messages: list[Json]) -> Outcomes:
    edit, skill, fix = results(messages)
    entry = edit.get("docs_drift", {})
    leads = [lead["doc"] for lead in entry.get("leads", []) if "KiB" in lead["name"]]
    return {
        "the result of the edit has a lead to the line with the old unit": leads == [f"{README}:14"],
        "a lead is no finding: nothing is open": entry.get("still_open") == 0 and "new" not in entry,
        "the skill that the note names loads": SKILL in entry.get("note", "") and "leads" in skill.get("content", ""),
        "the lead is not repeated": "docs_drift" not in fix and len(user_messages(messages)) == 1,
    }


def _lists(messages: list[Json]) -> Outcomes:
    code, sample, row, fix = entries(messages)
    added, new = code.get("added", []), sample.get("new", [])
    return {
        "the result of the code edit names the table that lacks the subcommand": places(added)
        == {("find", README, 17)},
        "that is said once, and is never open": code.get("still_open") == 0 and "added" not in sample and not row,
        "the result of the README edit names the invented option": places(new) == {("--limit-to", README, 8)},
        "it names the option that the code has": any(re.search(r"--limit(?!-)", one["suggestion"]) for one in new),
        "correcting the option resolves the finding": _all_resolved(new, [fix]),
        "no reminder follows": len(user_messages(messages)) == 1,
    }


def add_before(path: str, old: str, new: str) -> Step:
    return patch(path, old, new + old)


def sed(old: str, new: str, path: str) -> str:
    """An in-place edit that GNU sed and BSD sed both accept."""
    return f"sed -i.bak 's/{old}/{new}/' {path} && rm {path}.bak"


SCENARIOS = {
    "rename": Scenario(
        "The model renames a flag, is told which doc lines are now stale, and fixes them.",
        RENAME_PROMPT,
        (
            rename_flag(CLI),
            rename_flag(README),
            rename_flag(CONFIGURATION),
            "Renamed --output-dir to --out-dir, in the code and in both docs.",
        ),
        _rename,
    ),
    "forget": Scenario(
        "The model renames a flag and passes over the note. It is reminded once, and only once.",
        RENAME_PROMPT,
        (rename_flag(CLI), "Renamed --output-dir to --out-dir.", "I am leaving the docs as they are."),
        _forget,
    ),
    "shell": Scenario(
        "The model works through the terminal. Drift is reported in the result of the command that caused it.",
        "Raise the default of --max-size to 2048, and rename the configuration page to settings.md.",
        (
            terminal(sed("default=512", "default=2048", CLI)),
            terminal(f"git mv {CONFIGURATION} docs/settings.md"),
            terminal(sed("512", "2048", README) + " && " + sed("configuration.md", "settings.md", README)),
            "Raised the default, renamed the page, and updated the README for both.",
        ),
        _shell,
    ),
    "lead": Scenario(
        "The model changes a unit. No check reads units, but a lead points to the line that still has the old one.",
        "Make --max-size count MiB.",
        (
            terminal(sed("1024", "1024 * 1024", CLI) + " && " + sed("KiB", "MiB", CLI)),
            Call("skill_view", {"name": SKILL}),
            patch(README, "KiB", "MiB"),
            "--max-size now counts MiB, in the code and in the README.",
        ),
        _lead,
    ),
    "lists": Scenario(
        "The model adds a subcommand, and invents an option in the README. It is told of both, and mends them.",
        "Add a find subcommand that lists the titles with a word in them, and show it in the README.",
        (
            add_before("shelf/cli.py", "    return parser\n", FIND_COMMAND),
            add_before(README, "```\n\n## Commands", "shelf find sea --limit-to 5\n"),
            add_before(README, "| `count` |", "| `find` | print the titles that have a word |\n"),
            patch(README, "--limit-to", "--limit"),
            "Added shelf find, with an example and a row in the README's table of commands.",
        ),
        _lists,
        SHELF,
    ),
}


def report(outcomes: Outcomes) -> int:
    """Print what was expected, and return the demo's exit status."""
    print()
    for expected, happened in outcomes.items():
        print(f"{'ok    ' if happened else 'FAILED'} {expected}")
    return 0 if all(outcomes.values()) else 1
