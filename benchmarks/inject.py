"""Make one documented thing false at a time in the tuned repositories, and see whether the scanner says so.

Each change is scanned with --since HEAD, then committed and given a full scan.
To reproduce one: --only OWNER/NAME --kind KIND --name=NAME --keep FOLDER.
"""

import re
from argparse import Namespace
from pathlib import Path

from harness import command, flag_injections, injections
from harness.clones import check_out, clone_into, commit_index, git, pins, scratch_clone
from harness.injections import Injection
from harness.scanner import scan, without_text
from harness.sources import Sources

KINDS = {
    "flag-string": ("cli-flag-undefined", flag_injections.flag_strings),
    "flag-refactoring": ("cli-flag-undefined", flag_injections.flag_refactorings),
    "variable": ("env-undefined", injections.variables),
    "script": ("npm-script-missing", injections.scripts),
    "target": ("make-target-missing", injections.targets),
    "default": ("default-mismatch", flag_injections.defaults),
    "linked-file": ("path-missing", injections.linked_files),
}


def chosen(root: Path, repository: str, args: Namespace) -> list[tuple[str, Injection]]:
    sources, picks = Sources(root), []
    for kind in args.kind or KINDS:
        by_name: dict[str, Injection] = {}
        for injection in KINDS[kind][1](sources):
            if args.name in (None, injection.name):
                by_name.setdefault(injection.name, injection)
        names = command.draw(list(by_name), args.each, f"{args.seed} {repository} {kind} ".__add__)
        picks += [(kind, by_name[name]) for name in names]
    return picks


def apply(root: Path, injection: Injection) -> list[str]:
    edits = injection.edits()
    for path, text in edits.items():
        if text is None:
            (root / path).unlink()
        else:
            (root / path).write_bytes(text.encode())
    return list(edits)


def is_hit(finding: dict, kind: str, injection: Injection) -> bool:
    if finding["check"] != KINDS[kind][0]:
        return False
    # A default may be reported under another spelling of its option, so its line identifies it too.
    same_line = kind == "default" and finding["doc"] == injection.doc
    return same_line or finding["name"].lstrip("-") == injection.name.lstrip("-")


def is_related(name: str, injected: str) -> bool:
    """Whether a name is made from the injected one: `--no-dry-run`, `TOOL_DRY_RUN`, a link without its extension."""
    words, core = (
        "-{}-".format(re.sub(r"[\W_]+", "-", re.sub(r"\.(?:mdx?|html)$", "", text.lower())).strip("-"))
        for text in (name, injected)
    )
    return words.endswith(core)


def play(root: Path, kind: str, injection: Injection, known: set[str]) -> dict:
    """`known` holds the ids that a full scan reported before the change. None in a result is a crash."""
    changed = apply(root, injection)
    scans = {"since": scan(root, "--since", "HEAD")}
    git(root, "add", "--force", "--", *changed)
    commit_index(root, "Change")
    plain = scan(root)
    scans["plain"] = plain and [finding for finding in plain if finding["id"] not in known]
    entry = {"kind": kind, **injection._asdict(), "files_changed": len(changed), "unrelated": []}
    del entry["edits"]
    for mode, findings in scans.items():
        others = [finding for finding in findings or () if not is_hit(finding, kind, injection)]
        entry[mode] = None if findings is None else len(others) < len(findings)
        entry["unrelated"] += [
            without_text(finding) | {"mode": mode}
            for finding in others
            if not is_related(finding["name"], injection.name)
        ]
    return entry


def show(entry: dict) -> None:
    again = "--only {repository} --kind {kind} --name={name}".format(**entry)
    if missed := [mode + ("" if entry[mode] is False else "(CRASH)") for mode in ("since", "plain") if not entry[mode]]:
        print(f"missed {'+'.join(missed)}: {again}  doc {entry['doc']}, code {entry['code']}")
    for finding in entry["unrelated"]:
        print("UNRELATED {mode}: {0}  {doc} {check} {name}".format(again, **finding))


def counts(played: list[dict]) -> dict:
    return {
        "injections": len(played),
        "since": sum(bool(entry["since"]) for entry in played),
        "plain": sum(bool(entry["plain"]) for entry in played),
        "unrelated": sum(len({finding["id"] for finding in entry["unrelated"]}) for entry in played),
        "crashes": sum(None in (entry["since"], entry["plain"]) for entry in played),
    }


def play_repository(repository: str, commit: str, args: Namespace) -> list[dict]:
    played = []
    with scratch_clone(args.clones, repository) as root:
        check_out(root, commit)
        picks = chosen(root, repository, args)
        before = scan(root) if picks else []
        if before is None:
            raise command.CannotRun(f"the scan of {repository} crashes before any change")
        for kind, injection in picks:
            check_out(root, commit)
            played.append({"repository": repository} | play(root, kind, injection, {found["id"] for found in before}))
            show(played[-1])
    if args.keep and picks:
        clone_into(args.keep, args.clones, repository)
        check_out(args.keep, commit)
        apply(args.keep, picks[0][1])
    return played


def main() -> bool:
    parser = command.parser_for(__doc__)
    command.add_only(parser)
    parser.add_argument("--kind", action="append", choices=KINDS, help="just this kind; repeatable")
    parser.add_argument("--name", help="just this name, whether or not the seed would draw it")
    parser.add_argument("--each", type=command.positive, default=3, help="per kind and repository (default: 3)")
    parser.add_argument("--seed", type=int, default=1, help="default: 1")
    parser.add_argument(
        "--keep", type=Path, metavar="FOLDER", help="leave a checkout here, with the change uncommitted"
    )
    args = parser.parse_args()
    if args.keep and not (args.name and len(args.only or ()) == len(args.kind or ()) == 1):
        parser.error("--keep needs one --only, one --kind and --name")
    commits, played = pins(args.evidence, "tuned"), []
    for repository in command.selected(commits, args.only):
        played += play_repository(repository, commits[repository], args)
    if not played:
        raise command.CannotRun("nothing to inject: no documented name fits this selection")
    by_kind = {kind: counts([entry for entry in played if entry["kind"] == kind]) for kind in args.kind or KINDS}
    summary = counts(played)
    for kind, count in (by_kind | {"all": summary}).items():
        since, plain = (command.share(count[mode], count["injections"]) for mode in ("since", "plain"))
        print(
            f"{kind:<17} --since {since:<17} plain {plain:<17}",
            "unrelated {unrelated}, crashes {crashes}".format(**count),
        )
    result = {"seed": args.seed, "each": args.each, "summary": summary, "by_kind": by_kind, "injections": played}
    command.write_result(args.output, "inject", result)
    return not summary["crashes"]


if __name__ == "__main__":
    command.run(main)
