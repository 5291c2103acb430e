"""What each subcommand of docs-drift-probe does and prints."""

import json
from argparse import Namespace
from collections.abc import Iterable, Mapping, Sequence

from ..cli import COULD_NOT_RUN, INTERRUPTED, console
from ..model.errors import DriftError, origin
from ..repo.trees import WorkTree
from ..report.clean import SENTENCE_LIMIT, clean, for_log
from . import actions, arguments, contracts, discover, replies, report, server
from .records import Probe, Reply, Skipped, Verdict


def main(argv: Sequence[str] | None = None) -> int:
    parser = arguments.parser()
    given = parser.parse_args(argv)
    if given.mcp == bool(given.command):
        parser.error("give one subcommand, or --mcp alone")
    try:
        root = WorkTree.around(".").root
        return server.main(root) if given.mcp else _COMMANDS[given.command](root, given)
    except DriftError as error:
        console.warn(str(error))
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:  # status 1 would say "drifted". Its text is left out, since it may quote a header
        console.warn(f"internal error, please report it: {type(error).__name__} at {origin(error, frames=3)}")
    return COULD_NOT_RUN


def _say(line: str) -> None:
    console.show(for_log(clean(line, SENTENCE_LIMIT)))


def _discover(root: str, given: Namespace) -> int:
    probes = discover.proposals(actions.project_at(root))
    for probe in probes:
        _say(f"{probe.name}: {probe.run}")
    if probes:
        _say("None was run. `docs-drift-probe accept --discovered` runs and records them.")
    else:
        _say('No program was found. Name one: docs-drift-probe accept --name help --run "ferry --help"')
    return 0


def _accept(root: str, given: Namespace) -> int:
    """Accepts the probes, and returns the exit status. One that cannot be accepted does not hold up the rest."""
    accepted = refused = 0
    for name, new in _to_accept(root, given).items():
        try:
            probe = new or contracts.load(root, name).probe
            probe = probe._replace(seconds=given.timeout or probe.seconds)
            recorded = actions.accept(root, probe, must_succeed=given.discovered)
        except DriftError as error:
            refused += 1
            _say(f"{name}: {'skipped' if isinstance(error, Skipped) else 'failed'}, {error}")
        else:
            accepted += 1
            about = f" ({replies.described(recorded)})" if isinstance(recorded, Reply) else ""
            _say(f"{name}: accepted, in {contracts.FOLDER}/{name}.json{about}")
    # Not every proposal is expected to work: a program may have no --version.
    return COULD_NOT_RUN if refused and not (given.discovered and accepted) else 0


def _to_accept(root: str, given: Namespace) -> Mapping[str, Probe | None]:
    """The probes to accept, by name. None stands for the probe that the contract of that name has."""
    is_new = given.run is not None or given.url is not None
    if is_new != bool(given.name) or (given.names and (is_new or given.discovered)):
        raise DriftError("give --name with --run or --url, or --discovered, or the names of existing probes")
    if given.header and not given.url:
        raise DriftError("--header goes with --url")
    known = contracts.names(root)
    if is_new:
        return {given.name: Probe(given.name, given.run or "", given.url or "", dict(given.header))}
    probes: Mapping[str, Probe | None]
    if given.discovered:  # accepting an existing one again would hide its drift
        proposed = discover.proposals(actions.project_at(root))
        probes = {probe.name: probe for probe in proposed if probe.name not in known}
    else:
        probes = dict.fromkeys(given.names or known)
    if not probes:
        raise DriftError("there is nothing new to accept; give --name with --run or --url")
    return probes


def _verify(root: str, given: Namespace) -> int:
    outcomes = actions.verify(root, given.names)
    all_hold = all(outcome.status == "holds" for outcome in outcomes)
    if given.quiet and all_hold:
        return 0
    if given.format == "json":
        console.emit(json.dumps(report.as_json(outcomes), indent=2).encode() + b"\n")
    else:
        console.show(report.as_markdown(outcomes) if given.format == "markdown" else report.as_text(outcomes))
    return 1 if given.strict and not all_hold else 0


def _verdict(root: str, given: Namespace) -> int:
    _say_verdicts(actions.give_verdict(root, given.name, given.verdict))
    return 0


def _history(root: str, given: Namespace) -> int:
    verdicts = contracts.load(root, given.name).verdicts
    _say_verdicts(verdicts)
    if not verdicts:
        _say(f"{given.name} has no verdict yet.")
    return 0


def _say_verdicts(verdicts: Iterable[Verdict]) -> None:
    for one in verdicts:
        _say(f"{one.date}  {one.verdict}: {one.kind}")


_COMMANDS = {"discover": _discover, "accept": _accept, "verify": _verify, "verdict": _verdict, "history": _history}
