"""Versions, and the packages that have them."""

from collections.abc import Iterable, Iterator

from ...docs.versions import claims_of
from ...docs.versions.sentences import RUNTIMES
from ...model.claims import Claim
from ...model.definitions import Definition
from ...model.facts import Value
from ...model.pages import Page
from ...project.files import File
from ...project.kind import Kind
from ...project.versions import versions_in

# What a page calls the project's version when it does not name the project: "The latest release is 1.2".
UNNAMED = ("release", "version")
OWN_VERSION = ("package", "workspace", "constant", "image")  # the roles that may hold it


class Versions(Kind):
    name = "version"
    roles = ("code", "config")

    def definitions(self, file: File) -> Iterator[Definition]:
        for one in versions_in(file):
            yield Definition(one.name, one.line, scope=(one.role,), value=Value("text", one.version))

    def read_claims(self, page: Page) -> Iterable[Claim]:
        return claims_of(page)

    def spellings_of(self, definition: Definition) -> Iterable[str]:
        if definition.scope[0] in OWN_VERSION:
            return (definition.name, *UNNAMED)
        # A badge may call Rust's minimum the MSRV.
        return (definition.name, *(word for word, runtime in RUNTIMES.items() if runtime == definition.name))


VERSIONS = Versions()
