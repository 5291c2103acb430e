"""The official MCP client against `docs-drift --mcp`.

Hermes pins an older SDK, so the client runs in an environment of its own: the Python in DOCS_DRIFT_MCP_PYTHON.
"""

import json
import os
import sys

import pytest
from cli.tool_project import RENAME, RENAMED, ROOT, brief, make_project, run_program
from integration.extras import missing
from mcp_server.client import TOOL_NAMES

CLIENT = """
import asyncio, json, sys
from mcp import Client, StdioServerParameters

async def main(mode, python, package):
    async with Client(StdioServerParameters(command=python, args=[package, "--mcp"]), mode=mode) as client:
        tools = (await client.list_tools()).tools
        scan = await client.call_tool("docs_drift_scan", {"changed_only": True})
        finding_id = scan.structured_content["findings"][0]["id"]
        results = [
            scan,
            await client.call_tool("docs_drift_explain", {"finding_id": finding_id}),
            await client.call_tool("docs_drift_related", {}),
            await client.call_tool("docs_drift_scan", {"path": "nowhere"}),
        ]
        print(json.dumps({
            "version": client.protocol_version,
            "read_only": [tool.name for tool in tools if tool.annotations.read_only_hint],
            "is_error": [result.is_error for result in results],
            "texts": [result.content[0].text for result in results],
            "structured": [result.structured_content for result in results],
        }))

asyncio.run(main(*sys.argv[1:]))
"""


@pytest.mark.parametrize(
    ("mode", "version"), [("auto", "2026-07-28"), ("legacy", "2025-11-25"), ("2026-07-28", "2026-07-28")]
)
def test_the_official_client_uses_every_tool(tmp_path, mode, version):
    python = os.environ.get("DOCS_DRIFT_MCP_PYTHON") or missing("The MCP SDK (DOCS_DRIFT_MCP_PYTHON)")
    root = make_project(tmp_path, edited=RENAME)
    run = run_program([python, "-c", CLIENT, mode, sys.executable, ROOT / "docsdrift"], root)
    assert run.status == 0, run.err
    seen = json.loads(run.out)
    assert (seen["version"], seen["read_only"]) == (version, TOOL_NAMES)
    assert seen["is_error"] == [False, False, False, True]
    assert [json.loads(text) for text in seen["texts"]] == seen["structured"]
    scan, explained, related, refused = seen["structured"]
    assert brief(scan["findings"]) == [RENAMED]
    assert "sprig --output-dir out" in str(explained)
    assert "README.md" in str(related["related"])
    assert "no such file or folder" in refused["error"]
