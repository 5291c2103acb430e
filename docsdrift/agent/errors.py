"""What an agent is told when something fails."""

import logging

from ..model.errors import DriftError, origin
from ..report.clean import clean


def described(error: Exception) -> str:
    """A message fit to show. An unexpected error also goes to the host's log, with its traceback."""
    if isinstance(error, DriftError):
        return clean(str(error), 2000)
    logging.getLogger(__name__).warning("docs-drift failed", exc_info=error)
    return f"internal error ({type(error).__name__}) at {origin(error)}, a bug in docs-drift; the log has the details"
