"""Options declared in struct tags: kong, go-flags and go-arg. The last two are put into kong's words first."""

import re
from typing import NamedTuple

from ...model.facts import DYNAMIC, UNSET, Command, Flag, Prefix, Program, UnknownOptions, Value
from ...model.names import words
from ...model.patterns import regex
from .file import GoFile
from .structs import Field, outermost, read_structs, walk

_SIGNS = {
    "go-arg": r'alexflint/go-arg|\barg:"(?:-[-\w]|positional|required|subcommand|env)',
    "kong": r'alecthomas/kong|\bkong:"|\b(?:cmd|arg):""|help:"[^\n]{0,300}?\b(?:short|default|enum|required|env):"'
    r'|\b(?:short|default|enum|required|env):"[^\n]{0,300}?help:"',
    "go-flags": r'\blong:"',
}
_MARKING_TAGS = {
    "go-arg": {"arg", "help"},
    "kong": {"kong", "help", "cmd", "arg", "embed", "short", "negatable"},
    "go-flags": {"long", "short", "command", "group"},
}
_PARSES = regex(r"\b(?:kong\.(?:Parse|New|Must)|arg\.(?:MustParse|Parse|NewParser)|flags\.(?:Parse\w*+|NewParser))\(")


class _Place(NamedTuple):
    path: tuple[str, ...]
    known: bool  # whether the path is the only one, and starts at the program
    prefix: str = ""
    env_prefix: str = ""


def read(file: GoFile) -> None:
    text = file.source.text
    parser = next((name for name, sign in _SIGNS.items() if re.search(sign, text)), None)
    if parser is None:
        return
    structs = read_structs(file)
    tops = outermost(structs, lambda field: not _MARKING_TAGS[parser].isdisjoint(field.tags))
    translate = {"kong": _kong, "go-flags": _go_flags, "go-arg": _go_arg}[parser]
    structs = {key: [field._replace(tags=translate(field)) for field in fields] for key, fields in structs.items()}
    # A command in another file may embed the same shared options as one in this file.
    whole = not any("cmd" in field.tags and field.struct is None for fields in structs.values() for field in fields)

    def enter(field: Field, place: _Place) -> _Place | None:
        tags = field.tags
        if "cmd" in tags:
            return place._replace(path=(*place.path, tags["name"]))
        if "embed" not in tags and "arg" not in tags:
            return None
        known = place.known and (whole or not place.path)
        return _Place(
            place.path, known, place.prefix + tags.get("prefix", ""), place.env_prefix + tags.get("envprefix", "")
        )

    rooted = len(tops) == 1 and bool(_PARSES.search(file.source.shape)) and ".AddCommand(" not in text
    for field, place in walk(structs, tops, _Place((), rooted), enter):
        _record(file, parser, field, place)
    for match in re.finditer(r"kong\.(Name|DefaultEnvars)\(", file.source.shape):
        name, line = "".join(map(file.text, file.source.arguments(match.end() - 1))), file.source.line(match.start())
        if match[1] == "DefaultEnvars":
            file.prefixes.append(Prefix(name.upper() + "_" if name else "", line, automatic=True))
        elif name:
            file.programs.append(Program(name, line))


def _record(file: GoFile, parser: str, field: Field, place: _Place) -> None:
    tags, line = field.tags, field.line
    command = place.path if place.known else None
    aliases = tuple(tags.get("aliases", "").replace(",", " ").split())
    if "passthrough" in tags:
        file.unknown_options.append(
            UnknownOptions(
                "pass-through", line, (*command, tags["name"]) if command is not None and "cmd" in tags else command
            )
        )
    if "cmd" in tags:
        file.commands.append(Command((*place.path, tags["name"]), line, aliases, "default" in tags, "hidden" in tags))
    elif "embed" in tags:
        if field.struct is None and tags.get("prefix"):
            file.unknown_options.append(UnknownOptions("built-names", line, command))
        elif field.struct is None and "." in field.type:
            file.unknown_options.append(UnknownOptions("from-dependency", line, command))
        if field.struct is None and tags.get("envprefix"):
            file.prefixes.append(Prefix(place.env_prefix + tags["envprefix"], line))
    elif tags:
        longs = [place.prefix + tags["name"]] if tags.get("name") else []
        negation = tags.get("negatable")
        names = [f"--{name}" for name in (*longs, *aliases, negation) if name and name != "true"]
        names += [f"-{tags['short']}"] if tags.get("short") else []
        default = Value("text", tags["default"], line) if "default" in tags else UNSET
        flag = Flag(
            () if "arg" in tags else tuple(names),
            line,
            parser,
            DYNAMIC if "${" in default.text else default,
            command,
            hidden="hidden" in tags,
            any_dashes=parser == "go-arg",
            negatable=negation in ("", "true"),
            help=tags.get("help", ""),
        )
        bound = tags.get("env", "").replace(",", " ").split()
        file.add_flag(flag, [(place.env_prefix + name, line) for name in bound if name.isidentifier()])


def _kong(field: Field) -> dict[str, str]:
    if field.tags.get("kong") == "-":
        return {}
    packed = re.findall(r"(\w++)(?:='([^']*+)'|=([^,]*+))?", field.tags.get("kong", ""))
    tags = {"name": "-".join(words(field.name)), **field.tags}
    tags.update((key, quoted or bare) for key, quoted, bare in packed)
    if not field.name and "cmd" not in tags:
        tags["embed"] = ""
    return tags


def _go_flags(field: Field) -> dict[str, str]:
    given = field.tags
    renamed = {"long": "name", "command": "name", "description": "help", "alias": "aliases"}
    tags = {renamed.get(key, key): text for key, text in given.items()}
    if "command" in given:
        return {**tags, "cmd": ""}
    if "long" in given or "short" in given:
        return tags
    if "no-flag" in given or "positional-args" in given or not (field.struct or "group" in given):
        return {}
    prefix, env_prefix = given.get("namespace"), given.get("env-namespace")
    return {"embed": "", "prefix": f"{prefix}." if prefix else "", "envprefix": f"{env_prefix}_" if env_prefix else ""}


def _go_arg(field: Field) -> dict[str, str]:
    if field.tags.get("arg") == "-":
        return {}
    if not field.name:
        return {"embed": ""}
    tags = {key: text for key, text in field.tags.items() if key in ("help", "default")}
    tags["name"] = field.name.lower()
    for item in field.tags.get("arg", "").split(","):
        key, _, text = item.strip().partition(":")
        if key.startswith("--"):
            tags["name"] = key[2:]
        elif key.startswith("-"):
            tags["short"] = key[1:]
        elif key == "env":
            tags["env"] = text or field.name.upper()
        elif key == "subcommand":
            name, _, aliases = (text or tags["name"]).partition("|")
            tags.update(cmd="", name=name, aliases=aliases.replace("|", ","))
        elif key in ("positional", "hidden"):
            tags["arg" if key == "positional" else key] = ""
    return tags
