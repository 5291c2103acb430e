"""A report that lists nothing says so when it has reason to doubt that."""

import pytest
from cli.tool_project import CLI, RENAME
from repos import commit, write


def test_a_name_that_the_surface_finds_in_the_docs_is_not_passed_over(project, report):
    code = 'import os\nos.environ.get("SPRIG_MODE")\n'
    project(
        {"sprig/mode.py": code, "docs/guide.md": "```text\nmode comes from SPRIG_MODE\n```\n"},
        {"sprig/mode.py": code.replace("MODE", "STYLE") + 'FORMER_NAMES = ["SPRIG_MODE"]\n'},
    )
    now = report("--since", "HEAD", "--surface")
    assert now["findings"] == []
    assert [note.partition(".md")[2][:36] for note in now["notes"]] == [":2 names SPRIG_MODE, which is gone. "]
    assert report("--since", "HEAD", "--surface", "README.md")["notes"] == []


def test_a_name_that_is_reported_needs_no_note(project, report):
    project(edited=RENAME)
    now = report("--since", "HEAD", "--surface")
    assert (now["total"], now["notes"]) == (1, [])


def test_a_finding_that_a_commit_turns_into_a_doubt_leaves_a_note(project, report):
    table = 'import argparse\nargparse.ArgumentParser().add_argument("--other")\nKEY = "output-dir"\n'
    without = CLI.replace('    parser.add_argument("--output-dir", dest="target")\n', "")
    root = project({"sprig/table.py": table}, {"sprig/cli.py": without})
    assert report()["total"] == 1
    commit(root)
    now = report()
    assert now["total"] == 0
    assert now["notes"][0].startswith("the last commit removed --output-dir")
    assert report("--since", "HEAD~1")["total"] == 1
    write(root, {"other.txt": "text\n"})
    commit(root)
    assert report()["notes"] == []


@pytest.mark.parametrize(
    ("comment", "said"),
    [
        (
            "skip path-mising",
            "names path-mising, which is no check, so that name has no effect; did you mean path-missing",
        ),
        ("off path-missing, env-undefind: why", "names env-undefind, which is no check"),
        ("skip evn-undefind", "evn-undefind is taken for its reason, so it applies to every check"),
        ("skip path_missing", "the check path-missing goes right after the verb"),
        ("ignore", "`docs-drift: ignore` does nothing"),
        ("skip path-missing: built at install-time", None),
        ("skip well-known file", None),
    ],
)
def test_a_mistyped_skip_comment_is_named(project, report, comment, said):
    project(edited={"docs/more.md": f"# More\n\n<!-- docs-drift: {comment} -->\nText.\n"})
    for mode in ((), ("--since", "HEAD")):
        notes = report(*mode)["notes"]
        assert [note.startswith("docs/more.md:3: ") and said in note for note in notes] == ([True] if said else [])


def test_a_file_that_does_not_parse_has_its_line_named(project, report):
    project(edited={"sprig/cli.py": "type Name = str\nimport argparse\nx = = 1\n" + CLI})
    (note,) = report("--since", "HEAD")["notes"]
    assert note.startswith("sprig/cli.py could not be parsed, as line 3 is not valid in Python 3.")


def test_a_rename_is_found_in_a_file_with_the_syntax_of_a_newer_python(project, report):
    newer = 'type Name = str\ndef show[T](row: T): return f"{row["id"]}"\n'
    project({"sprig/cli.py": CLI + newer}, {"sprig/cli.py": RENAME["sprig/cli.py"] + newer})
    now = report("--since", "HEAD")
    assert (now["total"], now["skipped"], now["notes"]) == (1, [], [])
