"""What a check can say of one claim in one state of a project."""

from typing import NamedTuple

from .findings import Location


class Holds(NamedTuple):
    """The claim is true."""

    code: Location | None = None  # the definition. None if it needs none, as for --help
    name: str = ""  # the definition's name, where that is not the claim's
    value: str = ""  # the code's value, for a claim that states one


class NotOurs(NamedTuple):
    """The claim is about something else, such as git's flag. With a reason, it is counted."""

    reason: str = ""  # a key of `not_reported`
    why: str = ""  # a sentence for the user


class Unknown(NamedTuple):
    """The claim may be about this project, and cannot be verified."""

    reason: str
    why: str
    is_left_to_another_check: bool = (
        False  # as the default of a flag that is gone. The flag's check speaks of that line
    )


class Missing(NamedTuple):
    """No definition is there. That is a finding only once none of the check's doubts applies."""

    problem: str  # what to tell the user
    code: Location | None = None  # where the definition would belong
    name: str = ""  # the finding's name, where that is not the claim's


class Differs(NamedTuple):
    """The definition is there, with another value. Doubts apply as they do to `Missing`."""

    problem: str
    code: Location
    value: str  # the code's value, spelled as the doc would. "" if it has several
    name: str = ""


Broken = Missing | Differs
Verdict = Holds | NotOurs | Unknown | Broken
