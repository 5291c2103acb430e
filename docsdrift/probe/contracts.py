"""The contract files: .docs-drift/contracts/NAME.json."""

import json
import os
import re
from pathlib import Path
from typing import Any

from ..model.errors import DriftError
from ..report.clean import clean
from .records import DEFAULT_SECONDS, MOST_SECONDS, Contract, Failed, Output, Probe, Reply, Verdict

VERSION = 1
FOLDER = ".docs-drift/contracts"
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,79}")


def names(root: str) -> list[str]:
    return sorted(path.stem for path in Path(root, FOLDER).glob("*.json") if not path.name.startswith("."))


def path_of(root: str, name: str) -> Path:
    if not _NAME.fullmatch(name):
        raise DriftError(f"{clean(name, 80)!r} is no name for a probe: use up to 80 letters, digits, dots, - and _")
    path = Path(root, FOLDER, f"{name}.json")
    if not path.resolve().is_relative_to(root):
        raise DriftError(f"{FOLDER}/{name}.json is a link that leads out of the project")
    return path


def load(root: str, name: str) -> Contract:
    path = path_of(root, name)
    if not path.is_file():
        raise DriftError(f"there is no probe {name}; the probes are: {', '.join(names(root)) or 'none'}")
    try:
        return _from_json(name, json.loads(path.read_bytes()))
    except KeyError as error:
        raise Failed(f"{FOLDER}/{name}.json lacks the key {error}") from None
    except (OSError, ValueError, TypeError, RecursionError) as error:
        raise Failed(f"{FOLDER}/{name}.json cannot be read: {error}") from None


def save(root: str, contract: Contract) -> None:
    """A reader sees the old file or the new one, never half of either."""
    path = path_of(root, contract.probe.name)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(draft, "x", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
            file.write(json.dumps(_to_json(contract), indent=2, ensure_ascii=False) + "\n")
        os.replace(draft, path)
    except OSError as error:
        if draft.exists():
            draft.unlink()
        raise DriftError(f"cannot write {FOLDER}/{path.name}: {error.strerror}") from None


def _to_json(contract: Contract) -> dict[str, object]:
    probe = contract.probe
    target = {"url": probe.url, "headers": dict(probe.headers)} if probe.url else {"run": probe.run}
    return {
        "version": VERSION,
        **target,
        "timeout": probe.seconds,
        "accepted": {key: value for key, value in contract.accepted._asdict().items() if value not in (None, "")},
        "verdicts": [verdict._asdict() for verdict in contract.verdicts],
    }


def _from_json(name: str, stored: Any) -> Contract:
    if _of_type(int, _of_type(dict, stored)["version"]) != VERSION:
        raise ValueError(f"it has version {stored['version']!r}, and this program reads {VERSION}; upgrade it")
    seconds, given = stored.get("timeout", DEFAULT_SECONDS), _of_type(dict, stored["accepted"])
    if not isinstance(seconds, int | float) or not 0 < seconds <= MOST_SECONDS:
        raise ValueError(f"its timeout must be a number above 0 and at most {MOST_SECONDS}")
    verdicts = tuple(map(_verdict, _of_type(list, stored.get("verdicts", []))))
    if ("url" in stored) == ("run" in stored):
        raise ValueError('it must have either "run" or "url"')
    if "url" in stored:
        probe = Probe(name, "", _of_type(str, stored["url"]), _texts_by_name(stored.get("headers", {})), seconds)
        return Contract(probe, _reply(given), verdicts)
    output = Output(_of_type(int, given["exit_status"]), _texts(given["stdout"]), _texts(given["stderr"]))
    return Contract(Probe(name, _of_type(str, stored["run"]), seconds=seconds), output, verdicts)


def _reply(stored: dict[str, object]) -> Reply:
    empty = _texts(stored["empty"]) if "empty" in stored else None
    checksum = _of_type(str, stored.get("checksum", ""))
    return Reply(_of_type(int, stored["status"]), _texts_by_name(stored["shape"]), empty, checksum)


def _verdict(value: object) -> Verdict:
    stored = _texts_by_name(value)
    if stored["verdict"] not in ("safe", "breaking"):
        raise ValueError("a verdict is safe or breaking")
    return Verdict(stored["date"], stored["kind"], stored["verdict"])


def _texts(value: object) -> list[str]:
    return [_of_type(str, item) for item in _of_type(list, value)]


def _texts_by_name(value: object) -> dict[str, str]:
    return {key: _of_type(str, item) for key, item in _of_type(dict, value).items()}


def _of_type(wanted: type, value: object) -> Any:
    if not isinstance(value, wanted):
        raise TypeError(f"it has a value of type {type(value).__name__} where {wanted.__name__} belongs")
    return value
