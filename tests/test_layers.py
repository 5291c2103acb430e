"""Imports point one way, are relative, and need only the standard library."""

import ast
import re
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).resolve().parents[1] / "docsdrift"
READERS = {"model", "text", "repo", "docs", "code"}
MAY_IMPORT = {
    "model": set(),
    "repo": {"model"},
    "text": {"model"},
    "docs": {"model", "text"},
    "code": {"model", "text"},
    "project": READERS,
    "checks": {"model", "text", "docs", "code", "project"},
    "scan": READERS | {"project", "checks"},
    "changes": READERS | {"project", "checks", "scan"},
    "lists": READERS | {"project", "checks", "scan"},
    "leads": READERS | {"lists", "project", "checks", "scan"},
    "related": READERS | {"project", "checks", "lists", "leads"},
    "settings": {"model", "repo", "checks"},
    "report": {"model", "repo", "checks"},
    "service": {
        "model",
        "repo",
        "project",
        "checks",
        "scan",
        "changes",
        "lists",
        "leads",
        "related",
        "settings",
        "report",
    },
    "session": {
        "model",
        "repo",
        "docs",
        "project",
        "checks",
        "scan",
        "changes",
        "lists",
        "leads",
        "related",
        "settings",
        "report",
    },
    "cli": {"model", "checks", "report", "service", "mcp", "command_hook"},
    "mcp": {"model", "repo", "report", "service", "session", "agent"},
    "command_hook": {"model", "repo", "code", "project", "settings", "report", "related", "session", "agent"},
    "agent": {"model", "repo", "settings", "report", "service", "session"},
    "probe": {"model", "repo", "docs", "project", "settings", "report", "cli", "mcp"},
    "hermes": {"model", "repo", "report", "service", "session", "agent", "cli"},
}


def imports(layer):
    """Each import of a layer, as its file and the parts of an absolute name."""
    for path in sorted((PACKAGE / layer).rglob("*.py")):
        folder = path.parent.relative_to(PACKAGE.parent).parts
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((path.name, False, alias.name.split(".")) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                base = list(folder[: len(folder) - node.level + 1]) if node.level else []
                module = base + (node.module.split(".") if node.module else [])
                yield from ((path.name, bool(node.level), [*module, alias.name]) for alias in node.names)


def test_every_folder_is_a_layer():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(MAY_IMPORT)


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_a_layer_imports_only_those_below_it(layer):
    allowed = MAY_IMPORT[layer] | {layer, "__version__"}
    assert [(file, name) for file, relative, name in imports(layer) if relative and name[1] not in allowed] == []


@pytest.mark.parametrize("layer", sorted(set(MAY_IMPORT) - {"hermes"}))
def test_only_the_adapter_imports_beyond_the_standard_library(layer):
    absolute = [(file, name[0]) for file, relative, name in imports(layer) if not relative]
    assert [(file, name) for file, name in absolute if name not in sys.stdlib_module_names] == []


def test_nothing_else_imports_the_probe():
    """It alone runs commands and opens connections."""
    assert [layer for layer, allowed in MAY_IMPORT.items() if "probe" in allowed] == []
    outside = [path for path in PACKAGE.rglob("*.py") if "probe" not in path.relative_to(PACKAGE).parts]
    assert [path for path in outside if re.search(r"(?:import|from) .*probe|\.probe\b", path.read_text("utf-8"))] == []
