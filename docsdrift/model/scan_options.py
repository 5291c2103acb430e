"""What a scan is asked to do."""

from fnmatch import fnmatchcase
from typing import NamedTuple

from .findings import Confidence


class ScanOptions(NamedTuple):
    checks: tuple[str, ...] = ()  # ids, "all", "+id" and "-id"; empty for the defaults
    min_confidence: Confidence = "medium"
    ignore_names: tuple[str, ...] = ()
    ignore_paths: tuple[str, ...] = ()  # globs of docs
    include_paths: tuple[str, ...] = ()  # globs of docs that are checked although they look like a changelog or such
    commands: tuple[str, ...] = ()  # further names of the project's own program
    baseline: frozenset[str] = frozenset()  # ids of accepted findings
    report_leads: bool = True
    under: tuple[str, ...] = ()  # report only on these docs, and on the docs below these folders; empty for all

    def is_under(self, path: str) -> bool:
        return not self.under or any(path == one or path.startswith(one + "/") for one in self.under)

    def ignores(self, path: str) -> bool:
        return _matches(path, self.ignore_paths)

    def includes(self, path: str) -> bool:
        return _matches(path, self.include_paths)

    def ignores_name(self, name: str) -> bool:
        return any(name == ignored or fnmatchcase(name, ignored) for ignored in self.ignore_names)


def _matches(path: str, globs: tuple[str, ...]) -> bool:
    """Whether a glob matches the doc or a folder above it. "**/" may stand for nothing."""
    for written in globs:
        glob = written.removeprefix("./").strip("/")
        for spelling in (glob, glob.replace("**/", "")):
            if fnmatchcase(path, spelling) or fnmatchcase(path, spelling + "/*"):
                return True
    return False
