"""What the two undocumented checks share: a list that has most of a group is taken to be complete."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from ..model.claims import Claim
from ..model.findings import Location
from ..model.verdicts import Holds, Missing, Unknown, Verdict
from ..project.diff import Diff
from ..project.files import File
from ..project.mentions import is_mentioned
from ..project.project import Project
from .base import Case, Check, Fix, Stake

# Directives that write a list of options when the site is built.
_WRITES_THE_LIST = re.compile(r"argparse|click|typer|program|command-output|runblock|cog|envvar|pydantic|cli|exec")
_ELSEWHERE = Unknown("documented on another page", "Another page, or a dotenv template, has it.")
_MIN_LISTED = 3
_MOST, _NEARLY_ALL = 0.6, 0.8


class Member(NamedTuple):
    names: tuple[str, ...]
    line: int
    group: Hashable  # members of one file with the same group are siblings


class SiblingLists(Check):
    """Its claims are implied: one for each sibling that a list lacks, namely that the page has it too."""

    listed_as: tuple[str, ...] = ("list",)  # the usages of the claims that make a list

    def members(self, file: File, project: Project) -> list[Member]:
        """What a file defines that users are meant to know of."""
        raise NotImplementedError

    def defining(self, name: str, doc: File, project: Project) -> Iterable[File]:
        raise NotImplementedError

    def fits(self, listed: Claim, member: Member) -> bool:
        return True

    def at_stake(self, diff: Diff) -> set[str]:
        """Each new name, and the names beside it: a list that has those may now be short."""
        homes = {file for file, new in diff.of(self.kind).gained if new.is_sure}
        return {one.name.lstrip("-") for file in homes for one in self.kind.defined_in(file) if one.is_sure}

    def claims(self, doc: File, project: Project, stake: Stake | None = None) -> Iterator[Claim]:
        if any(_WRITES_THE_LIST.search(name) for name in doc.page.directives):
            return
        by_subcommand: dict[Hashable, dict[str, Claim]] = defaultdict(dict)
        for entry in self._entries(doc):
            by_subcommand[entry.command if entry.command and entry.command.words else None][entry.name] = entry
        for listed in by_subcommand.values():
            for file in dict.fromkeys(file for name in listed for file in self.defining(name, doc, project)):
                yield from self._lacking(listed, file, project)

    def judge(self, claim: Claim, doc: File, project: Project) -> Verdict:
        file = project.file(claim.value)
        member = next((one for one in self.members(file, project) if claim.name in one.names), None)
        if not member or is_mentioned(claim.siblings, [doc], project):
            return Holds()
        others = docs_spelling(claim.siblings, project)
        if claim.usage == "full list":
            # A page with the same list, such as the man page beside a README, is a copy: both should have the name.
            listed = {entry.name for entry in self._entries(doc)}
            others = [other for other in others if self._shared(listed, other) < _MOST * len(listed)]
        templates = [file for file in project.files_containing("config", claim.name) if ".env" in file.path]
        if is_mentioned(claim.siblings, others + templates, project):
            return _ELSEWHERE
        problem = f"The {self.kind.name} {claim.name} is missing from the list of its siblings."
        return Missing(problem, Location(file.path, member.line))

    def fix(self, case: Case) -> Fix:
        return Fix(f"Add {case.claim.name} to this list.", confidence="medium")

    def _entries(self, doc: File) -> list[Claim]:
        return [claim for claim in self.kind.claimed_in(doc) if claim.usage in self.listed_as]

    def _shared(self, names: set[str], other: File) -> int:
        return len(names.intersection(entry.name for entry in self._entries(other)))

    def _lacking(self, listed: dict[str, Claim], file: File, project: Project) -> Iterator[Claim]:
        groups = defaultdict(list)
        for member in self.members(file, project):
            groups[member.group].append(member)
        for members in groups.values():
            absent = [member for member in members if listed.keys().isdisjoint(member.names)]
            share = 1 - len(absent) / len(members)
            if len(members) - len(absent) < _MIN_LISTED or share < _MOST:
                continue
            entries = [listed[name] for member in members for name in member.names if name in listed]
            last = max(entries, key=lambda entry: entry.line)
            usage = "full list" if share >= _NEARLY_ALL else "list"
            for member in absent:
                if self.fits(last, member):
                    yield Claim(last.kind, member.names[0], last.line, usage, siblings=member.names, value=file.path)


def docs_spelling(names: Iterable[str], project: Project) -> list[File]:
    long_names = (name for name in names if len(name) > 2)
    return [doc for name in long_names for doc in project.files_containing("doc", name, any_spelling=True)]
