"""The agent's three tools, as the server offers them."""

import os
import sys
from collections.abc import Callable

from ..agent import schemas, tools
from ..agent.workspace import TIME_LIMIT_S, Workspace
from ..repo.refs import other_worktrees
from ..repo.trees import find_root
from ..report.clean import PATH_LIMIT, clean
from ..report.summary import MAX_NAMED, plural
from ..service import Service
from .protocol import Json, Tool

_ASK_FOR_PATH = "this server was not started in the project: give the project's absolute path as `path`"
_ASK_FOR_SCAN = (
    "this server has not seen that finding: give the project's absolute path as `path`, or first call docs_drift_scan"
)
_PATH = {
    "type": "string",
    "description": (
        "The absolute path of the folder that you work in, or of a folder or doc in it. Always give it: this server "
        "stays in the folder where it was started, and does not follow you into a worktree or another project."
    ),
}
_REQUIRED_PATH = {"type": "string", "description": "The absolute path of a project, or of a folder or doc in one."}


def drift_tools() -> list[Tool]:
    """The three tools. They share one service, which keeps its cache and its findings between calls."""
    folder = os.path.realpath(os.getcwd())
    workspace = Workspace(Service(time_limit_s=TIME_LIMIT_S), start=folder, cwd=folder)
    # Codex starts a plugin's server in the plugin's own folder, which is not the project that the agent means.
    needs_path = bool(os.environ.get("DOCS_DRIFT_NEEDS_PATH")) or _is_in_the_plugins_folder()

    def tool(schema: Json, answer: Callable[[object, Workspace], Json], refusal: str) -> Tool:
        def call(arguments: Json) -> Json:
            if needs_path and not _is_absolute(arguments.get("path")):
                # Such a workspace scans nothing, but still explains the findings that it remembers.
                return answer(arguments, workspace._replace(refusal=refusal))
            reply = answer(arguments, workspace)
            if _is_absolute(arguments.get("path")) or schema is schemas.EXPLAIN:
                return reply
            return _naming_other_worktrees(reply, find_root(folder))

        parameters = _asking_for_path(schema["parameters"], is_required=needs_path and schema is not schemas.EXPLAIN)
        return Tool(schema["name"], schema["description"], parameters, call)

    return [
        tool(schemas.SCAN, tools.scan, _ASK_FOR_PATH),
        tool(schemas.EXPLAIN, tools.explain, _ASK_FOR_SCAN),
        tool(schemas.RELATED, tools.related, _ASK_FOR_PATH),
    ]


def _is_absolute(path: object) -> bool:
    """Whether a path does not depend on the current folder. So ~/src/app counts."""
    return isinstance(path, str) and (os.path.isabs(path) or path.startswith("~/"))


def _asking_for_path(parameters: Json, is_required: bool) -> Json:
    properties = {**parameters["properties"], "path": _REQUIRED_PATH if is_required else _PATH}
    return {**parameters, "properties": properties, **({"required": ["path"]} if is_required else {})}


def _naming_other_worktrees(reply: Json, root: str) -> Json:
    """The reply, led by a warning if the agent may work elsewhere. An all-clear would not hold for that folder."""
    others = other_worktrees(root) if root else []
    if not others:
        return reply
    warning = (
        f"Only {reply['repository']} was looked at, not its {plural(len(others), 'other worktree')}. "
        "If you work in one, call again with its absolute path as `path`."
    )
    named = [clean(path, PATH_LIMIT) for path in others[:MAX_NAMED]]
    return {**reply, "note": f"{warning} {reply['note']}", "other_worktrees": named}


def _is_in_the_plugins_folder() -> bool:
    """Whether the server was started in the plugin's own folder.

    A plugin runs the package's folder as a script. Codex does that from the folder above it, not in the project.
    """
    return os.path.isdir(sys.argv[0]) and os.path.samefile(os.path.join(sys.argv[0], os.pardir), os.curdir)
