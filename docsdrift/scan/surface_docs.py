"""What counts as public surface, and where the docs name it."""

import re

from ..model.findings import Location
from ..project.programs import programs_of
from ..project.roles import is_auxiliary
from ..project.view import Project

# What stands before a name that could also be an English word or a file's path.
_LEAD = {
    "script": r"(?:npm|yarn|pnpm|bun)(?: run)? ",
    "target": r"make (?:\S++ ){0,3}?",
    "command": r"(?:`|^#{1,6} |(?:^[$ ]{0,8}+|`)[a-z./][\w./-]{0,40}+ (?:[a-z-]{1,40}+ )??)",
    "route": r"(?:[\s`]|:\d{2,5})",
}


def is_public(path: str, project: Project) -> bool:
    """Helper scripts and examples are not the product."""
    folder = programs_of(project).folder_of(path)
    return not is_auxiliary(folder + "/") and not is_auxiliary(path[len(folder) :].lstrip("/"))


def mentions(kind: str, name: str, project: Project, under: str = "") -> tuple[Location, ...]:
    """The first line of each doc that has the name. With `under`, a subcommand, only after that is named."""
    spelled = re.escape(name).replace(r"\-", r"\\?-")  # a man page escapes its hyphens
    end = r"(?![\w-]|/[\w{:<])" if kind == "route" else r"(?![\w-])"
    pattern = re.compile(_LEAD.get(kind, r"(?<![\w-])") + spelled + end, re.MULTILINE)
    found = []
    for doc in project.holding("doc", name, any_spelling=True):
        start = doc.text.rfind("\n", 0, max(0, doc.text.find(under))) + 1
        if under in doc.text and (match := pattern.search(doc.text, start)) and not doc.is_record:
            found.append(Location(doc.path, doc.text.count("\n", 0, match.end()) + 1))
    return tuple(found)
