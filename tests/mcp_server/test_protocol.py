"""The protocol in both eras, on a server whose tools have nothing to do with scans."""

import json
import sys
import time

import pytest
from cli.tool_project import ROOT, run_program
from mcp_server.client import CAPABILITIES, META, VERSION, server

from docsdrift import __version__
from docsdrift.mcp.messages import MAX_MESSAGE_BYTES

PROGRAM = """
from docsdrift.mcp.protocol import Tool, serve
from docsdrift.model.budget import check_time
from docsdrift.model.errors import DriftError
import pathlib, time

def work_until_cancelled(arguments):
    pathlib.Path(arguments["name"]).touch()
    for _ in range(6000):
        check_time()
        time.sleep(0.01)
    pathlib.Path("ran to its end").touch()
    return {}

def echo(arguments):
    print("a stray line")
    return arguments

def refuse(arguments):
    raise DriftError("not today")

raise SystemExit(serve("toy", [
    Tool("echo", "Echoes.", {"type": "object"}, echo),
    Tool("refuse", "Refuses.", {"type": "object"}, refuse, is_read_only=False),
    Tool("crash", "Has a bug.", {"type": "object"}, lambda arguments: 1 / 0),
    Tool("work", "Takes long.", {"type": "object"}, work_until_cancelled),
]))
"""
IDENTITY = {"name": "toy", "version": __version__}
PING = b'{"jsonrpc": "2.0", "id": 7, "method": "ping"}'
PONG = {"jsonrpc": "2.0", "id": 7, "result": {}}
NOTIFICATION = b'{"jsonrpc": "2.0", "method": "anything"}'


@pytest.fixture
def client(tmp_path):
    with server(tmp_path, ["-c", PROGRAM]) as started:
        yield started


@pytest.fixture(params=["handshake", "no handshake"])
def either_era(request, client):
    if request.param == "handshake":
        client.shake_hands()
    return client


def test_the_handshake_agrees_on_the_clients_version_or_else_the_newest(client):
    for version in ("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"):
        expected = {"protocolVersion": version, "capabilities": {"tools": {}}, "serverInfo": IDENTITY}
        assert client.shake_hands(version) == expected
    for version in ("1999-01-01", "2026-07-28", None, []):
        assert client.shake_hands(version)["protocolVersion"] == "2025-11-25"


def test_results_without_a_handshake_carry_what_that_era_requires(client):
    discovered = client.request("server/discover")["result"]
    listed = client.request("tools/list")["result"]
    called = client.request("tools/call", name="echo")["result"]
    assert (discovered["supportedVersions"], discovered["capabilities"]) == (["2026-07-28"], {"tools": {}})
    for result in (discovered, listed):
        assert (result["ttlMs"], result["cacheScope"]) == (0, "private")
    for result in (discovered, listed, called):
        assert result["resultType"] == "complete"
        assert result["_meta"] == {"io.modelcontextprotocol/serverInfo": IDENTITY}


def test_a_request_without_a_handshake_must_name_a_known_version(client):
    for meta in (None, [], {VERSION: "2026-07-28"}, {CAPABILITIES: {}}):
        assert client.request("tools/list", _meta=meta)["error"]["code"] == -32602
    error = client.request("tools/list", _meta={**META, VERSION: "2099-01-01"})["error"]
    supported = ["2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"]
    assert (error["code"], error["data"]) == (-32022, {"supported": supported, "requested": "2099-01-01"})


def test_tools_are_listed_in_order_with_their_hints(either_era):
    echo, refuse, *_ = either_era.request("tools/list")["result"]["tools"]
    hints = {"readOnlyHint": True, "openWorldHint": False}
    assert echo == {"name": "echo", "description": "Echoes.", "inputSchema": {"type": "object"}, "annotations": hints}
    assert refuse["annotations"]["readOnlyHint"] is False


def test_a_tool_that_fails_gives_an_error_result_and_the_next_call_works(either_era):
    assert either_era.refusal("refuse") == "not today"
    assert "internal error (ZeroDivisionError)" in either_era.refusal("crash")
    assert either_era.answer("echo", word="café\n") == {"word": "café\n"}


def test_an_unknown_method_or_tool_is_a_protocol_error(either_era):
    assert either_era.request("resources/list")["error"]["code"] == -32601
    for params in ({"name": "other"}, {"name": []}, {}, {"name": "echo", "arguments": [1]}):
        assert either_era.request("tools/call", **params)["error"]["code"] == -32602


BAD_LINES = {
    "cut short": (b'{"jsonrpc": ', -32700, None),
    "not UTF-8": (b'{"id": "\xff"}', -32700, None),
    "NaN": (b'{"id": NaN}', -32700, None),
    "a huge number": (b"1" * 10_000, -32700, None),
    "deeply nested": (b"[" * 200_000 + b"]" * 200_000, -32700, None),
    "one byte too long": (PING.ljust(MAX_MESSAGE_BYTES + 1), -32600, None),
    "far too long": (b"x" * 3 * MAX_MESSAGE_BYTES, -32600, None),
    "no object": (b"3", -32600, None),
    "an empty batch": (b"[]", -32600, None),
    "a bad id": (b'{"jsonrpc": "2.0", "id": true, "method": "ping"}', -32600, None),
    "no method": (b'{"jsonrpc": "2.0", "id": 0}', -32600, 0),
    "no version": (b'{"id": 1, "method": "ping"}', -32600, 1),
    "bad params": (b'{"jsonrpc": "2.0", "id": 1, "method": "ping", "params": 3}', -32602, 1),
}


@pytest.mark.parametrize("kind", BAD_LINES)
def test_a_bad_message_gets_one_error_and_the_server_lives_on(client, kind):
    line, code, request_id = BAD_LINES[kind]
    reply = client.exchange(line)
    assert (reply["error"]["code"], reply.get("id")) == (code, request_id)
    assert ("id" in reply) == (request_id is not None)
    assert client.exchange(PING) == PONG


def test_a_message_of_the_greatest_size_is_answered(client):
    assert client.exchange(PING.ljust(MAX_MESSAGE_BYTES)) == PONG


def test_notifications_replies_and_blank_lines_get_no_answer(client):
    for line in (NOTIFICATION, b"[" + NOTIFICATION + b"]", json.dumps(PONG).encode(), b"\r"):
        client.send(line)
    assert client.exchange(PING) == PONG


def test_a_ping_and_a_cancellation_are_heard_while_a_tool_runs(client, tmp_path):
    def send(method, params, **more):
        client.send(json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode())

    for name in ("running", "waiting"):
        send("tools/call", {"_meta": META, "name": "work", "arguments": {"name": name}}, id=name)
    assert client.exchange(PING) == PONG
    while not (tmp_path / "running").exists():
        time.sleep(0.01)
    for name in ("waiting", "running", "unknown", []):
        send("notifications/cancelled", {"requestId": name})
    assert client.answer("echo", word="next") == {"word": "next"}
    assert [file.name for file in tmp_path.iterdir()] == ["running"]


def test_a_batch_gets_the_replies_to_its_requests(client):
    assert client.exchange(b"[" + NOTIFICATION + b"," + PING + b"]") == [PONG]


def test_the_protocol_loads_no_scanner(tmp_path):
    program = "import sys, docsdrift.mcp.protocol; print(*sys.modules)"
    loaded = set(run_program([sys.executable, "-c", program], tmp_path, PYTHONPATH=ROOT).out.split())
    assert "docsdrift.mcp.protocol" in loaded
    assert not loaded & {f"docsdrift.{layer}" for layer in ("service", "scan", "checks", "project", "repo")}
