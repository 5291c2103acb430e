"""History follows all of a page's files, a cut list says so, and a change gives a lead only for a line about it."""

from checks.samples import fenced, pyproject
from repos import commit, make_repo, write
from scans import full_scan, play, table

from docsdrift.checks.tasks import make_target_missing
from docsdrift.report.summary import other_lines, places

PROJECT = {"pyproject.toml": pyproject("kiln"), "kiln/__init__.py": ""}
PARTS = "abcdefghi"


@table(
    "definition, mention",
    ("flags", 'parser.add_argument("--{0}-{1}")\n', "The `--gone-{0}` option goes with `--kept-{0}`.\n\n"),
    ("variables", 'os.getenv("KILN_{0}_{1}")\n', "Set `KILN_GONE_{0}` and `KILN_KEPT_{0}`.\n\n"),
    ("subcommands", 'commands.add_parser("{0}-{1}")\n', "```sh\nkiln gone-{0}\nkiln kept-{0}\n```\n\n"),
)
def test_history_proves_a_removal_in_each_file_of_a_page(tmp_path, definition, mention):
    spelled = str.upper if "KILN" in mention else str.lower

    def modules(*words):
        return {
            f"kiln/part_{part}.py": "import argparse, os\ncommands = parser.add_subparsers()\n"
            + "".join(definition.format(spelled(word), spelled(part * 3)) for word in words)
            for part in PARTS
        }

    doc = "".join(mention.format(spelled(part * 3)) for part in PARTS)
    root = make_repo(tmp_path, PROJECT | modules("kept", "gone") | {"README.md": doc})
    write(root, modules("kept"))
    commit(root)
    result = full_scan(root, checks=("cli-flag-undefined", "env-undefined", "cli-command-undefined"))
    assert [finding.evidence for finding in result.findings] == ["history"] * len(PARTS)


def test_a_cut_list_of_included_makefiles_leaves_a_note(tmp_path, monkeypatch):
    monkeypatch.setattr(make_target_missing, "_MAX_INCLUDED", 2)
    files = {"Makefile": "include a.mk b.mk\n", "a.mk": "fire:\n\ttrue\n", "b.mk": "cool:\n\ttrue\n"}
    root = make_repo(tmp_path, files | {"README.md": fenced("make fire")})
    assert "only 2 of the files that Makefile includes were read" in full_scan(root).notes


def test_an_import_of_a_renamed_package_gives_a_lead(tmp_path):
    code = "def fire(pot):\n    return pot.bake()\n"
    doc = fenced("from numpy import array", "from kiln import fire", language="python")
    before = PROJECT | {"kiln/__init__.py": code, "README.md": doc}
    result = play(tmp_path, "edit", before, {"kiln/__init__.py": False, "oven/__init__.py": code})
    assert [str(lead.doc) for lead in result.in_doubt] == ["README.md:3"]


@table(
    "doc",
    ("one release", "To install a specific version:\n\n" + fenced("pip install kiln==1.4.0")),
    ("one release, says a comment", fenced("pip install kiln==1.4.0  # the last release with gas")),
    ("no upgrade", "Those who cannot upgrade yet should run:\n\n" + fenced("pip install kiln==1.4.0")),
    ("an earlier series", "## kiln 1.x\n\n" + fenced("pip install kiln==1.4.0")),
    ("one feature", "The `--watch` flag requires Python 3.9 or newer.\n"),
)
def test_a_version_that_is_not_about_the_change_is_not_put_in_doubt(tmp_path, doc):
    manifest = '[project]\nname = "kiln"\nversion = "{}"\nrequires-python = ">={}"\n'
    before = {"pyproject.toml": manifest.format("1.4.0", "3.9"), "README.md": doc}
    result = play(tmp_path, "edit", before, {"pyproject.toml": manifest.format("2.0.0", "3.11")})
    assert (result.findings, len(result.withheld)) == ((), 1)
    assert result.in_doubt == ()


def test_one_last_line_number_is_named_and_not_counted(tmp_path):
    (finding,) = play(tmp_path, "edit", {"README.md": "[a](a.txt)\n", "a.txt": ""}, {"a.txt": False}).findings
    assert places(finding._replace(also_at_lines=tuple(range(2, 8)))) == "README.md:1, 2, 3, 4, 5, 6, 7"
    assert places(finding._replace(also_at_lines=tuple(range(2, 9)))) == "README.md:1, 2, 3, 4, 5, 6 and 2 more"
    assert other_lines(finding._replace(also_at_lines=tuple(range(2, 23)))).endswith("21, 22")
