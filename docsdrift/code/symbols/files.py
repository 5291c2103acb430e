"""What resolving asks of a tree, and the limits that both languages keep."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from ...model.api import Module, Resolution

SCRIPT_EXTENSIONS = (".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs")
DEEPEST = 12  # re-exports followed in a row
MOST_LOOKUPS = 300  # modules asked for one claim
UNKNOWN = Resolution("unknown")
FOREIGN = Resolution("foreign")


class Files(Protocol):
    """Paths start at the repository root, which as a folder is ""."""

    def module(self, path: str) -> Module | None:
        """`read` of that file; None if it is absent or unreadable."""

    def exists(self, path: str) -> bool:
        """Whether there is such a file or folder."""

    def text(self, path: str) -> str | None: ...

    def python_roots(self) -> Sequence[str]:
        """The folders that hold the project's top-level packages."""

    def npm_folder(self, package: str, /) -> str | None:
        """The folder of the project's package.json that has this name."""


def best(results: Iterable[Resolution]) -> Resolution:
    """Of several places where a name may be: found in one, or missing from all, or else unknown."""
    others = []
    for result in results:
        if result.status == "found":
            return result
        others.append(result)
    return others[0] if others and all(result.status == "missing" for result in others) else UNKNOWN
