"""Docs name an MCP tool, or an argument of one, that the server no longer has."""

import re
from collections.abc import Iterable, Iterator

from ...model.claims import Claim
from ...model.names import is_distinctive
from ...model.verdicts import Holds, Missing, NotOurs, Unknown, Verdict
from ...project.files import File
from ...project.members import Found, count_unread, members_of, product_files, tools_and_arguments, tools_named
from ...project.occurrences import as_string
from ...project.project import Project
from ..base import Case, Fix, Stake
from ..doubts import CHANGE, TREE, doubt
from .instead import what_there_is
from .kind import TOOLS
from .lost_members import MemberCheck, is_about_another_package, was_written_anew

_OPEN = Unknown("arguments are not all known", "The tool's schema is built elsewhere: `inputSchema: schemaFor(Note)`.")


@doubt("tool may be registered elsewhere", 'The code still has its name as a string: `alias("find")`.', TREE | CHANGE)
def tool_is_still_spelled(case: Case) -> bool:
    name = case.claim.name
    return not case.claim.scope and any(as_string(file, name) for file in product_files(case.project, name))


@doubt("name may be no tool", "A word such as `search` counts only at the start of an entry.", CHANGE)
def is_an_ordinary_word(case: Case) -> bool:
    return case.claim.usage in ("prose", "title") and not is_distinctive(case.claim.name)


@doubt("tool may be registered elsewhere", "Its function is still there, under another decorator: `@our_tool`.", CHANGE)
def has_another_decorator(case: Case) -> bool:
    if case.claim.scope or not case.was.code:
        return False
    decorated = rf"(?m)^[ \t]*+@.*+\n[ \t]*+(?:async )?def {re.escape(case.claim.name)}\("
    old, new = (project.file(case.was.code.path).text for project in (case.diff.before, case.project))
    is_renamed_by_its_decorator = len(tools_and_arguments(case.project, "tool")) >= len(
        tools_and_arguments(case.diff.before, "tool")
    )
    return bool(re.search(decorated, old) and re.search(decorated, new)) and not is_renamed_by_its_decorator


@doubt("tool may be registered elsewhere", "Tools are now added in a loop, or by mounting a server.", CHANGE)
def has_unread_tools(case: Case) -> bool:
    if case.claim.scope or not case.was.code:
        return False
    file = case.project.file(case.was.code.path)
    is_still_defined = f"def {case.claim.name}(" in file.text and count_unread(file, "*tool") > 0
    return is_still_defined or case.diff.gained_more(count_unread, "*tool")


class ToolUndefined(MemberCheck):
    judges_written_lines = False  # a tool that is a stranger in its list is a lead, for less reading
    kind = TOOLS
    doubts = (
        is_about_another_package,
        is_an_ordinary_word,
        was_written_anew,
        tool_is_still_spelled,
        has_another_decorator,
        has_unread_tools,
    )

    def claims_among_ours(self, doc: File, project: Project) -> Iterator[Claim]:
        """The entries of a list that is mostly the project's tools, or one tool's arguments. They need no change."""
        names_a_tool = any(map(doc.contains, tools_and_arguments(project, "tool")))
        for claim in self.kind.claimed_in(doc) if names_a_tool else ():
            if claim.scope and (claim.name.istitle() or claim.name in claim.scope):  # "Args:", or the tool itself
                continue
            known = tools_and_arguments(project, "argument" if claim.scope else "tool").intersection(claim.siblings)
            if len(known) > 1 and 2 * len(known) > len(claim.siblings) and claim.usage != "title":
                yield claim

    def claims(self, doc: File, project: Project, stake: Stake | None = None) -> Iterable[Claim]:
        if not stake:
            return self.claims_among_ours(doc, project)
        lost = self.kind.lost_names(stake.diff)
        if not any(map(doc.contains, lost)):
            return []
        return [claim for claim in self.kind.claimed_in(doc) if not lost.isdisjoint(_spellings(claim.name))]

    def names_beside(self, case: Case) -> list[str]:
        """The tools that its list lacks, or the arguments of its tool."""
        if code := case.verdict.code:
            tool = case.name.partition("(")[0]
            members = members_of(case.project.file(code.path))
            return [one.name for one in members if (one.role, one.owner) == ("argument", tool)]
        return sorted(tools_and_arguments(case.project, "tool").difference(case.claim.siblings))

    def fix(self, case: Case) -> Fix:
        if case.change:
            return super().fix(case)
        title = "Its arguments" if case.claim.scope else "Tools that this list lacks"
        return Fix(what_there_is(case.claim.name, self.names_beside(case), title), confidence="medium")

    def judge(self, claim: Claim, doc: File, project: Project) -> Verdict:
        if not claim.scope:
            tool = _tool_named(claim.name, project)
            return Holds(tool.location) if tool else Missing(f"The server has no tool {claim.name}.")
        tool = next(filter(None, (_tool_named(name, project) for name in reversed(claim.scope))), None)
        if not tool:
            return NotOurs()
        for found in tools_named(project, claim.name):
            if (found.member.role, found.member.owner) == ("argument", tool.member.name):
                return Holds(found.location)
        if tool.member.is_open:
            return _OPEN
        name = tool.member.name
        return Missing(f"The tool {name} takes no argument {claim.name}.", tool.location, f"{name}({claim.name}=)")


def _spellings(name: str) -> list[str]:
    """A tool's name, with and without a prefix. A mounted server offers get_issue as jira_get_issue."""
    rest = name.partition("_")[2]
    return [name, rest] if "_" in rest else [name]


def _tool_named(name: str, project: Project) -> Found | None:
    found = (one for spelling in _spellings(name) for one in tools_named(project, spelling))
    return next((one for one in found if one.member.role == "tool"), None)


CHECK = ToolUndefined()
