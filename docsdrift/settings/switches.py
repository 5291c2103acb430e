"""The settings that say what an agent is told. They change no scan."""

from collections.abc import Mapping
from typing import NamedTuple

from ..model.errors import DriftError
from ..repo.trees import Tree
from .project_file import read_project_file


class Switches(NamedTuple):
    nudge_before_finish: bool = True  # send the reminder
    report_added: bool = True  # list the new names that a list lacks
    review_prose: bool = False  # add the passages about the changed code to the reminder


def load_switches(tree: Tree, given: Mapping[str, bool]) -> Switches:
    """Each switch as the host has `given` it, or else as the project's file has it, or else its default.

    A broken file or a bad value switches nothing. The scan reads the same file, and says what is wrong with it.
    """
    try:
        _, table = read_project_file(tree)
    except DriftError:
        table = {}
    in_the_file = {key: value for key in Switches._fields if isinstance(value := table.get(key), bool)}
    return Switches(**{**in_the_file, **given})
