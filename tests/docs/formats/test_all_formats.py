"""What holds for every format."""

import random

import pytest

from docsdrift.docs.claims import claims_of
from docsdrift.docs.formats import format_of, read_page
from docsdrift.docs.skips import skips_of

# In each page the flag is on line 4, its default on line 6 and the variable on line 8.
REFERENCES = {
    "a.md": "# Options\n\n\n- `-z N`, `--zoom N`\n\n  Default: `4`.\n\n- `MAP_HOME`: a folder\n",
    "directives.rst": "Options\n=======\n\n.. option:: -z N, --zoom N\n\n   Default: ``4``.\n\n.. envvar:: MAP_HOME\n",
    "lists.rst": "Options\n=======\n\n-z n, --zoom n  How close.\n\n    :default: 4\n\n``MAP_HOME``\n  A folder.\n",
    "a.adoc": "== Options\n\n\n*-z* _n_, *--zoom* _n_::\nHow close.\nDefault: `4`.\n\nMAP_HOME:: A folder.\n",
    "man.1": ".TH MAP 1\n.SH OPTIONS\n.TP\n\\-z n, \\fB\\-\\-zoom\\fR n\nDefaults to\n.BR 4 .\n.TP\n.B MAP_HOME\n",
    "mdoc.1": ".Dt MAP 1\n.Sh OPTIONS\n.Bl -tag\n.It Fl z , Fl -zoom Ar n\nDefaults to\n.Ql 4 .\n.\n.It Ev MAP_HOME\n",
}

COMMENTS = {
    "a.md": "<!-- {} -->",
    "a.mdx": "{{/* {} */}}",
    "a.rst": ".. {}",
    "a.adoc": "// {}",
    "a.1": '.\\" {}',
}


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("README", "markdown"),
        ("docs/A.MD", "markdown"),
        ("a.mdx", "mdx"),
        ("a.rst", "rst"),
        ("a.adoc", "asciidoc"),
        ("man/a.1", "man"),
        ("a.8.in", "man"),
        ("MANIFEST.in", None),
        ("docs/1", None),
        ("a.py", None),
    ],
)
def test_format_is_told_by_the_name(path, expected):
    assert format_of(path) == expected


@pytest.mark.parametrize(("path", "text"), REFERENCES.items(), ids=REFERENCES)
def test_an_option_reference_gives_the_same_claims(path, text):
    claims = [claim for claim in claims_of(read_page(path, text)) if claim.name != "-z"]
    assert [(claim.line, claim.kind, claim.name, claim.usage, claim.value) for claim in claims] == [
        (4, "flag", "--zoom", "list", ""),
        (6, "default", "--zoom", "literal", "4"),
        (8, "variable", "MAP_HOME", "list", ""),
    ]


@pytest.mark.parametrize(("path", "text"), REFERENCES.items(), ids=REFERENCES)
def test_a_page_saved_on_windows_reads_the_same(path, text):
    assert read_page(path, "\ufeff" + text.replace("\n", "\r\n")) == read_page(path, text)


@pytest.mark.parametrize(("path", "comment"), COMMENTS.items(), ids=COMMENTS)
def test_skip_comments_cover_the_same_lines(path, comment):
    skip, off, on = (comment.format(f"docs-drift: {verb}") for verb in ("skip", "off", "on"))
    text = "\n\n".join([".TH A 1", skip, "hidden", "shown", off, "hidden", on, "shown"])
    skips = skips_of(read_page(path, text), text)
    covered = [
        row
        for line, row in enumerate(text.split("\n"), 1)
        if row.isalpha() and any(found.covers("path-missing", line) for found in skips)
    ]
    assert covered == ["hidden", "hidden"]


PIECES = (
    *"`*_[]()<>{}|\\:#+-=.\"'!~/\t\0é日",
    *("\n", "\n", "\n\n", " ", "   ", "a", "--b", "``", "```", "----", "====", "::", ".. ", "- ", "> ", "<!--", "-->"),
    *("\n.. option:: ", "\n.. csv-table::\n ", "\n.. list-table::\n * - ", "\n+--+--+\n", "\n== ==\n", ":doc:`", "`_"),
    *("\n|===\n", "link:", "<<", ">>", "<table>", "<td>", "</table>", "\n-|-\n", "](", "{option}"),
    *("\n.TP\n", "\n.It ", "\n.RS\n", "\n.RE\n", "\n.nf\n", "\n.TS\n", "\n.IP ", " Fl ", " Op ", "\\f", "\\*(", '\\"'),
)


@pytest.mark.parametrize("path", COMMENTS)
def test_any_input_is_read_and_no_line_is_invented(path):
    generator = random.Random(1)
    for _ in range(1500):
        text = ".TH A 1\n\n" + "".join(generator.choices(PIECES, k=25))
        page = read_page(path, text)
        lines = [block.line + block.text.count("\n") for block in page.blocks] + [link.line for link in page.links]
        assert all(1 <= line <= text.count("\n") + 1 for line in lines), text


@pytest.mark.parametrize("path", COMMENTS)
@pytest.mark.parametrize("opener", ["- ", "> ", "[", "*a ", ".. note:: ", ":a: ", "<div>", "\n.RS"])
def test_reading_goes_on_after_deep_nesting(path, opener):
    page = read_page(path, ".TH A 1\n\n" + opener * 3000 + "\n\nend")
    assert page.blocks[-1].text == "end"
