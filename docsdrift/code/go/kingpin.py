"""kingpin."""

import re

from ...model.facts import DYNAMIC, UNSET, Flag, Prefix, UnknownOptions
from ...model.parsers import KINGPIN
from ..values import Call
from .commands import ROOT, Node, Tree
from .file import GoFile


def read(file: GoFile) -> None:
    package, tree = file.alias("kingpin"), Tree()
    yields: dict[int, int] = {}  # the command that a chain yields, by the offset where the chain ends
    seen: set[int] = set()
    for match in re.finditer(r"\.\s*+(?:Flag|Command)\(|\.New\((?<=kingpin\.New\()", file.source.shape):
        if match.end() in seen:
            continue
        calls = file.chain(match.start())
        seen.update(call.start + len(call.name) + 1 for call in calls)
        receiver = file.receiver(match.start())
        if receiver == "exec":
            continue
        origin = file.origin(receiver, match.start())
        owner = yields.get(origin[1]) if origin else None
        if re.fullmatch(rf"{package}(?:\.CommandLine)?", receiver):
            owner = ROOT
        for index, call in enumerate(calls):
            if call.name == "Flag" and len(call.arguments) == 2:
                _flag(file, calls[index : index + 20], tree.path(owner))
            elif call.name in ("Command", "New") and len(call.arguments) == 2:
                tree.nodes[call.start] = _node(file, calls[index : index + 20])
                tree.parents[call.start] = owner
                owner = yields[calls[-1].end] = call.start
                if call.name == "New":
                    tree.roots.add(owner)
    tree.record(file)
    for match in re.finditer(r"\.DefaultEnvars\(", file.source.shape):
        name = file.programs[0].name if file.programs else ""
        prefix = re.sub(r"\W", "_", name).upper() + "_" if name else ""
        file.prefixes.append(Prefix(prefix, file.source.line(match.start()), automatic=True))


def _own(calls: list[Call]) -> list[Call]:
    """The calls that configure what the first one made."""
    others = (index for index, call in enumerate(calls) if index and call.name in ("Flag", "Arg", "Command"))
    return calls[: next(others, None)]


def _node(file: GoFile, calls: list[Call]) -> Node:
    calls = _own(calls)
    used = {call.name for call in calls}
    aliases = tuple(file.text(span) for call in calls if call.name == "Alias" for span in call.arguments)
    line = file.source.line(calls[0].start)
    return Node(file.text(calls[0].arguments[0]), line, aliases, "Hidden" in used, "Default" in used)


def _flag(file: GoFile, calls: list[Call], command: tuple[str, ...] | None) -> None:
    calls = _own(calls)
    settings = {call.name: call.arguments for call in calls}
    name, line = file.text(calls[0].arguments[0]), file.source.line(calls[0].arguments[0][0])
    if not name:
        file.unknown_options.append(UnknownOptions("built-names", line, command))
    defaults = settings.get("Default", [])
    names = (f"--{name}", *(f"-{short}" for span in settings.get("Short", ()) if (short := file.text(span))))
    flag = Flag(
        names if name else (),
        line,
        "kingpin",
        file.value(defaults[0]) if len(defaults) == 1 else DYNAMIC if defaults else UNSET,
        command,
        hidden="Hidden" in settings,
        negatable="Bool" in settings or "BoolVar" in settings,
        help=file.text(calls[0].arguments[1]),
        end_line=file.source.line(calls[-1].end - 1),
        rules=KINGPIN,
    )
    bound = settings.get("Envar", []) + settings.get("OverrideDefaultFromEnvar", [])
    file.add_flag(flag, [(file.text(span), file.source.line(span[0])) for span in bound])
