"""The Hermes Agent plugin. Hermes calls `register` at every start, so this imports next to nothing."""

from pathlib import Path
from typing import Any

from ..agent import schemas
from .plugin import Plugin, add_cli_arguments, may_refuse_calls, run_cli

__all__ = ["register"]

_SKILLS = {
    "review-prose": "Check the doc passages about an uncommitted change against the code",
    "audit-docs": "Check a doc page against the code as it is today",
}


def register(ctx: Any) -> None:
    plugin = Plugin(ctx)
    # Calls are watched through middleware, so that another plugin's change to a result does not displace the entry.
    ctx.register_middleware("tool_execution", plugin.around_tool)
    if not may_refuse_calls():  # it sees all calls of one answer before any of them runs, which middleware does not
        ctx.register_hook("pre_tool_call", plugin.pre_tool_call)
    ctx.register_hook("transform_tool_result", plugin.transform_tool_result)
    ctx.register_hook("pre_verify", plugin.pre_verify)
    ctx.register_hook("pre_llm_call", plugin.pre_llm_call)
    ctx.register_hook("subagent_stop", plugin.subagent_stop)
    ctx.register_tool(name="docs_drift_scan", toolset="docs_drift", schema=schemas.SCAN, handler=plugin.scan)
    ctx.register_tool(name="docs_drift_explain", toolset="docs_drift", schema=schemas.EXPLAIN, handler=plugin.explain)
    ctx.register_tool(name="docs_drift_related", toolset="docs_drift", schema=schemas.RELATED, handler=plugin.related)
    ctx.register_command(
        "drift",
        handler=plugin.drift,
        description="Find doc lines that do not match the code",
        args_hint="[--changed] [--all] [paths] | explain <id> | checks",
    )
    ctx.register_cli_command(
        name="docs-drift",
        help="Find doc lines that do not match the code",
        setup_fn=add_cli_arguments,
        handler_fn=run_cli,
    )
    for name, description in _SKILLS.items():
        path = Path(__file__).parents[1] / "agent" / "skills" / name / "SKILL.md"
        ctx.register_skill(name, path, description=description)
