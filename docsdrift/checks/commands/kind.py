"""Subcommands."""

from collections.abc import Iterator

from ...model.definitions import Definition
from ...project.files import File
from ...project.kind import Form, Kind
from ...project.occurrences import as_string


class Commands(Kind):
    name = "command"

    def definitions(self, file: File) -> Iterator[Definition]:
        """The subcommands of a file, each with its next line.

        The name often stands alone on its line, and then any two subcommands would look alike.
        """
        for command in file.facts.commands:
            if command.path:
                above = tuple(filter(None, (command.likely_parent, *command.path[:-1])))
                yield Definition(command.path[-1], command.line, command.line + 1, command.aliases, above)

    def form_of(self, definition: Definition) -> Form:
        return "code"

    def count_unread(self, file: File, name: str) -> int:
        if not file.contains(name) or file.facts.unparsable:
            return super().count_unread(file, name)
        explained = {command.line for command in file.facts.commands}
        return sum(line not in explained for line in as_string(file, name))


COMMANDS = Commands()
