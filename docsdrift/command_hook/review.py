"""The setting `review_prose`: the doc passages about what the agents have changed since the last review."""

from ..model.budget import limited_by
from ..model.findings import Passage
from ..project.cache import Cache
from ..project.diff import Diff
from ..project.store import FileStore
from ..related import related
from ..repo.trees import Overlay, WorkTree
from ..session.preferences import Preferences
from ..settings import load_options
from .judge import committed
from .state import Watched


def take_passages(work: WorkTree, watched: Watched) -> tuple[Passage, ...]:
    """The passages, best first. The files count as reviewed even if time runs out, so that it does not again."""
    bases = watched.pop("unreviewed")
    with limited_by(work.deadline.check):
        store = FileStore(work, load_options(work, {}).options, Cache())
        return related(Diff(Overlay(work, committed(work, bases)), work, store), Preferences().max_reported)
