"""History evidence: the line held at an earlier commit. It is asked last, for few names, and bounded by counts."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ..checks import Check
from ..checks.path_missing import elsewhere, is_local
from ..model.claims import Claim, bare_name, fold
from ..model.errors import GitError
from ..model.findings import Location, Verdict
from ..project.files import File, folded
from ..project.view import Project, parents
from ..repo import history, queries
from ..repo.git import Git
from ..repo.trees import Overlay
from .renames import Heir, successor
from .tally import Drift, Tally

MAX_FILES = 16  # whose history is read
MAX_VERSIONS = 80  # earlier versions of files that are parsed
MAX_TRIES = 3  # commits tried for one name
MAX_RENAMES = 4  # commits tried for all the names that are still in the code
_LOOSE = ("prose", "snippet", "read")


class Suspect(NamedTuple):
    check: Check
    doc: File
    claim: Claim
    verdict: Verdict


Trails = dict[int, Sequence[str]]  # by position among the suspects


def prove(suspects: Sequence[Suspect], project: Project, tally: Tally) -> dict[int, Drift]:
    notes = tally.notes
    git = project.shelf.work.git
    if not git or not project.shelf.work.status.head:
        return {}
    trails = {i: s.check.rules.trail(s.claim, s.verdict, s.doc, project) for i, s in enumerate(suspects)}
    of_paths = {i: trail for i, trail in trails.items() if trail and suspects[i].claim.kind in ("link", "path")}
    of_names = {i: trail for i, trail in trails.items() if trail and i not in of_paths}
    proved: dict[int, Drift] = {}
    try:
        if queries.is_shallow(git):
            notes.append(
                "this clone is shallow, so older drift may go unproved; `git fetch --unshallow` gives the history"
            )
        proved.update(_deleted(suspects, of_paths, project, git))
        proved.update(_removed(suspects, of_names, project, git, notes))
    except GitError as error:
        notes.append(f"history could not be read, so older drift may go unproved: {error}")
        # A partial clone lacks old files by design, as a shallow one lacks old commits.
        tally.git_failed = not git.run("config", r"^remote\..*\.promisor$|^extensions\.partialclone$", allowed=(0, 1))
    return proved


def _proved(suspect: Suspect, commit: str, **changes: object) -> Drift:
    problem = f"{suspect.verdict.problem} It was removed in {commit[:10]}."
    verdict = suspect.verdict._replace(status="broken", confidence="high", problem=problem, **changes)  # type: ignore[arg-type]
    return Drift(suspect.check.id, suspect.doc, suspect.claim, verdict, "history", commit=commit)


def _deleted(suspects: Sequence[Suspect], trails: Trails, project: Project, git: Git) -> Iterator[tuple[int, Drift]]:
    likeliest = sorted(trails, key=lambda i: suspects[i].verdict.status != "broken")
    wanted = list(dict.fromkeys(path for i in likeliest for path in trails[i] if path and not path.startswith("..")))
    commits: dict[str, str] = {}
    for commit, path in history.deletions(git, wanted) if wanted else ():
        for name in (path, *parents(path)):
            commits.setdefault(name, commit)
    for position, trail in trails.items():
        path = next((path for path in trail if path and path in commits and not project.exists(path)), "")
        if path and not is_local(path, project):
            yield position, _proved(suspects[position], commits[path], suggestion=elsewhere(path, project))


def _removed(
    suspects: Sequence[Suspect], trails: Trails, project: Project, git: Git, notes: list[str]
) -> Iterator[tuple[int, Drift]]:
    votes = Counter(
        path for trail in trails.values() for rank, path in enumerate(trail) for _ in range(3 if rank else 6)
    )
    edits = history.edits(git, [path for path, _ in votes.most_common(MAX_FILES)])
    texts = [(edit, folded(edit.removed.encode("utf-8", "replace"))) for edit in edits]
    by_name: dict[str, list[history.Edit]] = {}
    keys = {suspects[i].claim.name: suspects[i].check.rules.key(suspects[i].claim, project) for i in trails}
    for name, word in keys.items():
        needle = fold(bare_name(word)).encode("utf-8", "replace")
        found = [edit for edit, text in texts if needle in text and _spells(edit.removed, word, name)]
        by_name[name] = found[:MAX_TRIES]
    tries = [(i, edit) for i in trails for edit in by_name[suspects[i].claim.name]]
    # A name that is still in the code can be proved only by a rename, which is worth few look-ups.
    traced = {i for i in {i for i, _ in tries} if _is_still_traced(suspects[i], project)}
    last_edits = (by_name[suspects[i].claim.name][0] for i in traced)
    newest = sorted(set(last_edits), key=edits.index)[:MAX_RENAMES]
    tries = [(i, edit) for i, edit in tries if i not in traced or edit in newest]
    versions = list(dict.fromkeys((edit.commit, edit.path) for _, edit in tries))
    if len(versions) > MAX_VERSIONS:
        notes.append(f"only {MAX_VERSIONS} earlier versions of files were read, so older drift may go unproved")
    allowed = set(versions[:MAX_VERSIONS])
    tries = [(i, edit) for i, edit in tries if (edit.commit, edit.path) in allowed]
    asked = [(commit + mark, path) for commit, path in allowed for mark in ("^", "")]
    asked += {(edit.commit + "^", suspects[i].doc.path) for i, edit in tries if suspects[i].claim.setting in _LOOSE}
    contents = queries.versions(git, sorted(set(asked)))

    @cache
    def state(revision: str, path: str) -> Project:
        """Today's tree, with one file as a revision had it."""
        return Project(Overlay(project.tree, {path: contents[revision, path]}), project.shelf, project.commands)

    done = set()
    for position, edit in tries:
        suspect, key = suspects[position], (edit.commit + "^", edit.path)
        if position in done or not _was_written(suspect.claim, contents.get((key[0], suspect.doc.path))):
            continue
        rules, old = suspect.check.rules, state(*key).file(edit.path)
        defined = {name.lstrip("-") for one in rules.definitions(old) for name in (one.name, *one.aliases)}
        if suspect.claim.name.lstrip("-") not in defined and not (old.facts.flags or old.facts.prefixes):
            continue
        then = rules.judge(suspect.claim, suspect.doc, state(*key))
        if then.status != "holds" or not then.code or then.code.path != edit.path:
            continue
        later = state(edit.commit, edit.path)
        new = later.file(edit.path)
        if not rules.judge(suspect.claim, suspect.doc, later).absent or _is_rewritten(suspect, old, new, project):
            continue  # the commit only reworded the definition, or moved it out of sight
        heir = successor(rules, suspect.claim.name, then.code, [(old, new)])
        # A name that is left in the code may be a definition in a form that no reader knows, unless it was renamed.
        is_renamed = (
            heir
            and heir.is_certain
            and not heir.name.startswith(suspect.claim.name)  # or the old name may still work, as an abbreviation
            and rules.traces(suspect.claim, new) <= rules.traces(suspect.claim, old)
        )
        if is_renamed or not (position in traced or rules.may_live_on(suspect.claim, project)):
            done.add(position)
            yield position, _with_successor(suspect, edit.commit, then.code, heir, project)


def _spells(text: str, name: str, whole_name: str) -> bool:
    """Whether text has the name in a form that can define it. One word must be quoted, dashed or a field."""
    bare = bare_name(name)
    joined = re.sub(r"\\?[-_]", "[-_]?", re.escape(bare))
    whole = rf"(?<![a-z]){joined}(?![\w-])" if joined != bare else rf"""["'-]{bare}["'=, )|]|^\s*+(?:pub )?{bare}[: ]"""
    return bool(re.search(whole, text, re.IGNORECASE | re.MULTILINE)) or (name != whole_name and whole_name in text)


def _with_successor(suspect: Suspect, commit: str, was: Location, heir: Heir | None, project: Project) -> Drift:
    rules, claim = suspect.check.rules, suspect.claim
    today = rules.judge(claim._replace(name=heir.name), suspect.doc, project) if heir else None
    if not heir or not today or today.status != "holds":
        return _proved(suspect, commit, code=Location(was.path) if project.is_file(was.path) else None)
    drift = _proved(suspect, commit, code=today.code, suggestion=heir.advice(claim.name))
    return drift._replace(rewrite=heir.rewrite(claim))


def _is_still_traced(suspect: Suspect, project: Project) -> bool:
    rules, claim = suspect.check.rules, suspect.claim
    files = (file for file in project.holding("code", bare_name(claim.name)))
    return project.once(("traces", suspect.check.id, claim.name), lambda: any(rules.traces(claim, f) for f in files))


def _is_rewritten(suspect: Suspect, old: File, new: File, project: Project) -> bool:
    """Whether the commit took away most of a file's names, and the code still spells this one somehow."""
    rules = suspect.check.rules
    was, kept = ({one.name for one in rules.definitions(file)} for file in (old, new))
    return len(was) > 3 and len(was - kept) > len(was) / 2 and rules.is_traced(suspect.claim, suspect.doc, project)


def _was_written(claim: Claim, doc_then: queries.Content) -> bool:
    """A loose mention written after the removal is of something else. A page that has moved since cannot tell."""
    if claim.setting not in _LOOSE:
        return True
    if not isinstance(doc_then, bytes):
        return "-" in claim.name.lstrip("-") or "_" in claim.name
    return claim.name.encode("utf-8", "replace") in doc_then.replace(b"\\", b"")
