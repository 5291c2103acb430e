"""How a lead speaks of a family and its members."""

from collections.abc import Sequence

from ..model.families import Family, Sibling

_MOST_NAMED = 5


def holder_of(family: Family) -> str:
    """What holds the members: "RadioConfig in radio.py", "src/boats" or "the project"."""
    if not family.members[0].line:  # the entries of a folder
        return family.path or "the top folder"
    return " in ".join(filter(None, (family.owner, family.path))) or "the project"


def names_of(members: Sequence[Sibling]) -> str:
    """The first few names, and how many follow: "upper, lower, cargo, sun, boat and 2 more"."""
    names = [member.name for member in members[:_MOST_NAMED]]
    if len(members) > _MOST_NAMED:
        names.append(f"{len(members) - _MOST_NAMED} more")
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
