"""The exact replacements of a doc's findings."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from ..checks import CHECKS
from ..docs import editing
from ..docs.anchors import slug
from ..model.claims import Claim
from ..model.findings import Replacement
from ..project.files import File
from ..project.view import Project

if TYPE_CHECKING:
    from .tally import Drift


def replacements_in(
    doc: File, lines: Sequence[tuple[Hashable, "Drift"]], project: Project
) -> dict[Hashable, list[Replacement]]:
    """`lines` are the doc's stale lines, each with the finding that it belongs to."""
    wishes = [
        editing.Wish(finding, drift.claim, drift.rewrite, partial(_is_stale, drift, project))
        for finding, drift in lines
        if drift.rewrite and not _is_a_linked_heading(drift.claim.line, doc, project)
    ]
    return editing.replacements(doc.path, doc.text, doc.page, wishes) if wishes else {}


def _is_stale(drift: "Drift", project: Project, claim: Claim) -> bool:
    return CHECKS[drift.check].rules.judge(claim, drift.doc, project).absent


def _is_a_linked_heading(line: int, doc: File, project: Project) -> bool:
    """Rewriting "## --output-dir" would break the link "[where](#--output-dir)"."""
    block = doc.page.block_at(line)
    if not block or block.kind != "heading":
        return False
    links = {"#" + slug(block.text, site) for site in ("", "mkdocs", "sphinx", "vitepress")}
    title = block.text.replace("`", "")
    is_named = f"{title}`_" in doc.text or f"{title}_ " in doc.text  # reStructuredText links to a title by its text
    return is_named or any(project.holding("doc", link) for link in links)
