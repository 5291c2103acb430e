"""How thorough a check has to be in a full scan."""

from ..project.memo import remembered
from ..project.project import Project
from . import select


@remembered
def gives_only_leads(project: Project, check_id: str) -> bool:
    """Whether the user left a check on for edits only.

    A full scan then counts none of its claims as verified, so it may leave out all that cannot become a lead.
    """
    return check_id not in select(project.store.options.checks).full
