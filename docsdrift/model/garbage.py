"""Spares a scan most of Python's garbage collections. It keeps nearly all that it makes, so they find nothing."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS_BETWEEN_COLLECTIONS = 200_000  # Python's own figure is 700 or 2,000


@contextmanager
def collected_rarely() -> Iterator[None]:
    """A context in which garbage is collected less often.

    The setting is the whole process's, and that may be a host's, so it is put back at the end.
    """
    usual = gc.get_threshold()
    if not 0 < usual[0] < _OBJECTS_BETWEEN_COLLECTIONS:  # switched off, or raised by the host or by another scan
        yield
        return
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS, *usual[1:])
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def collect_rarely_until_exit() -> None:
    """For a process that ends with its scan. Its memory is then given back at once, with no last collection."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS, *gc.get_threshold()[1:])
    atexit.register(gc.freeze)
