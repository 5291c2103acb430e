"""A config key is absent from the place that lists its siblings."""

import re
from collections import Counter
from collections.abc import Iterable

from ...model.names import is_distinctive
from ...project.files import File
from ...project.members import members_named, members_of
from ...project.programs import programs_of
from ...project.project import Project
from ..sibling_lists import Member, SiblingLists
from .kind import KEYS

_FOR_USERS = re.compile(r"(?i)conf|setting|option")  # in the file's path or the struct's name; a reply has keys too


class ConfigKeyUndocumented(SiblingLists):
    kind = KEYS
    listed_as = ("entry", "qualified", "sample")

    def members(self, file: File, project: Project) -> list[Member]:
        if not programs_of(project).is_public(file.path):
            return []
        keys = [one for one in members_of(file) if one.role == "key" and _FOR_USERS.search(file.path + one.owner)]
        # Any page may have `name`, `type` and `url`, so a section counts only if it has names of its own.
        telling = Counter(key.owner for key in keys if is_distinctive(key.name))
        return [Member((key.name,), key.line, key.owner) for key in keys if telling[key.owner] > 1]

    def defining(self, name: str, doc: File, project: Project) -> Iterable[File]:
        found = members_named(project, name) if is_distinctive(name) else []
        return (file for file, member in found if member.role == "key" and file.language)


CHECK = ConfigKeyUndocumented()
