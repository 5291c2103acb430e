"""What a contract stores of an endpoint's answer, and how much of a later answer can be compared with it."""

import json
from http import HTTPStatus
from zlib import crc32

from . import shapes
from .records import Answer, Change, Failed, Reply, Shape, Skipped

NOT_JSON = {"$": "not JSON"}
_MAX_NAMED = 5


def reply_in(answer: Answer, known: Shape | None = None) -> Reply:
    """The status and the shape. With `known`, keys are told from data as they were in that shape."""
    try:
        value = json.loads(answer.body)
    except RecursionError:
        raise Failed("the reply is nested too deeply") from None
    except ValueError:
        return Reply(answer.status, NOT_JSON, [], f"{crc32(answer.body):08x}")
    return Reply(answer.status, shapes.shape_of(value, answer.secrets, known or {}), [])


def to_store(answer: Answer, old: Reply) -> Reply:
    """The reply that takes the place of `old`. What `old` knew below a null or an empty list is kept."""
    # An object of entries stays one, though it now has too few to show it. A key that is data is never kept.
    return shapes.with_what_was_known(reply_in(answer, shapes.tables_in(old.shape)), old)


def require_the_api(answer: Answer) -> None:
    """Raises for an answer that comes from in front of the API, and would stay the same whatever became of it."""
    if HTTPStatus.MULTIPLE_CHOICES <= answer.status < HTTPStatus.BAD_REQUEST:
        raise Skipped(f"it answered {answer.status}, a redirect that is not followed; probe the address it leads to")
    # A 401 in JSON to a request with no credentials is the API's own, and docs show it.
    asks_to_log_in = answer.status == HTTPStatus.UNAUTHORIZED and (answer.secrets or reply_in(answer).shape == NOT_JSON)
    if asks_to_log_in or answer.status == HTTPStatus.FORBIDDEN:
        raise Skipped(f"it answered {answer.status}, so the API's own reply was not seen; check its --header")


def compare(old: Reply, answer: Answer) -> tuple[list[Change], list[str]]:
    """The changes, and what could not be compared. Raises if there is no change, and that proves too little."""
    new = reply_in(answer, old.shape)
    if old.shape == NOT_JSON and not old.checksum and answer.was_packed and old.status == new.status:
        raise Skipped("its contract was made from a reply that was not unpacked; accept it again")
    if changes := list(shapes.changes(old, new)):
        return changes, []
    require_the_api(answer)
    if old.shape == NOT_JSON:
        if old.checksum and old.checksum != new.checksum:
            raise Skipped("its reply is not JSON, and is not the one that was accepted")
        return [], [] if old.checksum else ["the reply, which is not JSON"]
    empty = shapes.gaps(old.shape, new.shape)
    # A contract with no such list does not say what was empty when it was accepted.
    if old.empty is not None and (emptied := sorted(set(empty) - set(old.empty))):
        raise Skipped(f"nothing to compare at {named(emptied)}, which is now null or empty; accept it if that is right")
    if filled := shapes.gaps(new.shape, old.shape):
        raise Skipped(f"the contract has nothing to compare with at {named(filled)}; accept it again")
    return [], [*empty, *(f"the keys at {path}" for path in old.shape if path.endswith(".*"))]


def described(reply: Reply) -> str:
    """What `accept` says of it: "status 200", and a warning if that is not what one probes as a rule."""
    words = f"status {reply.status}"
    if reply.status >= HTTPStatus.BAD_REQUEST:
        words += "; warning: that is an error, so only the error is watched"
    if reply.shape == NOT_JSON:
        words += "; warning: the reply is not JSON, so it holds only while it stays the same to the byte"
    return words


def named(parts: list[str]) -> str:
    more = f" and {len(parts) - _MAX_NAMED} more" if len(parts) > _MAX_NAMED else ""
    return ", ".join(parts[:_MAX_NAMED]) + more
