"""A subcommand, value, method, file or other member of a family is absent from the place that lists its siblings."""

from ..base import Case
from ..doubts import doubt
from ..sibling_lists import SiblingLists
from .kind import KEYS


@doubt("member may be left out on purpose", "No change shows that it is new, and a list may share names by chance.")
def is_no_new_member(case: Case) -> bool:
    """True wherever today's files are all the evidence. The likely ones among these are leads of lists/audit.py."""
    return True


class MemberUndocumented(SiblingLists):
    kind = KEYS  # its claims are implied, so any kind of member will do
    doubts = (is_no_new_member,)


CHECK = MemberUndocumented()
