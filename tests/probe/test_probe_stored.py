"""The contracts in stored/ are as the first release wrote them, from the output and the reply beside them."""

import gzip
import json
import sys
from pathlib import Path

import pytest

from docsdrift.probe import outputs
from docsdrift.probe.records import Output

STORED = Path(__file__).parent / "stored"


def stored(name):
    return (STORED / name).read_text(encoding="utf-8")


def with_endpoint(project, api, **changed):
    project.write({project.contract: json.dumps(json.loads(stored("endpoint-1.json")) | {"url": api.url} | changed)})


@pytest.mark.skipif(sys.platform == "win32", reason="uses cat")
def test_a_command_holds_until_it_changes(project):
    project.write({project.contract: stored("command-1.json"), "out.txt": stored("output.txt")})
    outcome = project.verify()
    assert outcome["status"] == "holds"
    assert "3 <duration>" in outcome["reason"]
    project.write({"out.txt": stored("output.txt").replace("90s", "99s")})
    (change,) = project.verify()["changes"]
    assert [line[:4] for line in change["diff"] if line[0] in "+-"] == ["-job", "+job"]
    assert change["predicted"] == "safe"
    assert project.run("accept")[0] == 0
    assert "hunter" not in project.contract.read_text()
    assert "safe: stdout lines changed" in project.run("history", "p")[1]


def test_an_endpoint_holds_until_it_changes(project, serve):
    api = serve(json.loads(stored("reply.json")))
    with_endpoint(project, api)
    outcome = project.verify()
    assert (outcome["status"], outcome["reason"]) == ("holds", "not compared: $.tags[], the keys at $.days.*")
    api.body["more"] = 1
    assert [(change["path"], change["predicted"]) for change in project.verify()["changes"]] == [("$.more", "safe")]
    assert project.run("verdict", "p", "safe")[0] == 0
    assert project.verify()["status"] == "holds"
    contract = project.contract.read_text()
    assert "$.tags[].id" in contract
    assert "ann.berg" not in contract and "k2j4" not in contract


def packed(stream):
    stream.write(b"HTTP/1.0 200 OK\r\nContent-Encoding: gzip\r\n\r\n" + gzip.compress(b"{}"))


@pytest.mark.parametrize(
    ("status", "body", "expected", "reason"),
    [
        (200, b"ok", "holds", "not compared: the reply"),
        (403, b"no", "skipped", "answered 403"),
        (302, b"", "skipped", "answered 302"),
        (200, packed, "skipped", "accept it again"),
    ],
)
def test_a_contract_that_holds_nothing_but_a_status(project, serve, status, body, expected, reason):
    api = serve(body)
    api.status = status
    with_endpoint(project, api, accepted={"status": status, "shape": {"$": "not JSON"}})
    outcome = project.verify()
    assert outcome["status"] == expected
    assert reason in outcome["reason"]


def test_a_password_that_was_stored_half_masked_still_holds():
    stored = Output(0, ["at postgres://app:[masked]@x9@db/app"], [])
    old, new = outputs.comparable(stored, Output(0, ["at postgres://app:p4ssw0rd@x9@db/app"], []))
    assert old == new == Output(0, ["at postgres://app:[masked]@db/app"], [])
