"""A variable is absent from the place that lists its siblings."""

import re
from collections.abc import Iterable

from ...project import variables
from ...project.files import File
from ...project.foreign import is_system_variable
from ...project.programs import programs_of
from ...project.project import Project
from ..sibling_lists import Member, SiblingLists
from .kind import VARIABLES

# Names that are not for users: __APP_STATE, APP_TEST_URL.
_INTERNAL = re.compile(r"^__|(?:^|_)(?:TEST|TESTS|TESTING|INTERNAL|DEV|DEBUG|PRIVATE|E2E)(?:_|$)")


class EnvUndocumented(SiblingLists):
    kind = VARIABLES

    def members(self, file: File, project: Project) -> list[Member]:
        own = programs_of(project).own_words(file.path)
        hidden = {flag.variable for flag in file.facts.flags if flag.hidden}
        lines = {variable.name: variable.line for variable in reversed(file.facts.variables)}
        names = (name for name in lines if name not in hidden and name.isupper() and not _INTERNAL.search(name))
        # A variable that stands for a subcommand's option belongs with that subcommand.
        commands = {flag.variable: flag.command for flag in file.facts.flags}
        shown = (name for name in names if not is_system_variable(name, own))
        return [Member((name,), lines[name], (variables.family(name), commands.get(name) or ())) for name in shown]

    def defining(self, name: str, doc: File, project: Project) -> Iterable[File]:
        reads = variables.reads(project, name)
        return (
            read.file for read in reads if read.file.language and programs_of(project).is_about(doc, read.file.path)
        )


CHECK = EnvUndocumented()
