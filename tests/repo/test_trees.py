"""What the working tree and the index hold where the disk alone would mislead."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from cli.tool_project import DEAD, DEAD_LINK, README, RENAME, RENAMED, ROOT, brief, make_project, run_program
from repos import commit, git, git_environment, write
from safety.rig import found, posix_only, run, skipped

from docsdrift.repo.trees import WorkTree, index_tree

CLOSED = "a folder that cannot be listed (Permission denied)"


def scan_with_closed(root, folder, permissions, *mode):
    """The findings, and the skipped paths with their reasons."""
    command = [sys.executable, "-m", "docsdrift", "--json", *mode]
    if os.getuid() == 0:  # root reads everything, so the child gives that right up
        if not shutil.which("setpriv"):
            pytest.skip("as root, this needs setpriv")
        command = ["setpriv", "--inh-caps=-all", "--bounding-set=-dac_override,-dac_read_search", *command]
    (root / folder).chmod(permissions)
    try:
        done = run_program(command, root, PYTHONPATH=ROOT)
    finally:
        (root / folder).chmod(0o755)
    assert done.status in (0, 1), done.err
    report = json.loads(done.out)
    return brief(report["findings"]), {entry["path"]: entry["reason"] for entry in report["skipped"]}


@posix_only
@pytest.mark.parametrize("mode", [(), ("--since", "HEAD")], ids=["plain", "since"])
@pytest.mark.parametrize(
    ("permissions", "findings", "named"),
    [
        pytest.param(0o000, [], {"docs": CLOSED, "docs/guide.md": "Permission denied"}, id="closed"),
        pytest.param(0o444, [], {"docs/guide.md": "Permission denied"}, id="may be listed, not entered"),
        pytest.param(
            0o111, [("path-missing", "gone.md", "docs/guide.md:1")], {"docs": CLOSED}, id="may be entered, not listed"
        ),
    ],
)
def test_a_changed_doc_in_a_closed_folder_is_named(tmp_path, mode, permissions, findings, named):
    root = make_project(tmp_path, edited={"docs/guide.md": "[a](../gone.md)\n"})
    assert scan_with_closed(root, "docs", permissions, *mode) == (findings, named)


@posix_only
@pytest.mark.parametrize("mode", [(), ("--no-git",), ("--since", "HEAD")], ids=["plain", "no git", "since"])
@pytest.mark.parametrize("folder", ["new", "it's ünknown/v1.0"])
def test_a_closed_folder_that_git_does_not_track_is_named(tmp_path, mode, folder):
    root = make_project(tmp_path, edited={f"{folder}/a.md": "[a](gone.md)\n"})
    assert scan_with_closed(root, folder, 0, *mode) == ([], {folder: CLOSED})


@posix_only
def test_a_closed_folder_that_git_ignores_is_not_named(tmp_path):
    root = make_project(tmp_path, {".gitignore": "data/\n"}, {"data/a.md": ""})
    assert scan_with_closed(root, "data", 0) == ([], {})


@posix_only
@pytest.mark.parametrize("mode", [(), ("--no-git",), ("--since", "HEAD")], ids=["plain", "no git", "since"])
def test_code_in_a_closed_folder_is_unknown_and_not_gone(tmp_path, mode):
    findings, named = scan_with_closed(make_project(tmp_path), "sprig", 0, *mode)
    assert (findings, named["sprig"]) == ([], CLOSED)


@posix_only
@pytest.mark.parametrize(("folder", "edit", "finding"), [("docs", DEAD_LINK, DEAD), ("sprig", RENAME, RENAMED)])
def test_staged_files_of_a_closed_folder_are_read_from_the_index(tmp_path, folder, edit, finding):
    root = make_project(tmp_path, edited=edit)
    git(root, "add", "--all")
    assert scan_with_closed(root, folder, 0, "--staged") == ([finding], {})


def checkout_with_links(tmp_path, files, links, symlinks=False):
    """A clone in which each link is a text file, unless `symlinks` is set."""
    origin = make_project(tmp_path, files)
    for path, target in links.items():
        write(tmp_path, {"target": target})
        blob = git(origin, "hash-object", "-w", tmp_path / "target")
        git(origin, "update-index", "--add", "--cacheinfo", f"120000,{blob},{path}")
    git(origin, "commit", "--quiet", "--message=Links")
    git(tmp_path, "clone", "--quiet", f"--config=core.symlinks={symlinks}", origin, "clone")
    return tmp_path / "clone"


@pytest.mark.parametrize("symlinks", [False, pytest.param(True, marks=posix_only)])
def test_a_link_that_is_checked_out_as_text_is_still_a_link(tmp_path, symlinks):
    links = {"manual": "docs", "GUIDE.md": "manual/guide.md", "docs/index.md": "../README.md"}
    page = "[a](manual/guide.md) [b](GUIDE.md#guide) [c](docs/index.md#sprig)\n"
    root = checkout_with_links(tmp_path, {"a.md": page}, links, symlinks)
    assert (root / "manual").is_symlink() == symlinks
    assert found(root, "--checks=+anchor-missing") == []
    work = WorkTree.around(str(root))
    assert "GUIDE.md" in work.paths
    assert work.read("GUIDE.md") == work.read("docs/guide.md")
    write(root, RENAME | {"b.md": "[a](manual/guide.md)\n"})
    git(root, "add", "--all")
    assert found(root, "--since", "HEAD") == found(root, "--staged") == [RENAMED]


@pytest.mark.parametrize(
    ("target", "reason"),
    [
        ("../outside.py", "a link that leaves the repository"),
        ("/outside.py", "a link that leaves the repository"),
        ("linked.py", "a link that loops or leads nowhere"),
        ("gone.py", "a link that loops or leads nowhere"),
        (".env", "a link to a file that is never opened"),
        (".git/config", "a link to a file that is never opened"),
    ],
)
def test_a_link_as_text_is_followed_no_further_than_a_real_one(tmp_path, target, reason):
    root = checkout_with_links(tmp_path, {".env": "A=1\n"}, {"linked.py": target})
    write(tmp_path, {"outside.py": "import argparse\n"})
    assert skipped(root) == {"linked.py": reason}


@posix_only
def test_a_file_that_replaced_a_link_is_read(tmp_path):
    root = checkout_with_links(tmp_path, {}, {"a.md": "README.md"}, symlinks=True)
    (root / "a.md").unlink()
    write(root, {"a.md": "[a](gone.md)\n"})
    assert found(root) == [("path-missing", "gone.md", "a.md:1")]


@pytest.mark.parametrize("then", [{}, {"docs/manual.md": False}], ids=["on disk", "deleted again"])
def test_a_file_that_is_only_intended_to_be_added_is_not_staged(tmp_path, then):
    root = make_project(tmp_path, edited=DEAD_LINK | {"docs/manual.md": "# Manual\n"})
    git(root, "add", "docs/guide.md")
    git(root, "add", "--intent-to-add", "docs/manual.md")
    write(root, then)
    assert found(root, "--staged") == [DEAD]


def test_a_staged_deletion_stands_though_the_file_is_intended_to_be_added_again(tmp_path):
    root = make_project(tmp_path)
    git(root, "rm", "--cached", "docs/guide.md")
    git(root, "add", "--intent-to-add", "docs/guide.md")
    assert found(root, "--staged") == [("path-missing", "docs/guide.md", "README.md:9")]


@pytest.mark.parametrize(("mode", "apply"), [("--staged", ["--index"]), ("--since=HEAD", [])])
def test_the_patch_applies_where_git_converts_line_ends(tmp_path, mode, apply):
    git(tmp_path, "clone", "--quiet", "--config=core.autocrlf=true", make_project(tmp_path), "clone")
    root = tmp_path / "clone"
    write(root, RENAME)
    git(root, "add", "--all")
    command = [sys.executable, "-m", "docsdrift", root, mode, "--diff"]
    patch = subprocess.run(command, cwd=ROOT, env=git_environment(), capture_output=True).stdout
    write(tmp_path, {"fix.patch": patch})
    git(root, "apply", *apply, tmp_path / "fix.patch")
    assert (root / "README.md").read_bytes() == README.replace("output-dir", "out-dir").replace("\n", "\r\n").encode()
    assert run(root, mode).status == 0


@posix_only
def test_a_link_in_the_index_reads_as_its_target(tmp_path):
    root = make_project(tmp_path)
    (root / "a.md").symlink_to("README.md")
    commit(root)
    assert index_tree(WorkTree.around(str(root))).read("a.md") == README.encode()
