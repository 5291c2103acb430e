"""Standard output and standard error, whatever they are connected to."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from ..model.errors import DriftError

PROGRESS_AFTER_S = 1.0
_MESSAGE_LIMIT = 2000


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def wants_colour() -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not is_terminal(sys.stdout):
        return False
    # The classic Windows console prints escape sequences as text. Those that obey them set one of these.
    return os.name != "nt" or any(os.environ.get(name) for name in ("WT_SESSION", "TERM", "TERM_PROGRAM"))


def show(text: str) -> None:
    """Text for a person, in the encoding that stdout has."""
    with _writing():
        sys.stdout.write(_encodable(text, sys.stdout) + "\n")


def emit(data: bytes) -> None:
    """Output for a program: exactly these bytes, with no change of encoding or line ends."""
    with _writing():
        sys.stdout.flush()
        if hasattr(sys.stdout, "buffer"):
            sys.stdout.buffer.write(data)
        else:  # a host has put a text stream in its place
            sys.stdout.write(data.decode("utf-8", "replace"))


@contextmanager
def _writing() -> Iterator[None]:
    if sys.stdout is None:
        raise DriftError("cannot write the report: standard output is closed")
    try:
        yield
        sys.stdout.flush()
    except OSError as error:
        # Python flushes once more at exit, and would complain again.
        with suppress(OSError), open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # a reader such as `head` has seen enough
            raise DriftError(f"cannot write the report: {error.strerror}") from None


def warn(message: str) -> None:
    """One line on stderr. Messages quote paths, settings and git, so they are cleaned like any repository text."""
    from ..report.clean import clean, for_log

    _to_stderr(f"docs-drift: {for_log(clean(message, _MESSAGE_LIMIT))}\n")


def _to_stderr(text: str) -> None:
    if sys.stderr is not None:
        with suppress(OSError):
            sys.stderr.write(_encodable(text, sys.stderr))
            sys.stderr.flush()


def _encodable(text: str, stream: TextIO) -> str:
    encoding = getattr(stream, "encoding", None) or "utf-8"
    return text.encode(encoding, "backslashreplace").decode(encoding)


@contextmanager
def progress(delay: float = PROGRESS_AFTER_S) -> Iterator[None]:
    """A context that says that work is going on, once it has taken `delay` seconds."""
    import threading

    done = threading.Event()

    def announce() -> None:
        if done.wait(delay):
            return
        if not is_terminal(sys.stderr):
            _to_stderr("docs-drift: scanning...\n")
            return
        seconds = round(delay)
        while True:
            line = f"docs-drift: scanning... {seconds} s"
            _to_stderr(f"\r{line}")
            seconds += 1
            if done.wait(1):
                break
        _to_stderr(f"\r{' ' * len(line)}\r")

    thread = threading.Thread(target=announce, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
