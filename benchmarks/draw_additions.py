"""Draw real commits that added a name to the code, and an entry for it to a list in a Markdown doc.

It goes by text alone. A name is new if the commit's code has it, and neither the old text of those files nor an old
path does. The list has at least three old entries, and the code had most of those nearest to the new one. Each commit
gives one label, which escaped.py scores. Those in misread_additions.json were found wrongly drawn, and are left out.
"""

import json
import re
from collections.abc import Iterator
from itertools import accumulate, islice
from pathlib import Path

from harness import command
from harness.clones import find_clone, git, pins
from harness.doc_lists import entries_of, list_around
from harness.samples import folded

NEWEST_COMMITS = 1500
MAX_FILES = 30
MIN_ENTRIES = 3
NEIGHBOURS = 4
MIN_NAME_LENGTH = 3
_DOC = re.compile(r"\.mdx?$")
_HISTORY = re.compile(r"change|history|release|news|migrat|upgrad|blog", re.IGNORECASE)
_CODE = re.compile(
    r"(?:\.(?:py|go|rs|[cm]?js|tsx?|java|kt|cs|php|rb|h|cc|cpp|swift|lua|tf|pkl|sh)|(?:action|values)\.ya?ml)$"
)
_TEST = re.compile(r"(?:^|[/_.-])(?:tests?|spec)[/_.]|Tests?[/.]")


def names_in(text: str) -> set[str]:
    return {folded(word) for word in set(re.findall(r"[\w-]++", text))}


def candidates(root: Path, newest: str) -> Iterator[tuple[str, list[str], list[str]]]:
    """Each commit that edits a doc together with code, with those docs and those code files."""
    options = ("--no-merges", "--min-parents=1", "--no-renames", "--name-status", "--format=%x00%H")
    for record in git(root, "log", *options, f"-{NEWEST_COMMITS}", newest).split("\0")[1:]:
        commit, *rows = filter(None, record.split("\n"))
        files = [row.split("\t") for row in rows]
        docs = [path for status, path in files if status == "M" and _DOC.search(path) and not _HISTORY.search(path)]
        code = [path for _, path in files if _CODE.search(path) and not _TEST.search(path)]
        if docs and code and len(files) <= MAX_FILES:
            yield commit, docs, code


def whole_diff(root: Path, commit: str, paths: list[str]) -> list[str]:
    """Every line of these files after its mark: "+", "-" or a space. Nothing, if the clone lacks one of them."""
    diff = git(root, "diff-tree", "-p", "-U1000000", "--no-renames", f"{commit}^", commit, "--", *paths, check=False)
    return [row for row in diff.split("\n") if row.startswith(("+", "-", " ")) and not row.startswith(("+++ ", "--- "))]


def side(diff: list[str], marks: str) -> str:
    return "\n".join(row[1:] for row in diff if row[0] in marks)


def added_entries(diff: list[str], new_names: set[str]) -> Iterator[tuple[dict, list[str]]]:
    """Each entry for a new name in a list that the old doc had: where it belongs there, and its nearest old entries."""
    old_numbers = accumulate(row[0] != "+" for row in diff)  # an added row has the number of the old line above it
    rows = [(row, number) for row, number in zip(diff, old_numbers, strict=True) if row[0] != "-"]
    lines = [row[1:] for row, _ in rows]
    entries = entries_of(lines)
    old_names = {folded(entry.name) for entry in entries_of(side(diff, " -").split("\n")) if entry}
    for at, (entry, (row, above)) in enumerate(zip(entries, rows, strict=True)):
        name = folded(entry.name) if entry else ""
        if row[0] != "+" or len(name) < MIN_NAME_LENGTH or name not in new_names or name in old_names:
            continue
        members, last = list_around(lines, entries, at)
        old = [index for index in members if entries[index].name and rows[index][0][0] == " "]
        old = [index for index in old if folded(entries[index].name)]  # not the rule below a table's header
        if len(old) >= MIN_ENTRIES:
            first_line = rows[members[0]][1] + (rows[members[0]][0][0] == "+")
            place = {"line": above + 1, "first_line": first_line, "last_line": rows[last][1]}
            nearest = sorted(old, key=lambda index: abs(index - at))[:NEIGHBOURS]
            yield {"kind": entry.shape, "name": entry.name} | place, [entries[index].name for index in nearest]


def additions(root: Path, commit: str, docs: list[str], code: list[str]) -> Iterator[dict]:
    diff = whole_diff(root, commit, code)
    had = names_in(side(diff, " -"))
    new_names = names_in(side(diff, "+") + " " + " ".join(code)) - had
    for doc in docs:
        found = list(added_entries(whole_diff(root, commit, [doc]), new_names))
        in_paths = names_in(git(root, "ls-tree", "-r", "--name-only", f"{commit}^")) if found else set()
        for entry, neighbours in found:
            known = sum(folded(name) in had or folded(name) in in_paths for name in neighbours)
            if folded(entry["name"]) not in in_paths and known * 2 > len(neighbours):
                why = f"The commit adds the name, and the code had {known} of the {len(neighbours)} nearest entries."
                yield {"commit": commit, "label": "missing", "doc": doc} | entry | {"provable": "maybe", "why": why}


def drawn(root: Path, newest: str, seed: int) -> Iterator[dict]:
    """One addition of each commit that has any, in an order that the seed gives."""
    commits = list(candidates(root, newest))
    for commit, docs, code in command.draw(commits, len(commits), lambda candidate: f"{seed} {candidate[0]}"):
        found = list(additions(root, commit, docs, code))
        yield from command.draw(found, 1, lambda one: f"{seed} {one['doc']} {one['name']}")


def main() -> bool:
    parser = command.parser_for(__doc__)
    command.add_only(parser)
    parser.add_argument("--seed", type=int, default=1, help="default: 1")
    parser.add_argument("--each", type=command.positive, default=6, help="commits of a repository at most (default: 6)")
    args = parser.parse_args()
    commits = pins(args.evidence, "other", "docs")
    misread = command.read_json(args.evidence / "misread_additions.json")
    labels = []
    for repository in command.selected(commits, args.only):
        found = list(islice(drawn(find_clone(args.clones, repository), commits[repository], args.seed), args.each))
        labels += [{"repo": repository} | label for label in found]
        print(repository, len(found))
    kept = [label for label in labels if f"{label['repo']}@{label['commit']:.10}" not in misread]
    output = args.output or command.ROOT / "build" / "benchmarks" / "additions.jsonl"
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_text("".join(json.dumps(label) + "\n" for label in kept), "utf-8", newline="\n")
    print(f"drew {len(labels)}, left out {len(labels) - len(kept)} as misread, wrote {output}")
    return bool(kept)


if __name__ == "__main__":
    command.run(main)
