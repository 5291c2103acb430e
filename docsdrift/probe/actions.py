"""Accept, verify and judge. The command line and the MCP server both ask here."""

from datetime import UTC, datetime
from itertools import islice
from urllib.parse import urlsplit

from ..model.errors import DriftError
from ..model.masking import secrets_in
from ..project.cache import Cache
from ..project.project import Project
from ..project.store import FileStore
from ..repo.trees import WorkTree
from ..settings import load_options
from . import commands, contracts, doc_lines, endpoints, shapes
from .records import Change, Contract, Outcome, Output, Probe, Reply, Skipped, Verdict


def project_at(root: str) -> Project:
    work = WorkTree.around(root)
    return Project(work, FileStore(work, load_options(work, {}).options, Cache(), reads_all_options=True))


def accept(root: str, probe: Probe, must_succeed: bool = False) -> None:
    """Records what a probe does now. Its verdicts stay. `must_succeed`: it is a guess, such as --version."""
    if secrets_in(probe.run or probe.url) or "@" in _host_part(probe.url):
        raise DriftError("it seems to hold a secret, which would be committed; for an endpoint, use --header")
    earlier = contracts.load(root, probe.name) if contracts.path_of(root, probe.name).exists() else None
    now = _observed(root, probe)
    _confirm(root, probe, now)
    if must_succeed and isinstance(now, Output) and now.exit_status:
        raise Skipped(f"it exits with {now.exit_status}")
    if earlier and earlier.probe.url == probe.url:
        now = _keeping_what_was_known(now, earlier)
    contracts.save(root, Contract(probe, now, earlier.verdicts if earlier else ()))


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
    now, changes = _compare(root, contract)
    if not changes:
        raise DriftError(f"{name} holds, so there is no change to judge")
    today = datetime.now(UTC).date().isoformat()
    given = [Verdict(today, kind, verdict) for kind in dict.fromkeys(change.kind for change in changes)]
    contracts.save(root, Contract(contract.probe, _keeping_what_was_known(now, contract), (*contract.verdicts, *given)))
    return given


def _verify_one(root: str, name: str) -> Outcome:
    try:
        contract = contracts.load(root, name)
        now, changes = _compare(root, contract)
    except DriftError as error:
        return Outcome(name, "skipped" if isinstance(error, Skipped) else "failed", str(error))
    if not changes:
        return Outcome(name, "holds")
    latest = {verdict.kind: verdict.verdict for verdict in contract.verdicts}
    changes = [change._replace(predicted=latest.get(change.kind, "")) for change in changes]
    old = contract.accepted
    if isinstance(old, Reply):
        sought = doc_lines.in_reply(old, changes)
    else:
        assert isinstance(now, Output)
        sought = doc_lines.in_output(old, now)
    docs = islice(doc_lines.holding(sought, project_at(root)), doc_lines.MAX_LINES)
    return Outcome(name, "drifted", "", tuple(changes), tuple(docs))


def _compare(root: str, contract: Contract) -> tuple[Output | Reply, list[Change]]:
    old, now = contract.accepted, _observed(root, contract.probe)
    if isinstance(old, Reply) and isinstance(now, Reply):
        return now, list(shapes.changes(old, now))
    assert isinstance(old, Output) and isinstance(now, Output)
    if now != old:
        _confirm(root, contract.probe, now)
    return now, list(commands.changes(old, now))


def _observed(root: str, probe: Probe) -> Output | Reply:
    return endpoints.reply_of(probe) if probe.url else commands.output_of(probe, root)


def _confirm(root: str, probe: Probe, first: Output | Reply) -> None:
    if isinstance(first, Output) and commands.output_of(probe, root) != first:
        raise Skipped("its output differs between two runs")


def _keeping_what_was_known(now: Output | Reply, earlier: Contract) -> Output | Reply:
    if isinstance(now, Reply) and isinstance(earlier.accepted, Reply):
        return shapes.with_what_was_known(now, earlier.accepted)
    return now


def _host_part(url: str) -> str:
    try:
        return urlsplit(url).netloc
    except ValueError as error:
        raise DriftError(f"the address cannot be read: {error}") from None
