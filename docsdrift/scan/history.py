"""Chooses the old commits that may have made a claim false, and hands each to the proof as a change.

History is asked last, for few names. Its limits are counts, so the same repository always gives the same answer.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import islice
from typing import NamedTuple

from ..checks.base import Case, Trail
from ..checks.doubts import first_doubt, is_unread_somewhere
from ..model.errors import GitError
from ..model.names import bare_name, flag_key, fold, folded
from ..model.patterns import regex
from ..project.diff import Diff
from ..project.project import Project, parents
from ..repo import history, queries
from ..repo.git import Git
from ..repo.meanwhile import while_waiting
from ..repo.trees import Overlay
from .collector import FindingCollector
from .moved_pages import prove_by_moves
from .prove import Doubted, Drift, prove

MAX_FILES = 16  # whose history is read
MAX_VERSIONS = 80  # earlier versions of files that are parsed
MAX_TRIES = 3  # commits tried for one name
MAX_RENAMES = 4  # commits tried for all the names that are still in the code
_MAX_NAMED = 5  # in notes
_COMMENT = regex(r"(?m)^[ \t]*+(?://|#|\*) .*+")  # a whole line. It defines nothing


class Attempt(NamedTuple):
    """One commit that may have made one claim false, as today's tree with a file as it was before and after."""

    case: Case
    commit: str
    diff: Diff


def prove_by_history(
    cases: Sequence[Case], project: Project, collector: FindingCollector
) -> dict[Case, Drift | Doubted]:
    git = project.store.work.git
    if not git or not project.store.work.status.head:
        return {}
    trails = {case: trail for case in cases if (trail := case.check.trail(case)).paths}
    # A trail leads to files that were edited, or to files that are gone.
    gone = {case: trail for case, trail in trails.items() if not any(map(project.is_file, trail.paths))}
    edited = {case: trail for case, trail in trails.items() if case not in gone}
    outcomes: dict[Case, Drift | Doubted] = {}
    just_removed: set[str] = set()  # a scan before the commit may have reported these, so silence would mislead
    try:
        if queries.is_shallow(git):
            collector.note(
                "this clone is shallow, so older drift may go unproved; `git fetch --unshallow` gives the history"
            )
        deleted: dict[str, tuple[str, str]] = {}

        def ask_the_doubts() -> None:
            for case in cases:
                first_doubt(case)  # its answer is kept for when history proves nothing

        def other_work() -> None:
            deleted.update(while_waiting(partial(_last_deleted, gone, git), ask_the_doubts))

        edits = while_waiting(partial(history.edits, git, _likeliest_files(edited, project)), other_work)
        for attempts in (_deletions(gone, deleted, project), _edits(edited, edits.found, project, git, collector)):
            for case, commit, diff in attempts:
                if not isinstance(outcomes.get(case), Drift):
                    outcome = prove(case.page, case.claim, (case.claim, case.doc), diff, "history")
                    if outcome:
                        outcomes[case] = outcome._replace(commit=commit) if isinstance(outcome, Drift) else outcome
                    if isinstance(outcome, Doubted) and commit == project.store.work.status.head:
                        just_removed.add(case.name)
        if edits.is_cut_short and any(case not in outcomes for case in edited):
            project.store.note_limit(
                f"only the last {history.MAX_COMMITS:,} commits to the code were read, so older drift may go unproved"
            )
        for name in sorted(just_removed - _names_proved(outcomes))[:_MAX_NAMED]:
            collector.note(
                f"the last commit removed {name}, but a doubt withholds the lines that use it; "
                "`--since HEAD~1` judges that commit alone"
            )
        unproved = [case for case, trail in trails.items() if trail.page_may_have_moved and case not in outcomes]
        outcomes.update(prove_by_moves(unproved, project, git))
    except GitError as error:
        collector.note(f"history could not be read, so older drift may go unproved: {error}")
        # A partial clone lacks old files by design, as a shallow one lacks old commits.
        collector.git_failed = not history.is_partial(git)
    return outcomes


def _names_proved(outcomes: Mapping[Case, Drift | Doubted]) -> set[str]:
    return {case.name for case, outcome in outcomes.items() if isinstance(outcome, Drift)}


def _last_deleted(trails: Mapping[Case, Trail], git: Git) -> dict[str, tuple[str, str]]:
    """For each deleted file and each folder above it: the last commit that deleted one, and that file."""
    wanted = [path for trail in trails.values() for path in trail.paths if path and not path.startswith("..")]
    deleted: dict[str, tuple[str, str]] = {}
    for commit, file in history.deletions(git, list(dict.fromkeys(wanted))) if wanted else ():
        for path in (file, *parents(file)):
            deleted.setdefault(path, (commit, file))
    return deleted


def _deletions(
    trails: Mapping[Case, Trail], deleted: Mapping[str, tuple[str, str]], project: Project
) -> Iterator[Attempt]:
    """The commits that deleted what a claim names. No old file is opened: it is enough that one was there."""
    for case, trail in trails.items():
        path = next((path for path in trail.paths if path in deleted and not project.exists(path)), "")
        if path:
            commit, file = deleted[path]
            yield Attempt(case, commit, Diff(Overlay(project.tree, {file: b""}), project.tree, project.store))


def _edits(
    trails: Mapping[Case, Trail], edits: list[history.Edit], project: Project, git: Git, collector: FindingCollector
) -> Iterator[Attempt]:
    tries = _likely_edits(trails, edits, project)
    versions = list(dict.fromkeys((edit.commit, edit.path) for _, edit in tries))
    if len(versions) > MAX_VERSIONS:
        collector.note(f"only {MAX_VERSIONS} earlier versions of files were read, so older drift may go unproved")
    allowed = set(versions[:MAX_VERSIONS])
    tries = [(case, edit) for case, edit in tries if (edit.commit, edit.path) in allowed]
    asked = {(revision, path) for commit, path in allowed for revision in (commit + "^", commit)}
    asked |= {(edit.commit + "^", case.doc.path) for case, edit in tries if _has_no_owner(case, trails[case])}
    contents = queries.versions(git, sorted(asked))

    @cache
    def diff_of(commit: str, path: str) -> Diff:
        before = Overlay(project.tree, {path: contents[commit + "^", path]})
        after = Overlay(project.tree, {path: contents[commit, path]})
        return Diff(before, after, project.store)

    last_case = {(edit.commit, edit.path): case for case, edit in tries}
    for case, edit in tries:
        diff = diff_of(edit.commit, edit.path)
        doc_then = contents.get((edit.commit + "^", case.doc.path))
        if _was_already_written(case, trails[case], doc_then) and _took_a_part_of(case, diff):
            yield Attempt(case, edit.commit, diff)
        if case is last_case[edit.commit, edit.path]:
            diff.before.file(edit.path).free_memory()
            diff.after.file(edit.path).free_memory()


def _likeliest_files(trails: Mapping[Case, Trail], project: Project) -> list[str]:
    """The files whose history is read. Each claim votes for those of its trail, and twice for the first."""
    votes = Counter(path for trail in trails.values() for path in (trail.paths[0], *trail.paths))
    if len(votes) > MAX_FILES:
        project.store.note_limit(f"the history of only {MAX_FILES} files was read, so older drift may go unproved")
    return [path for path, _ in votes.most_common(MAX_FILES)]


def _likely_edits(
    trails: Mapping[Case, Trail], edits: list[history.Edit], project: Project
) -> list[tuple[Case, history.Edit]]:
    """For each claim, the newest edits that took out a line with its name."""
    edits = [edit._replace(removed=_COMMENT.sub("", edit.removed)) for edit in edits]
    removed = [(edit, folded(edit.removed.encode("utf-8", "replace"))) for edit in edits]

    @cache
    def edits_with(word: str, name: str) -> list[history.Edit]:
        needle = flag_key(word).encode("utf-8", "replace")
        found = (edit for edit, text in removed if needle in text)
        likely = (edit for edit in found if _may_define(edit.removed, word) or (word != name and name in edit.removed))
        return list(islice(likely, MAX_TRIES))

    by_case = {case: edits_with(trail.word or case.claim.name, case.claim.name) for case, trail in trails.items()}
    by_case = {case: found for case, found in by_case.items() if found}
    # A name that is still in the code can be proved only by a rename, which is worth few look-ups.
    still_there = {case for case in by_case if is_unread_somewhere(project, case.check.kind, case.claim.name)}
    newest = sorted({by_case[case][0] for case in still_there}, key=edits.index)
    if len(newest) > MAX_RENAMES:
        project.store.note_limit(f"only {MAX_RENAMES} commits were tried as renames, so older drift may go unproved")
        newest = newest[:MAX_RENAMES]
    return [
        (case, edit) for case, found in by_case.items() for edit in found if case not in still_there or edit in newest
    ]


def _may_define(text: str, name: str) -> bool:
    """Whether text has the name in a form that can define it."""
    bare = bare_name(name)
    any_joint = re.sub(r"\\?[-_]", "[-_]?", re.escape(bare))  # the pattern log[-_]?file, for log-file
    text, bare, any_joint = text.lower(), bare.lower(), any_joint.lower()  # far quicker than ignoring case
    if any_joint != bare:
        return bool(re.search(rf"(?<![a-z]){any_joint}(?![\w-])", text))  # log-file, log_file, logFile
    # One word has to be quoted or dashed ("port", --port), or a field (`pub port: u16`).
    rows = "\n".join(row for row in text.split("\n") if bare in row)
    return bool(re.search(rf"""(?m)(?:["']-?|--|no-){bare}["'=, )|]|^\s*+(?:pub )?{bare}(?::| ++[\w*\[])""", rows))


def _took_a_part_of(case: Case, diff: Diff) -> bool:
    """Whether a definition that the commit lost is the name, or part of it. This quick test spares most judging."""
    kind, name = case.check.kind, fold(case.claim.name)
    return any(fold(word) in name for _, lost in diff.of(kind).lost for word in kind.spellings_of(lost))


def _has_no_owner(case: Case, trail: Trail) -> bool:
    return case.claim.is_loose or trail.may_be_anybodys


def _was_already_written(case: Case, trail: Trail, doc_then: queries.Content) -> bool:
    """Whether the page had the name before the commit that removed it.

    A loose mention written after the removal is of something else. If the page has moved, a long name has to do.
    """
    claim = case.claim
    if not _has_no_owner(case, trail):
        return True
    if not isinstance(doc_then, bytes):
        if trail.may_be_anybodys:
            return False
        return "-" in claim.name.lstrip("-") or "_" in claim.name
    return claim.name.encode("utf-8", "replace") in doc_then.replace(b"\\", b"")
