"""The kinds of name. A kind says what a file defines and what a page claims; checks and views share that."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Literal, NamedTuple, get_args

from ..model.budget import in_time
from ..model.claims import Claim
from ..model.definitions import Definition
from ..model.findings import Location
from ..model.pages import Page
from .files import ClaimReader, File
from .project import Project
from .roles import Role

EVERY_ROLE: tuple[Role, ...] = get_args(Role)

# What gives a name its meaning, which a rename has to leave as it was. See ../sameness.py.
#   value     its description, or the code that uses its value: a flag, a variable, a key
#   code      its body, too: a function, a class, a subcommand, an MCP tool
#   commands  all that follows its name: a script, a make target
#   word      only its own words: one of the choices of a flag
Form = Literal["value", "code", "commands", "word"]


class Placed(NamedTuple):
    """A definition, with its file."""

    file: File
    definition: Definition

    @property
    def location(self) -> Location:
        return Location(self.file.path, self.definition.line)


class Kind:
    """A new kind needs `name`, `definitions` and `read_claims`. The rest has defaults that suit most."""

    name: str  # the `kind` of its claims
    roles: tuple[Role, ...] = ("code",)  # of the files that may define it
    is_named_within_scope = False  # whether two scopes may use one name for unrelated things, as classes do
    is_known_by_its_text = False  # whether a definition is recognised anywhere by its text, however short

    def definitions(self, file: File) -> Iterable[Definition]:
        """What one file defines, in the order of its lines. Looks at no other file."""
        raise NotImplementedError

    def read_claims(self, page: Page) -> Iterable[Claim]:
        """What one page claims. The built-in kinds share one walk over the page, in docs/claims.py."""
        from ..docs.claims import claims_of

        return claims_of(page)

    def background(self, file: File) -> Hashable:
        """Anything in a file that all verdicts depend on, such as a makefile's includes."""
        return None

    def spellings_of(self, definition: Definition) -> Iterable[str]:
        """How a claim may spell a definition."""
        return (definition.name, *definition.aliases)

    def count_unread(self, file: File, name: str) -> int:
        """How often a file holds a name in a way that may define it, although no reader found a definition there."""
        return int(bool(file.read_error) or (file.contains(name) and file.facts.unparsable))

    def is_unknown_in(self, file: File) -> bool:
        """Whether no reader could tell what a file defines, as of a very large one. It has then lost nothing."""
        return False

    def across_files(self, project: Project) -> Sequence[Placed] | None:
        """All definitions, for a kind whose names are joined from several files, as routes are. Else None."""
        return None

    def comparable(self, source: str) -> str:
        """The part of a definition's source that a rename leaves as it is, apart from the name."""
        return source

    def form_of(self, definition: Definition) -> Form:
        """What has to stay as it was for a rename to get a patch."""
        return "value"

    # What the engine calls. These keep each reading with the file's content.

    def defined_in(self, file: File) -> Sequence[Definition]:
        if not file.data:
            return tuple(self.definitions(file)) if file.exists else ()
        return file.reading(self, lambda: tuple(in_time(self.definitions(file))), ())

    @property
    def claim_reader(self) -> ClaimReader:
        from ..docs.claims import claims_of

        has_its_own = type(self).read_claims is not Kind.read_claims
        return self.read_claims if has_its_own else claims_of

    def claimed_in(self, doc: File) -> list[Claim]:
        return [claim for claim in doc.claims_by(self.claim_reader) if claim.kind == self.name]
