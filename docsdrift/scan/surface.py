"""What a change did to the project's public surface, and whether the docs mention it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ..checks import CHECKS
from ..checks.default_mismatch import resolved
from ..code.manifests import kind_of
from ..model.facts import Value
from ..model.findings import Location, SurfaceChange
from ..model.options import Options
from ..project import variables
from ..project.cache import Cache
from ..project.files import File
from ..project.foreign import is_system_variable
from ..project.options import commands_named, is_completion, parsed_flags
from ..project.view import Project
from ..repo.trees import Tree
from .change import Change
from .renames import successor
from .surface_docs import is_public, mentions
from .surface_routes import route_changes

Kind = Literal["command", "flag", "variable", "default", "route", "script", "target"]
Impact = Literal["breaking", "additive", "cosmetic"]
_CHECK_OF = {
    "command": "cli-command-undefined",
    "flag": "cli-flag-undefined",
    "variable": "env-undefined",
    "script": "npm-script-missing",
    "target": "make-target-missing",
}
_NAMED = 3  # subcommands listed in one row
_ORDER = ("breaking", "additive", "cosmetic")


class Item(NamedTuple):
    kind: Kind
    name: str
    scope: tuple[str, ...]  # a flag's subcommand, a task's file
    where: Location
    aliases: tuple[str, ...] = ()
    default: Value | None = None
    help: str = ""


Row = tuple[Item, Impact, str]


def _is_source(file: File) -> bool:
    """A makefile's variables are for the build, even if it starts with a #! line."""
    return bool(file.language) and not kind_of(file.path)


def items_of(file: File) -> Iterator[Item]:
    facts, path = file.facts, file.path
    if is_completion(path):
        return
    for flag in facts.flags:
        where = Location(path, flag.line)
        yield Item("flag", flag.names[0], flag.command or (), where, flag.names, flag.default, flag.help)
    for command in (command for command in facts.commands if command.path):
        yield Item("command", command.path[-1], command.path[:-1], Location(path, command.line), command.aliases)
    for variable in facts.variables if _is_source(file) else ():
        if not is_system_variable(variable.name, frozenset()):
            yield Item("variable", variable.name, (), Location(path, variable.line), default=variable.default)
    for task in facts.tasks:
        if task.kind in ("script", "target") and "%" not in task.name:
            yield Item("script" if task.kind == "script" else "target", task.name, (path,), Location(path, task.line))


def surface(before: Tree, after: Tree, options: Options, cache: Cache) -> tuple[SurfaceChange, ...]:
    change = Change(before, after, options, cache)
    alike: dict[tuple[Kind, str, Impact, str], list[Item]] = {}
    for item, impact, what in _changes(change):
        alike.setdefault((item.kind, item.name, impact, what), []).append(item)
    found = [*(_joined(items, *key[2:], change.after) for key, items in alike.items()), *route_changes(change)]
    return tuple(sorted(found, key=lambda one: (_ORDER.index(one.impact), one.kind, one.name, one.change)))


def _joined(items: list[Item], impact: Impact, what: str, project: Project) -> SurfaceChange:
    """One row for a flag, however many subcommands share it."""
    first = items[0]
    is_scoped = first.kind in ("flag", "command", "default") and all(item.scope for item in items)
    scopes = sorted({" ".join(item.scope) for item in items}) if is_scoped else []
    if scopes and what in ("added", "removed"):
        more = f" and {len(scopes) - _NAMED} more" if len(scopes) > _NAMED else ""
        what += f" {'to' if what == 'added' else 'from'} {', '.join(scopes[:_NAMED])}{more}"
    under = scopes[0] if len(scopes) == 1 else ""
    return SurfaceChange(
        first.kind, first.name, impact, what, first.where, mentions(first.kind, first.name, project, under)
    )


def _changes(change: Change) -> Iterator[Row]:
    pairs = [(old, new) for old, new in change.code if not (old.facts.unparsable or new.facts.unparsable)]
    pairs = [(old, new) for old, new in pairs if is_public(old.path, change.after if new.exists else change.before)]
    had, has = ({item[:3]: item for pair in pairs for item in reversed([*items_of(pair[side])])} for side in (0, 1))
    aliases = {(one.kind, name, one.scope): one for one in has.values() for name in one.aliases}
    heirs = set()
    for key, old in had.items():
        if new := has.get(key):
            yield from _altered(old, new, change)
        elif kept := aliases.get(key):
            heirs.add(kept[:2])
            yield old._replace(where=kept.where), "cosmetic", f"now an alias of {kept.name}"
        elif not _is_defined(old, change.after) and not _goes_with_its_command(old, change.after):
            heir = successor(CHECKS[_CHECK_OF[old.kind]].rules, old.name, old.where, pairs)
            if heir and heir.is_certain and not any(other[:2] == key[:2] and other not in had for other in has):
                heirs.add((old.kind, heir.name))
                yield old._replace(where=heir.where), "breaking", f"renamed to {heir.name}"
            else:
                yield old, "breaking", "removed"
    for key, new in has.items():
        was_unplaced = (*key[:2], ()) in had and (*key[:2], ()) not in has
        is_new = key not in had and new[:2] not in heirs and not _is_defined(new, change.before, was_unplaced)
        if is_new and not _goes_with_its_command(new, change.before):
            yield new, "additive", "added"
    if any(old.facts.constants != new.facts.constants for old, new in pairs):
        yield from _through_constants(change, {old.path for old, _ in pairs})


def _through_constants(change: Change, seen: set[str]) -> Iterator[Row]:
    """Defaults in unchanged files that refer to a constant which changed."""
    for file in dict.fromkeys((*change.after.defining("flag"), *change.after.defining("variable"))):
        for item in items_of(file) if file.path not in seen else ():
            if item.default and item.default.kind == "ref":
                yield from _altered(item, item, change)


def _is_defined(item: Item, project: Project, unplaced: bool = True) -> bool:
    """`unplaced` says whether a flag whose subcommand is not known counts for this one."""
    if item.kind == "flag":
        found = ((one.file, one.flag.command) for one in parsed_flags(project, item.name))
        return any(unplaced if scope is None else _is_same_scope(item, scope, file) for file, scope in found)
    if item.kind == "command":
        commands = commands_named(project, None, item.name)
        return any(_is_same_scope(item, command.path[:-1], file) for file, command in commands)
    return item.kind == "variable" and any(_is_source(read.file) for read in variables.reads(project, item.name))


def _goes_with_its_command(item: Item, without: Project) -> bool:
    """A subcommand that comes or goes takes the common flags with it, and that is no news."""
    if item.kind != "flag" or not item.scope or not parsed_flags(without, item.name):
        return False
    return not _is_defined(Item("command", item.scope[-1], item.scope[:-1], item.where), without)


def _is_same_scope(item: Item, scope: tuple[str, ...], file: File) -> bool:
    """A file may show only the end of a subcommand's path, when its parent is in another."""
    if file.path == item.where.path or item.kind == "flag" and not (scope and item.scope):
        return scope == item.scope
    return all(one == other for one, other in zip(scope[::-1], item.scope[::-1], strict=False))


def _altered(old: Item, new: Item, change: Change) -> Iterator[Row]:
    yield from (
        (new._replace(name=name), "breaking", f"no longer an alias of {new.name}")
        for name in old.aliases
        if name not in new.aliases
    )
    yield from (
        (new._replace(name=name), "additive", f"added as an alias of {new.name}")
        for name in new.aliases
        if name not in old.aliases
    )
    if old.default and new.default:
        was = resolved(old.default, change.before.file(old.where.path), old.where.line, change.before)
        now = resolved(new.default, change.after.file(new.where.path), new.where.line, change.after)
        if _shown(was.value) != _shown(now.value) and "dynamic" not in (was.value.kind, now.value.kind):
            yield (
                new._replace(kind="default", where=now.where),
                "breaking",
                f"{_shown(was.value)} -> {_shown(now.value)}",
            )
    if old.help.split() != new.help.split():
        yield new, "cosmetic", "help text changed"


def _shown(value: Value) -> str:
    if value.kind == "text" and (not value.text or value.text != value.text.strip()):
        return f'"{value.text}"'
    return "none" if value.kind == "unset" else value.text + "s" if value.kind == "duration" else value.text
