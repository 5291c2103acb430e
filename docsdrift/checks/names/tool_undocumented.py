"""An MCP tool is absent from the place that lists its siblings."""

from collections.abc import Iterable

from ...project.files import File
from ...project.members import members_named, members_of, names_with_role
from ...project.programs import programs_of
from ...project.project import Project
from ..sibling_lists import Member, SiblingLists
from .kind import TOOLS


class ToolUndocumented(SiblingLists):
    kind = TOOLS
    listed_as = ("entry", "title")

    def members(self, file: File, project: Project) -> list[Member]:
        is_public = programs_of(project).is_public(file.path)
        return [Member((one.name,), one.line, "") for one in members_of(file) if one.role == "tool" and is_public]

    def defining(self, name: str, doc: File, project: Project) -> Iterable[File]:
        found = members_named(project, name) if name in names_with_role(project, "tool") else []
        return (file for file, member in found if member.role == "tool")


CHECK = ToolUndocumented()
