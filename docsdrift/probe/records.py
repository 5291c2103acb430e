"""What the parts of the probe hand to each other."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple

from ..model.errors import DriftError

DEFAULT_SECONDS = 30.0
MOST_SECONDS = 3600

Shape = dict[str, str]  # "$.users[].id": "number", in the order of the reply


class Output(NamedTuple):
    """What a command printed, and how it ended."""

    exit_status: int
    stdout: list[str]
    stderr: list[str]


class Answer(NamedTuple):
    """An endpoint's answer, as it came. It is never stored."""

    status: int
    body: bytes
    was_packed: bool  # with gzip
    secrets: list[str]  # the values of the headers that were sent


class Reply(NamedTuple):
    """What a contract holds of an answer."""

    status: int
    shape: Shape
    empty: list[str] | None = None  # paths known from an earlier reply, which this one lacked. None if not recorded
    checksum: str = ""  # of a body that is not JSON


class Probe(NamedTuple):
    """It has either `run` or `url`."""

    name: str
    run: str = ""
    url: str = ""
    headers: Mapping[str, str] = MappingProxyType({})  # each with the environment variable that holds its value
    seconds: float = DEFAULT_SECONDS


class Verdict(NamedTuple):
    date: str
    kind: str  # of change
    verdict: str  # "safe" or "breaking"


class Contract(NamedTuple):
    probe: Probe
    accepted: Output | Reply
    verdicts: tuple[Verdict, ...] = ()  # oldest first


class Change(NamedTuple):
    kind: str  # "field removed", "stdout lines added", ...
    path: str  # in a shape; or "status", "stdout", "stderr", "exit status"
    impact: Literal["additive", "breaking", "cosmetic"]
    detail: str = ""
    diff: tuple[str, ...] = ()
    predicted: str = ""  # the last verdict on this kind of change


class DocLine(NamedTuple):
    doc: str  # README.md:12
    name: str  # the removed text that it holds
    doc_quote: str


class Outcome(NamedTuple):
    name: str
    status: Literal["holds", "drifted", "skipped", "failed"]
    reason: str = ""  # why it was skipped or failed; if it holds, what was not compared
    changes: tuple[Change, ...] = ()
    docs: tuple[DocLine, ...] = ()


class Skipped(DriftError):
    """It ran, but gave nothing that can be compared."""


class Failed(DriftError):
    """It could not be run or reached."""
