"""Where a page tells readers to install a package: commands, pieces of a manifest, and download addresses.

A claim's `usage` says where the package comes from:

    python, node, ruby, ...  that language's registry
    toml                     Cargo's or Poetry's, which spell a dependency alike
    tag                      the repository's tags, as for an Action, a pre-commit hook or a container image
"""

import re
from collections.abc import Iterator

from ...model.claims import Claim
from ...model.patterns import regex
from ..launchers import runs
from ..passages import Passage, typed_commands
from ..shell import Command

# The words that come before the packages.
_INSTALLERS = {
    "python": "pip install, pip3 install, pipx install, uv add, uv pip install, uv tool install, poetry add, pdm add",
    "node": "npm install, npm i, pnpm add, pnpm install, pnpm i, yarn add, yarn global add, bun add, bun install",
    "rust": "cargo add, cargo install, cargo binstall",
    "go": "go get, go install",
    "ruby": "gem install, bundle add",
    "php": "composer require, composer global require",
    "dotnet": "dotnet add package, dotnet tool install",
    "tag": "docker pull, podman pull",
}
_REGISTRY_OF = {tuple(words.split()): name for name, ways in _INSTALLERS.items() for words in ways.split(", ")}
# Programs that fetch a package and run it.
_FETCHERS = {
    **dict.fromkeys(("npx", "pnpx", "bunx", "npm", "pnpm", "yarn", "bun"), "node"),
    **dict.fromkeys(("uvx", "uv", "pipx"), "python"),
    "go": "go",
}
# A block with none of these words is not read as commands.
_MAY_FETCH = regex("|".join(sorted({*(words[0] for words in _REGISTRY_OF), *_FETCHERS})))
# After these, the package does not come from the registry.
_FROM_ELSEWHERE = frozenset({"--path", "--git", "-e", "--editable", "-r", "--from", "--package", "--spec"})
# ferry[cli]==1.2, @ann/ferry@^1.2, example.org/ann/ferry/cmd/ferry@v1.2.3
_PACKAGE = regex(r"(?P<name>@?\w[\w./-]*+)(?:\[[^\]]*+\])?(?:[@:]|(?=[=~<>])|\Z)(?P<version>.*+)")
_IMAGE = r"[\w.:-]++/(?>(?:[\w.-]++/)*)(?P<name>[\w.-]++):(?P<version>v?\d[\d.]*+)"
_VERSION = r"(?P<version>[=~^<>]{0,2}+ ?v?\d[^\s\"'/<:@)]{0,40}+)"
_NAME = r"(?<![\w./-])(?P<name>\w[\w.-]*+)"
_DIGIT = regex(r"\d")
_GO_IMPORT = regex(r'^[ \t]*+(?:import )?(?:\w++ )?"(?P<name>[\w-]++\.[\w.-]++/[\w./-]++)"(?P<version>)$', re.MULTILINE)
# Lines of a sample, by where the package comes from. All but an import state a version, and so have a digit.
_SNIPPETS = (
    # ferry = "0.6", ferry = { version = "0.6", features = [...] }
    ("toml", rf'^[ \t]*+(?P<name>[\w-]++) ?= ?(?:\{{[^{{}}\n]{{0,200}}?version ?= ?)?"{_VERSION}"'),
    ("toml", rf'^\[(?:dev-)?dependencies\.(?P<name>[\w-]++)\]\nversion ?= ?"{_VERSION}"'),
    ("node", rf'^[ \t]*+"(?P<name>[\w@./-]++)": ?"{_VERSION}"'),  # "ferry": "^1.2.0"
    ("python", r"""^[ \t"']*+(?P<name>\w[\w.-]*+)(?:\[[\w,-]++\])?(?P<version>[=~]=\d[\w.*]*+)"""),  # ferry==1.2
    ("go", r"^[ \t]*+(?:require )?(?P<name>[\w-]++\.[\w./-]++) (?P<version>v\d[\w.-]*+)"),  # require x.org/a v1.2.3
    ("go", _GO_IMPORT.pattern),
    ("php", rf'^[ \t]*+"(?P<name>\w[\w.-]*+/[\w.-]++)": ?"{_VERSION}"'),  # "ann/ferry": "^1.2"
    ("java", rf"<artifactId>{_NAME}</artifactId>\s*+<version>{_VERSION}<"),
    ("java", rf"""["' ]\w++\.[\w.-]++:{_NAME}:{_VERSION}"""),  # "org.ann:ferry:1.2"
    ("dotnet", rf'<Package\w++ Include="{_NAME}" Version="{_VERSION}"'),
    ("ruby", rf"""\bgem ["']{_NAME}["'], ?["']{_VERSION}"""),
    ("swift", rf"""\bpod ["']{_NAME}["'], ?["']{_VERSION}"""),
    ("helm", rf"\bhelm .{{0,200}}?/(?P<name>[\w-]++) (?:.{{0,100}}? )?--version[ =]{_VERSION}"),
    # A repository with its tag, for SwiftPM, Carthage, CMake and Terraform: .../ferry.git", exact: "1.2.0"
    ("tag", rf"""/(?P<name>[\w-]++)(?:\.git)?(?:", exact: "|" (?=~>)|\s++GIT_TAG\s++|\?ref=){_VERSION}"""),
    ("tag", rf"""^[ \t-]*+(?:image: ["']?|FROM |COPY --from=){_IMAGE}"""),
    ("tag", r"^[ \t-]*+uses: [\w.-]++/(?P<name>[\w.-]++)@(?P<version>v\d[\d.]*+)"),  # uses: ann/ferry@v1.2.3
    ("tag", rf"""^[ \t-]*+repo: \S{{1,200}}/(?P<name>[\w.-]++)\n(?:[ \t]*+#.*+\n)?[ \t]*+rev: ["']?{_VERSION}"""),
)
_SNIPPET_PATTERNS = [(registry, regex(pattern, re.MULTILINE)) for registry, pattern in _SNIPPETS]
_ADDRESSES = (
    ("node", regex(rf"//(?:unpkg\.com|esm\.sh|cdn\.jsdelivr\.net/npm)/(?P<name>@?[\w./-]{{1,99}}+)@{_VERSION}")),
    ("java", regex(rf"//\w++\.(?:maven\.org|sonatype\.com)/artifact/[\w.-]++/(?P<name>[\w.-]++)/{_VERSION}")),
    ("tag", regex(rf"//github\.com/[\w.-]++/(?P<name>[\w.-]++)/releases/download/{_VERSION}")),
)
# dependencies = ["ferry", "dock>=2"], on one line or several
_REQUIREMENTS = regex(r"""(?m)^dependencies ?= ?\[(?>(?:[^\]"]|"[^"\n]*+"){0,2000})""")
_UNPINNED = regex(r""""(?P<name>\w[\w.-]*+)(?:\[[\w,-]++\])?(?:"|>=)""")
_NOT_TO_BE_COPIED = frozenset({"diff", "patch"})


def install_claims(passage: Passage) -> Iterator[Claim]:
    for command, context in typed_commands(passage) if _MAY_FETCH.search(passage.block.text) else ():
        for claim in _command_claims(command):
            yield claim._replace(context=context, section=passage.heading)
    block = passage.block
    if block.kind != "code" or block.language in _NOT_TO_BE_COPIED:
        return
    has_a_digit = _DIGIT.search(block.text)
    for registry, pattern in (*_SNIPPET_PATTERNS, *_ADDRESSES) if has_a_digit else [("go", _GO_IMPORT)]:
        for match in pattern.finditer(block.text):
            lines = passage.line_at(match.start("name")), passage.line_at(match.start("version"))
            for claim in _claims(registry, match["name"], match["version"], *lines):
                yield claim._replace(context=passage.lead_in, section=passage.heading)
    for listed in _REQUIREMENTS.finditer(block.text):
        for match in _UNPINNED.finditer(block.text, *listed.span()):
            line = passage.line_at(match.start())
            yield Claim("version", match["name"], line, "python", context=passage.lead_in, section=passage.heading)


def address_claims(address: str, line: int) -> Iterator[Claim]:
    """The versions in a download address. Images do not count: a page may well show one from an old release."""
    for registry, pattern in _ADDRESSES:
        if (match := pattern.search(address)) and not address.endswith((".png", ".gif", ".svg", ".jpg", ".mp4")):
            yield from _claims(registry, match["name"], match["version"], line, line)


def _claims(registry: str, name: str, version: str, name_line: int, version_line: int) -> Iterator[Claim]:
    if registry != "tag":  # a repository or an image may keep its name when the package is renamed
        yield Claim("version", name, name_line, registry)
    if re.match(r"[=~^<> ]*+v?\d", version):  # not @latest
        yield Claim("version", name, version_line, registry, value=version)


def _command_claims(command: Command) -> Iterator[Claim]:
    texts = [word.text for word in command]
    if not _FROM_ELSEWHERE.isdisjoint(texts):
        return
    launcher = ""
    for run in runs(command):
        program = run.invocation.program
        if run.invocation.via == "image":
            yield from _package_claims("tag", program, run.line)
        elif run.invocation.via == "package" and launcher in _FETCHERS:
            yield from _package_claims(_FETCHERS[launcher], program, run.line)
        launcher = program
        words = (program, *(word.text for word in run.arguments))
        for count in (2, 3):
            if registry := _REGISTRY_OF.get(words[:count]):
                for word in run.arguments[count - 1 :]:
                    yield from _package_claims(registry, word.text, word.line)
                if "--version" in words[:-1]:  # cargo install ferry --version 1.2.3
                    version = words[words.index("--version") + 1]
                    name = next((word for word in words[count:] if word[:1].isalpha()), "")
                    yield Claim("version", name, run.line, registry, value=version)


def _package_claims(registry: str, text: str, line: int) -> Iterator[Claim]:
    match = re.match(_IMAGE, text) if registry == "tag" else _PACKAGE.fullmatch(text)
    if match:
        yield from _claims(registry, match["name"], match["version"], line, line)
