"""Things that are run by name: npm scripts, make targets, and the tasks of other runners."""

from collections.abc import Hashable, Iterable, Iterator

from ...code import manifests
from ...code.manifests import make
from ...model.definitions import Definition
from ...project.files import File
from ...project.kind import Form, Kind


class Tasks(Kind):
    def __init__(self, name: str, runners: tuple[str, ...]) -> None:
        self.name = name
        self.runners = runners  # the kinds of Task that count

    def definitions(self, file: File) -> Iterator[Definition]:
        for task in file.facts.tasks:
            if task.kind in self.runners:
                lines_below = len(task.body.split("\n")) if task.body and task.kind != "script" else 0
                yield Definition(task.name, task.line, task.line + lines_below)

    def form_of(self, definition: Definition) -> Form:
        return "commands"

    def background(self, file: File) -> Hashable:
        if "script" in self.runners and file.path.endswith("package.json") and file.facts.package:
            return file.facts.package.name  # `--filter NAME` finds its scripts by it
        return includes_of(file) if "target" in self.runners else None

    def spellings_of(self, definition: Definition) -> Iterable[str]:
        """The longest fixed part of a pattern rule such as build-%."""
        return [max(definition.name.split("%"), key=len)]


def includes_of(file: File) -> tuple[str, ...]:
    """What a makefile includes, as written."""
    if b"include" not in file.data or manifests.kind_of(file.path) != "make":
        return ()
    return file.reading("includes", lambda: make.includes(file.text), ())


SCRIPTS = Tasks("script", ("script",))
TARGETS = Tasks("target", ("target",))
TASKS = Tasks("task", ("just", "task", "tox", "nox", "extra", "gradle"))
