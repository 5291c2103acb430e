"""A lock between processes that the system frees when its holder ends, however that happens."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ..repo.deadline import Deadline


@contextmanager
def locked(path: str, deadline: Deadline) -> Iterator[None]:
    """Holds the lock that is named by this path. Raises OutOfTime if another process keeps it."""
    while (descriptor := _acquire(path)) is None:
        deadline.check()
        time.sleep(0.02)
    try:
        yield
    finally:
        with suppress(OSError):  # Windows removes no open file, so there it stays until it is old
            os.remove(path)
        os.close(descriptor)


if sys.platform == "win32":
    import msvcrt

    def _acquire(path: str) -> int | None:
        """The open lock file, or None if it is taken."""
        descriptor = os.open(path, os.O_CREAT | os.O_WRONLY)
        with suppress(PermissionError):
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
            return descriptor
        os.close(descriptor)
        return None

else:
    import fcntl

    def _acquire(path: str) -> int | None:
        """The open lock file, or None if it is taken."""
        descriptor = os.open(path, os.O_CREAT | os.O_WRONLY, 0o600)
        with suppress(BlockingIOError, FileNotFoundError):
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if os.path.samestat(os.fstat(descriptor), os.stat(path)):  # or else its last holder has just removed it
                return descriptor
        os.close(descriptor)
        return None
