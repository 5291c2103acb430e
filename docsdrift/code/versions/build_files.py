"""The versions in build files that are read by patterns. A further kind of file is one more row."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ...model.patterns import regex
from ...model.versions import Registry, Versioned


class BuildFile(NamedTuple):
    """In the patterns, NAME stands for a package's name, VERSION for one version and RANGE for those that will do."""

    files: str  # a pattern for the file's name. Its group, if it has one, is the package's name unless `name` finds one
    registry: Registry
    name: str = ""
    version: str = ""
    runtimes: Mapping[str, str] = {}  # by name. A plain VERSION is the oldest that will do
    dependency: str = ""
    left_out: str = r"^[ \t]*+(?:#|//).*+"  # comments, and parts that speak of other packages
    is_inherited: bool = False  # whether a package with no version of its own has this one
    own_blocks: str = ""  # if given, a version in braces is the package's only where their opening line matches this


_XML_COMMENT = r"(?s:<!--.*?(?:-->|\Z))"
_JAVA_TARGET = r"""(?:JavaVersion\.VERSION_|["'])?(?:1[._])?VERSION"""  # JavaVersion.VERSION_1_8 is Java 8
BUILD_FILES = (
    BuildFile(
        r"pom\.xml",
        "java",
        name="<artifactId>NAME<",
        version="<(?:version|revision)>VERSION<",
        runtimes={"java": rf"<(?:maven\.compiler\.(?:release|target)|java\.version)>{_JAVA_TARGET}"},
        left_out=rf"{_XML_COMMENT}|(?s:<(parent|dependencies|build|profiles|reporting)>.*?(?:</\1>|\Z))",
        is_inherited=True,
    ),
    BuildFile(
        r"[\w.-]+\.gradle(?:\.kts)?|gradle\.properties|libs\.versions\.toml",
        "java",
        name=r"""(?:(?:rootProject\.name|artifactId) *+= *+["']|POM_ARTIFACT_ID *+= *+)NAME""",
        version=r"""^[ \t]*+(?i:(?:project\.?)?version(?:_?name)?)[ =]++["']?VERSION""",
        runtimes={"java": rf"\b(?:source|target)Compatibility[ =]++{_JAVA_TARGET}"},
        is_inherited=True,
        # Any other block, such as `checkstyle { version = "10.3" }`, is a plugin's.
        own_blocks=r"\b(?:(?:all|sub)?projects?|afterEvaluate|defaultConfig|ext|if|else|MavenPublication)\b",
    ),
    BuildFile(
        r"(.+)\.[cf]sproj|Directory\.Build\.props",
        "dotnet",
        name="<PackageId>NAME<",
        version="<(?:Version|VersionPrefix|PackageVersion)>VERSION<",
        left_out=rf"{_XML_COMMENT}|(?s:<ItemGroup.*?(?:</ItemGroup>|\Z))",
        is_inherited=True,
    ),
    BuildFile(
        r"(.+)\.gemspec",
        "ruby",
        name=r"""\.name *+= *+["']NAME["']""",
        version=r"""\.version *+= *+["']VERSION""",
        runtimes={"ruby": r"""\.required_ruby_version *+=[^"'\n]{0,40}+["']RANGE"""},
        dependency=r"""\.add_(?:runtime_)?dependency[ (]++["']NAME["'](?:, *+["']RANGE)?""",
    ),
    BuildFile(r"(.+)\.podspec", "swift", version=r"""\.version *+= *+["']VERSION"""),
    BuildFile(
        r"Package(?:@swift-[\d.]+)?\.swift",  # an older compiler takes the one with its number
        "swift",
        name=r'\bPackage\(\s*+name: *+"NAME"',
        runtimes={"swift": "swift-tools-version: ?VERSION"},
        left_out="",
    ),
    BuildFile(
        r"CMakeLists\.txt",
        "cmake",
        name=r"^(?i:project) ?\(\s*+NAME",
        version=r"^(?i:project) ?\([^()]{0,200}?\b(?i:version)\s++VERSION",
        runtimes={"cmake": r"^(?i:cmake_minimum_required ?\( ?version) VERSION"},
    ),
    BuildFile(r"Chart\.yaml", "helm", name=r"""^name: *+["']?NAME""", version=r"""^version: *+["']?VERSION"""),
    BuildFile(
        r"(?:versions|terraform|providers)\.tf",
        "terraform",
        runtimes={"terraform": r'\brequired_version *+= *+"RANGE'},
        dependency=r'^[ \t]++NAME *+= *+\{[^{}]{0,200}?\bversion *+= *+"RANGE',
    ),
    BuildFile(
        r"go\.mod",
        "go",
        name=r'^module[ \t]++"?NAME',
        runtimes={"go": r"^go[ \t]++VERSION"},
        dependency=r'^(?:require[ \t(]|[ \t])[ \t]*+"?NAME"?[ \t]++v\d(?!.*// indirect)',
        left_out=r"^(?:exclude|replace) ?\([^)]*+",
    ),
)
_PLACEHOLDERS = {
    "NAME": r"(?P<name>\w[\w./~-]*+)",
    "VERSION": r"v?(?P<version>\d(?>(?:[\w+-]|\.\w)*))",  # of CMake's 3.10...3.20, the first
    "RANGE": r"""(?P<range>[^"'\n]*+)""",
}
_PLACEHOLDER = regex(r"(?:NAME|VERSION|RANGE)(?!_)")
_ANY_FILE = "|".join(row.files for row in BUILD_FILES)


def is_a_build_file(path: str) -> bool:
    return bool(re.fullmatch(_ANY_FILE, posixpath.basename(path)))


def read(path: str, text: str) -> Iterator[Versioned]:
    """What a build file says of its package, runtimes and dependencies."""
    file_name = posixpath.basename(path)
    row = next(row for row in BUILD_FILES if re.fullmatch(row.files, file_name))
    if row.left_out:
        text = re.sub(row.left_out, lambda part: "\n" * part[0].count("\n"), text, flags=re.MULTILINE)
    name, _, name_line = next(_found(row.name, text), (_name_by_path(row, path), "", 1))
    _, version, line = next(_own_versions(row, text), ("", "", name_line))
    if name:
        yield Versioned("package", name, version, line, row.registry)
    if version and row.is_inherited:
        yield Versioned("workspace", "", version, line, row.registry)
    for runtime, pattern in row.runtimes.items():
        for _, admitted, line in _found(pattern, text):
            is_the_oldest = "RANGE" not in pattern
            yield Versioned("runtime", runtime, f">={admitted}" if is_the_oldest else admitted, line, row.registry)
    for name, admitted, line in _found(row.dependency, text):
        yield Versioned("dependency", name, admitted, line, row.registry)


def _own_versions(row: BuildFile, text: str) -> Iterator[tuple[str, str, int]]:
    """Yields what `_found` does for the row's version, but not in a block that is about something else."""
    is_own = [True]  # for each brace that is open
    foreign_lines = set()
    for number, line in enumerate(text.split("\n") if row.own_blocks else (), 1):
        if not is_own[-1]:
            foreign_lines.add(number)
        opens_an_own_block = "{" in line and bool(re.search(row.own_blocks, line))
        for brace in re.findall("[{}]", line):
            if brace == "{":
                is_own.append(opens_an_own_block)
            elif len(is_own) > 1:
                is_own.pop()
    return (found for found in _found(row.version, text) if found[2] not in foreign_lines)


def _name_by_path(row: BuildFile, path: str) -> str:
    """The package that a file is named after, as Ferry.csproj is. One of Gradle is named after its folder."""
    folder, file_name = posixpath.split(path)
    if file_name.startswith("build.gradle"):
        return posixpath.basename(folder)
    match = re.fullmatch(row.files, file_name)
    return match[1] if match and match.lastindex else ""


def _found(pattern: str, text: str) -> Iterator[tuple[str, str, int]]:
    """The name, the version or range, and the line on which it ends, for each match of a row's pattern."""
    if not pattern:
        return
    line, position = 1, 0
    for match in re.finditer(_PLACEHOLDER.sub(lambda word: _PLACEHOLDERS[word[0]], pattern), text, re.MULTILINE):
        line += text.count("\n", position, match.end())
        position = match.end()
        parts = match.groupdict("")
        yield parts.get("name", ""), parts.get("version") or parts.get("range", ""), line
