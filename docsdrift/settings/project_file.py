"""Finds a project's table of settings."""

import re
from collections.abc import Mapping

from ..model.errors import DriftError, Unreadable
from ..repo.files import legible_text
from ..repo.trees import Tree

OWN_FILE = ".docs-drift.toml"
PYPROJECT = "pyproject.toml"


def read_project_file(tree: Tree) -> tuple[str, Mapping[str, object]]:
    """Where the settings stand, and what they say. The dedicated file, if there is one, is the only one read."""
    content = tree.read(OWN_FILE)
    if isinstance(content, Unreadable):
        raise DriftError(f"{OWN_FILE} cannot be read: {content}")
    if content is not None:
        return OWN_FILE, _parse(OWN_FILE, legible_text(content))
    content = tree.read(PYPROJECT)
    if isinstance(content, bytes) and b"docs-drift" in content:
        return f"{PYPROJECT} [tool.docs-drift]", _from_pyproject(legible_text(content))
    return "", {}


def _from_pyproject(text: str) -> Mapping[str, object]:
    try:
        tools = _parse(PYPROJECT, text).get("tool")
    except DriftError:
        if re.search(r"""tool ?\. ?["']?docs-drift""", text):
            raise
        return {}  # it names docs-drift only as a dependency, and its syntax is not our concern
    table = tools.get("docs-drift", {}) if isinstance(tools, dict) else {}
    if not isinstance(table, dict):
        raise DriftError(f"{PYPROJECT}: tool.docs-drift must be a table")
    return table


def _parse(path: str, text: str) -> Mapping[str, object]:
    import tomllib

    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise DriftError(f"{path} is not valid TOML: {error}") from None
    except RecursionError:
        raise DriftError(f"{path} is nested too deeply") from None
