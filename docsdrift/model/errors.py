"""Expected failures. Each message names the cause and is fit to show as it stands."""


class DriftError(Exception):
    """docs-drift could not run."""


class GitError(DriftError):
    """Git is missing, or failed."""


class OutOfTime(DriftError):
    """The time budget of a hook call ran out."""


class Unreadable(DriftError):
    """One file cannot be read, so what it holds is unknown."""


def origin(error: BaseException, frames: int = 1) -> str:
    """Where an unexpected error was raised, for a bug report: "markdown/blocks.py:112"."""
    import traceback

    innermost = traceback.extract_tb(error.__traceback__)[-frames:]
    files = ["/".join(frame.filename.replace("\\", "/").split("/")[-2:]) for frame in innermost]
    return " > ".join(f"{file}:{frame.lineno}" for file, frame in zip(files, innermost, strict=True))
