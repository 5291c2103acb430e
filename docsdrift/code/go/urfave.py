"""urfave/cli, versions 1 to 3."""

import re

from ...model.facts import UNSET, Flag, Program, UnknownOptions
from ...model.parsers import URFAVE
from ...text.source import Span
from .commands import ROOT, Node, Tree
from .file import GoFile


def read(file: GoFile) -> None:
    package, shape = file.alias("urfave/cli"), file.source.shape
    tree = Tree()
    events: list[tuple[int, int, str]] = []  # start, end and kind of each literal, and of each `app.Flags = ...`
    for match in re.finditer(rf"(\[\]\*?)?\b{package}\.(App|Commands?|\w++(?<=Flag))\{{", shape):
        opening, kind = match.end() - 1, match[2]
        openings = [opening]
        if match[1] or kind == "Commands":
            openings = [start for start, _ in file.source.arguments(opening) if shape[start] == "{"]
        events += [(start, file.source.close(start), kind) for start in openings]
    for match in re.finditer(r"\.(Name|Flags|Commands) = ", shape):
        origin, span = file.origin(file.receiver(match.start()), match.start()), file.expression(match.end())
        if origin and re.match(rf"&?{package}\.(?:NewApp|App)\b", file.code(origin)):
            if match[1] != "Name":
                events.append((match.start(), span[1], "assignment"))
            elif name := file.text(span):
                file.programs.append(Program(name, file.source.line(span[0])))
    started = _started(file)
    around: list[tuple[int, int]] = []  # end and key of each command that encloses the current offset
    for start, end, kind in sorted(events):
        while around and around[-1][0] < start:
            around.pop()
        parent = around[-1][1] if around else None
        if kind.endswith("Flag"):
            _flag(file, start, kind, tree.path(parent))
            continue
        around.append((end, ROOT if kind == "assignment" else start))
        if kind != "assignment":
            tree.parents[start] = parent
            if kind == "App" or (parent is None and end + 1 in started):
                tree.roots.add(start)
            _command(file, tree, start)
    tree.record(file)


def _started(file: GoFile) -> set[int]:
    """Where the expressions end on which Run is called: in version 3 that is all that marks the root."""
    ends = set()
    for match in re.finditer(r"\.Run\(", file.source.shape):
        origin = file.origin(file.receiver(match.start()), match.start())
        ends.add(origin[1] if origin else match.start() - 1)
    return ends


def _command(file: GoFile, tree: Tree, start: int) -> None:
    fields = file.fields(start)
    aliases = tuple(name for key in ("Aliases", "ShortName") for name, _ in _listed(file, fields.get(key)))
    line = file.source.line(fields["Name"][0] if "Name" in fields else start)
    tree.nodes[start] = Node(file.text(fields.get("Name")), line, aliases, file.is_set(fields.get("Hidden")))
    if file.is_set(fields.get("SkipFlagParsing")):
        file.unknown_options.append(UnknownOptions("pass-through", line, tree.path(start)))
    if file.is_set(fields.get("AllowExtFlags")):
        file.unknown_options.append(UnknownOptions("from-dependency", line))


def _listed(file: GoFile, span: Span | None) -> list[tuple[str, int]]:
    """The names, with their lines, in `"a, b"`, `[]string{"a", "b"}` or `cli.EnvVars("a", "b")`."""
    parts = [inner for outer in file.items(span) for inner in file.items(outer)] if span else []
    return [(name, file.source.line(part[0])) for part in parts for name in file.text(part).replace(",", " ").split()]


def _flag(file: GoFile, start: int, kind: str, command: tuple[str, ...] | None) -> None:
    fields = file.fields(start)
    if "Name" not in fields:
        return
    line = file.source.line(fields["Name"][0])
    if not file.text(fields["Name"]):
        file.unknown_options.append(UnknownOptions("built-names", line, command))
    names = [name for key in ("Name", "Aliases") for name, _ in _listed(file, fields.get(key))]
    names.sort(key=lambda name: len(name) == 1)
    flag = Flag(
        tuple(dashes + name for name in names for dashes in ("--", "-")) if file.text(fields["Name"]) else (),
        line,
        "urfave",
        file.value(fields["Value"]) if "Value" in fields and "DefaultText" not in fields else UNSET,
        command,
        hidden=file.is_set(fields.get("Hidden")),
        any_dashes=True,
        negatable=kind == "BoolWithInverseFlag",
        help=file.text(fields.get("Usage")),
        end_line=file.source.line(file.source.close(start)),
        rules=URFAVE,
    )
    bound = [pair for key in ("EnvVar", "EnvVars", "Sources") for pair in _listed(file, fields.get(key))]
    file.add_flag(flag, [(name, line) for name, line in bound if name.isidentifier()])
