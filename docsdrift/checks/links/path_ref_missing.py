"""A path in inline code, a command, a layout or an agent's import does not exist."""

import posixpath
from collections.abc import Iterable

from ...docs.names import is_placeholder
from ...model.claims import Claim
from ...model.findings import Location
from ...model.names import words
from ...model.patterns import regex
from ...model.verdicts import Holds, Missing, Unknown, Verdict
from ...project.diff import Diff
from ...project.files import ClaimReader, File
from ...project.memo import remembered
from ...project.page_names import is_agents_page
from ...project.project import Project
from ...text.languages import language_of
from ..base import Case, Check, Fix, PageVerdicts, Stake, Trail
from ..doubts import CHANGE, HISTORY, TREE, doubt
from ..tasks.audience import IN_A_REPOSITORY, audience, is_own_repository
from .instead import fix_from_todays_files, in_place_of, what_lies_beside
from .kind import PATHS
from .missing_files import (
    fix_for_a_change,
    is_local,
    is_now_ignored,
    may_be_made_by_a_script,
    may_be_there,
    words_of_lost_folders,
)
from .written_paths import (
    LAYOUT,
    OWN,
    PARTIAL,
    ROOTED,
    claims_in_a_change,
    ending_in,
    found_in_place,
    path_of,
    read_claims,
)

_THE_READERS = Unknown("path may be in the reader's project", "Any project may have such a file: src/index.js.")
_PARTIAL = Unknown("path from another folder", "Its first folders may be left out: `cli.py` for src/tool/cli.py.")
# A sentence that speaks of a file which need not exist: "Create ...", "such as ...".
_TO_BE_MADE = regex(r"(?i)\b(?:creat|generat|writ|add|sav|produc|output|new\b|e\.g|example|such as|like\b|if\b)")
_IN_ANY_PROJECT = regex(  # src, docs, src/index.js
    r"(?:src|docs?|tests?|lib|bin|public|scripts|app|config)(?:/(?:index|main|app|config|settings)\.\w++)?"
)


def _is_for_contributors(case: Case) -> bool:
    return audience(case.claim, case.doc, case.project) == "repository"


def _starts_in_the_repository(case: Case) -> bool:
    top, slash, _ = case.name.partition("/")
    return bool(slash) and case.project.is_folder(top)


def _is_source_in_a_folder_of_ours(case: Case) -> bool:
    """True of ferry/warp.py. But any project may have a src/warp.py, and a run may make ferry/out.csv."""
    folder = posixpath.dirname(case.name)
    is_ours = folder[:1].isalnum() and case.project.is_folder(folder) and not _IN_ANY_PROJECT.fullmatch(folder)
    return is_ours and bool(language_of(case.name))


def _stands_among_our_files(case: Case) -> bool:
    return _is_source_in_a_folder_of_ours(case) and _tells_of_our_files(case.page)


@remembered
def _tells_of_our_files(page: PageVerdicts) -> bool:
    """Whether a page names several files of the repository with their folders."""
    return len({claim.name for claim, _ in page.held if "/" in path_of(claim)}) > 1


@doubt(
    _THE_READERS.reason,
    "The page is not for contributors, or the path starts with no folder of the repository.",
    lead_if=_stands_among_our_files,
)
def may_be_the_readers(case: Case) -> bool:
    return not (_is_for_contributors(case) and _starts_in_the_repository(case))


@doubt("path in another repository", 'The sentence says so: "`src/keys.ts` in the ferry-login repository".')
def is_in_another_repository(case: Case) -> bool:
    named = IN_A_REPOSITORY.search(case.claim.context)
    return named is not None and not is_own_repository(named["name"], case.project)


@doubt(_THE_READERS.reason, 'The sentence tells the reader to make the file: "Create `docs/notes.md`".')
def is_to_be_made(case: Case) -> bool:
    return case.name in _to_be_made(case.page)


@remembered
def _to_be_made(page: PageVerdicts) -> set[str]:
    """The paths that the page tells its reader to make. One sentence is enough: later lines go on to use the file."""
    return {case.name for case in page.cases if _TO_BE_MADE.search(case.claim.context)}


@doubt("name that may be no path", "With no extension it may be a branch, an import or a repository: docs/update.")
def has_no_extension(case: Case) -> bool:
    return "." not in posixpath.basename(case.name) and not case.claim.name.endswith("/")


@doubt(
    "git-ignored path or placeholder",
    "A build makes it, or it stands for any: src/my_plugin.py, src/YourPlugin/.",
    TREE | HISTORY,
    clears=True,
)
def is_local_or_a_placeholder(case: Case) -> bool:
    stems = (part.partition(".")[0] for part in case.name.split("/")[1:])
    return is_local(case) or any(is_placeholder("_".join(words(stem))) for stem in stems)


@doubt(
    "path in a command",
    "An earlier step may make the file, or the reader may bring it: `ferry send data/in.csv`.",
    lead_if=_is_source_in_a_folder_of_ours,
)
def is_in_a_command(case: Case) -> bool:
    return case.claim.command is not None


@doubt("entry moved with its folder", "It is still below the entry above it, whose line is stale.", CHANGE, clears=True)
def moved_with_its_folder(case: Case) -> bool:
    old = case.was.code.path if case.was.code and case.claim.scope else ""
    below = "/" + case.claim.name.rstrip("/")
    return old.removesuffix(below) in case.diff.gone and case.diff.gone.get(old, "").endswith(below)


@doubt("name that may be no path", "It has no folder, and may only share a file's name: `build`, `index.js`.", CHANGE)
def is_a_bare_name(case: Case) -> bool:
    is_bare = "/" not in case.claim.name and not case.claim.scope
    return is_bare and (case.claim.value == PARTIAL or (case.claim.usage == LAYOUT and "." not in case.name))


class PathRefMissing(Check):
    kind = PATHS
    doubts = (
        may_be_the_readers,
        is_in_another_repository,
        is_to_be_made,
        has_no_extension,
        is_local_or_a_placeholder,
        is_in_a_command,
        is_now_ignored,
        may_be_made_by_a_script,
        moved_with_its_folder,
        is_a_bare_name,
    )

    def at_stake(self, diff: Diff) -> set[str]:
        return (super().at_stake(diff) or set()) | words_of_lost_folders(diff)

    def claims(self, doc: File, project: Project, stake: Stake | None = None) -> Iterable[Claim]:
        plain = super().claims(doc, project)
        return claims_in_a_change(plain, doc, stake) if stake else plain

    def reader_of(self, claim: Claim) -> ClaimReader:
        return read_claims if claim.usage in (LAYOUT, OWN, ROOTED) else PATHS.claim_reader

    def judge(self, claim: Claim, doc: File, project: Project) -> Verdict:
        name = path_of(claim)
        reader = "repository" if claim.usage == OWN else audience(claim, doc, project)
        # Every project has a package.json, a src/ and dot folders, so only a contributor's page means this one's.
        is_anyones = "/" not in name or name.startswith(".") or _IN_ANY_PROJECT.fullmatch(name)
        is_unclear = reader != "repository" and (is_anyones or claim.value == PARTIAL)
        if reader == "reader" or "..." in name or (is_unclear and claim.usage != LAYOUT):
            return _THE_READERS
        if path := found_in_place(claim, doc, project):
            return Holds(Location(path))
        longer = ending_in(name, project)
        real = [path for path in longer if not project.store.work.disk.is_link(path)]  # a link outlives its target
        if real and claim.value == PARTIAL:
            return Holds(Location(real[0]))
        # A sentence may leave out the first folders. A command or an import that did so would fail.
        if (longer and not claim.usage) or may_be_there(name, project):
            return _PARTIAL
        return _THE_READERS if is_unclear else Missing(f"{name} does not exist.", name=name)

    def fix(self, case: Case) -> Fix:
        if case.evidence == "edit":
            return fix_for_a_change(case, _respelled)
        fix = fix_from_todays_files(case.name, case.project)
        suggestion = fix.suggestion or what_lies_beside(case.name, case.project)
        return fix._replace(suggestion=suggestion, confidence="high" if case.change else "medium")

    def is_closed(self, case: Case) -> bool:
        """False: a page may tell of a file as an example, or of one that a run or work still to come will make."""
        return False

    def names_beside(self, case: Case) -> Iterable[str]:
        return filter(None, [in_place_of(case.name, case.project)])

    def trail(self, case: Case) -> Trail:
        return Trail([case.name] if ".." not in case.name and _may_have_been_ours(case) else [])


def _may_have_been_ours(case: Case) -> bool:
    """Whether history is worth asking. On a page for users, a sample or a lone path may show any project's files."""
    if _is_for_contributors(case):
        return "/" in case.name
    is_about_the_code = is_agents_page(case.doc.path) or (not case.claim.command and _tells_of_our_files(case.page))
    return is_about_the_code and _starts_in_the_repository(case)


def _respelled(written: str, old: str, new: str, case: Case) -> str:
    """The new path, from the folder that the old one was written from. "" if it does not lie below that."""
    name = written.rstrip("/")
    start = old.removesuffix(name)
    respelled = new.removeprefix(start) + written.removeprefix(name)
    verdict = case.check.judge(case.claim._replace(name=respelled), case.doc, case.project)
    return respelled if new.startswith(start) and verdict == Holds(Location(new)) else ""


CHECK = PathRefMissing()
