"""Whether an edit can make a finding, or end one. Most cannot, and the hooks then start no scan and no child."""

from collections.abc import Callable, Collection, Mapping

from ..checks import CHECKS, select
from ..checks.sibling_lists import SiblingLists
from ..model.names import fold
from ..project.diff import Diff, Pair
from ..project.families import changed_parts
from ..project.files import File
from ..project.kind import Kind
from .written import writes_a_claim


def may_affect_docs(diff: Diff, is_any_open: bool, doc_texts: Callable[[], Mapping[str, bytes]]) -> bool:
    """Whether an edit may make a doc line false, or end an open finding.

    `is_any_open` says whether there are such findings. `doc_texts` gives the docs, folded.
    """
    selection = select(diff.after.store.options.checks)
    if any(_changes_what_is_known(pair, is_any_open) for pair in diff.pairs):
        return True
    watched = CHECKS.keys() - selection.switched_off
    if diff.docs and is_any_open:
        return True
    kinds_in_docs = _kinds(selection.full)
    if any(_says(old, kinds_in_docs) != _says(new, kinds_in_docs) for old, new in diff.docs):
        return True
    judging = [name for name in selection.on_edit if CHECKS[name].check.judges_written_lines]
    if any(writes_a_claim(page, _kinds(judging)) for page in diff.docs):
        return True
    if is_any_open and (changed_parts(diff) or any(diff.of(kind).gained for kind in _kinds(watched))):
        return True
    words: set[str] = set()
    for check in (CHECKS[name].check for name in sorted(watched)):
        if isinstance(check, SiblingLists):  # `may_lack` answers for these, and asks for more than one word
            continue
        at_stake = check.at_stake(diff)
        if at_stake is None:
            return True
        words |= at_stake
    if any(old.failure or new.failure for old, new in diff.pairs):
        return True  # a version that could not be read hides what changed, and the scan names the file
    needles = [fold(word).encode("utf-8", "replace") for word in words]
    return any(needle in text for needle in needles for text in doc_texts().values())


def read_definitions(diff: Diff) -> None:
    """The part of a scan that needs only the changed files."""
    for kind in _kinds(CHECKS.keys() - select(diff.after.store.options.checks).switched_off):
        diff.of(kind)


def _kinds(ids: Collection[str]) -> list[Kind]:
    checks = [info.check for info in CHECKS.values() if info.id in ids]
    return list(dict.fromkeys(kind for check in checks for kind in check.kinds))


def _changes_what_is_known(pair: Pair, is_any_open: bool) -> bool:
    old, new = pair
    if old.read_error or new.read_error or new.path.endswith(".gitignore"):
        return True
    if not old.exists and (is_any_open or new.role == "config"):  # such as a site's configuration
        return True
    return new.role in ("code", "config") and old.facts.unparsable != new.facts.unparsable


def _says(doc: File, kinds: list[Kind]) -> tuple[object, ...]:
    """All that a page says, whatever lines it stands on. A sample counts whole: it may define what the page runs."""
    claims = [claim._replace(line=0) for kind in kinds for claim in kind.claimed_in(doc)]
    samples = [block.text for block in doc.page.blocks if block.kind == "code"]
    return claims, samples, doc.skips, doc.page.is_whole
