"""What a file is to a scan, by its path alone.

doc       checked
code      may define names: source, scripts and manifests
config    any other text of the project; it may mention a name
types     TypeScript's declarations (.d.ts): they describe a library's names, and read no flag or variable
test      neither checked nor a definition
left out  a doc of another day or language, such as a changelog; counted, and not checked
inert     only its existence matters: vendored trees, fixtures, lock files and binaries
"""

from functools import lru_cache
from typing import Literal

from ..code import manifests
from ..docs import left_out
from ..docs.formats import format_of
from ..model.patterns import regex
from ..repo.files import is_binary_name
from ..text.languages import language_of

Role = Literal["doc", "code", "config", "types", "test", "left out", "inert"]

_INSTALLED_OR_BUILT = frozenset(
    {"node_modules", "bower_components", "site-packages", ".venv", ".yarn", "dist", "_build"}
)
_INERT_FOLDER = regex(
    r"_?vendor(?:ed)?|third[-_]?party|3rdparty"  # other people's code
    r"|(?:.*[-_])?(?:fixtures?|snapshots|testdata|test[-_]data|cassettes|golden)_*"  # test data, such as __snapshots__
)
# Such as __tests__, unit_tests, e2e or spec.
_TEST_FOLDER = regex(r"_*+(?:(?:\w+[-_])?tests?|mocks|e2e|cypress|playgrounds?|testsuite)_*+|specs?")
_ALSO_COMMANDS = frozenset({"test", "dist", "snapshots", "playground", "vendor", "spec"})
_HOLDS_COMMANDS = frozenset({"commands", "subcommands", "cmd", "cmds", "cli"})
_DOCS_FOLDER = frozenset({"doc", "docs", "documentation", "skills"})
# Such as test_cli.py, cli.spec.ts or CliTests.cs.
_TEST_NAME = regex(r"test_.*|.*[._-](?:test|tests|spec|test-d)\.\w+|conftest\.py|tests?\.\w+|.*[a-z]Tests?\.\w+")
_INERT_ENDINGS = (".lock", "-lock.json", "-lock.yaml", ".sum", ".min.js", ".min.css", ".map", ".snap", ".po")
_MAX_DEPTH = 200  # keeps the recursion shallow
_GUIDES = ("readme.", "agents.", "claude.", "contributing.")
_SOURCE_ROOT = regex(r"\bsrc/\w*[mM]ain/(?:java|kotlin|scala|groovy)/")
_AUXILIARY = regex(
    r"(?:^|/)(?:_?scripts?|tools?|hack|utils|devtools|ci|\.\w+|bench(?:es|marks?)?|examples?|samples?|demos?"
    r"|contrib|misc"
    r"|docs?|xtask|gallery|profiling|template-[^/]*+|templates)/"
)


@lru_cache(maxsize=1 << 14)
def _folder_role(folder: str) -> Literal["inert", "test", "spec", ""]:
    if not folder or folder.count("/") > _MAX_DEPTH:
        return ""
    parent, _, name = folder.rpartition("/")
    above, part = _folder_role(parent), name.lower()
    if not above and part in _ALSO_COMMANDS and parent.rpartition("/")[2] in _HOLDS_COMMANDS:
        return ""
    if above == "inert" or part in _INSTALLED_OR_BUILT or _INERT_FOLDER.fullmatch(part) or folder == "venv":
        return "inert"
    if above or not _TEST_FOLDER.fullmatch(part) or not _DOCS_FOLDER.isdisjoint(parent.lower().split("/")):
        return above
    return "spec" if part.startswith("spec") else "test"


@lru_cache(maxsize=1024)
def _is_source(extension: str) -> bool:
    return bool(language_of("." + extension))


def role_of(path: str) -> Role:
    folder, _, name = left_out.without_skill_name(path).rpartition("/")
    place = _folder_role(folder)
    if place == "inert":
        return "left out" if format_of(name) and _may_be_a_chapter(folder) else "inert"
    if place:
        if _is_source(name.rpartition(".")[2]) and "." in name:
            return "test"
        # A guide at the top of the tests speaks to contributors; a page further down is test input.
        is_guide = place == "test" and name.lower().startswith(_GUIDES) and not _folder_role(folder.rpartition("/")[0])
        return _role_of_a_doc(path) if is_guide and format_of(name) else "inert"
    if format_of(name):
        return _role_of_a_doc(path)
    if name.endswith(_INERT_ENDINGS) or is_binary_name(name):
        return "inert"
    if name.endswith((".d.ts", ".d.mts", ".d.cts")):
        return "types"
    if language_of(name):
        is_command = name.startswith("test.") and folder.rpartition("/")[2] in _HOLDS_COMMANDS
        return "test" if _TEST_NAME.fullmatch(name) and not is_command else "code"
    return "code" if "." not in name or manifests.kind_of(name) else "config"


def _may_be_a_chapter(folder: str) -> bool:
    """Whether an inert folder may be part of the manual.

    docs/snapshots/ and docs/third-party/ may be parts of the manual, so their pages are at least counted.
    """
    parts = folder.lower().split("/")
    is_in_a_skill = "skills" in parts and not _folder_role("/".join(parts[: parts.index("skills")]))
    return (parts[0] in _DOCS_FOLDER or is_in_a_skill) and _INSTALLED_OR_BUILT.isdisjoint(parts)


def _role_of_a_doc(path: str) -> Role:
    return "left out" if left_out.by_path(path) else "doc"


def without_package(path: str) -> str:
    """A path up to its source root. In src/main/java/org/example/A.java, the folders below only spell a package."""
    root = _SOURCE_ROOT.search(path)
    return path[: root.end()] if root else path


def is_auxiliary(path: str) -> bool:
    """Whether a path, from its package's folder, is that of a helper script or an example."""
    found = _AUXILIARY.search(without_package(path))
    # src/tools/ and pkg/utils/ are parts of the product.
    return bool(found and (found.start() == 0 or found[0].strip("/").startswith(("example", "script", "bench"))))
