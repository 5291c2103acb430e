"""A path in inline code or in a command does not exist."""

import posixpath
import re

from ...docs.names import is_placeholder
from ...model.claims import Claim
from ...model.findings import Location
from ...model.verdicts import Holds, Missing, Unknown, Verdict
from ...project.files import File
from ...project.project import Project, join
from ..base import Case, Check, Fix, Trail
from ..doubts import HISTORY, TREE, doubt
from ..tasks.audience import audience
from ..tasks.named_tasks import folders_of
from .kind import PATHS
from .missing_files import elsewhere, fix_for_a_change, is_local, is_now_ignored, may_be_there

_THE_READERS = Unknown("path may be in the reader's project", "Any project may have such a file: src/index.js.")
_PARTIAL = Unknown("path from another folder", "Its first folders may be left out: `cli.py` for src/tool/cli.py.")
# A sentence that speaks of a file which need not exist: "Create ...", "such as ...".
_TO_BE_MADE = re.compile(r"(?i)\b(?:creat|generat|writ|add|sav|produc|output|new\b|e\.g|example|such as|like\b|if\b)")
_IN_ANY_PROJECT = re.compile(  # src, docs, src/index.js
    r"(?:src|docs?|tests?|lib|bin|public|scripts|app|config)(?:/(?:index|main|app|config|settings)\.\w++)?"
)


@doubt(_THE_READERS.reason, "The page is not for contributors, or the path starts with no folder of the repository.")
def may_be_the_readers(case: Case) -> bool:
    top, slash, _ = case.name.partition("/")
    is_for_contributors = audience(case.claim, case.doc, case.project) == "repository"
    return not (is_for_contributors and slash and case.project.is_folder(top))


@doubt(_THE_READERS.reason, 'The sentence tells the reader to make the file: "Create `docs/notes.md`".')
def is_to_be_made(case: Case) -> bool:
    return bool(_TO_BE_MADE.search(case.claim.context))


@doubt("name that may be no path", "With no extension it may be a branch, an import or a repository: docs/update.")
def has_no_extension(case: Case) -> bool:
    return "." not in posixpath.basename(case.name) and not case.claim.name.endswith("/")


@doubt("git-ignored path or placeholder", "A build makes it, or it stands for any: src/my_plugin.py.", TREE | HISTORY)
def is_local_or_a_placeholder(case: Case) -> bool:
    return is_local(case) or any(is_placeholder(part.partition(".")[0]) for part in case.name.split("/")[1:])


@doubt("path in a command", "An earlier step may make the file, or the reader may bring it: `ferry send data/in.csv`.")
def is_in_a_command(case: Case) -> bool:
    return case.claim.command is not None


class PathRefMissing(Check):
    kind = PATHS
    doubts = (
        may_be_the_readers,
        is_to_be_made,
        has_no_extension,
        is_local_or_a_placeholder,
        is_in_a_command,
        is_now_ignored,
    )

    def judge(self, claim: Claim, doc: File, project: Project) -> Verdict:
        name, reader = claim.name.rstrip("/"), audience(claim, doc, project)
        # Every project has a package.json, a src/ and dot folders, so only a contributor's page means this one's.
        is_anyones = "/" not in name or name.startswith(".") or _IN_ANY_PROJECT.fullmatch(name)
        if reader == "reader" or "..." in name or (is_anyones and reader != "repository"):
            return _THE_READERS
        for folder in folders_of(claim, doc, project):
            if project.exists(path := posixpath.normpath(join(folder, name))):
                return Holds(Location(path))
        namesakes = project.paths_named(posixpath.basename(name))
        # A sentence may leave out the first folders. A command that did so would fail.
        is_partial = not claim.command and any(path.endswith("/" + name) for path in namesakes)
        if is_partial or may_be_there(name, project):
            return _PARTIAL
        return Missing(f"{name} does not exist.", name=name)

    def fix(self, case: Case) -> Fix:
        if case.evidence == "edit":
            return fix_for_a_change(case, lambda written, old, new, _: new if written == old else "")
        return Fix(elsewhere(case.name, case.project), confidence="high" if case.change else "medium")

    def trail(self, case: Case) -> Trail:
        is_ours = audience(case.claim, case.doc, case.project) == "repository"
        return Trail([case.name] if is_ours and "/" in case.name and ".." not in case.name else [])


CHECK = PathRefMissing()
