"""What a change did to the project's public surface, and whether the docs mention it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ..checks.commands.kind import COMMANDS
from ..checks.defaults.kind import DEFAULTS
from ..checks.flags.kind import FLAGS
from ..checks.tasks.kind import SCRIPTS, TARGETS
from ..checks.variables.kind import VARIABLES
from ..code.manifests import kind_of
from ..model.facts import Value
from ..model.findings import Impact, Location, SurfaceChange
from ..project import variables
from ..project.defaults import resolved
from ..project.diff import Diff
from ..project.files import File
from ..project.flags import commands_named, parsed_flags
from ..project.foreign import is_system_variable
from ..project.kind import Kind, Placed
from ..project.mentions import first_mentions
from ..project.programs import programs_of
from ..project.project import Project
from ..project.renames import find_rename
from .surface_members import member_changes
from .surface_routes import route_changes

_NAMED = 3  # subcommands listed in one row
_ORDER = ("breaking", "additive", "cosmetic")
Key = tuple[str, tuple[str, ...]]  # a name, and its subcommand or, for a task, its file


class Row(NamedTuple):
    """One change to one definition."""

    kind: str
    name: str
    impact: Impact
    what: str
    of: Placed
    where: Location


def surface(diff: Diff) -> tuple[SurfaceChange, ...]:
    rows = [row for kind in (FLAGS, COMMANDS, VARIABLES, SCRIPTS, TARGETS) for row in _names(kind, diff)]
    alike: dict[tuple[str, str, Impact, str], list[Row]] = defaultdict(list)
    for row in (*rows, *_defaults(diff)):
        alike[row.kind, row.name, row.impact, row.what].append(row)
    found = [*(_joined(group, diff.after) for group in alike.values()), *route_changes(diff), *member_changes(diff)]
    return tuple(sorted(found, key=lambda one: (_ORDER.index(one.impact), one.kind, one.name, one.change)))


def _joined(rows: list[Row], project: Project) -> SurfaceChange:
    """One row for a flag, however many subcommands share it."""
    first, what = rows[0], rows[0].what
    scopes = [row.of.definition.scope for row in rows]
    subcommands = sorted({" ".join(scope) for scope in scopes}) if all(scopes) else []
    if subcommands and what in ("added", "removed"):
        more = f" and {len(subcommands) - _NAMED} more" if len(subcommands) > _NAMED else ""
        what += f" {'to' if what == 'added' else 'from'} {', '.join(subcommands[:_NAMED])}{more}"
    definition = first.of.definition
    # The docs may use any long spelling, except where the row is about one alias.
    spellings = [name for name in definition.aliases if len(name) > 2] if first.name == definition.name else []
    under = subcommands[0] if len(subcommands) == 1 else ""
    found = (place for name in {first.name, *spellings} for place in first_mentions(first.kind, name, project, under))
    first_in_each_doc = {place.path: place for place in sorted(found, reverse=True)}
    return SurfaceChange(
        first.kind, first.name, first.impact, what, first.where, tuple(sorted(first_in_each_doc.values()))
    )


def _public(kind: Kind, diff: Diff) -> tuple[dict[Key, Placed], dict[Key, Placed]]:
    """The definitions of the product's changed files, before and after. A file that cannot be parsed tells nothing."""
    parsed = (new for old, new in diff.code if not old.facts.unparsable and not new.facts.unparsable)
    paths = {new.path for new in parsed if programs_of(diff.after if new.exists else diff.before).is_public(new.path)}
    had, has = (
        {_key(kind, one): one for one in reversed(side) if one.file.path in paths and _is_for_users(kind, one)}
        for side in diff.definitions(kind)
    )
    return had, has


def _key(kind: Kind, placed: Placed) -> Key:
    return placed.definition.name, (placed.file.path,) if kind in (SCRIPTS, TARGETS) else placed.definition.scope


def _is_for_users(kind: Kind, placed: Placed) -> bool:
    file, name = placed.file, placed.definition.name
    if kind is FLAGS or name.startswith("-"):
        return bool(file.facts.flags)
    if kind in (VARIABLES, DEFAULTS):
        is_read = any(variable.name == name for variable in file.facts.variables)
        return is_read and _is_source(file) and not is_system_variable(name, frozenset())
    return "%" not in name


def _is_source(file: File) -> bool:
    """Whether a file is source code. A makefile's variables are for the build, even if it starts with a #! line."""
    return bool(file.language) and not kind_of(file.path)


def _names(kind: Kind, diff: Diff) -> Iterator[Row]:
    had, has = _public(kind, diff)
    by_alias = {(alias, scope): one for (_, scope), one in has.items() for alias in one.definition.aliases}
    moved = {name for name, scope in has if (name, scope) not in had}
    successors = set()
    for key, old in had.items():
        name = old.definition.name
        if key in has:
            yield from _altered(kind, old, has[key])
        elif kept := by_alias.get(key):
            successors.add(kept.definition.name)
            yield Row(kind.name, name, "cosmetic", f"now an alias of {kept.definition.name}", old, kept.location)
        elif not _is_defined(kind, old, diff.after) and not _goes_with_its_command(kind, old, diff.after):
            rename = find_rename(diff, kind, name, old.location)
            if rename and rename.is_certain and name not in moved:
                successors.add(rename.new.name)
                yield Row(kind.name, name, "breaking", f"renamed to {rename.new.name}", old, rename.where)
            else:
                yield Row(kind.name, name, "breaking", "removed", old, old.location)
    for (name, scope), new in has.items():
        if (name, scope) in had or name in successors:
            continue
        # A flag whose subcommand was not known, and now is, is not new.
        was_unplaced = (name, ()) in had and (name, ()) not in has
        if not _is_defined(kind, new, diff.before, was_unplaced) and not _goes_with_its_command(kind, new, diff.before):
            yield Row(kind.name, name, "additive", "added", new, new.location)


def _altered(kind: Kind, old: Placed, new: Placed) -> Iterator[Row]:
    was, now = old.definition, new.definition
    for alias in was.aliases:
        if alias not in now.aliases:
            yield Row(kind.name, alias, "breaking", f"no longer an alias of {now.name}", new, new.location)
    for alias in now.aliases:
        if alias not in was.aliases:
            yield Row(kind.name, alias, "additive", f"added as an alias of {now.name}", new, new.location)
    if was.help.split() != now.help.split():
        yield Row(kind.name, now.name, "cosmetic", "help text changed", new, new.location)


def _defaults(diff: Diff) -> Iterator[Row]:
    had, has = _public(DEFAULTS, diff)
    pairs = [(old, has[key]) for key, old in had.items() if key in has]
    changes = diff.of(DEFAULTS)
    if any(not one.definition.is_sure for one in changes.lost + changes.gained):
        pairs += [(one, one) for one in _referring_to_constants(diff)]
    for old, new in pairs:
        was = resolved(old.definition.value, old.file, old.definition.line, diff.before)
        now = resolved(new.definition.value, new.file, new.definition.line, diff.after)
        if _shown(was.value) != _shown(now.value) and "dynamic" not in (was.value.kind, now.value.kind):
            what = f"{_shown(was.value)} -> {_shown(now.value)}"
            yield Row("default", new.definition.name, "breaking", what, new, now.where)


def _referring_to_constants(diff: Diff) -> Iterator[Placed]:
    """The options of unchanged files whose default is a constant."""
    changed = {new.path for _, new in diff.code}
    for file in dict.fromkeys((*diff.after.defining("flag"), *diff.after.defining("variable"))):
        options = [Placed(file, one) for one in DEFAULTS.defined_in(file) if one.is_sure and one.value.kind == "ref"]
        if file.path not in changed:
            yield from (one for one in options if _is_for_users(DEFAULTS, one))


def _is_defined(kind: Kind, placed: Placed, project: Project, counts_unplaced: bool = True) -> bool:
    """Whether any file defines it. `counts_unplaced`: whether a flag of an unknown subcommand does."""
    name, scope = placed.definition.name, placed.definition.scope
    if kind is FLAGS:
        for file, flag in parsed_flags(project, name):
            if flag.command is None:
                is_the_same = counts_unplaced
            elif not flag.command or not scope:
                is_the_same = flag.command == scope
            else:
                is_the_same = _is_same_path(scope, flag.command, placed.file, file)
            if is_the_same:
                return True
        return False
    if kind is COMMANDS:
        return _has_command((*scope, name), placed.file, project)
    return kind is VARIABLES and any(_is_source(read.file) for read in variables.reads(project, name))


def _has_command(path: tuple[str, ...], home: File, project: Project) -> bool:
    found = commands_named(project, None, path[-1])
    return any(_is_same_path(path[:-1], command.path[:-1], home, file) for file, command in found)


def _is_same_path(one: tuple[str, ...], other: tuple[str, ...], home: File, file: File) -> bool:
    """Whether two paths name one subcommand.

    A file may show only the end of a subcommand's path, when its parent is in another.
    """
    if file.path == home.path:
        return one == other
    return all(left == right for left, right in zip(reversed(one), reversed(other), strict=False))


def _goes_with_its_command(kind: Kind, placed: Placed, without: Project) -> bool:
    """Whether a common flag only comes or goes with its subcommand, which is no news."""
    definition = placed.definition
    is_common = kind is FLAGS and bool(definition.scope) and bool(parsed_flags(without, definition.name))
    return is_common and not _has_command(definition.scope, placed.file, without)


def _shown(value: Value) -> str:
    if value.kind == "unset":
        return "none"
    if value.kind == "text" and (not value.text or value.text != value.text.strip()):
        return f'"{value.text}"'
    return value.text + "s" if value.kind == "duration" else value.text
