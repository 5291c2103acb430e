"""Accept, verify and judge. The command line and the MCP server both ask here."""

from datetime import UTC, datetime
from itertools import islice
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from ..model.errors import DriftError
from ..model.masking import secrets_in
from ..project.cache import Cache
from ..project.project import Project
from ..project.store import FileStore
from ..repo.trees import WorkTree
from ..settings import load_options
from . import commands, contracts, doc_lines, endpoints, outputs, replies
from .records import Change, Contract, Outcome, Output, Probe, Reply, Skipped, Verdict


class _Comparison(NamedTuple):
    changes: list[Change]
    not_compared: list[str]
    to_store: Output | Reply  # if the changes are accepted
    sought: doc_lines.Sought  # what docs may still show of the old


def project_at(root: str) -> Project:
    work = WorkTree.around(root)
    return Project(work, FileStore(work, load_options(work, {}).options, Cache(), reads_all_options=True))


def accept(root: str, probe: Probe, must_succeed: bool = False) -> Output | Reply:
    """What a probe does now, which is recorded. Its verdicts stay. `must_succeed`: it is a guess, such as --version."""
    if secrets_in(probe.run or probe.url) or secrets_in(unquote(probe.url)) or "@" in _host_part(probe.url):
        raise DriftError("it seems to hold a secret, which would be committed; for an endpoint, use --header")
    earlier = contracts.load(root, probe.name) if contracts.path_of(root, probe.name).exists() else None
    now: Output | Reply
    if probe.url:
        answer = endpoints.answer_of(probe)
        replies.require_the_api(answer)
        now = replies.reply_in(answer)
        if earlier and earlier.probe.url == probe.url and isinstance(earlier.accepted, Reply):
            now = replies.to_store(answer, earlier.accepted)
    else:
        now = outputs.to_store(_confirmed(root, probe, commands.output_of(probe, root)))
        if must_succeed and now.exit_status:
            raise Skipped(f"it exits with {now.exit_status}")
    contracts.save(root, Contract(probe, now, earlier.verdicts if earlier else ()))
    return now


def verify(root: str, names: list[str]) -> list[Outcome]:
    known = contracts.names(root)
    if not known:
        raise DriftError(f"{contracts.FOLDER} holds no contract; begin with `docs-drift-probe discover`")
    if unknown := [name for name in names if name not in known]:
        raise DriftError(f"there is no probe {unknown[0]}; the probes are: {', '.join(known)}")
    return [_verify_one(root, name) for name in names or known]


def give_verdict(root: str, name: str, verdict: str) -> list[Verdict]:
    """Accepts the present change, and remembers the verdict for each kind of change in it."""
    if verdict not in ("safe", "breaking"):
        raise DriftError("a verdict is safe or breaking")
    contract = contracts.load(root, name)
    changes, _, now, _ = _compare(root, contract)
    if not changes:
        raise DriftError(f"{name} holds, so there is no change to judge")
    today = datetime.now(UTC).date().isoformat()
    given = [Verdict(today, kind, verdict) for kind in dict.fromkeys(change.kind for change in changes)]
    contracts.save(root, Contract(contract.probe, now, (*contract.verdicts, *given)))
    return given


def _verify_one(root: str, name: str) -> Outcome:
    try:
        contract = contracts.load(root, name)
        changes, not_compared, _, sought = _compare(root, contract)
    except DriftError as error:
        return Outcome(name, "skipped" if isinstance(error, Skipped) else "failed", str(error))
    if not changes:
        return Outcome(name, "holds", f"not compared: {replies.named(not_compared)}" if not_compared else "")
    latest = {verdict.kind: verdict.verdict for verdict in contract.verdicts}
    changes = [change._replace(predicted=latest.get(change.kind, "")) for change in changes]
    docs = islice(doc_lines.holding(sought, project_at(root)), doc_lines.MAX_LINES)
    return Outcome(name, "drifted", "", tuple(changes), tuple(docs))


def _compare(root: str, contract: Contract) -> _Comparison:
    probe, old = contract.probe, contract.accepted
    if isinstance(old, Output):
        return _compare_output(root, probe, old)
    answer = endpoints.answer_of(probe)
    changes, not_compared = replies.compare(old, answer)
    return _Comparison(changes, not_compared, replies.to_store(answer, old), doc_lines.in_reply(old, changes))


def _compare_output(root: str, probe: Probe, stored: Output) -> _Comparison:
    first = commands.output_of(probe, root)
    old, new = outputs.comparable(stored, first)
    if old == new:
        return _Comparison([], outputs.not_compared(old), old, {})
    now = _confirmed(root, probe, first)
    if now != first:
        old, new = outputs.comparable(stored, now)
    return _Comparison(list(outputs.changes(old, new)), [], outputs.to_store(now), doc_lines.in_output(old, new))


def _confirmed(root: str, probe: Probe, first: Output) -> Output:
    """What a second run has in common with the first."""
    return outputs.steady(first, commands.second_output(probe, root, first))


def _host_part(url: str) -> str:
    try:
        return urlsplit(url).netloc
    except ValueError as error:
        raise DriftError(f"the address cannot be read: {error}") from None
