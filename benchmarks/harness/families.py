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


def _enum(family: int, count: int) -> str:
    members = "".join(f'    {_member(family, n).upper()} = "{_member(family, n)}"\n' for n in range(count))
    return f"\n\nclass Cargo{word(family).title()}(Enum):\n{members}"


def _table(family: int, members: int) -> str:
    rows = "".join(f"| `{_member(family, n)}` | A kind of cargo. |\n" for n in range(members))
    return f"## Cargo {word(family)}\n\n| Kind | Meaning |\n| --- | --- |\n{rows}\n"


def _change(families: int, members: int, members_after: int) -> Change:
    """Each family is an enum, with a table of its `members` in the docs. Only the code changes."""
    docs = {
        f"docs/cargo{page}.md": "# Cargo\n\n" + "".join(_table(one, members) for one in range(page, families, _PAGES))
        for page in range(_PAGES)
    }

    def code(count: int) -> dict[str, str]:
        return {"cargo.py": "from enum import Enum\n" + "".join(_enum(family, count) for family in range(families))}

    return Change(docs | code(members), docs | code(members_after))


def _scan_of_growth(root: Path, families: int, members: int) -> Callable[[], Sample]:
    """A function that times a change which gives each family a new member. Each must be reported."""
    repository_of(root, _change(families, members, members + 1))
    gained = {_member(family, members) for family in range(families)}

    def take() -> Sample:
        sample, report = scan_with_report(root, "--since", "HEAD")
        if {one["name"] for one in report["added"]} != gained:
            raise BadSample(f"the {len(report['added'])} added names are not the {len(gained)} that were gained")
        return sample

    return take


def _full_scan(root: Path, families: int, members: int) -> Callable[[], Sample]:
    """A function that times a full scan after each family has lost a member. Each must be reported, or counted."""
    repository_of(root, _change(families, members, members - 1))
    git(root, "commit", "-qam", "Carry less")
    lost = {_member(family, members - 1) for family in range(families)}

    def take() -> Sample:
        sample, report = scan_with_report(root)
        stale = {one["name"] for one in report["findings"] + report["leads"]}
        if not stale <= lost or len(stale) + report["more_leads"] != len(lost):
            raise BadSample(f"the {len(stale) + report['more_leads']} names are not the {len(lost)} that were lost")
        return sample

    return take


def tenfold(name: str, bench: "Bench") -> Sample:
    prepare = _full_scan if name.endswith("-full") else _scan_of_growth
    small, large = _SIZES[name.removesuffix("-full")]
    folder = bench.scratch / name
    return growth(prepare(folder / "small", *small), prepare(folder / "large", *large), bench.args.runs)
