"""The entries that the docs lack for the names that a change added."""

from ..lists import lacking
from ..model.errors import OutOfTime
from ..model.findings import Result
from ..project.diff import Diff

OUT_OF_TIME = "The time ran out in the search for lists that lack a new name, so none is listed."


def with_added(diff: Diff, result: Result) -> Result:
    """The result of a change's scan, with `added`. What an opt-in check has already reported is not said twice."""
    store = diff.after.store
    try:
        entries = lacking.added(diff)
    except OutOfTime:  # the findings must not be lost for it
        return result._replace(notes=(*result.notes, OUT_OF_TIME))
    reported = {finding.id for finding in result.findings}
    added = tuple(one for one in entries if one.id not in reported and store.options.is_under(one.doc.path))
    return result._replace(
        added=added,
        docs_read=max(result.docs_read, len({one.doc.path for one in added})),
        notes=tuple(dict.fromkeys((*result.notes, *store.limits_met))),
    )
