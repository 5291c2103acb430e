"""The speed benchmark does the work that it times. No time is asserted."""

from pathlib import Path

from repos import git

SMALL = ("--files", "40", "--runs", "1")


def statuses(done):
    return {row["row"]: row["status"] for row in done.result["rows"]}


def test_the_rows_run_on_a_generated_tree_and_leave_it_clean(project, tmp_path):
    rows = "first-edit,later-edit,other-file,terminal,rename,since,clean,plain,second-scan,load,read-only"
    rows += ",real-scans"
    options = ("--tree", tmp_path / "tree", "--beside", Path(__file__).parents[2], "--rows", rows)
    done = project.run("speed", *SMALL, *options, clones=False)
    assert done.status == 0, done.said
    assert [row for row, status in statuses(done).items() if status not in ("met", "missed")] == ["real-scans"]
    figures = {row["row"]: row.get("figures") for row in done.result["rows"]}
    assert (figures["plain"]["findings"], figures["since"]["findings"]) == (0, 3)
    assert "x_beside" in figures["rename"]
    assert done.result["tree"] == {"origin": "generated", "files": 45}
    assert git(tmp_path / "tree", "status", "--porcelain") == ""


def test_every_fault_is_found_in_a_tree_with_many(project):
    done = project.run("speed", "--files", "3000", "--runs", "1", "--rows", "x10-findings", clones=False)
    assert done.status == 0, done.said
    assert statuses(done)["x10-findings"] in ("met", "missed")


def test_the_rows_that_bring_their_own_trees_run(project):
    rows = "long-session,x10-members,x10-members-full"
    done = project.run("speed", *SMALL, "--edits", "4", "--rows", rows, clones=False)
    assert done.status == 0, done.said
    assert set(statuses(done).values()) <= {"met", "missed"}


def test_a_rename_that_draws_no_finding_fails_its_row(project, tmp_path):
    tree = tmp_path / "tree"
    project.run("speed", *SMALL, "--tree", tree, "--rows", "plain", clones=False)
    git(tree, "rm", "-r", "README.md", "docs")
    git(tree, "commit", "--message", "Remove the docs")
    done = project.run("speed", *SMALL, "--tree", tree, "--rows", "rename,since", clones=False)
    assert (done.status, statuses(done)) == (1, {"rename": "failed", "since": "failed"})


def test_a_repository_that_it_did_not_build_is_refused(project):
    done = project.run("speed", *SMALL, "--tree", project.root, "--rows", "rename", clones=False)
    assert (done.status, "was not built by this benchmark" in done.said) == (2, True)


def test_real_repositories_are_measured_beside_another_checkout(project):
    for number in range(4):
        project.change("cli.py", "# private", f"# {number} # private")
    project.change("cli.py", "--dry-run", "--pretend")
    options = (
        "--only",
        project.name,
        "--beside",
        Path(__file__).parents[2],
        "--rows",
        "real-scans,real-since,real-edits",
    )
    done = project.run("speed", *SMALL, *options)
    assert done.status == 0, done.said
    scans, since, edits = (row["figures"] for row in done.result["rows"])
    assert {"tool_seconds", "tool_git_seconds", "tool_beside_seconds", "x_beside", "peak_mb"} <= scans.keys()
    assert (since["commits"], since["findings"], since["beside_findings"], "x_beside" in since) == (2, 1, 1, True)
    assert (edits["calls"], edits["findings"], edits["beside_findings"]) == (2, 1, 1)


def test_a_folder_that_is_no_checkout_is_refused(project):
    done = project.run("speed", "--beside", project.root)
    assert (done.status, "is not a checkout of docs-drift" in done.said) == (2, True)
