"""A report that lists nothing says so when it has reason to doubt that."""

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
