"""The names under which the project's programs are run."""

from collections.abc import Iterable, Iterator, Sequence

from ...code.manifests import kind_of
from ...docs.launchers import runs
from ...docs.passages import passages, typed_commands
from ...model.claims import Claim
from ...model.definitions import Definition
from ...model.pages import Page
from ...project.files import File
from ...project.kind import Kind
from ...project.programs import launched_name


class ProgramNames(Kind):
    name = "program"

    def definitions(self, file: File) -> Iterator[Definition]:
        """The programs that a manifest declares, or that a file's place gives it: bin/ferry, cmd/ferry/main.go."""
        if kind_of(file.path) not in (None, "dockerfile"):  # an image may start another project's program
            yield from (Definition(one.name, one.line, traits=one.entry) for one in file.facts.programs)
        elif name := launched_name(file.path):
            yield Definition(name)

    def defined_in(self, file: File) -> Sequence[Definition]:
        return [*self.definitions(file)] if file.exists else []

    def read_claims(self, page: Page) -> Iterable[Claim]:
        """Every program that the page runs by its name."""
        for passage in passages(page):
            for command, _ in typed_commands(passage):
                for run in runs(command):
                    if run.invocation.via == "direct" and not run.invocation.behind:
                        yield Claim(
                            self.name, run.invocation.program.removeprefix("./"), run.line, "command", run.invocation
                        )

    def claimed_in(self, doc: File) -> list[Claim]:
        """No claims: only a change can show which of the many programs on a page was the project's."""
        return []


PROGRAMS = ProgramNames()
