"""Whether a file has changed, told without reading it."""

import os
from typing import NamedTuple


class Stamp(NamedTuple):
    modified_ns: int
    changed_ns: int
    size: int
    inode: int


def stamp_of(folder: str, path: str, follows_links: bool = False) -> Stamp | None:
    """Returns what differs after a file is written or replaced, or None if the file is not there."""
    try:
        status = os.stat(os.path.join(folder, path), follow_symlinks=follows_links)
    except (OSError, ValueError):
        return None
    return Stamp(status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)
