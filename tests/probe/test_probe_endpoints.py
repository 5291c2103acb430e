"""Probes that request an address. Each server is the test's own, on loopback."""

import gzip
import socket
import time
from contextlib import suppress

import pytest

from docsdrift.probe import endpoints

HEADER = ("--header", "Authorization=PROBE_TOKEN")


def changes(project):
    return [(change["path"], change["impact"]) for change in project.verify()["changes"]]


def test_a_contract_has_types_and_no_values(project, serve):
    api = serve({"users": [{"id": 1, "é": None}, {"id": "x", "é": True}]})
    shape = {"$": "object", "$.users": "array", "$.users[]": "object", "$.users[].id": "number|string"}
    shape['$.users[]["é"]'] = "boolean"
    assert project.accept("--url", api.url) == {"status": 200, "shape": shape, "empty": []}


def test_a_key_that_is_data_is_not_stored(project, serve):
    keys = ["17", "2026-01-31", "ann@example.com", "507f1f77bcf86cd799439011", "123e4567-e89b-12d3-a456-426614174000"]
    api = serve(dict.fromkeys([*keys, "@type", "2fa"], 1))
    assert list(project.accept("--url", api.url)["shape"]) == ["$", "$.*", '$["@type"]', '$["2fa"]']


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ({"a": 1}, {"a": 2.5}, []),
        ({"a": 1}, {"a": 1, "b": {"c": 1}}, [("$.b", "additive")]),
        ({"a": [{"b": 1, "c": 1}]}, {"a": [{"b": 1}]}, [("$.a[].c", "breaking")]),
        ({"a": {"b": 1}}, {"a": "b"}, [("$.a", "breaking")]),
        ([1], [True], [("$[]", "breaking")]),
        ({"a": 1, "b": 1}, {"b": 1, "a": 1}, [("$", "cosmetic")]),
        ({"a": 1}, None, [("$", "breaking")]),
        ({"a": None}, {}, [("$.a", "breaking")]),
        ({"a": 1}, b"<html>", [("$", "breaking")]),
    ],
)
def test_the_impact_of_a_change(project, serve, old, new, expected):
    api = serve(old)
    project.accept("--url", api.url)
    api.body = new
    assert changes(project) == expected


@pytest.mark.parametrize("nothing", [[], None, [None]])
def test_accepting_an_empty_list_or_a_null_keeps_what_was_known(project, serve, nothing):
    api = serve({"a": [{"b": 1}]})
    project.accept("--url", api.url)
    api.body = {"a": nothing}
    assert project.run("accept")[0] == 0
    outcome = project.verify()
    assert outcome["status"] == "holds"
    assert outcome["reason"].startswith("not compared: $.a")
    api.body = {"a": [{}]}
    assert changes(project) == [("$.a[].b", "breaking")]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ({"a": [{"b": 1}]}, {"a": []}),
        ({"a": {"b": 1}}, {"a": None}),
        ({"a": 1}, {"a": None}),
        ({"a": {"17": {"b": 1}}}, {"a": {}}),
        ({"a": []}, {"a": [{"b": 1}]}),
        ({"a": None}, {"a": {"b": 1}}),
        (b"<p>old", b"<p>new"),
    ],
)
def test_what_cannot_be_compared_does_not_hold_until_it_is_accepted(project, serve, old, new):
    api = serve(old)
    project.accept("--url", api.url)
    assert project.verify()["status"] == "holds"
    api.body = new
    assert project.verify()["status"] == "skipped"
    assert project.run("accept")[0] == 0
    assert project.verify()["status"] == "holds"


@pytest.mark.parametrize(("status", "body"), [(403, {"message": "no"}), (401, b"Log in"), (301, b"")])
def test_an_answer_from_in_front_of_the_api_is_not_accepted(project, serve, status, body):
    api = serve(body)
    api.status = status
    exit_status, printed = project.run("accept", "--name", "p", "--url", api.url)
    assert exit_status == 2
    assert f"it answered {status}" in printed
    assert not project.contract.exists()


@pytest.mark.parametrize(
    ("status", "body", "said"),
    [(200, {}, "(status 200)"), (401, {}, "(status 401; warning"), (200, b"ok", "warning: the reply is not JSON")],
)
def test_accept_says_what_it_got(project, serve, status, body, said):
    api = serve(body)
    api.status = status
    assert said in project.run("accept", "--name", "p", "--url", api.url)[1]


@pytest.mark.parametrize(
    "reply",
    [
        b"HTTP/1.0 200 OK\r\nContent-Encoding: gzip\r\n\r\n" + gzip.compress(b'{"id": 1}'),
        b'HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\nHTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n{"id": 1}',
    ],
    ids=["gzip", "early hints"],
)
def test_the_reply_is_read_however_it_is_sent(project, serve, reply):
    accepted = project.accept("--url", serve(lambda stream: stream.write(reply)).url)
    assert (accepted["status"], accepted["shape"]) == (200, {"$": "object", "$.id": "number"})


def test_a_request_names_the_program_and_encodes_its_address(project, serve):
    api = serve({})
    api.redirects = {"/caf%C3%A9?q=a%20b%2F": "/new place"}
    project.accept("--url", api.url + "café?q=a b%2F")
    assert [path for path, _ in api.requests] == ["/caf%C3%A9?q=a%20b%2F", "/new%20place"]
    assert api.user_agent.startswith("docs-drift-probe/")


@pytest.mark.parametrize("query", ["key=hunter2x9", "a=1&sig=hunter2x9", "api%5Fkey=hunter2x9"])
def test_an_address_with_a_credential_is_refused(project, serve, query):
    api = serve({})
    status, printed = project.run("accept", "--name", "p", "--url", f"{api.url}?{query}")
    assert (status, api.requests) == (2, [])
    assert "seems to hold a secret" in printed


@pytest.mark.parametrize(
    ("body", "paths"),
    [
        ({"users": {"ann": {"role": 1}}}, ["$.users", "$.users.*", "$.users.*.role"]),
        ({"ann.berg": {"role": 1}, "bo": {"role": 1}}, ["$.*", "$.*.role"]),
        ({"k2j4h6g8f0d1s3a5": 1, "sha256Base64Digest": 1}, ["$.*", "$.sha256Base64Digest"]),
        ({"users": {"total": 1}}, ["$.users", "$.users.total"]),
        ({"/a": {"get": 1}, "/b": {"get": 1}}, ['$["/a"]', '$["/a"].get', '$["/b"]', '$["/b"].get']),
    ],
)
def test_names_and_ids_are_told_from_fields(project, serve, body, paths):
    assert list(project.accept("--url", serve(body).url)["shape"]) == ["$", *paths]


def test_a_table_that_shrinks_to_one_entry_is_still_a_table(project, serve):
    api = serve({"ann.berg": {"role": 1}, "bo": {"role": 1}})
    project.accept("--url", api.url)
    api.body = {"cyrus": {"role": 1}}
    assert project.verify()["reason"] == "not compared: the keys at $.*"
    assert "cyrus" not in str(project.accept("--url", api.url))


def test_another_status_is_breaking(project, serve):
    api = serve({"a": 1})
    project.accept("--url", api.url)
    api.status, api.body = 404, {"error": "gone"}
    assert changes(project) == [("status", "breaking")]


def test_doc_lines_that_still_show_a_removed_field(project, serve):
    api = serve({"id": 1, "name": "Ann", "created_at": 1})
    project.accept("--url", api.url)
    api.body = {"id": 1}
    project.write({"README.md": 'Pick a name.\n"name": "Ann",\nSort by created_at.\n"id": 1\n'})
    assert [line["doc"] for line in project.verify()["docs"]] == ["README.md:2", "README.md:3"]


def hang_up(stream):
    pass


def stop_halfway(stream):
    stream.write(b"HTTP/1.0 200 OK\r\nContent-Length: 99\r\n\r\n{}")


@pytest.mark.parametrize(
    ("status", "body", "reason"),
    [
        pytest.param(503, {}, "answered 503", id="down"),
        pytest.param(429, {}, "answered 429", id="busy"),
        pytest.param(200, hang_up, "the request failed", id="no answer"),
        pytest.param(200, stop_halfway, "the request failed", id="half an answer"),
        pytest.param(200, b" " * (endpoints.MAX_BYTES + 1), "larger than 8 MiB", id="large"),
        pytest.param(200, b"[" * 40 + b"]" * 40, "32 levels", id="deep"),
        pytest.param(200, {f"k{number}": 1 for number in range(5100)}, "5000 paths", id="wide"),
    ],
)
def test_an_endpoint_that_is_down_or_past_a_limit_failed(project, serve, status, body, reason):
    api = serve({})
    project.accept("--url", api.url)
    api.status, api.body = status, body
    outcome = project.verify()
    assert (outcome["status"], outcome["changes"]) == ("failed", [])
    assert reason in outcome["reason"]


def test_a_refused_connection_failed(project):
    with socket.socket() as reserved:  # it holds the port, and does not listen
        reserved.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{reserved.getsockname()[1]}/"
        status, printed = project.run("accept", "--name", "p", "--url", url, "--timeout", "3")
    assert status == 2
    assert printed.startswith("p: failed, ")
    assert not project.contract.exists()


def test_a_server_that_drips_is_cut_off(project, serve):
    def drip(stream):
        with suppress(OSError):
            stream.write(b"HTTP/1.0 200 OK\r\n\r\n")
            while True:
                stream.write(b" ")
                time.sleep(0.02)

    result = project.run("accept", "--name", "p", "--url", serve(drip).url, "--timeout", "0.2")
    assert result == (2, "p: failed, it gave no whole answer within 0.2 s\n")


def test_a_header_is_sent_but_never_stored_or_printed(project, serve, monkeypatch):
    monkeypatch.setenv("PROBE_TOKEN", "Bearer opensesame")
    api = serve({"seen": {"opensesame": "opensesame"}})
    project.accept("--url", api.url, *HEADER)
    assert api.requests == [("/", "Bearer opensesame")]
    api.body = {"for_opensesame": 1}
    printed = project.run("verify")[1]
    assert "drifted" in printed
    assert "opensesame" not in printed + project.contract.read_text()


def test_a_short_header_value_does_not_spoil_the_keys(project, serve, monkeypatch):
    monkeypatch.setenv("PROBE_TOKEN", "en")
    assert "$.length" in project.accept("--url", serve({"length": 1}).url, *HEADER)["shape"]


@pytest.mark.parametrize(("value", "reason"), [("", "not set"), (" ", "not set"), ("opensesame\nb", "one line")])
def test_a_header_that_cannot_be_sent(project, serve, monkeypatch, value, reason):
    monkeypatch.setenv("PROBE_TOKEN", value)
    api = serve({})
    status, printed = project.run("accept", "--name", "p", "--url", api.url, *HEADER)
    assert (status, api.requests) == (2, [])
    assert reason in printed
    assert "opensesame" not in printed


def test_a_redirect_is_followed_only_on_the_same_server(project, serve, monkeypatch):
    monkeypatch.setenv("PROBE_TOKEN", "opensesame")
    api, other = serve({}), serve({})
    api.redirects = {"/": "/next", "/next": other.url}
    status, printed = project.run("accept", "--name", "p", "--url", api.url, *HEADER)
    assert status == 2
    assert "302, a redirect that is not followed" in printed
    assert api.requests == [("/", "opensesame"), ("/next", "opensesame")]
    assert other.requests == []
    api.redirects = {"/": "/"}
    assert "it redirects more than 5 times" in project.run("accept", "--name", "p", "--url", api.url)[1]


@pytest.mark.parametrize(("start", "reason"), [("ftp://", "must start with http"), ("http://ann:pw@", "a secret")])
def test_an_address_that_is_refused(project, serve, start, reason):
    api = serve({})
    status, printed = project.run("accept", "--name", "p", "--url", api.url.replace("http://", start))
    assert (status, api.requests) == (2, [])
    assert reason in printed


def test_a_stored_contract_of_version_1(project, serve):
    api = serve({"id": 1})
    stored = """{"version": 1, "url": "URL", "headers": {}, "timeout": 30.0,
      "accepted": {"status": 200, "shape": {"$": "object", "$.id": "number"}},
      "verdicts": [{"date": "2026-01-31", "kind": "field added", "verdict": "safe"}]}"""
    project.write({project.contract: stored.replace("URL", api.url)})
    assert project.verify()["status"] == "holds"
    api.body = {"id": "1", "more": 1}
    predicted = {change["kind"]: change.get("predicted") for change in project.verify()["changes"]}
    assert predicted == {"field retyped": None, "field added": "safe"}
