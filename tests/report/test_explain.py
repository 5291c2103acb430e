import pytest
from report.samples import RENAMED
from repos import write

from docsdrift.checks import CHECKS
from docsdrift.model.findings import Location, Replacement
from docsdrift.repo.trees import WorkTree
from docsdrift.report.explain import explain_json, explain_text

FINDING = RENAMED._replace(doc=Location("README.md", 2), code=Location("cli.py", 1), also_at_lines=())
FILES = {"README.md": "# Tool\x1b[2J\n  tool --output-dir x\n\n4\n5\n6\n", "cli.py": f"{RENAMED.code_quote}\n"}


def tree_of(folder, files):
    write(folder, files)
    return WorkTree(str(folder.resolve()), None)


def test_both_sides_are_shown_with_their_context(tmp_path):
    finding = FINDING._replace(replacements=(Replacement(2, 7, "--output-dir", "--out-dir"),))
    assert explain_text(finding, tree_of(tmp_path, FILES)).split("\n") == [
        "README.md:2: cli-flag-undefined --output-dir",
        "  `tool` no longer accepts `--output-dir`.",
        "",
        "Doc README.md:2",
        "  1 | # Tool",
        "> 2 |   tool --output-dir x",
        "  3 |",
        "  4 | 4",
        "  5 | 5",
        "",
        "Code cli.py:1",
        '> 1 | parser.add_argument("--out-dir")',
        "",
        "Why",
        f"  {CHECKS[finding.check].why} This change made the doc line false, or wrote it so.",
        "  DD-1a2b3c4d, high confidence, edit evidence",
        "",
        "Fix",
        "  Write `--out-dir`.",
        "  line 2: --output-dir -> --out-dir",
    ]


@pytest.mark.parametrize("files", [{}, {"cli.py": ""}, {"cli.py": "something = 'else'\n"}])
def test_a_removed_definition_is_quoted_without_the_lines_that_took_its_place(tmp_path, files):
    tree = tree_of(tmp_path, files)
    assert explain_json(FINDING, tree)["code_context"] == []
    assert f"  {FINDING.code_quote}\n  (the file no longer has this line there)" in explain_text(FINDING, tree)


def test_a_secret_in_the_context_is_masked(tmp_path):
    tree = tree_of(tmp_path, {"cli.py": f'{RENAMED.code_quote}\nDB_PASSWORD = "swordfish"\n'})
    assert explain_json(FINDING, tree)["code_context"][1] == {"line": 2, "text": 'DB_PASSWORD = "[masked]"'}
