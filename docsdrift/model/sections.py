"""The code that the sections of a page speak of, as it is today. Nothing here is a verdict: it is for a reader."""

from typing import NamedTuple

from .findings import Location


class Named(NamedTuple):
    """A name of the code, with its place."""

    name: str
    code: Location
    default: str = ""  # where it is plain
    doc_line: int = 0  # where the section has it; 0 for a member that the section's list lacks


class ListedFamily(NamedTuple):
    """The family that a list of the page stands for."""

    noun: str  # what one member is: "flag", "key", "file", ...
    owner: str  # the command, type or folder that holds them; "" if that has no name
    doc_line: int  # of the list's first entry
    members: tuple[Named, ...]  # in the order of the code
    strangers: tuple[str, ...]  # the list's entries that are no members


class Section(NamedTuple):
    """The lines from one heading to the next."""

    title: str  # "" above the first heading
    doc: Location
    end_line: int
    families: tuple[ListedFamily, ...]
    names: tuple[Named, ...]  # the other names and paths on its lines
