"""The check `stray-file`: files that a change adds, and that should not be committed. Only their names are judged."""

import posixpath
from typing import NamedTuple

from ..checks import STRAY_FILE
from ..model.findings import Confidence, Finding, Location, Result, finding_id
from ..model.patterns import regex
from ..model.scan_options import ScanOptions
from ..project.diff import Diff
from ..project.project import Project, join, parents
from ..project.roles import Role, role_of
from ..repo import queries
from ..repo.secrets import is_secret

# What a system, an editor or a merge leaves behind: .DS_Store, cli.py~, .cli.py.swp, cli.py.orig.
_CLUTTER = regex(r"\.DS_Store|[Tt]humbs\.db|[Dd]esktop\.ini|nohup\.out|\._.+|.+~|.+\.(?:sw[op]|orig|rej)")
# A file or folder that a tool makes for itself, wherever it runs.
_CACHE = regex(r"__pycache__|\.(?:pytest|mypy|ruff)_cache|\.(?:tox|coverage|eslintcache)|htmlcov")
# A file or folder that a build or an install makes.
_BUILT = regex(r"node_modules|site-packages|\.next|.+\.(?:egg-info|pyc|o|class|tsbuildinfo)")
# Only as folders, since scripts/dist is a script, and a file called .venv names an environment.
# Not "build" or "out", which often hold source.
_BUILT_FOLDERS = ("dist", "_build", ".venv")
# FIX_SUMMARY.md or PHASE-2-COMPLETE.txt. Not SUMMARY.md, which is a book's table of contents.
_REPORT = regex(r"[A-Z0-9_.-]+[_-](?:SUMMARY|REPORT|RESULTS|COMPLETED?|FIXES)\.(?:md|txt)")
# Never opened, but mostly committed on purpose.
_SHARED = regex(
    r"(?:.+/)?\.(?:npmrc|envrc|flaskenv)"  # a team's settings
    r"|.+/auth\.json"  # a translation: locales/en/auth.json
    r"|(?:.+/)?templates/(?:.+/)?[^/.]+\.ya?ml"  # a Helm chart's template: chart/templates/secret.yaml
    r"|(?:.+/)?(?:examples?|samples?|demos?)/.+\.(?:pem|key)"  # a throwaway key: examples/tls/key.pem
)
_MAY_LINK: tuple[Role, ...] = ("doc", "left out", "config", "code")
_LEAVE_OUT = "Keep it out of the commit, and list it in .gitignore."


class _Stray(NamedTuple):
    name: str  # a file, or the folder that stands for all the files in it
    problem: str
    advice: str = _LEAVE_OUT
    confidence: Confidence = "medium"


def with_stray_files(diff: Diff, result: Result, since: str, staged: bool) -> Result:
    """The result of a change's scan, with a finding for each stray file or folder."""
    options = diff.after.store.options
    added = _added_files(diff, since, staged)
    # A name that also went is that of a file which only moved.
    names_gone = {posixpath.basename(old.path) for old, new in diff.pairs if not new.exists}
    found: dict[tuple[_Stray, str], Finding] = {}
    for path in sorted(filter(options.is_under, added)):
        diff.after.store.work.deadline.check()
        stray = _judge(path, diff)
        if (
            stray
            and posixpath.basename(path) not in names_gone
            and options.min_confidence in ("medium", stray.confidence)
        ):
            finding = _finding(stray, path)
            found.setdefault((stray, _silencer(finding, options)), finding)
    return result._replace(
        findings=(*result.findings, *(finding for (_, silencer), finding in found.items() if not silencer)),
        suppressed=(*result.suppressed, *((finding, silencer) for (_, silencer), finding in found.items() if silencer)),
        covers=(*result.covers, STRAY_FILE.covers),
        files_changed=len(added.union(new.path for _, new in diff.pairs)),
    )


def _added_files(diff: Diff, since: str, staged: bool) -> set[str]:
    """The paths that are new. A diff lacks the tracked secrets, since git would open them to see if they changed."""
    work = diff.after.store.work
    secrets = list(filter(is_secret, work.tracked if staged else work.paths))
    if secrets and work.status.head:
        git = work.require_git()
        earlier = queries.contents(git, queries.commit_of(git, since), secrets)  # of a secret, only that it exists
        secrets = [path for path in secrets if earlier[path] is None]
    return {*secrets, *(new.path for old, new in diff.pairs if new.exists and not old.exists)}


def _judge(path: str, diff: Diff) -> _Stray | None:
    """Why a new file should not be committed; None if it may be."""
    folder, name = posixpath.split(path)
    if output := _output_at(path):
        if output != path and diff.before.is_folder(output):  # the project commits this folder on purpose
            return None
        return _Stray(output, f"{output} looks like the output of a build or a tool.")
    if is_secret(path) and not (_SHARED.fullmatch(path) or _holds_samples(folder)):
        advice = f"{_LEAVE_OUT} If it holds a secret and was pushed, replace that secret."
        return _Stray(path, f"{path} has the name of a file that holds secrets. It was not opened.", advice)
    if _CLUTTER.fullmatch(name) and not _is_test_data(folder):
        return _Stray(path, f"{path} was left by a system, an editor or a merge.", confidence="high")
    is_for_a_tool = path.startswith(".")  # .github/ISSUE_TEMPLATE/BUG_REPORT.md
    if _REPORT.fullmatch(name) and not (is_for_a_tool or _holds_samples(folder) or _is_named(path, diff.after)):
        advice = "Move what lasts into the docs or the commit message, or link to it."
        return _Stray(path, f"{path} looks like a one-off report, and no page links to it.", advice)
    return None


def _output_at(path: str) -> str:
    """The outermost part of a path that a tool made, as web/dist of web/dist/app.js; "" if there is none."""
    for part in reversed((path, *parents(path))):
        folder, name = posixpath.split(part)
        # A folder "venv" further down may be source.
        is_a_built_folder = part != path and (name in _BUILT_FOLDERS or part == "venv")
        if _CACHE.fullmatch(name) or ((is_a_built_folder or _BUILT.fullmatch(name)) and not _holds_samples(folder)):
            return part
    return ""


def _holds_samples(folder: str) -> bool:
    """Whether a folder is one of tests, test data or vendored code, which may hold a key or a build on purpose."""
    return role_of(join(folder, "any.py")) != "code"


def _is_test_data(folder: str) -> bool:
    return role_of(join(folder, "any.py")) == "inert"


def _is_named(path: str, project: Project) -> bool:
    """Whether another file has this one's name. A link or a site's menu may leave out the ending."""
    stem = posixpath.basename(path).rpartition(".")[0]
    return any(file.path != path for role in _MAY_LINK for file in project.files_containing(role, stem))


def _finding(stray: _Stray, path: str) -> Finding:
    return Finding(
        id=finding_id(STRAY_FILE.id, stray.name, stray.name),
        check=STRAY_FILE.id,
        name=stray.name,
        confidence=stray.confidence,
        evidence="edit",
        doc=Location(path),
        doc_quote="",
        also_at_lines=(),
        problem=stray.problem,
        code=None,
        code_quote="",
        suggestion=f"{stray.advice} If it belongs here, list it under ignore_paths.",
    )


def _silencer(finding: Finding, options: ScanOptions) -> str:
    """The setting that hides a finding; "" if none does. The file is not read, so it can have no skip comment."""
    if options.ignores_name(finding.name):
        return "ignore_names"
    if options.ignores(finding.doc.path):
        return "ignore_paths"
    return "baseline" if finding.id in options.baseline else ""
