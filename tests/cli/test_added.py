import pytest
from cli.tool_project import CLI, README, brief

TABLE = "\n| Option | Does |\n| --- | --- |\n" + "".join(
    f"| `{flag}` | Something. |\n" for flag in ("--output-dir", "--retries", "--verbose")
)
LISTED = {"README.md": README + TABLE}
GROWN = {"sprig/cli.py": CLI.replace("    start(", '    parser.add_argument("--dry-run")\n    start(')}


def test_a_list_that_lacks_a_new_name_is_shown_and_leaves_the_status_clean(project, report):
    project(LISTED, GROWN)
    found = report("--since", "HEAD")
    assert (found["total"], brief(found["added"])) == (0, [("cli-flag-undocumented", "--dry-run", "README.md:15")])
    assert report()["added"] == []


@pytest.mark.parametrize("shape", ["text", "markdown", "github"])
def test_no_all_clear_contradicts_it(project, drift, shape):
    project(LISTED, GROWN)
    status, out, _ = drift("--since", "HEAD", "--format", shape)
    assert (status, "--dry-run" in out, "README.md:15" in out) == (0, True, True)
    assert "New names are missing from 1 doc." in out
    assert "No new drift" not in out


def test_its_id_is_explained(project, drift, report):
    project(LISTED, GROWN)
    (entry,) = report("--since", "HEAD")["added"]
    status, out, _ = drift("--explain", entry["id"], "--since", "HEAD")
    assert (status, "This change added the name" in out) == (0, True)


def test_only_docs_below_the_path_are_listed(project, report):
    project(LISTED, GROWN)
    assert report("--since", "HEAD", "docs")["added"] == []


def test_what_an_opt_in_check_reports_is_not_said_twice(project, report):
    project(LISTED, GROWN)
    found = report("--since", "HEAD", "--checks", "all")
    assert [one["name"] for one in found["findings"] + found["added"]].count("--dry-run") == 1
