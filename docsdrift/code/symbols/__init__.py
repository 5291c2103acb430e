"""The names that Python and JavaScript modules offer, and whether a sample's use of one still works."""

from ...model.api import Module, Resolution
from ...model.claims import Claim
from .files import SCRIPT_EXTENSIONS, Files

__all__ = ["EXTENSIONS", "Files", "read", "resolve"]

EXTENSIONS = (".py", ".pyi", *SCRIPT_EXTENSIONS)


def read(path: str, text: str) -> Module:
    """What one file binds or exports. Of `path`, only the extension counts (`.d.ts` is one)."""
    if path.endswith((".py", ".pyi")):
        from ..python import exports as python

        return python.read(text)
    if path.endswith(SCRIPT_EXTENSIONS):
        from ..javascript import exports as javascript

        return javascript.read(text, is_declaration=".d." in path[-7:])
    return Module(is_open=True)


def resolve(claim: Claim, files: Files) -> Resolution:
    """Judge a claim of kind "symbol". Only the modules on the way to its name are asked for."""
    if claim.usage == "python":
        from ..python import imports as python_imports

        return python_imports.resolve(claim, files)
    from ..javascript import imports as javascript_imports

    return javascript_imports.resolve(claim, files)
