"""Leads for a number that was a family's size, and for a sentence that denies what a change adds."""

from scans import diff_of, set_up, table

from docsdrift.leads import with_leads
from docsdrift.scan.change import scan_change

THEMES = 'THEMES = ["dusk", "dawn", "noon", "night"]\n'
WITH_CONDA = THEMES.replace("]", ', "conda"]')


def leads(tmp_path, doc, before=THEMES, after=WITH_CONDA):
    diff = diff_of(set_up(tmp_path, "edit", {"README.md": doc + "\n", "app.py": before}, {"app.py": after}))
    return [(lead.doc.line, lead.why) for lead in with_leads(diff, scan_change(diff)).leads]


@table(
    "doc",
    ("digits", "It has 4 themes."),
    ("words", "Four **built-in** themes come with it."),
    ("a heading", "## Themes (4)"),
    ("front matter", "---\ndescription: All 4 themes\n---\n\nText."),
    ("at its list", "It can look four ways:\n\n- `dusk`\n- `dawn`\n- `noon`\n- `night`"),
)
def test_the_old_size_of_a_family_is_a_lead(tmp_path, doc):
    why = "THEMES gained conda in this change, so the number on this line may be out of date."
    assert leads(tmp_path, doc) == [(2 if doc.startswith("---") else 1, why)]


@table(
    "doc",
    ("the new size", "It has 5 themes."),
    ("another noun", "It retries 4 times."),
    ("a bound", "It has at least 4 themes."),
    ("a part of a number", "It has 24 themes, or 1.4 themes each."),
    ("a vague noun", "It takes 4 values."),
    ("another list", "It can run four ways:\n\n- `dusk`\n- `fast`\n- `slow`\n- `dry`"),
)
def test_another_number_is_no_lead(tmp_path, doc):
    assert leads(tmp_path, doc) == []


def test_a_family_that_shrank_is_counted_too(tmp_path):
    [(_, why)] = leads(tmp_path, "It has five themes.", WITH_CONDA, THEMES)
    assert why.startswith("THEMES lost conda")


def test_a_rename_changes_no_count(tmp_path):
    assert leads(tmp_path, "It has 4 themes.", after=THEMES.replace("noon", "midday")) == []


def test_a_word_that_does_not_end_the_names_is_not_what_they_are(tmp_path):
    before = 'STEPS = ["doc-lint", "doc-build", "doc-serve", "check-docs"]\n'
    assert leads(tmp_path, "We read 4 docs.", before, before.replace("]", ', "ship-docs"]')) == []


def test_members_are_counted_by_the_word_that_they_share(tmp_path):
    before = "class Client(Base, AMixin, BMixin, CMixin, DMixin): ...\n"
    assert leads(tmp_path, "The client has 4 mixins.", before, before.replace(")", ", EMixin)"))


@table(
    "doc",
    ("after the name", "`conda` is not supported yet."),
    ("before the name", "We don't currently support `pixi` or `conda`."),
    ("in plain words", "Support for Conda is planned."),
    ("a mark on an entry", "- `conda` (coming soon)"),
    ("a cell", "| Name | State |\n| --- | --- |\n| `conda` | Not yet implemented |"),
)
def test_a_denial_of_what_the_change_adds_is_a_lead(tmp_path, doc):
    why = "This change adds conda, which this line calls unsupported or still to come."
    assert leads(tmp_path, doc) == [(doc.count("\n") + 1, why)]


@table(
    "doc",
    ("another name", "`perl` is not supported, so use `conda`."),
    ("a condition", "`conda` is not supported on Windows."),
    ("a narrower subject", "Nested `conda` is not supported."),
    ("a supposition", "If `conda` is not available, it is fetched."),
    ("an old member", "`dusk` is not supported."),
)
def test_another_denial_is_no_lead(tmp_path, doc):
    assert leads(tmp_path, doc) == []


def test_a_refusal_that_left_the_code_is_a_lead(tmp_path):
    before = 'def serve():\n    fail("live=true is not supported yet. Omit it.")\n'
    found = leads(tmp_path, "No feeds: `live=true` is not supported", before, "def serve():\n    pass\n")
    assert found == [(1, "This change took out the message that live=true is not supported.")]
