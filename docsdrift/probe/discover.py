"""Proposes probes from what the readers find. Runs nothing but git."""

import posixpath
import re
import shlex
import shutil
import sys

from ..project.programs import Owner, programs_of
from ..project.project import Project
from .records import Probe

_WORD = re.compile(r"\w[\w.:-]*+")  # a subcommand comes from the repository's text, and must not be an option


def proposals(project: Project) -> list[Probe]:
    programs = programs_of(project)
    folders = sorted({"", *map(programs.folder_of, project.manifests)})
    owners = [owner for folder in folders if programs.is_public(folder + "/_") for owner in programs.in_folder(folder)]
    probes: dict[str, Probe] = {}
    for owner in owners:
        if owner.is_script or not _WORD.fullmatch(owner.name):
            continue
        endings = [("--help",), ("--version",), *((*path, "--help") for path in _subcommands(owner, project))]
        for words in endings:
            name = re.sub(r"[^A-Za-z0-9]++", "-", " ".join((owner.name, *words))).strip("-")[:80]
            probes.setdefault(name, Probe(name, shlex.join((*_start(owner, project), *words))))
    return list(probes.values())


def _subcommands(owner: Owner, project: Project) -> list[tuple[str, ...]]:
    files = (file for file in project.defining("command") if _is_of(owner, file.path, project))
    commands = [command for file in files for command in file.facts.commands if command.path and not command.hidden]
    names = {command.path[-1] for command in commands}
    paths = {(one.likely_parent, *one.path) if one.likely_parent in names else one.path for one in commands}
    return sorted(path for path in paths if all(map(_WORD.fullmatch, path)))


def _is_of(owner: Owner, path: str, project: Project) -> bool:
    """Whether a file is this program's. Of a package's programs, it belongs to the one that starts nearest to it."""

    def nearness(program: Owner) -> int:
        return len(posixpath.commonpath([path, program.entry]))

    programs = programs_of(project)
    return programs.is_theirs(path, owner) and nearness(owner) == max(map(nearness, programs.in_folder(owner.folder)))


def _python() -> str:
    """The name that starts Python here. On Windows `python3` is missing, or only opens the Microsoft Store."""
    names = ("py", "python") if sys.platform == "win32" else ("python3", "python")
    return next(filter(shutil.which, names), names[0])


def _start(owner: Owner, project: Project) -> tuple[str, ...]:
    """The checkout's own code where that needs no build, and else the installed program."""
    package = owner.entry.partition("/")[0]
    is_the_only_one = len(programs_of(project).in_folder(owner.folder)) == 1
    if owner.entry.endswith(".py") and is_the_only_one and project.is_file(f"{package}/__main__.py"):
        return _python(), "-m", package
    if owner.entry.endswith((".js", ".mjs", ".cjs")):
        return "node", "./" + owner.entry
    if project.is_file(owner.entry) and posixpath.basename(owner.entry) == owner.name:  # bin/ferry
        return ("./" + owner.entry,)
    return (owner.name,)
