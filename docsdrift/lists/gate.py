"""Whether an edit can leave a list short. The hooks ask this of every edit, so it starts no child."""

import os
from collections.abc import Callable, Mapping

from ..checks import select
from ..checks.sibling_lists import check_for
from ..model.families import FamilyChange, Sibling
from ..project.diff import Diff
from ..project.families import FOLDER_ENTRY, changed_parts
from ..project.listings import FEWEST, LISTED_TOGETHER, is_spelled_in, may_be_listed_in, with_short_names


def may_lack(diff: Diff, doc_texts: Callable[[], Mapping[str, bytes]], was_a_folder: Callable[[str], bool]) -> bool:
    """Whether a doc may list the siblings of a new member. `doc_texts` gives the docs folded."""
    switched_off = select(diff.after.store.options.checks).switched_off
    for part in changed_parts(diff):
        if part.gained and check_for(part.new) not in switched_off:
            texts = doc_texts().values()
            # A new file makes each folder above it look new. tests/unit/new.py adds nothing to a list of folders.
            if part.new.noun == FOLDER_ENTRY and all(was_a_folder(member.path) for member in part.gained):
                continue
            if any(map(_test_for(part, diff), texts)):
                return True
    return False


def _test_for(part: FamilyChange, diff: Diff) -> Callable[[bytes], bool]:
    """A test of a doc's text. Where the siblings stand in other files, it has to be a generous one."""
    family = with_short_names(part.old)
    if family.noun == FOLDER_ENTRY:
        beside = _on_disk(os.path.join(diff.after.store.work.root, family.path))
        gained = part.gained
        return lambda text: (
            not all(is_spelled_in(text, one) for one in gained)
            and sum(is_spelled_in(text, one) for one in beside) >= FEWEST
        )
    if family.reach != "file" and family.noun in LISTED_TOGETHER:
        return lambda text: True
    if family.reach != "file" and len(family.owed) < FEWEST:
        owner = Sibling(family.owner, 0)
        return lambda text: is_spelled_in(text, owner) or family.owner.startswith("@")
    return lambda text: may_be_listed_in(text, family)


def _on_disk(folder: str) -> list[Sibling]:
    """What a folder holds, without endings. To leave out what is ignored would take git."""
    try:
        return [Sibling(name.partition(".")[0], 0) for name in os.listdir(folder)]
    except OSError:
        return []
