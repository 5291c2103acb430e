"""Whether a doc line speaks of this repository or of the reader's own project."""

import re
from typing import Literal

from ..model.claims import Claim
from ..project.files import File
from ..project.programs import programs_of
from ..project.view import Project

_FOR_CONTRIBUTORS = re.compile(
    r"contribut|(?:^|/)(?:agents|claude|gemini|copilot-instructions|develop(?:ment|ers?|ing)|dev|hacking|building"
    r"|releas(?:e|ing)"
    r"|maintain\w*+|architecture|internals?|\.cursor|\.claude|\.github)(?:[./_-]|$)"
)
_WORKING_ON_IT = re.compile(
    r"contribut|develop(?:ment|ing)\b|from source|hacking|releasing|(?:run\w*+|the) tests|working on|maintain"
)
_READERS_OWN = re.compile(
    r"\byour (?:own |new )?(?:\w++ )?(?:project|app|application|site|package|repo|repository|plugin|makefile|code)"
    r"|generated (?:project|app)|\bmy[-_]|(?:npm|yarn|pnpm|bun) (?:create|init) \w|npx create-|scaffold|cookiecutter",
    re.IGNORECASE,
)


def audience(claim: Claim, doc: File, project: Project) -> Literal["repository", "reader", "unclear"]:
    if _FOR_CONTRIBUTORS.search(doc.path.lower()):
        return "unclear" if _READERS_OWN.search(claim.context) else "repository"
    if _READERS_OWN.search(f"{claim.context} {claim.section}"):
        return "reader"
    folder, _, name = doc.path.rpartition("/")
    is_front_page = name.lower().startswith("readme") and folder == programs_of(project).folder_of(doc.path)
    lead_up = "\n".join(doc.rows[max(0, claim.line - 15) : claim.line])
    if _READERS_OWN.search(lead_up) and "git clone" not in lead_up:
        return "reader"
    if is_front_page and (_WORKING_ON_IT.search(claim.section) or "git clone" in lead_up):
        return "repository"
    if is_front_page:
        packages = programs_of(project).packages(folder)
        # The README of a package that people install mostly shows their project.
        names = [re.escape(package.name) for package in packages if package.name and not package.private]
        installs = names and re.search(rf"(?:install|add| i) (?:-\S++ )*+(?:{'|'.join(names)})\b", doc.text)
        return "unclear" if installs else "repository"
    return "unclear"
