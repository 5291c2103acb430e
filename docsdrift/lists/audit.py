"""The leads that lists give in a full scan."""

from collections.abc import Iterator

from ..checks import select
from ..model.budget import in_time
from ..model.findings import Lead
from ..project.project import Project
from ..project.today import Standing, standing_of
from .incomplete import incomplete_lists
from .miscounts import wrong_counts
from .unknown_entries import unknown_entries


def leads_of_lists(project: Project) -> Iterator[Lead]:
    """A lead for each entry that the code lacks, each wrong count, and each complete list that lacks a member."""
    options = project.store.options
    docs = [doc for doc in project.files("doc") if options.is_under(doc.path) and not project.left_out_because(doc)]
    switched_off = select(options.checks).switched_off
    leads = [lead for doc in in_time(docs) for lead in unknown_entries(doc, project)]
    leads += [lead for doc in in_time(docs) for lead in wrong_counts(doc, project)]
    project.store.free_memory()
    leads += incomplete_lists(docs, project)
    for lead in leads:
        is_a_record = standing_of(project.file(lead.doc.path), lead.doc.line, project) == Standing.RECORD
        if lead.check not in switched_off and not is_a_record:
            yield lead
