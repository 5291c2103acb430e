"""Safe reads of files on disk, and the one place that turns bytes into text."""

import json
import os
import posixpath
import stat
import sys
from itertools import accumulate

from ..model.errors import Unreadable
from .secrets import is_secret

MAX_FILE_BYTES = 4 << 20
TOO_LARGE = f"larger than {MAX_FILE_BYTES >> 20} MiB"
_LEADS_NOWHERE = "a link that loops or leads nowhere"
_LEADS_OUT = "a link that leaves the repository"
_OPEN = os.O_RDONLY | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
_BINARY_NAMES = (
    "png jpg jpeg gif webp avif ico icns bmp tif tiff psd svg pdf mp3 mp4 m4a mov webm ogg wav flac woff woff2 ttf otf "
    "eot zip gz tgz bz2 xz zst 7z tar jar whl wasm so dylib dll exe bin o a class pyc db sqlite npy npz pkl pt onnx "
    "safetensors parquet doc docx xls xlsx ppt pptx"
)
_BINARY = frozenset(_BINARY_NAMES.split())
_MAX_LINKS = 40  # in one path, as on Linux
_IS_UTF8 = sys.getfilesystemencoding() == "utf-8"
_MOUNT_POINT = 0xA0000003  # the reparse tag of a Windows junction
# Decoding keeps a byte that is not UTF-8 as a lone surrogate: the 0xE9 of a Latin-1 "café" becomes U+DCE9.
_LETTER_OF_STRAY_BYTE = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)}


def is_binary_name(path: str) -> bool:
    """Whether only this file's existence matters."""
    _, dot, extension = path.rpartition(".")
    return bool(dot) and extension.lower() in _BINARY


def to_system(path: str) -> str:
    """A path as the system wants it.

    Names in a repository are UTF-8, as git and the docs spell them, whatever the locale takes them for.
    """
    return path if _IS_UTF8 else os.fsdecode(path.encode("utf-8", "surrogateescape"))


def from_system(path: str) -> str:
    return path if _IS_UTF8 else os.fsencode(path).decode("utf-8", "surrogateescape")


def is_link(status: os.stat_result) -> bool:
    return stat.S_ISLNK(status.st_mode) or getattr(status, "st_reparse_tag", 0) == _MOUNT_POINT


def encoding_of(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, by the first bytes. Decode with "surrogateescape", which keeps any other bytes."""
    return json.detect_encoding(data)


def _decoded(data: bytes) -> str:
    """The text of these bytes. Empty for a file that is not text."""
    try:
        text = data.decode(encoding_of(data), "surrogateescape")
    except UnicodeDecodeError:  # it only starts like UTF-16 or UTF-32, as many binary files do
        return ""
    is_binary = text.count("\0", 0, 1024) > 1  # one stray NUL does not make a source file binary
    return "" if is_binary else text


def as_text(data: bytes) -> str:
    """The decoded text, with no byte order mark and "\\n" line ends. It may hold surrogates: see `as_utf8`."""
    text = _decoded(data)
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def as_utf8(data: bytes) -> bytes:
    """The text as valid UTF-8, which is what readers and searches get; empty for a file that is not text.

    Each byte that is not UTF-8 becomes its one Windows-1252 character, so lines and columns are those of `as_text`.
    That is how a link to café.md in a Latin-1 doc finds the file.
    """
    if data.isascii() and b"\0" not in data:  # nearly every file
        return data
    text = _decoded(data)
    try:
        return text.encode()
    except UnicodeEncodeError:
        return text.translate(_LETTER_OF_STRAY_BYTE).encode()


def without_crlf(data: bytes) -> bytes:
    return data.replace(b"\r\n", b"\n") if b"\r" in data else data  # one byte is found far faster than two


def legible_text(data: bytes) -> str:
    """The text as the readers see it, with no surrogates."""
    return as_text(as_utf8(data))


class Disk:
    """Reads below one root. A link is followed only to a file inside it, outside any .git, that is not a secret."""

    def __init__(self, root: str) -> None:
        self.root = root
        self._prefix = os.path.join(root, "")
        self._plain_folders = {"": True}
        self._listings: dict[str, frozenset[str]] = {}
        self._git_links: frozenset[str] = frozenset()

    def know_links(self, paths: frozenset[str]) -> None:
        """Takes these for links. With core.symlinks=false, each is on disk as a small file that holds its target."""
        self._git_links = paths
        self._plain_folders = {"": True}

    def read(self, path: str) -> bytes | None:
        """A file's content, or None if there is no such file. A secret, a binary file and a folder read as empty."""
        path = path.replace(os.sep, "/")
        try:
            status = os.lstat(self._full(path))
            if is_link(status) or path in self._git_links or not self._is_plain(path.rpartition("/")[0]):
                path = self.resolve(path)
                status = os.lstat(self._full(path))
            if stat.S_ISDIR(status.st_mode):
                self._check_folder(path)
                return b""
            if is_binary_name(path) or is_secret(path):
                return b""
            return self._bytes_of(path, status)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValueError) as error:
            raise Unreadable(getattr(error, "strerror", None) or str(error)) from None

    def _check_folder(self, path: str) -> None:
        try:
            os.scandir(self._full(path + "/.")).close()  # the dot also needs the right to enter the folder
        except OSError as error:
            raise Unreadable(f"a folder that cannot be listed ({error.strerror})") from None

    def _bytes_of(self, path: str, status: os.stat_result) -> bytes:
        if not stat.S_ISREG(status.st_mode):
            raise Unreadable("not a regular file")
        if status.st_size > MAX_FILE_BYTES:
            raise Unreadable(TOO_LARGE)
        descriptor = os.open(self._full(path), _OPEN)
        try:
            return os.read(descriptor, status.st_size)
        finally:
            os.close(descriptor)

    def resolve(self, path: str) -> str:
        """Where a path really leads."""
        try:
            real = os.path.realpath(self._full(self._past_text_links(path)), strict=True)
        except (OSError, ValueError):
            raise Unreadable(_LEADS_NOWHERE) from None
        if real != self.root and not real.startswith(self._prefix):
            raise Unreadable(_LEADS_OUT)
        target = from_system(real[len(self._prefix) :]).replace(os.sep, "/")
        if ".git" in target.lower().split("/") or is_secret(target):
            raise Unreadable("a link to a file that is never opened")
        return target

    def _past_text_links(self, path: str) -> str:
        """The path past links that are kept as files: manual/a.md is docs/a.md if the file `manual` holds "docs"."""
        for _ in range(_MAX_LINKS):
            link = self._first_text_link(path)
            if not link:
                return path
            target = self._bytes_of(link, os.lstat(self._full(link))).decode("utf-8", "surrogateescape")
            if posixpath.isabs(target):
                raise Unreadable(_LEADS_OUT)
            path = posixpath.normpath(posixpath.join(posixpath.dirname(link), target) + path[len(link) :])
        raise Unreadable(_LEADS_NOWHERE)

    def _first_text_link(self, path: str) -> str:
        for start in accumulate(path.split("/"), posixpath.join):  # docs, docs/api, docs/api/a.md
            is_candidate = start in self._git_links and self._is_plain(posixpath.dirname(start))
            if is_candidate and not is_secret(start) and stat.S_ISREG(os.lstat(self._full(start)).st_mode):
                return start
        return ""

    def is_link(self, path: str) -> bool:
        try:
            return path in self._git_links or is_link(os.lstat(self._full(path)))
        except (OSError, ValueError):
            return False

    def is_out_of_reach(self, path: str) -> bool:
        """Whether the system will not even say if this path exists, as in a folder that may not be entered."""
        try:
            os.lstat(self._full(path))
        except OSError as error:
            return not isinstance(error, FileNotFoundError | NotADirectoryError)
        return False

    def has(self, path: str) -> bool:
        """Whether a path is on disk in exactly this letter case, on any file system."""
        folder, _, name = path.rpartition("/")
        try:
            return (
                self._is_plain(folder)
                and to_system(name) in self._names_in(folder)
                and (not folder or self.has(folder))
            )
        except (OSError, ValueError):
            return False

    def _names_in(self, folder: str) -> frozenset[str]:
        if folder not in self._listings:
            self._listings[folder] = frozenset(os.listdir(self._full(folder)))
        return self._listings[folder]

    def _full(self, path: str) -> str:
        return self._prefix + to_system(path)

    def _is_plain(self, folder: str) -> bool:
        """Whether a folder is reached through no link, no ".." and no .git."""
        unknown = []
        while folder not in self._plain_folders:
            unknown.append(folder)
            folder = folder.rpartition("/")[0]
        plain = self._plain_folders[folder]
        for folder in reversed(unknown):
            plain = plain and folder.rpartition("/")[2].lower() not in ("..", ".git") and not self.is_link(folder)
            self._plain_folders[folder] = plain
        return plain
