"""Every patch is given to the real `git apply`, and the doc's bytes are compared afterwards."""

import os

import pytest
from report.samples import RENAMED
from repos import commit, git, make_repo

from docsdrift.model.findings import Location, Replacement
from docsdrift.repo.trees import WorkTree
from docsdrift.report.patch import make_patch, patch_for_terminal

posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows has no such file")
FIX = Replacement(2, 7, "--old", "--newer")
DOC = "# T\u00eftle\nr\u00fcn it --old x  \nlast\n"


def finding(path, *fixes, also=()):
    return RENAMED._replace(doc=Location(path, 2), also_at_lines=also, replacements=fixes)


def patch_of(root, *findings):
    return make_patch(findings, WorkTree.around(str(root)))


def apply(root, *findings):
    patch = patch_of(root, *findings)
    assert (patch.fixed, patch.left) == (len(findings), ())
    (root.parent / "fix.patch").write_bytes(patch.data)
    git(root, "apply", root.parent / "fix.patch")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize(
    "text",
    [
        pytest.param(DOC, id="LF"),
        pytest.param(DOC.replace("\n", "\r\n"), id="CRLF"),
        pytest.param(DOC.replace("\n", "\r"), id="CR"),
        pytest.param(DOC.replace("\n", "\r\n", 1), id="mixed"),
        pytest.param(DOC.rstrip(), id="no final newline"),
        pytest.param(DOC.removesuffix("\nlast\n"), id="the fix is on an unfinished line"),
        pytest.param(DOC.replace("# T", "# \x0c\x1cT"), id="characters that only Python takes for line ends"),
    ],
)
def test_all_other_bytes_are_kept(tmp_path, text, encoding):
    root = make_repo(tmp_path, {"a.md": text.encode(encoding)}, commit=False)
    apply(root, finding("a.md", FIX))
    assert (root / "a.md").read_bytes() == text.replace("--old", "--newer").encode(encoding)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_is_not_a_column(tmp_path, encoding):
    root = make_repo(tmp_path, {"a.md": "--old\n--old\n".encode(encoding)})
    apply(root, finding("a.md", Replacement(1, 0, "--old", "\u010a"), Replacement(2, 0, "--old", "b")))
    assert (root / "a.md").read_bytes() == "\u010a\nb\n".encode(encoding)


@pytest.mark.parametrize(
    "path",
    [
        "my docs/read me.md",
        "\u65e5\u672c/\u00df.md",
        "-a.md",
        "a b/a b.md",
        *(pytest.param(name, marks=posix_only) for name in ('a"b\\c.md', "a\nb.md", "a\tb c.md", "a.md ")),
    ],
)
def test_any_file_name(tmp_path, path):
    root = make_repo(tmp_path, {path: DOC})
    apply(root, finding(path, FIX))
    assert (root / path).read_bytes() == DOC.replace("--old", "--newer").encode()


def test_a_checkout_that_git_gave_crlf(tmp_path):
    root = make_repo(tmp_path, {"a.md": DOC, ".gitattributes": "*.md text eol=crlf\n"})
    (root / "a.md").unlink()
    git(root, "checkout", "a.md")
    apply(root, finding("a.md", FIX))
    assert (root / "a.md").read_bytes() == DOC.replace("--old", "--newer").replace("\n", "\r\n").encode()


def test_several_fixes_on_a_line_in_a_file_and_across_files(tmp_path):
    text = "".join("--old --old\n" if number in (2, 3, 9, 30) else f"{number}\n" for number in range(1, 31))
    root = make_repo(tmp_path, {"a.md": text, "b.md": DOC})
    left, right = ([Replacement(line, column, "--old", "--newer") for line in (2, 3, 9, 30)] for column in (0, 6))
    apply(root, finding("b.md", FIX), finding("a.md", *left), finding("a.md", *right), finding("a.md", *right))
    assert (root / "a.md").read_bytes() == text.replace("--old", "--newer").encode()
    assert git(root, "diff", "--name-only").split() == ["a.md", "b.md"]


@posix_only
def test_a_linked_doc_is_patched_at_its_target_once(tmp_path):
    root = make_repo(tmp_path, {"README.md": DOC})
    (root / "index.md").symlink_to("README.md")
    commit(root)
    apply(root, finding("README.md", FIX), finding("index.md", FIX))
    assert git(root, "diff", "--name-only") == "README.md"
    assert (root / "index.md").read_bytes() == DOC.replace("--old", "--newer").encode()


@pytest.mark.parametrize(
    ("stale", "reason"),
    [
        (finding("a.md"), "no fix is certain"),
        (finding("gone.md", FIX), "the doc cannot be read"),
        (finding("a.md", FIX._replace(column=6)), "the doc does not have the expected text there"),
        (finding("a.md", FIX, FIX._replace(line=99)), "the doc does not have the expected text there"),
        (finding("a.md", FIX, Replacement(2, 9, "old", "x")), "it overlaps another fix"),
        (finding("a.md", FIX._replace(new="\u65e5")), "the doc's encoding cannot hold the new text"),
        (finding("a.md", FIX._replace(new="a\nb")), "the text looks like a secret, or holds control characters"),
    ],
)
def test_what_cannot_be_patched_is_named(tmp_path, stale, reason):
    patch = patch_of(make_repo(tmp_path, {"a.md": DOC.encode("cp1252")}, commit=False), stale)
    assert (patch.data, patch.fixed, [why for _, why in patch.left]) == (b"", 0, [reason])


def test_a_finding_fixed_in_part_is_not_counted_as_fixed(tmp_path):
    patch = patch_of(make_repo(tmp_path, {"a.md": DOC}), finding("a.md", FIX, also=(3,)))
    assert b"--newer" in patch.data
    assert (patch.fixed, [why for _, why in patch.left]) == (0, ["only in part: no fix is certain at line 3"])


def test_a_terminal_gets_no_escape_sequence_from_the_doc():
    assert patch_for_terminal(b" a\x1b[2J\r\n-b\n+c\n", colour=False) == " a\n-b\n+c"
