"""A small client that talks to a server in a process of its own."""

import json
import subprocess
import sys
from contextlib import contextmanager

from cli.tool_project import ROOT
from repos import git_environment

VERSION = "io.modelcontextprotocol/protocolVersion"
CAPABILITIES = "io.modelcontextprotocol/clientCapabilities"
META = {VERSION: "2026-07-28", CAPABILITIES: {}}
TOOL_NAMES = ["docs_drift_scan", "docs_drift_explain", "docs_drift_related"]


class Client:
    def __init__(self, process):
        self.process = process
        self.meta = {"_meta": META}

    def send(self, line):
        self.process.stdin.write(line + b"\n")
        self.process.stdin.flush()

    def exchange(self, line):
        self.send(line)
        return json.loads(self.process.stdout.readline())

    def request(self, method, **params):
        message = {"jsonrpc": "2.0", "id": "mine", "method": method, "params": {**self.meta, **params}}
        reply = self.exchange(json.dumps(message).encode())
        assert (reply["jsonrpc"], reply["id"]) == ("2.0", "mine")
        return reply

    def shake_hands(self, version="2025-11-25"):
        self.meta = {}
        reply = self.request("initialize", protocolVersion=version, capabilities={})
        self.send(b'{"jsonrpc": "2.0", "method": "notifications/initialized"}')
        return reply["result"]

    def answer(self, tool, **arguments):
        return self._call(tool, arguments, is_error=False)

    def refusal(self, tool, **arguments):
        return self._call(tool, arguments, is_error=True)["error"]

    def _call(self, tool, arguments, is_error):
        result = self.request("tools/call", name=tool, arguments=arguments)["result"]
        assert result["isError"] is is_error, result
        [content] = result["content"]
        assert json.loads(content["text"]) == result["structuredContent"]
        return result["structuredContent"]


@contextmanager
def server(folder, arguments=("-m", "docsdrift", "--mcp"), **variables):
    """At the end of its input the server must exit with 0, having printed nothing but the replies."""
    environment = {**git_environment(), "PYTHONPATH": str(ROOT), "DOCS_DRIFT_NEEDS_PATH": "", **variables}
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [sys.executable, *arguments], cwd=folder, env=environment, stdin=pipe, stdout=pipe
    ) as process:
        yield Client(process)
        rest, _ = process.communicate(timeout=600)
        assert (process.returncode, rest) == (0, b"")
