"""Each kind of injection makes the change that it says, and misses and stray findings are counted."""

import pytest
from repos import git


def test_every_kind_is_injected_and_found(project):
    done = project.run("inject")
    assert sorted((entry["kind"], entry["name"], entry["doc"]) for entry in done.result["injections"]) == [
        ("default", "--batch-size", "README.md:5"),
        ("flag-refactoring", "--batch-size", "README.md:5"),
        ("flag-refactoring", "--dry-run", "README.md:6"),
        ("flag-string", "--batch-size", "README.md:5"),
        ("flag-string", "--dry-run", "README.md:6"),
        ("flag-string", "--quiet", "README.md:7"),
        ("linked-file", "docs/guide.md", "README.md:9"),
        ("script", "lint", "README.md:14"),
        ("target", "check", "README.md:15"),
        ("variable", "TOOL_HOME", "README.md:9"),
    ]
    assert done.result["summary"] == {"injections": 10, "since": 10, "plain": 10, "unrelated": 0, "crashes": 0}
    assert git(project.root, "status", "--porcelain") == ""


def test_only_a_refactoring_renames_identifiers(project, tmp_path):
    for kind, use in (("flag-string", "arguments.batch_size"), ("flag-refactoring", "arguments.batch_zorble")):
        kept = tmp_path / kind
        project.run("inject", "--only", project.name, "--kind", kind, "--name=--batch-size", "--keep", kept)
        code = (kept / "cli.py").read_text()
        assert '"--batch-zorble"' in code and use in code
        assert git(kept, "status", "--porcelain") == "M cli.py"


def test_a_name_that_the_scanner_passes_over_is_still_drawn_and_counts_as_a_miss(project):
    project.change("README.md", "# tool\n", "---\nstatus: draft\n---\n# tool\n")
    done = project.run("inject", "--kind", "variable")
    assert done.result["summary"] == {"injections": 1, "since": 0, "plain": 0, "unrelated": 0, "crashes": 0}
    assert "missed since+plain: --only acme/tool --kind variable --name=TOOL_HOME" in done.said


def test_a_new_finding_about_another_name_is_counted_and_an_old_one_is_not(project):
    project.change("README.md", "guide.md", "absent.md")
    project.change("Makefile", "check:\n", "dry_run:\n\techo\ncheck:\n")
    project.change("package.json", '"lint"', '"lint": "eslint", "dry-run.all"')
    project.change("README.md", "make check", "make dry_run\nnpm run dry-run.all")
    [entry] = project.run("inject", "--kind", "flag-refactoring", "--name=--dry-run").result["injections"]
    assert {finding["name"] for finding in entry["unrelated"]} == {"dry-run.all"}


@pytest.mark.parametrize(
    ("kind", "path", "old", "new"),
    [
        pytest.param("target", "Makefile", "check:\n", "%:\n\techo\ncheck:\n", id="a rule accepts any target"),
        pytest.param("script", "package.json", "eslint", "lint --all", id="a program has the script's name"),
        pytest.param("variable", "README.md", "Set the", "<!-- Set the", id="the mention is in a comment"),
    ],
)
def test_a_change_that_would_mislead_nobody_is_not_made(project, kind, path, old, new):
    project.change(path, old, new)
    done = project.run("inject", "--kind", kind)
    assert (done.status, "nothing to inject" in done.said) == (2, True)
