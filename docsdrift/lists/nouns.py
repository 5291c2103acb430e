"""What docs call the members of a family when they count them."""

import posixpath

from ..docs.counts import singular
from ..model.families import Family, Sibling
from ..model.names import words
from ..project.families import FOLDER_ENTRY

# What else docs call the members of a family, by its noun.
ALSO_CALLED = {
    "flag": ("option",),
    "subcommand": ("command",),
    "variable": ("var",),
    "key": ("option", "setting"),
    "field": ("option", "setting"),
    "parameter": ("argument", "option"),
    "argument": ("parameter",),
    FOLDER_ENTRY: ("module", "package", "folder", "directory", "crate"),
}


def nouns_for_all(family: Family) -> set[str]:
    """What a doc may call the whole family: "flags", or "carriers" if its members are in CARRIERS."""
    kinds = (family.noun, *ALSO_CALLED.get(family.noun, ()))
    return {singular(word) for word in (*kinds, *words(family.owner)[-1:])}


def short_name(member: Sibling) -> str:
    """A file's name without its extension."""
    return member.name if member.line else posixpath.splitext(member.name)[0]


def ending_of(member: Sibling) -> str:
    """The last of several words, which says what a thing is: "mixin" for PortsMixin. Else ""."""
    name = words(short_name(member))
    return singular(name[-1]) if len(name) > 1 else ""
