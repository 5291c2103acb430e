"""Whether an edit can make a finding, or end one. Most cannot, and the hooks then start no scan and no child."""

from ..checks import CHECKS, select
from ..project.diff import Diff, Pair
from ..project.files import File
from ..project.kinds import Kind


def may_affect_docs(diff: Diff, is_any_open: bool) -> bool:
    """`is_any_open`: whether there are findings that the edit could end."""
    switched_off = select(diff.after.store.options.checks).switched_off
    kinds = list(dict.fromkeys(info.check.kind for info in CHECKS.values() if info.id not in switched_off))
    if any(_changes_what_is_known(pair, is_any_open) for pair in diff.pairs):
        return True
    if any(_says(old, kinds) != _says(new, kinds) for old, new in diff.docs):
        return True
    for kind in kinds:
        changes = diff.of(kind)
        if changes.lost or changes.background or (changes.gained and (is_any_open or kind.gains_can_break)):
            return True
    # Two versions that could not be read look alike. The scan names the file.
    return any(new.failure for _, new in diff.pairs)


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
