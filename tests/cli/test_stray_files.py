"""The check `stray-file`."""

import json
import os

import pytest
from cli.tool_project import RENAME
from repos import git, make_repo, write

ON = ("--checks", "+stray-file")
HELD = "never-to-be-shown"
STRAY = {
    ".env": "secrets",
    "deploy/prod.pem": "secrets",
    "deploy/secret.yaml": "secrets",
    "examples/bot/.env": "secrets",
    "docs/.DS_Store": "left by a system",
    "tests/.DS_Store": "left by a system",
    "sprig/cli.py.orig": "left by a system",
    "sprig/cli.pyc": "output of a build",
    ".coverage": "output of a build",
    "FIX_SUMMARY.md": "one-off report",
    "docs/PHASE-2-COMPLETE.md": "one-off report",
}


def names(report):
    return sorted(finding["name"] for finding in report["findings"])


def commit(root):
    git(root, "add", "--force", ".")
    git(root, "commit", "-m", "more")


def test_each_kind_is_reported_untracked_staged_and_committed(project, report):
    root = project(edited=dict.fromkeys(STRAY, HELD))
    untracked = report("--since", "HEAD", *ON)
    assert names(untracked) == sorted(STRAY)
    assert [one for one in untracked["findings"] if STRAY[one["doc"]] not in one["problem"]] == []
    assert names(report("--staged", *ON)) == []
    git(root, "add", "--force", ".")
    assert report("--staged", *ON)["findings"] == untracked["findings"]
    commit(root)
    assert report("--since", "HEAD^", *ON)["findings"] == untracked["findings"]
    assert names(report("--since", "HEAD", *ON)) == []


def test_files_that_belong_are_not_reported(project, report):
    belong = (
        ".env.example", "tests/keys/server.pem", "fixtures/app/node_modules/a/index.js", "testdata/a.orig",
        "build/release.sh", "docs/SUMMARY.md", "docs/bug-report.md", ".github/ISSUE_TEMPLATE/BUG_REPORT.md",
        "AUDIT_REPORT.md", "docs/LOAD_RESULTS.md", "dist/second.js", "sprig/distance.py", ".npmrc", "en/auth.json",
        "scripts/dist", "tools/.venv", "sprig/venv/make.py", "chart/templates/secret.yaml", "examples/tls/key.pem",
    )  # fmt: skip
    links = {"docs/guide.md": "See the [audit](../AUDIT_REPORT.md).\n", "menu.yml": "- LOAD_RESULTS\n"}
    project({"dist/first.js": "1"}, dict.fromkeys(belong, "text\n") | links)
    assert names(report("--since", "HEAD", *ON)) == []


def test_a_deletion_an_edit_and_a_move_are_not_reported(project, report):
    root = project({"old/.env": "1", "old/FIX_SUMMARY.md": "1", "a.pem": "1", "b.pem": "1", ".DS_Store": "1"})
    git(root, "mv", "old", "new")
    git(root, "rm", "a.pem", ".DS_Store")
    write(root, {"b.pem": "2"})
    git(root, "add", ".")
    assert names(report("--staged", *ON)) == names(report("--since", "HEAD", *ON)) == []


def test_a_staged_secret_counts_even_if_it_is_gone_from_the_disk(project, drift):
    root = project(edited={".env": HELD})
    git(root, "add", ".env")
    os.remove(".env")
    status, out, _ = drift("--staged", *ON)
    assert (status, "1 new finding in 1 file from the staged changes. Read 1 changed file." in out) == (1, True)


def test_before_the_first_commit(tmp_path, monkeypatch, report):
    root = make_repo(tmp_path, {"README.md": "# a\n"})
    git(root, "checkout", "--orphan", "fresh")
    write(root, {".env": HELD})
    git(root, "add", ".")
    monkeypatch.chdir(root)
    assert names(report("--staged", *ON)) == [".env"]


def test_a_virtual_environment_of_any_name_is_known_by_its_packages(project, report):
    project(edited={"py311/lib/site-packages/twig/a.py": "1"})
    assert names(report("--since", "HEAD", *ON)) == ["py311/lib/site-packages"]


@pytest.mark.parametrize("folder", ["venv", ".venv", "api/.venv"])
def test_a_virtual_environment_of_a_usual_name_is_one_finding(project, report, folder):
    files = ("pyvenv.cfg", "lib/site-packages/twig/a.py", "lib/site-packages/twig/__pycache__/a.pyc")
    project(edited={f"{folder}/{file}": "1" for file in files})
    assert names(report("--since", "HEAD", *ON)) == [folder]


def test_a_folder_of_output_is_one_finding(project, report):
    files = (
        "web/node_modules/a/i.js",
        "web/node_modules/b/dist/i.js",
        "web/node_modules/k.pem",
        "tests/__pycache__/a.pyc",
    )
    project(edited=dict.fromkeys(files, "1"))
    assert names(report("--since", "HEAD", *ON)) == ["tests/__pycache__", "web/node_modules"]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("", ["--output-dir"]),
        ("--checks all", ["--output-dir", ".env", "docs/.DS_Store"]),
        ("--checks stray-file", [".env", "docs/.DS_Store"]),
        ("--checks all,-stray-file", ["--output-dir"]),
        ("--checks stray-file --min-confidence high", ["docs/.DS_Store"]),
        ("--checks +stray-file docs", ["docs/.DS_Store"]),
    ],
)
def test_choosing_it(project, report, arguments, expected):
    project(edited={".env": HELD, "docs/.DS_Store": "1", **RENAME})
    assert [name for name in names(report("--since", "HEAD", *arguments.split())) if name != "--out-dir"] == expected


def test_a_full_scan_has_no_new_files(project, drift, report):
    project(edited={".env": HELD})
    assert names(report(*ON)) == []
    status, _, err = drift("--checks", "stray-file")
    assert (status, "add --since REV or --staged" in err) == (2, True)


def test_the_ways_out(project, drift, report):
    settings = 'checks = ["+stray-file"]\nignore_paths = ["dist/**", ".env"]'
    root = project({".docs-drift.toml": settings}, {"dist/a.js": "1", "dist/b.js": "1", ".env": "1", "a.key": "1"})
    found = report("--since", "HEAD")
    assert (names(found), found["suppressed"]) == (["a.key"], {"ignore_paths": 2})
    write(root, {".docs-drift-baseline.json": json.dumps(found)})
    assert "1 kept" in drift("--write-baseline").out
    assert report("--since", "HEAD")["suppressed"] == {"baseline": 1, "ignore_paths": 2}


@pytest.mark.parametrize(
    ("shape", "shown"),
    [
        ("--format=text", ".env: stray-file .env\n"),
        ("--format=json", '"doc": ".env",'),
        ("--format=markdown", "- **`.env`**: "),
        ("--format=github", "::error file=.env,title=stray-file .env::"),
        ("--format=sarif", '"startLine": 1\n'),
        ("--diff", "not patched: .env: stray-file .env: no fix is certain"),
    ],
)
def test_each_format_shows_a_finding_that_has_no_line(project, drift, shape, shown):
    project(edited={".env": HELD})
    status, out, err = drift("--since", "HEAD", *ON, shape)
    assert (status, shown in out + err, HELD in out + err) == (1, True, False)


def test_its_id_is_explained(project, drift, report):
    project(edited={".env": HELD})
    (finding,) = report("--since", "HEAD", *ON)["findings"]
    status, out, _ = drift("--explain", finding["id"])
    assert (status, "This change added the file." in out, HELD in out) == (0, True, False)
    assert json.loads(drift("--explain", finding["id"], "--json").out)["doc_context"] == []
