"""Names that stand side by side in the code, and the lists in which docs set them side by side."""

from functools import lru_cache
from typing import Literal, NamedTuple

from .patterns import regex

_NO_LETTER = regex(r"[\W_]++")


@lru_cache(maxsize=1 << 14)
def key_of(name: str) -> str:
    """One spelling for --max-rows, maxRows, MAX_ROWS and "Max rows"."""
    plain = name.lower().replace("_", "").replace("-", "")
    return plain if plain.isalnum() else _NO_LETTER.sub("", plain)


Reach = Literal["file", "folder", "project"]


class Sibling(NamedTuple):
    """One member of a family."""

    name: str  # as a user writes it: "--max-rows"
    line: int  # 0 for a file or folder
    aliases: tuple[str, ...] = ()  # other names under which a list may have it: "-m", or the label beside an id
    is_owed_an_entry: bool = True  # False if it is private, hidden or deprecated
    default: str = ""  # where it is plain
    path: str = ""  # its own file, in a family that was gathered from several

    @property
    def keys(self) -> set[str]:
        return {key_of(name) for name in (self.name, *self.aliases)}


class Family(NamedTuple):
    """Declarations that stand side by side: the flags of a command, the fields of a struct, the files of a folder."""

    noun: str  # what one member is: "flag", "subcommand", "variable", "key", "value", "tool", "method", "package", ...
    owner: str  # the command, type, constant, decorator or folder that holds them. "" if that has no name
    path: str  # its file or folder
    members: tuple[Sibling, ...]
    is_closed: bool = False  # a reader saw all of it, so any other name is surely none of them
    # Where more members may be declared, until the family is made whole: cobra has one subcommand in each file.
    reach: Reach = "file"

    @property
    def identity(self) -> tuple[str, str, str]:
        """What stays the same when members come and go."""
        return self.noun, self.owner, self.path

    @property
    def short_owner(self) -> str:
        """The owner as a doc would call it: "sail" for the method Boat.sail."""
        return self.owner.rpartition(".")[2]

    @property
    def owed(self) -> list[Sibling]:
        """The members that a complete list has."""
        return [member for member in self.members if member.is_owed_an_entry]


class FamilyChange(NamedTuple):
    """One family before and after a change. A side on which it does not exist has no members."""

    old: Family
    new: Family

    @property
    def gained(self) -> list[Sibling]:
        """The new members that are owed an entry."""
        had = {key_of(member.name) for member in self.old.owed}
        return [member for member in self.new.owed if key_of(member.name) not in had]

    @property
    def lost(self) -> list[Sibling]:
        """The members that were owed an entry, and no longer are."""
        return FamilyChange(self.new, self.old).gained


class Item(NamedTuple):
    """One entry of a list."""

    names: tuple[str, ...]  # each name that it may stand for, as written: "`ferry sail`" gives "ferry sail" and "sail"
    line: int
    is_code: bool = False  # it is set as code, or stands in a sample


class DocList(NamedTuple):
    """A table's column, bullets, a run of headings, the keys of a sample, a diagram, or names in a sentence."""

    form: Literal["column", "bullets", "headings", "keys", "lines", "sentence"]
    items: tuple[Item, ...]
    context: str  # the headings above it, the text that leads into it, and the key or entry that it stands under
