"""What a finding says of the code's side, and when its fix is certain."""

import pytest
from checks import samples
from checks.samples import as_files, fenced
from repos import git, write
from scans import full_scan

from docsdrift.docs.editing.spans import applied

# With a help text, which proves that a renamed --retries is the same option.
CLI = samples.CLI.replace("default=RETRIES)", 'default=RETRIES, help="how often to try")')


def cli(old, new):
    assert old in CLI
    return {"sprig/cli.py": CLI.replace(old, new)}


def scan_sprig(tmp_path, mode, before, after):
    return samples.scan_sprig(tmp_path, mode, {"sprig/cli.py": CLI} | as_files(before), after)


def fixes(finding):
    return [(one.old, one.new) for one in finding.replacements]


@pytest.mark.parametrize(
    ("before", "after", "code", "expected"),
    [
        pytest.param(
            fenced("sprig --retries 2"),
            cli("--retries", "--tries"),
            "sprig/cli.py:9",
            [("--retries", "--tries")],
            id="rename",
        ),
        pytest.param("- `--max-depth` (default: 5)", cli("=5", "=8"), "sprig/cli.py:11", [("5", "8")], id="default"),
        pytest.param(
            fenced("sprig --retries 2"),
            cli('"--retries", type=int, default=RETRIES', '"--colour", action="store_true"'),
            "sprig/cli.py:9",
            [],
            id="an unrelated name is only suggested",
        ),
        pytest.param(
            {"README.md": "[a](a.md)", "a.md": "text"},
            {"a.md": False, "d/b.md": "text"},
            "d/b.md",
            [("a.md", "d/b.md")],
            id="move",
        ),
        pytest.param(
            {"docs/conf.py": "", "docs/index.rst": "See :doc:`use`.\n", "docs/use.rst": "text"},
            {"docs/use.rst": False, "docs/more/usage.rst": "text"},
            "docs/more/usage.rst",
            [("use", "more/usage")],
            id="a moved Sphinx document",
        ),
    ],
)
def test_an_edit(tmp_path, before, after, code, expected):
    (finding,) = scan_sprig(tmp_path, "edit", before, after).findings
    assert (str(finding.code), fixes(finding)) == (code, expected)


def test_history_names_the_commit_and_the_successor(tmp_path):
    (finding,) = scan_sprig(tmp_path, "history", fenced("sprig --retries 2"), cli("--retries", "--tries")).findings
    assert (finding.commit, fixes(finding)) == (git(tmp_path / "repo", "rev-parse", "HEAD"), [("--retries", "--tries")])


def test_a_full_scan_blames_no_commit_for_an_uncommitted_rename(tmp_path):
    scan_sprig(tmp_path, "history", "Pass `--retries`.", cli("type=int, default=RETRIES", "default=RETRIES"))
    root = tmp_path / "repo"
    write(root, cli('"--retries", type=int,', '"--tries",'))
    (finding,) = full_scan(root).findings
    assert (finding.evidence, finding.commit, fixes(finding)) == ("edit", "", [("--retries", "--tries")])


def test_a_name_that_never_existed_points_at_the_file_with_most_options(tmp_path):
    files = {"README.md": fenced("sprig --gone"), "sprig/a.py": CLI.partition('parser.add_argument("--retries"')[0]}
    (finding,) = scan_sprig(tmp_path, "full", files, {}).findings
    assert str(finding.code) == "sprig/cli.py"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        pytest.param("## `--retries`\n\nSee [it](#--retries).\n", cli("--retries", "--tries"), id="a linked heading"),
        pytest.param(
            {"CONTRIBUTING.md": fenced("npm test"), "package.json": '{"scripts": {"test": "jest"}}'},
            {"package.json": '{"scripts": {"check": "jest"}}'},
            id="the new name needs another command",
        ),
        pytest.param("- `--output-dir` (default: `out`)", cli('"out"', '"a`b"'), id="a backtick in inline code"),
        pytest.param(
            {"a.rst": "============= =\nOption        U\n============= =\n``--retries`` T\n============= =\n"},
            cli("--retries", "--most-retries"),
            id="a cell with no room",
        ),
        pytest.param(
            {"a.rst": "+---------------+\n| ``--retries``\t|\n+---------------+\n"},
            cli("--retries", "--most-retries"),
            id="a cell that a tab fills",
        ),
    ],
)
def test_no_patch_where_it_would_do_harm(tmp_path, before, after):
    (finding,) = scan_sprig(tmp_path, "edit", before, after).findings
    assert fixes(finding) == []


@pytest.mark.parametrize(
    ("stated", "old", "new", "expected"),
    [
        ("30s", "30", "60", [("30s", "60s")]),
        ("5 minutes", "5", "7", [("5 minutes", "7 minutes")]),
        ("5000ms", "5", "0.5", []),
        ("100%", "1", "0.5", []),
        ("5.0", "5", "2.5", []),
        ("0.50", "0.5", "2", []),
    ],
)
def test_only_a_unit_is_kept_behind_a_new_default(tmp_path, stated, old, new, expected):
    before = {"README.md": f"- `--max-depth` (default: `{stated}`)"} | cli("=5", f"={old}")
    (finding,) = scan_sprig(tmp_path, "edit", before, cli("=5", f"={new}")).findings
    assert fixes(finding) == expected


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.md", "## `SPRIG_API_TOKEN`\n\nA variable. See [it](#SPRIG_API_TOKEN).\n"),
        ("a.rst", "``SPRIG_API_TOKEN``\n-------------------\n\nA variable. See SPRIG_API_TOKEN_.\n"),
        ("a.rst", "``SPRIG_API_TOKEN``\n-------------------\n\nA variable. See `it <sprig_api_token_>`_.\n"),
        ("a.adoc", "== `SPRIG_API_TOKEN`\n\nA variable. See <<_sprig_api_token>>.\n"),
    ],
)
def test_a_heading_stays_however_a_link_to_it_is_spelled(tmp_path, path, text):
    (finding,) = scan_sprig(tmp_path, "edit", {path: text}, cli("API_TOKEN", "APITOKEN")).findings
    assert (finding.doc.line, [fix for fix in finding.replacements if fix.line == 1]) == (1, [])


@pytest.mark.parametrize(
    ("site", "text"),
    [
        pytest.param("mkdocs.yml", '<img src="../../old/a.png">', id="from the built page's folder"),
        pytest.param("mkdocs.yml", "{! docs/old/a.png !}", id="an include from the root"),
        pytest.param("docs/_sidebar.md", "[a](old/a.png)", id="from the site's root"),
    ],
)
def test_a_link_that_does_not_start_at_its_page_is_not_made_to(tmp_path, site, text):
    before = {site: "x: y\n", "docs/guide/use.md": text, "docs/old/a.png": "x"}
    (finding,) = scan_sprig(tmp_path, "edit", before, {"docs/old/a.png": False, "docs/new/a.png": "x"}).findings
    assert (finding.suggestion, fixes(finding)) == ("The file moved to docs/new/a.png.", [])


@pytest.mark.parametrize(
    "rows",
    [
        pytest.param(
            ["| a | b               |", "+---+ ``--retries``   |", "| c |                 |"], id="spans rows"
        ),
        pytest.param(
            ["| a | b               |", "|   +---------------+-+", "|   | ``--retries`` |x|", "|   +---------------+-+"]
            + ["|   | c               |"],
            id="an inner border",
        ),
    ],
)
def test_an_irregular_grid_table_keeps_its_edges(tmp_path, rows):
    border = "+---+-----------------+"
    table = [border, *rows, border]
    (finding,) = scan_sprig(tmp_path, "edit", {"a.rst": "\n".join(table)}, cli("--retries", "--tries")).findings
    assert applied(table, finding.replacements) == "\n".join(table).replace("--retries``", "--tries``  ")
