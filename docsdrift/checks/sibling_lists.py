"""What the two undocumented checks share: a list that has most of a group is taken to be complete."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from ..model.claims import Claim
from ..model.findings import Location, Verdict, unknown
from ..project.files import File
from ..project.roles import Role
from ..project.view import Project
from .rules import Rules, Watched, absent, broken, holds

_WRITES_THE_LIST = re.compile(r"argparse|click|typer|program|command-output|runblock|cog|envvar|pydantic|cli|exec")
_MIN_LISTED = 3


class Member(NamedTuple):
    names: tuple[str, ...]
    line: int
    group: Hashable  # members of one file with the same group are siblings


def is_mentioned(names: Iterable[str], docs: Iterable[File]) -> bool:
    spelled = "|".join(re.escape(name.lstrip("-")).replace(r"\-", r"\\?-") for name in names if len(name) > 2)
    pattern = re.compile(rf"(?<![A-Za-z0-9])(?<![a-z]-)(?:{spelled})(?![\w]|-[a-z])" if spelled else "$^")
    is_flag = any(name[0] == "-" for name in names)
    for doc in docs:
        for match in pattern.finditer(doc.text):
            if not is_flag or doc.text[match.start() - 1 : match.start()] in ("-", "]") or "-" in match[0]:
                return True
    return False


class SiblingLists(Rules):
    noun: str

    def members(self, file: File, project: Project) -> list[Member]:
        """What a file defines that users are meant to know of."""
        raise NotImplementedError

    def defining(self, name: str, doc: File, project: Project) -> Iterable[File]:
        raise NotImplementedError

    def fits(self, listed: Claim, member: Member) -> bool:
        return True

    def claims(self, doc: File, project: Project) -> Iterator[Claim]:
        """One claim for each sibling of a list: that the page has it too."""
        entries = [claim for claim in doc.claims if claim.kind == self.kind and claim.setting == "list"]
        if any(_WRITES_THE_LIST.search(name) for name in doc.page.directives):
            return
        lists = defaultdict(list)
        for entry in entries:
            lists[entry.command if self.kind == "flag" and entry.command and entry.command.words else None].append(
                entry
            )
        for listed in lists.values():
            names = {entry.name: entry for entry in listed}
            files = {file.path: file for name in names for file in self.defining(name, doc, project)}
            for file in files.values():
                yield from self._missing(names, file, project)

    def _missing(self, listed: dict[str, Claim], file: File, project: Project) -> Iterator[Claim]:
        groups = defaultdict(list)
        for member in self.members(file, project):
            groups[member.group].append(member)
        for members in groups.values():
            present = [listed[name] for member in members for name in member.names[:3] if name in listed]
            absentees = [member for member in members if listed.keys().isdisjoint(member.names)]
            share = 1 - len(absentees) / len(members)
            if len(members) - len(absentees) >= _MIN_LISTED and share >= 0.6:
                last = max(present, key=lambda entry: entry.line)
                setting = "full list" if share >= 0.8 else "list"
                for member in (member for member in absentees if self.fits(last, member)):
                    yield Claim(self.kind, member.names[0], last.line, setting, None, member.names, file.path)

    def judge(self, claim: Claim, doc: File, project: Project) -> Verdict:
        file = project.file(claim.value)
        member = next((one for one in self.members(file, project) if claim.name in one.names), None)
        if not member or is_mentioned(claim.siblings, [doc]):
            return holds()
        others = [found for name in claim.siblings if len(name) > 2 for found in project.holding("doc", name, True)]
        if claim.setting == "full list":  # that a twin list has it, as a man page may, excuses nothing
            listed = self._listed(doc)
            others = [other for other in others if len(listed & self._listed(other)) < 0.6 * len(listed)]
        templates = (file for file in project.holding("config", claim.name) if ".env" in file.path)
        if is_mentioned(claim.siblings, (*others, *templates)):
            return unknown("documented on another page")
        problem = f"The {self.noun} {claim.name} is missing from the list of its siblings."
        verdict = absent("", problem, Location(file.path, member.line))
        return broken(verdict._replace(suggestion=f"Add {claim.name} to this list."), certain=False)

    def _listed(self, doc: File) -> set[str]:
        return {claim.name for claim in doc.claims if claim.kind == self.kind and claim.setting == "list"}

    def watch(self, file: File, role: Role) -> Iterator[Watched]:
        if role == "code":
            found = file.facts.flags if self.kind == "flag" else file.facts.variables
            yield from (("", (one[0], getattr(one, "hidden", False))) for one in found)
