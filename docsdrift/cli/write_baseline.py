"""`--write-baseline`: the only code of docs-drift that writes in a repository. Only the command line reaches it."""

import os
import shutil
from pathlib import Path

from ..model.errors import DriftError
from ..report import baseline_format, summary
from ..report.clean import PATH_LIMIT, clean, for_log
from ..service import Outcome
from . import console


def write_baseline(outcome: Outcome) -> None:
    """Accepts all that a full scan reported, and says what the file now holds."""
    result, run, path = outcome.result, outcome.run, outcome.run.baseline_path
    for skipped, reason in summary.skipped_files(result)[: summary.MAX_NAMED]:
        console.warn(f"skipped {skipped}: {reason}")
    for note in summary.notes(result):
        console.warn(note)
    if result.is_incomplete:
        raise DriftError("the scan could not finish, so the baseline was not written")
    entries = baseline_format.entries_of(result, run)
    data = baseline_format.render_baseline(entries)
    try:
        _replace(_real_file(Path(path).absolute(), Path(outcome.tree.work.root)), data)
    except OSError as error:
        raise DriftError(f"baseline {path} cannot be written: {error.strerror}") from None
    leads = sum(finding.check == "lead" for finding, _ in entries)
    kept = len(run.accepted or ())
    sentence = (
        f"Wrote {clean(path, PATH_LIMIT)}, which accepts "
        f"{summary.plural(len(entries) - leads, 'finding')} and {summary.plural(leads, 'lead')}: "
        f"{len(entries) - kept:,} new, {kept:,} kept, {len(run.unmatched):,} dropped."
    )
    console.show(for_log("\n".join((*summary.unmatched_sentences(run), sentence))))


def _real_file(path: Path, root: Path) -> Path:
    """The file that a path leads to. A link that came with the repository must not choose one outside it."""
    real = Path(os.path.realpath(path))
    if ".git" in map(str.lower, real.parts):
        raise DriftError(f"baseline {path} is inside git's own folder, so it was not written")
    for step in (path, *path.parents):
        stands_inside = Path(os.path.realpath(step.parent)).is_relative_to(root)
        leads_outside = not Path(os.path.realpath(step)).is_relative_to(root)
        if stands_inside and leads_outside and step.name != "..":
            raise DriftError(f"{step} is a link that leaves the repository, so the baseline was not written")
    return real


def _replace(path: Path, data: bytes) -> None:
    """Whoever reads the file gets all of the old content or all of the new."""
    draft = path.with_name(f"{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
