"""The place on a command line where a word stands, and the subcommands that the code has for that place."""

import posixpath
from functools import cached_property

from ...model.claims import Invocation
from ...model.facts import Command
from ...project.files import File
from ...project.flags import commands_named
from ...project.memo import remembered
from ...project.programs import Owner, programs_of
from ...project.project import Project
from ..base import Case, PageVerdicts
from ..near_misses import near_miss

_MOST = 0.75  # of the words that a page types in one place
_MAX_PLACES = 3  # that are named for a subcommand which several groups have


class Slot:
    """In `ferry port dredge`, the slot of dredge is the one after port."""

    def __init__(self, page: PageVerdicts, owner: Owner, above: tuple[str, ...]) -> None:
        self._page = page
        self.owner = owner
        self.above = above  # the subcommands that are typed before it
        self.files = _files_with_commands(page.project, owner)
        self.commands = [command for file in self.files for command in file.facts.commands if command.path]

    @cached_property
    def names(self) -> set[str]:
        """The subcommands that may stand here."""
        return {one.path[-1] for one in self.commands if self.parents_of(one)[-1:] == self.above[-1:]}

    @cached_property
    def places(self) -> set[tuple[str, str]]:
        """The folder and the ending of each file that defines subcommands."""
        return {(posixpath.dirname(file.path), posixpath.splitext(file.path)[1]) for file in self.files}

    @cached_property
    def has_a_default(self) -> bool:
        """Whether an unknown word here goes to a default subcommand."""
        defaults = (command for file in self.files for command in file.facts.commands if command.is_default)
        return any(self.parents_of(one)[-1:] == self.above[-1:] for one in defaults)

    @cached_property
    def is_mostly_borne_out(self) -> bool:
        """Whether most of the words that the page types here are subcommands, and at least two."""
        page = self._page
        commands = ((claim.name, claim.command) for claim, _ in page.judged if claim.command)
        typed = {name for name, command in commands if not command.behind and _slot(page, command) is self}
        known = [word for word in typed if commands_named(page.project, self.owner, word)]
        return len(known) >= max(2, _MOST * len(typed))

    @cached_property
    def is_known_to_the_page(self) -> bool:
        """Whether the page types several of this place's subcommands anywhere after the program."""
        page = self._page
        named = (claim for claim, _ in page.judged if claim.name in self.names)
        slots = ((claim.name, _slot(page, claim.command)) for claim in named if claim.command)
        return len({name for name, slot in slots if slot and slot.owner == self.owner}) > 1

    def parents_of(self, command: Command) -> tuple[str, ...]:
        """The subcommands above one, as far as they are known."""
        if len(command.path) > 1 or command.likely_parent in ("", self.owner.name):
            return command.path[:-1]
        return (command.likely_parent,)

    def misspelled(self, word: str) -> str:
        """The subcommand that a word is spelled nearly like, or "". Its start is no such word: `st` may be an alias."""
        meant = near_miss(word, self.names)
        return "" if meant.startswith(word) and len(meant) > len(word) + 1 else meant

    def instead_of(self, word: str) -> str:
        """What the program has instead: the word in other places, as `port dredge`, or one like it here. Else ""."""
        named = (command for command in self.commands if command.path[-1] == word)
        places = sorted({" ".join((*self.parents_of(command), word)) for command in named} - {word})
        return ", ".join(f"`{place}`" for place in places[:_MAX_PLACES]) or self.misspelled(word)


def slot_of(case: Case) -> Slot:
    """The slot of a claim that was judged to name no subcommand."""
    slot = _slot(case.page, case.claim.command) if case.claim.command else None
    assert slot
    return slot


def _slot(page: PageVerdicts, command: Invocation) -> Slot | None:
    owner = programs_of(page.project).owner(command, page.doc.path)
    return _slot_after(page, owner._replace(words=()), (*owner.words, *command.words)) if owner else None


@remembered
def _slot_after(page: PageVerdicts, owner: Owner, above: tuple[str, ...]) -> Slot:
    return Slot(page, owner, above)


@remembered
def _files_with_commands(project: Project, owner: Owner) -> list[File]:
    """The program's files that may define a subcommand."""
    return [file for file in project.defining("command") if programs_of(project).is_theirs(file.path, owner)]
