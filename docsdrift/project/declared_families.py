"""The families among what one file declares: its flags, subcommands, variables, tasks and members."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..code import interfaces
from ..model.budget import in_time
from ..model.facts import Value
from ..model.families import Family, Reach, Sibling
from ..model.members import Member
from .files import File
from .members import members_of
from .owed import is_owed_flag, is_owed_task, is_owed_variable
from .visibility import is_offered

_OF_A_CALL = ("parameter", "option")


class _Place(NamedTuple):
    """The family that a declaration belongs to."""

    noun: str
    owner: str
    reach: Reach = "file"
    is_closed: bool = False


_Placed = tuple[_Place, Sibling]


def declared_in(file: File) -> Iterator[Family]:
    """Each family that the file's readers know."""
    grouped: dict[_Place, list[Sibling]] = defaultdict(list)
    for place, member in (*_from_facts(file), *_from_members(file)):
        grouped[place].append(member)
    for place, members in grouped.items():
        yield Family(place.noun, place.owner, file.path, tuple(members), place.is_closed, place.reach)


def _plain(value: Value) -> str:
    return value.text if value.kind in ("text", "number", "bool") else ""


def _from_facts(file: File) -> Iterable[_Placed]:
    """The members that a file's facts give, each with its family's place.

    None of these is closed: another file, a parent command or a plugin may add to it.
    """
    if file.role != "code":
        return
    facts = file.facts
    flag_names = {name for flag in facts.flags for name in flag.names}
    hidden = {flag.variable for flag in facts.flags if flag.hidden}
    for flag in facts.flags:
        name, *aliases = flag.names
        member = Sibling(name, flag.line, tuple(aliases), is_owed_flag(flag, flag_names), _plain(flag.default))
        yield _Place("flag", " ".join(flag.command or ())), member
    for command in facts.commands:
        if command.path:
            *groups, name = command.path
            place = _Place("subcommand", " ".join(groups) or command.likely_parent, "folder")
            yield place, Sibling(name, command.line, command.aliases, not command.hidden)
    of_a_subcommand = {flag.variable: " ".join(flag.command) for flag in facts.flags if flag.command}
    for variable in facts.variables:
        prefix, underscore, _ = variable.name.partition("_")
        place = _Place("variable", prefix + underscore, "project") if prefix and underscore else _Place("variable", "")
        if variable.name in of_a_subcommand:  # it stands for an option, and is listed with that subcommand
            place = _Place("variable", of_a_subcommand[variable.name])
        is_owed = is_owed_variable(variable.name) and variable.name not in hidden
        yield place, Sibling(variable.name, variable.line, (), is_owed, _plain(variable.default))
    task_names = {task.name for task in facts.tasks}
    for task in facts.tasks:
        noun = task.kind if task.kind in ("script", "target", "extra") else "task"
        yield _Place(noun, ""), Sibling(task.name, task.line, is_owed_an_entry=is_owed_task(task, task_names))


def _from_members(file: File) -> Iterable[_Placed]:
    members = members_of(file)
    closed_tools = {member.name for member in members if member.role == "tool" and not member.is_open}
    callables = [member for member in members if member.role in ("function", "type")]
    offered = {member.name for member in in_time(callables) if is_offered(member, file)}
    not_offered = {member.name for member in callables} - offered
    above = None  # the latest function or type
    for member in in_time(members):
        if member.role in ("function", "type"):
            above = member
        is_owed = is_offered(member, file) and not (member.role in _OF_A_CALL and member.owner in not_offered)
        sibling = Sibling(member.name, member.line, (), is_owed, _plain(member.value))
        if place := _place_of(member, above, file):
            is_closed = place.is_closed or (member.role == "argument" and member.owner in closed_tools)
            yield place._replace(is_closed=is_closed), sibling
        for base in filter(None, member.bases):
            yield _Place("class", base, "project"), sibling
            yield _Place("base", member.name), Sibling(base, member.line, (), is_owed)
        is_typed = not member.name.startswith("_")  # users type the values even of a type that is not exported
        for choice in member.choices:
            owner = f"{member.owner}.{member.name}" if member.owner else member.name
            yield _Place("value", owner, is_closed=True), Sibling(choice, member.line, (), is_typed)


def _place_of(member: Member, above: Member | None, file: File) -> _Place | None:
    row = interfaces.data_file_of(file.path)
    if row is interfaces.ACTION:
        return _Place(member.owner.removesuffix("s"), member.owner, is_closed=True)
    if row is interfaces.TERRAFORM:
        return _Place(member.owner, member.owner, "folder")
    if member.role == "tool":
        return _Place("tool", "", "folder")
    if member.role == "function":
        return _Place("method", member.owner, "folder") if member.owner else _Place("function", "")
    if above and above.owner:  # in a method: another class may have one of the same name
        if member.role == "option":
            return _Place("option", above.owner)
        if member.role == "parameter" and member.owner == above.name != above.owner:
            return _Place("parameter", f"{above.owner}.{above.name}")
    return None if member.role in ("import", "flag", "unread") else _Place(member.role, member.owner)
