"""Whose a list is."""

from scans import diff_of, set_up

from docsdrift.lists.binding import bound_family, lists_of

CONFIG = """from pydantic import BaseModel
class HornConfig(BaseModel):
    tone_style: str
    is_on: bool
    min_gap: int
class LampConfig(BaseModel):
    tone_style: str
    is_on: bool
    watts: int
"""


def binding_of(tmp_path, readme):
    project = diff_of(set_up(tmp_path, "edit", {"ferry/config.py": CONFIG}, {"README.md": readme})).after
    (doc_list,) = lists_of(project.file("README.md"))
    return bound_family(doc_list, project)


def test_the_entries_that_tell_two_families_apart_choose(tmp_path):
    binding = binding_of(tmp_path, "- `toneStyle`\n- `isOn`\n- `watts`\n- `colour`\n")
    assert binding.family.owner == "LampConfig"
    assert [item.names for item in binding.strangers] == [("colour",)]


def test_else_the_heading_chooses(tmp_path):
    assert binding_of(tmp_path, "# Lamp\n\n- `toneStyle`\n- `isOn`\n").family.owner == "LampConfig"


def test_one_shared_name_binds_nothing(tmp_path):
    assert binding_of(tmp_path, "- `watts`\n- `volts`\n- `amps`\n") is None
