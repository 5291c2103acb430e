"""The Hermes Agent plugin. Hermes calls `register` at every start, so this imports next to nothing."""

from pathlib import Path
from typing import Any

from ..agent import schemas
from .plugin import Plugin, add_cli_arguments, may_refuse_calls, run_cli

__all__ = ["register"]


def register(ctx: Any) -> None:
    plugin = Plugin(ctx)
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
        description="Find doc lines that describe code that is gone",
        args_hint="[--changed] [--all] [path] | explain <id> | checks",
    )
    ctx.register_cli_command(
        name="docs-drift",
        help="Find doc lines that describe code that is gone",
        setup_fn=add_cli_arguments,
        handler_fn=run_cli,
    )
    ctx.register_skill(
        "review-prose",
        Path(__file__).parents[1] / "agent" / "skill" / "SKILL.md",
        description="Check the doc passages about an uncommitted change against the code",
    )
