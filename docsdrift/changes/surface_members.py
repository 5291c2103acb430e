"""What a change did to a library's names, config keys, MCP tools, their defaults and their allowed values."""

from collections.abc import Iterator

from ..model.findings import Impact, Location, SurfaceChange
from ..model.members import Member
from ..project.diff import Diff
from ..project.files import File
from ..project.members import Found, family_of, members_named, members_of
from ..project.mentions import first_mentions
from ..project.programs import programs_of
from ..project.project import Project
from ..project.visibility import is_kept_inside

_KINDS = {"type": "symbol", "function": "symbol", "field": "symbol", "parameter": "symbol", "key": "key"}
_KINDS |= {"tool": "tool", "argument": "tool", "flag": ""}  # a flag is here only for its choices
_STATIC = ("text", "number", "bool", "duration", "list")
Key = tuple[str, str, str]  # role, owner and name


def member_changes(diff: Diff) -> Iterator[SurfaceChange]:
    had, has = _offered(diff, diff.before), _offered(diff, diff.after)
    for key in sorted(had.keys() | has.keys()):
        old, new = had.get(key), has.get(key)
        if old and new:
            yield from _altered(old.member, new, diff.after)
        elif old and _is_news(old.member, diff.after):
            yield _row(_KINDS[old.member.role], old, "breaking", "removed", diff.after)
        elif new and _is_news(new.member, diff.before):
            yield _row(_KINDS[new.member.role], new, "additive", "added", diff.after)


def _offered(diff: Diff, project: Project) -> dict[Key, Found]:
    """The public members of the changed files. A file that cannot be parsed on either side gives none."""
    paths = (new.path for old, new in diff.pairs if not old.facts.unparsable and not new.facts.unparsable)
    files = (project.file(path) for path in paths if programs_of(project).is_public(path))
    found = (Found(file, member) for file in files for member in members_of(file))
    return {(one.member.role, one.member.owner, one.member.name): one for one in found if _is_public(*one)}


def _is_public(file: File, member: Member) -> bool:
    if member.role not in _KINDS or member.is_sample or member.is_private:
        return False
    if _KINDS[member.role] != "symbol":
        return True
    if any(one.role == "key" and one.line == member.line for one in members_of(file)):
        return False  # a field that is a key is listed as that
    parts = file.path.split("/")
    names = (member.name, member.owner or member.name)
    if "internal" in parts or any(name.startswith("_") for name in names):
        return False
    if file.language == "go":
        return all(name[0].isupper() for name in names) and "package main" not in file.text
    if file.language in ("rust", "javascript"):
        top = next((one for one in members_of(file) if one.name == names[1] and not one.owner), member)
        # Where a module's exports cannot all be read, only what is plainly exported is promised to users.
        is_exported = not is_kept_inside(top, file) if file.language == "rust" else "export" in file.row(top.line)
        return is_exported and not is_kept_inside(member, file)
    return not any(part.startswith("_") and part != "__init__.py" for part in parts)


def _is_news(member: Member, without: Project) -> bool:
    """Whether a member's coming or going is news.

    It is not if it is defined elsewhere or inherited, or only comes or goes with its class, function or tool.
    """
    if not _KINDS[member.role]:
        return False
    owners = {member.owner}
    if member.owner and member.role != "key":
        if not members_named(without, member.owner):
            return False
        owners |= getattr(family_of(without, member.owner), "names", set())
    alike = (one for _, one in members_named(without, member.name) if not one.is_sample)
    return not any(one.owner in owners and _KINDS.get(one.role) == _KINDS[member.role] for one in alike)


def _altered(old: Member, new: Found, project: Project) -> Iterator[SurfaceChange]:
    was, now = old.value, new.member.value
    if was.kind in _STATIC and now.kind in _STATIC and was.text != now.text:
        yield _row("default", new, "breaking", f"{was.text or 'empty'} -> {now.text or 'empty'}", project)
    if old.choices and new.member.choices:
        for choice in sorted(set(old.choices) - set(new.member.choices)):
            yield _row("value", new, "breaking", f"no longer takes {choice}", project)
        for choice in sorted(set(new.member.choices) - set(old.choices)):
            yield _row("value", new, "additive", f"now takes {choice}", project)


def _row(kind: str, found: Found, impact: Impact, what: str, project: Project) -> SurfaceChange:
    file, member = found
    name = f"{member.owner}.{member.name}" if member.owner else member.name
    if member.owner and member.role in ("parameter", "argument"):
        name = f"{member.owner}({member.name}=)"
    mentioned_at = first_mentions("member", member.name, project)
    return SurfaceChange(kind, name, impact, what, Location(file.path, member.line), mentioned_at)
