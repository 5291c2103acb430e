"""Whether, and where, a doc names something at all. This asks less than a claim does."""

import re

from ..model.findings import Location
from .project import Project

# What has to stand before a name that could also be an English word or a file's path.
_LEAD = {
    "script": r"(?:npm|yarn|pnpm|bun)(?: run)? ",
    "target": r"make (?:\S++ ){0,3}?",
    # In inline code, as a heading, or after a program and perhaps a group.
    "command": r"(?:`|^#{1,6} |(?:^[$ ]{0,8}+|`)[a-z./][\w./-]{0,40}+ (?:[a-z-]{1,40}+ )??)",
    "member": r"(?:[`.(]|(?<![\w-])(?=[a-z]++[A-Z_]))",  # set as code, or of several words
    "route": r"(?:[\s`]|:\d{2,5})",  # after a space, a backtick or a port
}


def first_mentions(kind: str, name: str, project: Project, subcommand: str = "") -> tuple[Location, ...]:
    """The first line of each doc that has the name. With a subcommand, only from where that is named."""
    lead = _LEAD.get(kind, r"(?<![\w-])")
    end = r"(?![\w-]|/[\w{:<])" if kind == "route" else r"(?![\w-])"
    pattern = re.compile(lead + _spelled(name) + end, re.MULTILINE)
    found = []
    for doc in project.files_containing("doc", name, any_spelling=True):
        if subcommand not in doc.text:
            continue
        start_of_line = doc.text.rfind("\n", 0, doc.text.find(subcommand)) + 1
        match = pattern.search(doc.text, start_of_line)
        if match and not project.left_out_because(doc):
            found.append(Location(doc.path, doc.text.count("\n", 0, match.end()) + 1))
    return tuple(found)


def _spelled(name: str) -> str:
    return re.escape(name).replace(r"\-", r"\\?-")  # a man page escapes its hyphens
