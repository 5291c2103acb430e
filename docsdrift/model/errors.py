"""Expected failures. Each message names the cause and is fit to show as it stands."""


class DriftError(Exception):
    """docs-drift could not run."""


class GitError(DriftError):
    """Git is missing, or failed."""


class OutOfTime(DriftError):
    """The time budget of a hook call ran out."""


class Unreadable(DriftError):
    """One file cannot be read, so what it holds is unknown."""
