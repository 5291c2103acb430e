"""A scan of one change: the doc lines that held before it and are false after it, and those that it wrote."""

from collections.abc import Hashable

from ..checks import Check, select
from ..checks.path_missing import is_local
from ..model.claims import Claim
from ..model.findings import Location, Result, Verdict
from ..model.options import Options
from ..project.cache import Cache
from ..project.files import File, should_be_text
from ..project.roles import role_of
from ..project.shelf import Shelf
from ..project.view import Project
from ..repo.trees import Tree, commit_tree
from .delta import Needles, changed_names, changed_pairs
from .fixes import with_fix
from .moves import moves
from .renames import Pair
from .tally import Drift, Tally, is_under


class Change:
    """Two states of a project, and the files in which they differ."""

    def __init__(self, before: Tree, after: Tree, options: Options, cache: Cache, shelf: Shelf | None = None) -> None:
        shelf = shelf or Shelf(after.work, cache)
        self.before = Project(before, shelf, options.commands)
        self.after = Project(after, shelf, options.commands)
        self.pairs = changed_pairs(self.before, self.after)
        self.code: list[Pair] = [pair for pair in self.pairs if role_of(pair[0].path) in ("code", "config")]
        self.moved = moves(self.pairs)
        on_disk = (shelf.file(old.path) for old, _ in self.code if role_of(old.path) == "code")
        shelf.always_asked = [file for file in on_disk if file.exists]


def scan_change(before: Tree, after: Tree, options: Options, cache: Cache) -> Result:
    selection = select(options.checks)
    change = Change(before, after, options, cache)
    tally = Tally(change.after, options)
    edited = _edited_docs(change)
    wanted = {check: _needles(check, change) for check in selection.checks(of_a_change=True) if change.pairs}
    change.after.shelf.uses_index = any(needles.are_many for needles in wanted.values())
    for check, needles in wanted.items():
        review = _Review(check, change, needles, tally, by_tree_rules=check.id in selection.full)
        docs = {doc.path: (doc, doc) for doc in needles.docs(change.after)} | edited
        for path in sorted(docs):
            after.work.deadline.check()
            if is_under(path, options) and not docs[path][1].is_record:
                review.page(*docs[path])
    result = tally.result(_needed_and_unknown(change), selection.checks(of_a_change=True))
    earlier = [old for old, new in change.code if (old.language or new.language) and not new.trouble]
    unknown = [old for old in (*earlier, *(old for old, _ in edited.values())) if old.trouble]
    reasons = {old.path: "its earlier version is unknown" for old in unknown}
    return result._replace(
        notes=tuple(
            f"the earlier {old.path} is unknown ({old.trouble}), so its change was not checked" for old in unknown
        ),
        skipped=tuple(sorted((reasons | dict(result.skipped)).items())),
        is_incomplete=result.is_incomplete or any(old.met_a_bug for old in unknown),
        files_changed=len(change.pairs),
    )


def _needed_and_unknown(change: Change) -> list[File]:
    """The changed files, and the docs and source that were searched, whose content could not be told."""
    changed = {new.path for _, new in change.code if new.facts.unparsable}
    return [file for file in change.after.troubled() if file.path in changed or should_be_text(file.path)]


def uncommitted(project: Project, checks: list[Check], options: Options) -> list[Drift]:
    """What the uncommitted edits of the code prove. No commit can, since HEAD still has the definition."""
    work, shelf = project.shelf.work, project.shelf
    if not work.git or not work.status.head or work.status.changed.issubset(work.status.untracked):
        return []
    change = Change(commit_tree(work, "HEAD"), project.tree, options, shelf.cache, shelf)
    tally = Tally(change.after, options)
    for check in checks:
        needles = _needles(check, change)
        review = _Review(check, change, needles, tally, by_tree_rules=False)
        for doc in needles.docs(change.after):
            if is_under(doc.path, options) and change.before.is_file(doc.path):
                review.page(change.before.file(doc.path), doc)
    return tally.drift


def _needles(check: Check, change: Change) -> Needles:
    names = changed_names(check, change.pairs)
    return Needles(check.rules.widen(names, change.before, change.after) if names else names)


def _edited_docs(change: Change) -> dict[str, Pair]:
    """Each changed doc with its earlier self, which for a moved doc had another path."""
    origins = {new: old for old, new in change.moved.items()}
    disk = change.after.shelf.work.disk
    docs = ((old, new) for old, new in change.pairs if new.exists and role_of(new.path) == "doc")
    return {
        new.path: (change.before.file(origins.get(new.path, old.path)), new)
        for old, new in docs
        if not disk.is_link(new.path)
    }


def _key(claim: Claim) -> Hashable:
    command = claim.command
    return claim.name, claim.setting, command and command[:2], claim.value if claim.setting != "snippet" else ""


class _Review:
    """One check, held against one change."""

    def __init__(self, check: Check, change: Change, needles: Needles, tally: Tally, by_tree_rules: bool) -> None:
        self.check = check
        self.rules = check.rules
        self.change = change
        self.needles = needles
        self.tally = tally
        self.by_tree_rules = by_tree_rules

    def page(self, old: File, doc: File) -> None:
        claims = list(self.rules.claims(doc, self.change.after))
        earlier: dict[Hashable, list[Claim]] = {}
        for claim in self.rules.claims(old, self.change.before) if old is not doc and claims else ():
            earlier.setdefault(_key(claim), []).append(claim)
        written = []
        for claim in claims:
            priors = [claim] if old is doc else earlier.get(_key(claim), [])
            same = [prior for prior in priors if prior.command == claim.command]
            # Of several like claims, the one on a line with the same text is this one's earlier self.
            prior = next((one for one in same if old.row(one.line) == doc.row(claim.line)), same[0] if same else None)
            if prior is None:
                written.append(claim)
            elif self.needles.are_in(claim.name) or old.path != doc.path:
                self._compare(prior, old, claim, doc)
        if written and self.by_tree_rules:
            self._judge_written(written, claims, old, doc)

    def _compare(self, prior: Claim, old: File, claim: Claim, doc: File) -> None:
        rules, before, after = self.rules, self.change.before, self.change.after
        now = rules.judge(claim, doc, after)
        if not now.absent:
            return
        then = rules.judge(prior, old, before)
        if then.status != "holds":
            left_the_code = (
                then.absent and rules.is_traced(prior, old, before) and not rules.is_traced(claim, doc, after)
            )
            if not left_the_code:
                return
        now = rules.review(claim, now, then, before, after)
        if reason := self._doubt(claim, now, then) if now.absent else now.reason:
            self.tally.withhold(reason, claim, doc)
            return
        confidence = now.confidence if now.status == "broken" else "high"
        drift = Drift(self.check.id, doc, claim, now._replace(status="broken", confidence=confidence), "edit")
        self.tally.report(with_fix(drift, then, rules, self.change.pairs, self.change.moved))

    def _doubt(self, claim: Claim, now: Verdict, then: Verdict) -> str:
        """Why a definition that no reader finds any more may still be there."""
        rules, change = self.rules, self.change
        if claim.kind in ("link", "path") and "#" not in now.name:
            went = then.code.path if then.code and not change.after.exists(then.code.path) else now.name
            return "file is now git-ignored" if is_local(went, change.after) else ""

        def gained() -> bool:
            return sum(rules.traces(claim, new) - rules.traces(claim, old) for old, new in change.code) > 0

        if change.after.once(("gained", self.check.id, claim.name), gained):
            return "definition may have moved"
        if claim.kind in ("flag", "command") and then.code and self._is_rewrite(then.code):
            return "parser was replaced by one that is not understood" if self._is_still_spelled(claim) else ""
        return ""

    def _is_rewrite(self, was: Location) -> bool:
        def compare() -> bool:
            had = {one.name for one in self.rules.definitions(self.change.before.file(was.path))}
            has = {one.name for _, new in self.change.code for one in self.rules.definitions(new)}
            return len(had) > 1 and not has

        return self.change.after.once(("rewrite", self.check.id, was.path), compare)

    def _is_still_spelled(self, claim: Claim) -> bool:
        from ..project.shelf import flag_key

        return any(flag_key(claim.name).encode() in new.folded for _, new in self.change.code)

    def _judge_written(self, written: list[Claim], claims: list[Claim], old: File, doc: File) -> None:
        """A line with no before is judged as in a plain scan, unless the page was already wrong about that name."""
        rules, before, after = self.rules, self.change.before, self.change.after
        if not any(rules.judge(claim, doc, after).absent for claim in written):
            return
        judged = rules.settle([(claim, rules.judge(claim, doc, after)) for claim in claims], doc, after)
        fresh = set(written)
        suspects = [(claim, verdict) for claim, verdict in judged if claim in fresh and verdict.absent]
        names = {claim.name.partition("#")[0].rpartition("/")[2] for claim, _ in suspects}
        earlier = (
            claim for claim in rules.claims(old, before) if claim.name.partition("#")[0].rpartition("/")[2] in names
        )
        stale = {verdict.name or claim.name for claim in earlier if (verdict := rules.judge(claim, old, before)).absent}
        for claim, verdict in suspects:
            if verdict.status != "broken":
                self.tally.withhold(verdict.reason, claim, doc)
            elif (verdict.name or claim.name) not in stale:
                self.tally.report(Drift(self.check.id, doc, claim, verdict, "edit"))
