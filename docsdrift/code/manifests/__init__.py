"""Files that name a package, its programs and its tasks. A reader is imported only when a file needs it."""

from importlib import import_module

from ...model.facts import Facts
from ...text.languages import language_of

_READERS = {  # the module for each kind, where it has another name
    "package.json": "npm",
    "composer.json": "composer",
    "pyproject.toml": "pyproject",
    "setup.py": "setup_py",
    "setup.cfg": "setup_cfg",
    "Cargo.toml": "cargo",
    "go.mod": "go_mod",
    "task": "taskfile",
}
_BY_NAME = {
    "package.json": "package.json",
    "composer.json": "composer.json",
    "makefile": "make",
    "gnumakefile": "make",
    "pyproject.toml": "pyproject.toml",
    "setup.py": "setup.py",
    "setup.cfg": "setup.cfg",
    "cargo.toml": "Cargo.toml",
    "go.mod": "go.mod",
    "dockerfile": "dockerfile",
    "containerfile": "dockerfile",
    "justfile": "just",
    "taskfile.yml": "task",
    "taskfile.yaml": "task",
    "taskfile.dist.yml": "task",
    "taskfile.dist.yaml": "task",
    "tox.ini": "tox",
    "tox.toml": "tox",
    "noxfile.py": "nox",
}
_BY_ENDING = {
    "mk": "make",
    "make": "make",
    "gemspec": "gemspec",
    "just": "just",
    "justfile": "just",
    "dockerfile": "dockerfile",
}
_BY_STEM = {"Makefile": "make", "Dockerfile": "dockerfile", "Containerfile": "dockerfile"}
# Makefile.am is for automake, and Dockerfile.md is about a Dockerfile. Makefile.PL is source code.
_OTHER_FORMATS = {"am", "md", "mdx", "rst", "txt", "toml", "json", "yml", "dockerignore"}


def kind_of(path: str) -> str | None:
    """The kind of manifest that a file of this name is, if any."""
    name = path.rpartition("/")[2]
    lower = name.lower()
    if kind := _BY_NAME.get(lower):
        return kind
    if lower.endswith((".gradle", ".gradle.kts")):
        return "gradle"
    _, dot, ending = lower.rpartition(".")
    if not dot or ending in _OTHER_FORMATS or language_of(name):
        return None
    return _BY_ENDING.get(ending) or _BY_STEM.get(name.partition(".")[0])


def read(path: str, text: str) -> Facts:
    """What a manifest defines. A broken one is marked unparsable, and gives what could be read."""
    kind = kind_of(path)
    if kind is None:
        return Facts()
    reader = import_module(f".{_READERS.get(kind, kind)}", __name__)
    facts: Facts = reader.read(path, text.removeprefix("\ufeff").replace("\r\n", "\n"))
    if text.startswith("<<<<<<< ") or "\n<<<<<<< " in text:  # an unfinished merge, in any format
        return facts._replace(unparsable=True)
    return facts
