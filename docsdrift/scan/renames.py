"""What took the place of a name, and whether that is certain enough to write the fix."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..checks.rules import Definition, Rules
from ..code.values import words
from ..model.claims import Claim, Rewrite
from ..model.findings import Location
from ..project.files import File

Pair = tuple[File, File]  # one path, before and after
_MAX_COMPARED = 200


class Heir(NamedTuple):
    name: str
    where: Location
    is_certain: bool

    def advice(self, old: str) -> str:
        return (
            f"Replace {old} with {self.name}."
            if self.is_certain
            else f"{self.name} was added; if it replaces {old}, use it here."
        )

    def rewrite(self, claim: Claim) -> Rewrite | None:
        return Rewrite(claim.name, self.name) if self.is_certain else None


def _masked(file: File, definition: Definition, other: Definition) -> str:
    """A definition's text without either name in any spelling. A rename may leave a constant's name as it was."""
    text = " ".join(file.rows[definition.line - 1 : max(definition.line, definition.end_line)])[:4000]
    for name in sorted((definition.name, other.name), key=lambda name: (-len(name), name)):
        text = re.sub(r"[-_.: ]?".join(map(re.escape, words(name.rpartition("#")[2]))), "", text, flags=re.IGNORECASE)
    return re.sub(r"[\s,]++", "", text)


def _in_doc_spelling(old_name: str, old: Definition, new: Definition) -> str:
    """The new name in the form that the doc used for the old one: negated, or with one dash."""
    if not old_name.startswith("-"):
        return new.name
    bare, dashes = new.name.lstrip("-"), old_name[: len(old_name) - len(old_name.lstrip("-"))]
    if len(old_name) == 2:
        return next((alias for alias in new.aliases if len(alias) == 2), new.name)
    return f"{dashes}no-{bare}" if old_name.startswith("--no-") and not old.name.startswith("--no-") else dashes + bare


def successor(rules: Rules, name: str, was: Location, pairs: Sequence[Pair]) -> Heir | None:
    home = next((pair for pair in pairs if pair[0].path == was.path), None)
    listed = list(rules.definitions(home[0])) if home else []
    at_line = [one for one in listed if one.line == was.line]
    old = next(
        (one for one in (*at_line, *listed) if name in (one.name, *one.aliases)), at_line[0] if at_line else None
    )
    if not home or not old:
        return None
    before = [one.name for file, _ in pairs for one in rules.definitions(file)]
    after = [(file, one) for _, file in pairs for one in rules.definitions(file)]
    known, kept = set(before), {one.name for _, one in after}
    added = [(file, one) for file, one in after if one.name not in known]
    if before.count(old.name) <= sum(one.name == old.name for _, one in after):
        return None  # it only went to another subcommand or package
    order = [one.name for file, one in after if file is home[1]]
    place = _place([one.name for one in listed], old.name, kept)
    in_place = [(file, one) for file, one in added if file is home[1] and _place(order, one.name, known) == place]
    likely = [*in_place, *added[:_MAX_COMPARED]]
    alike = [(file, one) for file, one in likely if _masked(file, one, old) == _masked(home[0], old, one)]
    sure = [pair for pair in alike if pair in in_place] or (alike if len(_masked(home[0], old, old)) > 60 else [])
    only = added if len({one.name for _, one in added}) == 1 and len(known - kept) <= 2 else []
    for found in (sure, in_place, only[:1], _similar(old.name, added)):
        if len({one.name for _, one in found}) == 1:
            file, new = found[0]
            return Heir(_in_doc_spelling(name, old, new), Location(file.path, new.line), found is sure)
    return None


def _place(order: list[str], name: str, common: set[str]) -> tuple[str, int]:
    """The last name before this one that both versions have, and how far back it is."""
    earlier = order[: order.index(name)][::-1]
    return next(((other, steps) for steps, other in enumerate(earlier) if other in common), ("", len(earlier)))


def _similar(name: str, added: list[tuple[File, Definition]]) -> list[tuple[File, Definition]]:
    from difflib import get_close_matches

    near = get_close_matches(name, [one.name for _, one in added[:_MAX_COMPARED]], 1, 0.75)
    return [pair for pair in added if pair[1].name in near]
