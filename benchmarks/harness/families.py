"""Ten times the lists in the docs, or the members of one family in the code, may cost twelve times as much."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from .clones import git
from .runaways import Change, repository_of, word
from .timing import BadSample, Sample, growth, scan_with_report

if TYPE_CHECKING:
    from .speed_rows import Bench

_PAGES = 5  # at any size

# By name: how many families there are, and how many members each has, at the small size and at the large one.
_SIZES = {"lists": ((40, 6), (400, 6)), "members": ((1, 200), (1, 2000))}
ROWS = {
    "lists": "--since HEAD, ten times the lists",
    "lists-full": "full scan, ten times the lists",
    "members": "--since HEAD, ten times the members of a family",
    "members-full": "full scan, ten times the members of a family",
}


def _member(family: int, number: int) -> str:
    return f"{word(family)}_{word(number)}"


def _enum(family: int, numbers: list[int]) -> str:
    members = "".join(f'    {_member(family, n).upper()} = "{_member(family, n)}"\n' for n in numbers)
    return f"\n\nclass Cargo{word(family).title()}(Enum):\n{members}"


def _table(family: int, members: int) -> str:
    rows = "".join(f"| `{_member(family, n)}` | A kind of cargo. |\n" for n in range(members))
    return f"## Cargo {word(family)}\n\n| Kind | Meaning |\n| --- | --- |\n{rows}\n"


def _change(families: int, members: int) -> Change:
    """Each family is an enum with a table in the docs. It loses its first member, and gains a last one."""
    docs = {
        f"docs/cargo{page}.md": "# Cargo\n\n" + "".join(_table(one, members) for one in range(page, families, _PAGES))
        for page in range(_PAGES)
    }

    def code(first: int) -> dict[str, str]:
        enums = (_enum(family, list(range(first, first + members))) for family in range(families))
        return {"cargo.py": "from enum import Enum\n" + "".join(enums)}

    return Change(docs | code(0), docs | code(1))


def _scan(root: Path, families: int, members: int, is_full: bool) -> Sample:
    """Each lost member must be reported. A scan of the change must report each gained one too."""
    sample, report = scan_with_report(root, *(() if is_full else ("--since", "HEAD")))
    lost = {_member(family, 0) for family in range(families)}
    stale = {one["name"] for one in report["findings"] + report["leads"]}
    if not stale <= lost or len(stale) + report["more_leads"] != len(lost):
        raise BadSample(f"{len(stale) + report['more_leads']} names are reported where {len(lost)} were lost")
    gained = {_member(family, members) for family in range(families)}
    if not is_full and {one["name"] for one in report["added"]} != gained:
        raise BadSample(f"the {len(report['added'])} added names are not the {len(gained)} that were gained")
    return sample


def tenfold(name: str, bench: "Bench") -> Sample:
    dimension, _, is_full = name.partition("-")

    def scan_of(families: int, members: int) -> Callable[[], Sample]:
        root = repository_of(bench.scratch / f"{name}-{families}-{members}", _change(families, members))
        if is_full:
            git(root, "commit", "-qam", "Change the cargo")
        return lambda: _scan(root, families, members, bool(is_full))

    small, large = _SIZES[dimension]
    return growth(scan_of(*small), scan_of(*large), bench.args.runs)
