"""A path in inline code does not exist."""

import posixpath
import re
from collections.abc import Iterator, Sequence

from ..docs.names import is_placeholder
from ..model.claims import Claim
from ..model.findings import Location, Verdict, unknown
from ..project.files import File
from ..project.roles import Role
from ..project.view import Project, join, parents
from .audience import audience
from .path_missing import elsewhere, is_local, may_be_there, watch_path
from .rules import Judged, Rules, Watched, absent, broken, holds

_UNSURE = "path may be in the reader's project"
_TO_BE_MADE = re.compile(r"\b(?:creat|generat|writ|add|sav|produc|output|new\b|e\.g|example|such as|like\b|if\b)", re.I)
_EVERYONES = re.compile(
    r"(?:src|docs?|tests?|lib|bin|public|scripts|app|config)(?:/(?:index|main|app|config|settings)\.\w++)?"
)


class PathRefMissing(Rules):
    kind = "path"
    is_hurt_by_gains = False

    def judge(self, claim: Claim, doc: File, project: Project) -> Verdict:
        name, reader = claim.name.rstrip("/"), audience(claim, doc, project)
        # Every project has a package.json, a src/ and dot folders, so only a contributor's page means this one's.
        is_anyones = "/" not in name or name[0] == "." or _EVERYONES.fullmatch(name)
        if reader == "reader" or "..." in name or (reader != "repository" and is_anyones):
            return unknown(_UNSURE)
        for folder in parents(doc.path):
            if project.exists(path := posixpath.normpath(join(folder, name))):
                return holds(Location(path))
        if may_be_there(name, project) or _ends_a_path(name, project):
            return unknown("path from another folder")
        return absent("" if reader == "repository" else _UNSURE, f"{name} does not exist.", None, name)

    def settle(self, judged: Sequence[Judged], doc: File, project: Project) -> list[Judged]:
        project.shelf.work.ignored({v.name for _, v in judged if v.absent and not v.reason and ".." not in v.name})
        return super().settle(judged, doc, project)

    def weigh(self, claim: Claim, verdict: Verdict, doc: File, project: Project) -> Verdict:
        name = verdict.name
        top = name.partition("/")[0]
        if verdict.reason:
            return verdict
        if top == name or top == ".." or not project.is_folder(top) or _TO_BE_MADE.search(claim.context):
            return verdict._replace(reason=_UNSURE)
        if "." not in name.rpartition("/")[2] and not claim.name.endswith("/"):
            return verdict._replace(reason="name that may be no path")  # a branch, an import, owner/repository
        if is_local(name, project) or any(is_placeholder(part.partition(".")[0]) for part in name.split("/")[1:]):
            return unknown("git-ignored path or placeholder")
        return broken(verdict._replace(suggestion=elsewhere(name, project)), certain=False)

    def watch(self, file: File, role: Role) -> Iterator[Watched]:
        return watch_path(file)

    def traces(self, claim: Claim, file: File) -> int:
        return 0

    def trail(self, claim: Claim, verdict: Verdict, doc: File, project: Project) -> Sequence[str]:
        is_ours = audience(claim, doc, project) == "repository" and "/" in verdict.name and ".." not in verdict.name
        return [verdict.name] if is_ours else ()


def _ends_a_path(name: str, project: Project) -> bool:
    """Docs often leave out the first folders: `cli.py` for src/tool/cli.py."""

    def index() -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in (*project.shelf.folders, *project.tree.paths):
            found.setdefault(path.rpartition("/")[2], []).append(path)
        return found

    return any(
        path.endswith("/" + name) for path in project.once("by last part", index).get(name.rpartition("/")[2], ())
    )


RULES = PathRefMissing()
