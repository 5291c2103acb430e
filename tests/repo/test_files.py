"""Reads from disk, and bytes to text."""

import os

import pytest
from repos import write
from safety.rig import posix_only

from docsdrift.model.errors import Unreadable
from docsdrift.repo.files import Disk, as_text, as_utf8, encoding_of, legible_text


@pytest.fixture
def disk(tmp_path):
    write(tmp_path, {"outside.md": "outside", "repo/docs/a.md": "inside", "repo/.git/config": "a", "repo/.env": "a"})
    return Disk(str(tmp_path.resolve() / "repo"))


@pytest.mark.parametrize("path", ["../outside.md", "docs/../../outside.md", ".git/config", "docs/../.env", "a\0"])
def test_no_spelling_of_a_path_leads_out(disk, path):
    with pytest.raises(Unreadable):
        disk.read(path)


@pytest.mark.parametrize(("path", "content"), [(".env", b""), ("docs", b""), ("gone", None), ("docs/a.md/b", None)])
def test_what_is_not_opened(disk, path, content):
    assert disk.read(path) == content


@posix_only
def test_links_are_followed_only_inside(disk):
    for name, target in {"a.md": "docs/a.md", "manual": "docs", "up": "..", "store": ".git"}.items():
        os.symlink(target, os.path.join(disk.root, name))
    assert disk.read("a.md") == disk.read("manual/a.md") == b"inside"
    for path in ("up/outside.md", "store/config"):
        with pytest.raises(Unreadable):
            disk.read(path)


@posix_only
def test_a_file_swapped_for_a_link_after_the_check_is_not_followed(disk, monkeypatch):
    path, real_open = os.path.join(disk.root, "docs/a.md"), os.open

    def swap_and_open(*arguments):
        os.unlink(path)
        os.symlink("../.env", path)
        return real_open(*arguments)

    with monkeypatch.context() as patch, pytest.raises(Unreadable):
        patch.setattr(os, "open", swap_and_open)
        disk.read("docs/a.md")


@pytest.mark.parametrize(
    ("data", "text", "legible"),
    [
        pytest.param(("語" * 600).encode("utf-16"), "語" * 600, "語" * 600, id="UTF-16 with no zero byte"),
        pytest.param("“café”".encode("cp1252"), "\udc93caf\udce9\udc94", "“café”", id="Windows-1252"),
        pytest.param("café".encode() + b"\x92s", "café\udc92s", "café’s", id="one pasted byte"),
        pytest.param(b"a\x81b", "a\udc81b", "a\ufffdb", id="a byte that Windows-1252 lacks"),
        pytest.param(b"one\0two", "one\0two", "one\0two", id="one stray NUL"),
        pytest.param(b"a\r\nb\rc\x0cd", "a\nb\nc\x0cd", "a\nb\nc\x0cd", id="line ends"),
    ],
)
def test_bytes_become_text(data, text, legible):
    assert (as_text(data), legible_text(data)) == (text, legible)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"], ids=["no mark", "mark"])
def test_text_is_what_its_encoding_decodes_to(encoding, mark):
    data = f"{mark}# Café 語 🙂\n".encode(encoding)
    assert as_text(data) == legible_text(data) == data.decode(encoding_of(data), "surrogateescape") == "# Café 語 🙂\n"


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(b"\x7fELF\x02\x01\x01\0\0\0\0\0", id="a program"),
        pytest.param(b"\0asm\x01\0\0\0\x01\x85\x80\x80\x80\0\0\0", id="WebAssembly, which starts like UTF-16"),
        pytest.param(b"\0\0\0\x18ftypmp42\0\0\0\0", id="a video, which starts like UTF-32"),
        pytest.param(b"\0" * 500, id="zeroed by a crash"),
        pytest.param("# Guide\n".encode("utf-16")[:-1], id="UTF-16 cut inside a character"),
    ],
)
def test_what_is_not_text_is_empty(data):
    assert (as_text(data), as_utf8(data)) == ("", b"")
