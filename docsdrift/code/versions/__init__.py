"""What a file says of versions: the project's own, and those of the runtimes and packages that it needs."""

from collections.abc import Iterator

from ...model.patterns import regex
from ...model.versions import Versioned
from ..manifests import kind_of
from . import build_files

PACKAGE_MANIFESTS = ("package.json", "pyproject.toml", "setup.py", "setup.cfg", "Cargo.toml", "composer.json")
# requirements.txt, dev-requirements.in, requirements/base.txt
_REQUIREMENTS = regex(r"(?:^|[/_-])requirements(?:[_.-][\w-]{1,40}+|/[\w.-]{1,40})?\.(?:txt|in)\Z")
# A constant at the top level of a file, as `__version__ = "1.2"` or `let version = Version("1.2")`.
_CONSTANT = regex(
    r"""(?mx) ^ (?: (?:export\ |pub\ )? (?:const|var|let|static)\ | \t | )  # a tab: in Go's `const ( ... )`
        (?:__version__|VERSION|[Vv]ersion) (?::?\ &?(?:'static\ )?str(?:ing)?)? \ *+=\ *+ (?:Version\()?
        ["'] (v?\d++\.\d[\w.+-]{0,40}+) ["']"""
)
# In a file such as version.rb or Version.java, it may stand inside a module or class.
_INNER_CONSTANT = regex(r"""\bVERSION *+= *+["'](v?\d++\.\d[\w.+-]{0,40}+)["']""")
_VERSION_FILE = regex(r"v?\d++\.\d[\w.+-]{0,40}+")
# image: quay.io/ann/ferry:v1.2.3. An image with no owner, such as redis:7.2, is never the project's.
_IMAGE = regex(r"""(?m)^[ \t-]*+image:[ \t]*+["']?[\w.:-]++/(?>(?:[\w.-]++/)*)([\w.-]++):(v?\d++\.\d++\.\d++)""")


def lists_packages(path: str) -> bool:
    is_a_manifest = kind_of(path) in PACKAGE_MANIFESTS or build_files.is_a_build_file(path)
    return is_a_manifest or ("requirements" in path and bool(_REQUIREMENTS.search(path)))


def may_state_versions(path: str, data: bytes) -> bool:
    """Whether a file may state a version. This quick look spares reading most files."""
    if lists_packages(path) or _is_version_file(path):
        return True
    if path.endswith((".yml", ".yaml")):
        return b"image:" in data
    return any(word in data for word in (b"ersion =", b"ersion=", b"ersion: ", b"ersion s", b"ersion__", b"VERSION"))


def read(path: str, language: str, text: str) -> Iterator[Versioned]:
    if build_files.is_a_build_file(path):
        yield from build_files.read(path, text)
    elif lists_packages(path):
        from . import manifests

        yield from manifests.read(path, text)
    elif _is_version_file(path):
        if _VERSION_FILE.fullmatch(text.strip()):
            yield Versioned("constant", "", text.strip(), 1)
    elif language:
        is_about_the_version = path.rpartition("/")[2].lower().startswith("version.")
        if match := _CONSTANT.search(text) or (is_about_the_version and _INNER_CONSTANT.search(text)):
            yield Versioned("constant", "", match[1], text.count("\n", 0, match.start()) + 1)
    elif path.endswith((".yml", ".yaml")):
        for line, row in enumerate(text.split("\n"), 1):
            if match := _IMAGE.match(row):
                yield Versioned("image", match[1], match[2], line)


def _is_version_file(path: str) -> bool:
    return path.rpartition("/")[2].lower() in ("version", "version.txt")
