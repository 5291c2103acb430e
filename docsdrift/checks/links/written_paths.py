"""The paths that are claimed only in a change, where the earlier files show how they were meant."""

import posixpath
from collections.abc import Iterable, Iterator

from ...docs.claims import current_blocks, current_links
from ...docs.layouts import LayoutEntry, layouts
from ...docs.past_tense import says_removed, sentence
from ...model.claims import Claim
from ...model.pages import Page
from ...model.patterns import regex
from ...project.diff import Diff
from ...project.files import File
from ...project.project import Project, join
from ..base import Stake
from ..tasks.audience import audience, is_own_repository
from ..tasks.named_tasks import folders_of

LAYOUT = "layout"  # the usage of an entry. Its scope is the path of the entry above it
ROOTED = "rooted"  # the usage of $PROJECT_ROOT/tools/play.py
OWN = "own"  # the usage of what an agent loads: @docs/style.md, ${CLAUDE_PLUGIN_ROOT}/scripts/gather.sh
PARTIAL = "partial"  # the value of a claim that left out its first folders before the change
_AFTER_A_ROOT = regex(
    r"""(?x) (?: (?P<own> (?<![^\s(`]) @ (?=[\w.][\w./-]{0,200}\.[a-z])
                        | \$\{? \w{0,30} (?:PLUGIN_ROOT|SKILL_DIR) \}? "? / )
               | \$\{? \w{0,30} (?:_ROOT|PROJECT_DIR) \}? "? / )
             (?:\./)? (?P<path> [\w./-]{0,200} \w )"""
)


def read_claims(page: Page) -> Iterator[Claim]:
    """The entries of all that may be layouts, and the paths after a root."""
    yield from (_claim_of(entry) for layout in layouts(page) for entry in layout)
    yield from _rooted_claims(page)


def _claim_of(entry: LayoutEntry, top: str = "") -> Claim:
    """An entry's claim. `top` is a first folder that stands for the checkout, such as "ferry/"."""
    folder = entry.path.removesuffix(entry.name.rstrip("/")).removeprefix(top).rstrip("/")
    return Claim("path", entry.name, entry.line, LAYOUT, scope=(folder,) if folder else ())


def _rooted_claims(page: Page) -> Iterator[Claim]:
    texts = [(block.line, block.text) for _, block in current_blocks(page)]
    for first, text in (*texts, *((link.line, link.target) for link in current_links(page))):
        if "@" not in text and "$" not in text:
            continue
        for line, row in enumerate(text.split("\n"), first):
            for match in _AFTER_A_ROOT.finditer(row):
                before, after = sentence(row, *match.span())
                if not says_removed(before.removesuffix("`"), after.removeprefix("`")):
                    yield Claim("path", match["path"], line, OWN if match["own"] else ROOTED)


def claims_in_a_change(plain: Iterable[Claim], doc: File, stake: Stake) -> Iterator[Claim]:
    """A page's plain claims with those of this module. An entry of a layout takes the place of its plain claim."""
    if not stake.diff.gone:
        yield from plain
        return
    earlier = stake.diff.edited_docs[doc.path].old if doc.path in stake.diff.edited_docs else doc
    at_stake = (layout for layout in _layouts_of(doc) if any(stake.includes(entry.name) for entry in layout))
    entries = [claim for layout in at_stake for claim in _if_ours(layout, doc, stake.diff)]
    listed = {(claim.line, claim.name) for claim in entries}
    others = (claim for claim in plain if (claim.line, claim.name) not in listed)
    for claim in (*others, *entries, *_rooted_claims(doc.page)):
        if stake.includes(claim.name):
            is_partial = claim.usage in ("", LAYOUT) and not found_in_place(claim, earlier, stake.diff.before)
            yield claim._replace(value=PARTIAL) if is_partial else claim


def _layouts_of(doc: File) -> list[list[LayoutEntry]]:
    """Returns the layouts of a doc, read once for each version of it."""
    page = doc.page
    return doc.reading("layouts", lambda: list(layouts(page)), [])


def _if_ours(layout: list[LayoutEntry], doc: File, diff: Diff) -> list[Claim]:
    """The claims of a layout, if most of its entries are files or folders of this repository."""
    claims = [_claim_of(entry) for entry in layout]
    tops = [entry for entry in layout if not entry.parent]
    readings = [claims]
    is_for_contributors = len(tops) == 1 and audience(claims[0], doc, diff.after) == "repository"
    if len(tops) == 1 and (is_for_contributors or is_own_repository(tops[0].path, diff.after)):
        readings.append([_claim_of(entry, tops[0].path + "/") for entry in layout[1:]])
    found = max(([claim for claim in reading if _is_there(claim, doc, diff)] for reading in readings), key=len)
    return found if len(found) > max(1, len(layout) / 2) else []


def _is_there(claim: Claim, doc: File, diff: Diff) -> bool:
    states = (diff.before, diff.after)
    return any(found_in_place(claim, doc, state) or ending_in(path_of(claim), state) for state in states)


def path_of(claim: Claim) -> str:
    return "/".join((*claim.scope, claim.name.rstrip("/")))


def found_in_place(claim: Claim, doc: File, project: Project) -> str:
    """The file or folder that a claim names from its page's folder or one above, or ""."""
    paths = (posixpath.normpath(join(folder, path_of(claim))) for folder in folders_of(claim, doc, project))
    return next(filter(project.exists, paths), "")


def ending_in(name: str, project: Project) -> list[str]:
    """The files and folders that a name means if its first folders are left out."""
    return sorted(path for path in project.paths_named(posixpath.basename(name)) if path.endswith("/" + name))
