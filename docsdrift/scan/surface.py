"""What a change did to the project's public surface, and whether the docs mention it."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ..checks import CHECKS
from ..checks.default_mismatch import resolved
from ..model.api import ANY_METHOD, Route
from ..model.facts import Value
from ..model.findings import Location, SurfaceChange
from ..model.options import Options
from ..project import variables
from ..project.cache import Cache
from ..project.files import File
from ..project.foreign import is_system_variable
from ..project.options import commands_named, is_completion, parsed_flags
from ..project.programs import programs_of
from ..project.roles import is_auxiliary
from ..project.routes import fixed_parts, heir_of, is_vague, only_in, outline, requests_for, route_facts, serving
from ..project.view import Project
from ..repo.trees import Tree
from .change import Change
from .renames import successor

Kind = Literal["command", "flag", "variable", "default", "route", "script", "target"]
Impact = Literal["breaking", "additive", "cosmetic"]
_CHECK_OF = {
    "command": "cli-command-undefined",
    "flag": "cli-flag-undefined",
    "variable": "env-undefined",
    "script": "npm-script-missing",
    "target": "make-target-missing",
}
_RUN_BY = {"script": r"(?:npm|yarn|pnpm|bun)(?: run)? ", "target": r"make (?:\S++ ){0,3}?", "command": r"(?:`|\w )"}
_ORDER = ("breaking", "additive", "cosmetic")


class Item(NamedTuple):
    kind: Kind
    name: str
    scope: tuple[str, ...]  # a flag's subcommand, a task's file
    where: Location
    aliases: tuple[str, ...] = ()
    default: Value | None = None
    help: str = ""


def items_of(file: File) -> Iterator[Item]:
    facts, path = file.facts, file.path
    if is_completion(path):
        return
    for flag in facts.flags:
        where = Location(path, flag.line)
        yield Item("flag", flag.names[0], flag.command or (), where, flag.names, flag.default, flag.help)
    for command in (command for command in facts.commands if command.path):
        yield Item("command", command.path[-1], command.path[:-1], Location(path, command.line), command.aliases)
    for variable in facts.variables if file.language else ():
        if not is_system_variable(variable.name, frozenset()):
            yield Item("variable", variable.name, (), Location(path, variable.line), default=variable.default)
    for task in facts.tasks:
        if task.kind in ("script", "target") and "%" not in task.name:
            yield Item("script" if task.kind == "script" else "target", task.name, (path,), Location(path, task.line))


def surface(before: Tree, after: Tree, options: Options, cache: Cache) -> tuple[SurfaceChange, ...]:
    change = Change(before, after, options, cache)
    found = [
        SurfaceChange(kind, name, impact, what, where, mentions(kind, name, change.after))
        for kind, name, impact, what, where in dict.fromkeys(_changes(change))
    ]
    found += _route_changes(change)
    return tuple(sorted(found, key=lambda one: (_ORDER.index(one.impact), one.kind, one.name)))


Row = tuple[Kind, str, Impact, str, Location]


def _route_changes(change: Change) -> Iterator[SurfaceChange]:
    if all(outline(route_facts(old)) == outline(route_facts(new)) for old, new in change.code):
        return
    before, after = change.before, change.after
    gone, added = (
        [route for route in only_in(one, other) if not is_vague(route) and _is_public(route.file, one)]
        for one, other in ((before, after), (after, before))
    )
    heirs = {route: heir_of(route, before, after) for route in gone if not _is_served(route, before, after)}
    for route, heir in heirs.items():
        yield _of_route(route, "breaking", f"moved to {heir.path}" if heir else "removed", heir or route, after)
    for route in added:
        if route not in heirs.values() and not _is_served(route, after, before):
            yield _of_route(route, "additive", "added", route, after)


def _is_served(route: Route, own: Project, other: Project) -> bool:
    """Whether the other state may answer it too: for any method, below an unknown prefix, or in an unread file."""
    method, path = route.method.strip(ANY_METHOD), route.pattern.replace("{?}", "{}").lstrip("*/")
    usual = {(one.file, one.pattern) for one in serving(own, method, path) if is_vague(one)}
    rivals = (one for one in serving(other, method, path) if (one.file, one.pattern) not in usual)
    return any(is_vague(one) or one.pattern.count("{") <= route.pattern.count("{") for one in rivals)


def _of_route(route: Route, impact: Impact, what: str, place: Route, project: Project) -> SurfaceChange:
    name = route.path if route.method == ANY_METHOD else f"{route.method} {route.path}"
    first = {doc.path: claim.line for doc, claim in reversed([*requests_for(route, project)])}
    named = dict(mentions("route", route.path, project) if fixed_parts(route.pattern) else ())
    found = tuple(Location(*place) for place in sorted((named | first).items()))
    return SurfaceChange("route", name, impact, what, Location(place.file, place.line), found)


def _is_public(path: str, project: Project) -> bool:
    """Helper scripts and examples are not the product."""
    folder = programs_of(project).folder_of(path)
    return not is_auxiliary(folder + "/") and not is_auxiliary(path[len(folder) :].lstrip("/"))


def _changes(change: Change) -> Iterator[Row]:
    pairs = [(old, new) for old, new in change.code if not (old.facts.unparsable or new.facts.unparsable)]
    pairs = [(old, new) for old, new in pairs if _is_public(old.path, change.after if new.exists else change.before)]
    had, has = ({item[:3]: item for pair in pairs for item in reversed([*items_of(pair[side])])} for side in (0, 1))
    heirs = set()
    for key, old in had.items():
        if new := has.get(key):
            yield from _altered(old, new, change)
        elif kept := next((one for one in has.values() if one.kind == old.kind and old.name in one.aliases), None):
            heirs.add(kept[:2])
            yield old.kind, old.name, "cosmetic", f"now an alias of {kept.name}", kept.where
        elif not _is_defined(old, change.after):
            heir = successor(CHECKS[_CHECK_OF[old.kind]].rules, old.name, old.where, pairs)
            if heir and heir.is_certain:
                heirs.add((old.kind, heir.name))
                yield old.kind, old.name, "breaking", f"renamed to {heir.name}", heir.where
            else:
                yield old.kind, old.name, "breaking", _in_scope("removed", "from", old), old.where
    for key, new in has.items():
        if key not in had and new[:2] not in heirs and not _is_defined(new, change.before):
            yield new.kind, new.name, "additive", _in_scope("added", "to", new), new.where
    if any(old.facts.constants != new.facts.constants for old, new in pairs):
        yield from _through_constants(change, {old.path for old, _ in pairs})


def _through_constants(change: Change, seen: set[str]) -> Iterator[Row]:
    """Defaults in unchanged files that refer to a constant which changed."""
    for file in dict.fromkeys((*change.after.defining("flag"), *change.after.defining("variable"))):
        for item in items_of(file) if file.path not in seen else ():
            if item.default and item.default.kind == "ref":
                yield from _altered(item, item, change)


def _in_scope(verb: str, word: str, item: Item) -> str:
    return f"{verb} {word} {' '.join(item.scope)}" if item.scope and item.kind in ("flag", "command") else verb


def _is_defined(item: Item, project: Project) -> bool:
    if item.kind == "flag":
        found = parsed_flags(project, item.name)
        return any(one.flag.command is None or one.flag.command[-1:] == item.scope[-1:] for one in found)
    if item.kind == "command":
        return any(command.path[:-1] == item.scope for _, command in commands_named(project, None, item.name))
    return item.kind == "variable" and any(read.file.language for read in variables.reads(project, item.name))


def _altered(old: Item, new: Item, change: Change) -> Iterator[Row]:
    yield from (
        (old.kind, name, "breaking", "alias removed", new.where) for name in old.aliases if name not in new.aliases
    )
    yield from (
        (old.kind, name, "additive", "alias added", new.where) for name in new.aliases if name not in old.aliases
    )
    if old.default and new.default:
        was = resolved(old.default, change.before.file(old.where.path), old.where.line, change.before)
        now = resolved(new.default, change.after.file(new.where.path), new.where.line, change.after)
        if was.value[:2] != now.value[:2] and "dynamic" not in (was.value.kind, now.value.kind):
            yield "default", new.name, "breaking", f"{_shown(was.value)} -> {_shown(now.value)}", now.where
    if old.help != new.help:
        yield old.kind, new.name, "cosmetic", "help text changed", new.where


def _shown(value: Value) -> str:
    return "none" if value.kind == "unset" else value.text + "s" if value.kind == "duration" else value.text or '""'


def mentions(kind: str, name: str, project: Project) -> tuple[Location, ...]:
    """The first line of each doc that has the name."""
    spelled = re.escape(name).replace(r"\-", r"\\?-")
    start, end = (r"(?:[\s`]|:\d{2,5})", r"(?![\w-]|/\S)") if kind == "route" else (r"(?<![\w-])", r"(?![\w-])")
    pattern = re.compile(_RUN_BY.get(kind, "") + start + spelled + end)
    found = ((doc, pattern.search(doc.text)) for doc in project.holding("doc", name, any_spelling=True))
    return tuple(Location(doc.path, doc.text.count("\n", 0, match.end()) + 1) for doc, match in found if match)
