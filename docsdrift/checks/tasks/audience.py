"""Whether a doc line speaks of this repository or of the reader's own project."""

import os
import posixpath
import re
from typing import Literal

from ...model.claims import Claim
from ...model.names import fold
from ...model.patterns import regex
from ...project.files import File
from ...project.memo import remembered
from ...project.programs import programs_of
from ...project.project import Project

# In a page's path: CONTRIBUTING.md, docs/dev/setup.md, AGENTS.md.
_FOR_CONTRIBUTORS = regex(
    r"contribut|(?:^|/)(?:agents|claude|gemini|copilot-instructions|develop(?:ment|ers?|ing)|dev|hacking|building"
    r"|releas(?:e|ing)"
    r"|maintain\w*+|architecture|internals?|\.cursor|\.claude|\.github)(?:[./_-]|$)"
)
_HOW_TO_BUILD = regex(r"(?:^|/)(?:BUILD|INSTALL|TESTING)\.")  # in lower case, these are guides for users
# In a manifest: repository = "https://github.com/ann/ferry".
_ADDRESS = regex(
    r"""(?im)^\W{0,9}(?:url|repository|homepage|source|module)\W[^\n]{0,30}?git(?:hub|lab)\.com[:/][\w.-]++/([\w-]++)"""
)
_CLONE = regex(r"git clone [^\n]{0,60}?(\S{1,150}/([\w-]++)(?:\.git)?)(?:\s|$)")
# In a README's headings: "Building from source".
_WORKING_ON_IT = regex(
    r"contribut|develop(?:ment|ing)\b|from source|hacking|releasing|(?:run\w*+|the) tests|working on|maintain"
)
# "In your project", "my-app", "npm create vite".
_READERS_OWN = regex(
    r"\byour (?:own |new )?(?:\w++ )?(?:project|app|application|site|package|repo|repository|plugin|makefile|code)"
    r"|generated (?:project|app)|\bmy[-_]|(?:npm|yarn|pnpm|bun) (?:create|init) \w|npx create-|scaffold|cookiecutter",
    re.IGNORECASE,
)
# "in the ferry-login repository" and "in that repo", but not "in the git repository" or "in this repo".
IN_A_REPOSITORY = regex(
    r"\b(?:in|of|from) (?:the )?(?!(?:the|this|our|same|git|main)\s)`?(?P<name>[\w./-]{1,100}+)`?\srepo(?:sitory)?\b"
)
# `cd ../engine`, or "Clone https://example.org/ann/engine".
_GOES_TO = regex(r"\bcd ([\w~$./-]++)|\b[Cc]lone <?https://\S{1,150}/([\w-]++)")
_LEAD_UP = 15  # lines
# Each match of _READERS_OWN holds one of these, which are found far faster.
_SIGNS_OF_THE_READERS = ("your ", "generated ", "my-", "my_", " create", " init ", "scaffold", "cookiecutter")


def _is_the_readers_own(text: str) -> bool:
    lowered = text.lower()
    return any(sign in lowered for sign in _SIGNS_OF_THE_READERS) and bool(_READERS_OWN.search(text))


def is_own_repository(place: str, project: Project) -> bool:
    """Whether an address or a folder ends in this repository's name."""
    name = fold(place.rstrip("/").rpartition("/")[2].removesuffix(".git"))
    own = {*programs_of(project).own_words(""), *_stated_names(project), os.path.basename(project.store.work.root)}
    return name in map(fold, own)


@remembered
def _stated_names(project: Project) -> list[str]:
    """What the manifests and the README's title call the repository."""
    names = []
    for path in project.paths("doc"):
        if path.lower().startswith("readme."):
            title = next((block.text for block in project.file(path).page.blocks if block.kind == "heading"), "")
            names.append(re.sub(r"\W", "", re.split(r"[:|–—(]| - ", title)[0]))  # "Ferry: moves files"
    for path in project.manifests:
        if "/" not in path:
            names += _ADDRESS.findall(project.file(path).text)
    return names


def _follows_another_clone(claim: Claim, doc: File, project: Project) -> bool:
    """Whether the page has sent its reader into a checkout of something else."""

    def clones() -> list[tuple[int, str]]:
        found = ((line, _CLONE.search(row[:300])) for line, row in enumerate(doc.rows, 1) if "git clone" in row)
        return [(line, match[1]) for line, match in found if match and f"cd {match[2]}" in doc.text]

    found: list[tuple[int, str]] = doc.reading("clones", clones, [])
    earlier = [address for line, address in found if line < claim.line]
    return bool(earlier) and not is_own_repository(earlier[-1], project)


def may_run_elsewhere(claim: Claim, doc: File, project: Project) -> bool:
    """Whether the lines before a command last sent the reader to a place that is no part of this repository."""
    lead_up = _lead_up(claim, doc)
    places = [folder or checkout for folder, checkout in _GOES_TO.findall(lead_up)][-1:]
    places += IN_A_REPOSITORY.findall(lead_up)
    names = (posixpath.basename(place.rstrip("./")) for place in places)
    return any(name and not project.paths_named(name) and not is_own_repository(name, project) for name in names)


def _lead_up(claim: Claim, doc: File) -> str:
    return "\n".join(doc.rows[max(0, claim.line - _LEAD_UP) : claim.line])


def audience(claim: Claim, doc: File, project: Project) -> Literal["repository", "reader", "unclear"]:
    if _follows_another_clone(claim, doc, project):
        return "reader"
    if _FOR_CONTRIBUTORS.search(doc.path.lower()) or _HOW_TO_BUILD.search(doc.path):
        return "unclear" if _is_the_readers_own(claim.context) else "repository"
    if _is_the_readers_own(f"{claim.context} {claim.section}"):
        return "reader"
    folder, _, name = doc.path.rpartition("/")
    is_front_page = name.lower().startswith("readme") and folder == programs_of(project).folder_of(doc.path)
    lead_up = _lead_up(claim, doc)
    if _is_the_readers_own(lead_up) and "git clone" not in lead_up:
        return "reader"
    if is_front_page and (_WORKING_ON_IT.search(claim.section) or "git clone" in lead_up):
        return "repository"
    if is_front_page:
        packages = programs_of(project).packages(folder)
        # The README of a package that people install mostly shows their project.
        names = [re.escape(package.name) for package in packages if package.name and not package.private]
        installs = names and re.search(rf"(?:install|add| i) (?>(?:-\S++ )*)(?:{'|'.join(names)})\b", doc.text)
        return "unclear" if installs else "repository"
    return "unclear"
