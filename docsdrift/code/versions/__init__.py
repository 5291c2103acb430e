"""What a file says of versions: the project's own, and those of the runtimes and packages that it needs."""

import re
from collections.abc import Iterator

from ...model.versions import Versioned
from ..manifests import kind_of

PACKAGE_MANIFESTS = ("package.json", "pyproject.toml", "setup.py", "setup.cfg", "Cargo.toml", "go.mod")
# requirements.txt, dev-requirements.in, requirements/base.txt
_REQUIREMENTS = re.compile(r"(?:^|[/_-])requirements(?:[_.-][\w-]{1,40}+|/[\w.-]{1,40})?\.(?:txt|in)\Z")
# A constant at the top level of a file, in Python, JavaScript, TypeScript, Go or Rust.
_CONSTANT = re.compile(
    r"""(?mx) ^ (?: (?:export\ |pub\ )? (?:const|var|static)\ | \t | )  # a tab: in Go's `const ( ... )`
        (?:__version__|VERSION|[Vv]ersion) (?::?\ &?(?:'static\ )?str(?:ing)?)? \ *+=\ *+
        ["'] (v?\d++\.\d[\w.+-]{0,40}+) ["']"""
)
_VERSION_FILE = re.compile(r"v?\d++\.\d[\w.+-]{0,40}+")
# image: quay.io/ann/ferry:v1.2.3. An image with no owner, such as redis:7.2, is never the project's.
_IMAGE = re.compile(r"""(?m)^[ \t-]*+image:[ \t]*+["']?[\w.:-]++/(?>(?:[\w.-]++/)*)([\w.-]++):(v?\d++\.\d++\.\d++)""")


def lists_packages(path: str) -> bool:
    return kind_of(path) in PACKAGE_MANIFESTS or ("requirements" in path and bool(_REQUIREMENTS.search(path)))


def may_state_versions(path: str, data: bytes) -> bool:
    """A quick look, which spares reading most files."""
    if lists_packages(path) or _is_version_file(path):
        return True
    if path.endswith((".yml", ".yaml")):
        return b"image:" in data
    return any(word in data for word in (b"ersion =", b"ersion=", b"ersion: ", b"ersion s", b"ersion__", b"VERSION"))


def read(path: str, language: str, text: str) -> Iterator[Versioned]:
    if lists_packages(path):
        from . import manifests

        yield from manifests.read(path, text)
    elif _is_version_file(path):
        if _VERSION_FILE.fullmatch(text.strip()):
            yield Versioned("constant", "", text.strip(), 1)
    elif language:
        if match := _CONSTANT.search(text):
            yield Versioned("constant", "", match[1], text.count("\n", 0, match.start()) + 1)
    elif path.endswith((".yml", ".yaml")):
        for line, row in enumerate(text.split("\n"), 1):
            if match := _IMAGE.match(row):
                yield Versioned("image", match[1], match[2], line)


def _is_version_file(path: str) -> bool:
    return path.rpartition("/")[2].lower() in ("version", "version.txt")
