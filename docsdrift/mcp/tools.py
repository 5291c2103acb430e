"""The agent's three tools, as the server offers them."""

import os
import sys
from collections.abc import Callable

from ..agent import schemas, tools
from ..agent.workspace import TIME_LIMIT_S, Workspace
from ..service import Service
from .protocol import Json, Tool

_ASK_FOR_PATH = "this server was not started in the project: give the project's absolute path as `path`"
_ASK_FOR_SCAN = (
    "this server has not seen that finding: first call docs_drift_scan with the project's absolute path as `path`, "
    "and with changed_only if the finding comes from an uncommitted change"
)
_REQUIRED_PATH = {"type": "string", "description": "The absolute path of a project, or of a folder or doc in one."}


def drift_tools() -> list[Tool]:
    """They share one service, which keeps its cache and its findings between calls."""
    folder = os.path.realpath(os.getcwd())
    workspace = Workspace(Service(time_limit_s=TIME_LIMIT_S), start=folder, cwd=folder)
    # Codex starts a plugin's server in the plugin's own folder, which is not the project that the agent means.
    needs_path = bool(os.environ.get("DOCS_DRIFT_NEEDS_PATH")) or _is_in_the_plugins_folder()

    def tool(schema: Json, answer: Callable[[object, Workspace], Json], refusal: str) -> Tool:
        def call(arguments: Json) -> Json:
            if needs_path and not _is_absolute(arguments.get("path")):
                # Such a workspace scans nothing, but still explains the findings that it remembers.
                return answer(arguments, workspace._replace(refusal=refusal))
            return answer(arguments, workspace)

        parameters = _with_required_path(schema["parameters"]) if needs_path else schema["parameters"]
        return Tool(schema["name"], schema["description"], parameters, call)

    return [
        tool(schemas.SCAN, tools.scan, _ASK_FOR_PATH),
        tool(schemas.EXPLAIN, tools.explain, _ASK_FOR_SCAN),
        tool(schemas.RELATED, tools.related, _ASK_FOR_PATH),
    ]


def _is_absolute(path: object) -> bool:
    """A path such as ~/src/app counts, as it does not depend on the current folder."""
    return isinstance(path, str) and (os.path.isabs(path) or path.startswith("~/"))


def _with_required_path(parameters: Json) -> Json:
    if "path" not in parameters["properties"]:
        return parameters
    return {**parameters, "properties": {**parameters["properties"], "path": _REQUIRED_PATH}, "required": ["path"]}


def _is_in_the_plugins_folder() -> bool:
    """A plugin runs the package's folder as a script. Codex does that from the folder above it, not in the project."""
    return os.path.isdir(sys.argv[0]) and os.path.samefile(os.path.join(sys.argv[0], os.pardir), os.curdir)
