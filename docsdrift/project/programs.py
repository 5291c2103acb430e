"""The programs of a project: what they are called, and which files are theirs."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ..docs import launchers, shell
from ..model.claims import Invocation
from ..model.facts import Package
from ..model.patterns import regex
from ..text.languages import language_of
from .files import File
from .foreign import TOOLS
from .memo import remembered
from .project import Project, join, parents
from .roles import is_auxiliary, role_of

_PACKAGE_FILES = ("package.json", "pyproject.toml", "setup.py", "setup.cfg", "Cargo.toml", "go.mod", "composer.json")
# The name in bin/tool, cmd/tool/main.go or bin/tool/main.rs.
_LAUNCHED = regex(r"(?:^|/)(?:(?:s?bin|exe)/([^/]++)|cmd/([^/]++)/main\.go|bin/([^/]++)/main\.rs)\Z")
_GENERIC = frozenset({"main", "index", "setup", "build", "config", "test", "install", "utils", "conf", "license"})


class Owner(NamedTuple):
    """A program. One with an `entry` and no package of its own is a script."""

    name: str
    folder: str  # of its package
    entry: str = ""  # the file, or for Go the folder, that it starts in
    is_script: bool = False
    words: tuple[str, ...] = ()  # the arguments that a package.json script has already given it


@remembered
def programs_of(project: Project) -> "Programs":
    return Programs(project)


def stem(path: str) -> str:
    name = path.rpartition("/")[2]
    return name.rpartition(".")[0] if language_of(name) or name.endswith(".exe") else name


def launched_name(path: str) -> str:
    """The program that a file's place makes it: ferry for bin/ferry and for cmd/ferry/main.go."""
    match = _LAUNCHED.search(path)
    return stem(match[1] or match[2] or match[3]) if match else ""


class Programs:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.memo = project.memo

    @cached_property
    def _manifests(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path in self.project.manifests:
            if path.endswith((*_PACKAGE_FILES, ".gemspec")):
                found[path.rpartition("/")[0]].append(path)
        return found

    @remembered
    def folder_of(self, path: str) -> str:
        """The folder of the package that a file is in."""
        return next((folder for folder in parents(path) if folder in self._manifests), "")

    def packages(self, folder: str) -> list[Package]:
        facts = (self.project.file(path).facts for path in self._manifests.get(folder, ()))
        return [found.package for found in facts if found.package]

    @cached_property
    def _launched(self) -> dict[str, list[Owner]]:
        """By folder, the programs that are known by their place alone: bin/tool, cmd/tool/main.go."""
        found = defaultdict(list)
        for path in self.project.paths("code"):
            if ("bin/" in path or "exe/" in path or "cmd/" in path) and (match := _LAUNCHED.search(path)):
                name = launched_name(path)
                entry = path if match[1] else path.rpartition("/")[0]
                folder = self.folder_of(path)
                is_aside = bool(match[1]) and path[len(folder) :].strip("/").count("/") > 1  # such as etc/bin/x
                found[folder].append(Owner(name, folder, entry, is_aside and not path.endswith(".rs")))
        return found

    @remembered
    def in_folder(self, folder: str) -> list[Owner]:
        return list(self._declared(folder))

    def _declared(self, folder: str) -> Iterator[Owner]:
        for path in self._manifests.get(folder, ()):
            for program in self.project.file(path).facts.programs:
                yield Owner(program.name, folder, self._entry(folder, program.entry))
        yield from self._launched.get(folder, ())

    def _entry(self, folder: str, entry: str) -> str:
        module = entry.partition(":")[0].replace(".", "/")
        choices = [entry, *(f"{top}{module}{end}" for top in ("", "src/") for end in (".py", "/__init__.py"))]
        paths = (posixpath.normpath(join(folder, choice)) for choice in choices if entry)
        return next((path for path in paths if self.project.is_file(path)), "")

    def named(self, name: str, near: str = "") -> Owner | None:
        """The program of this name; of several, the one nearest to a doc."""
        found = self._all_named(name)
        return max(found, key=lambda owner: len(owner.folder) if near.startswith(owner.folder) else 0, default=None)

    @remembered
    def _all_named(self, name: str) -> list[Owner]:
        return list(self._named(name))

    def _named(self, name: str) -> Iterator[Owner]:
        if name in self.project.store.options.commands:
            yield Owner(name, "")
        needle = name.encode("utf-8", "replace")
        folders = [f for f, paths in self._manifests.items() if any(needle in self.project.file(p).data for p in paths)]
        found = [o for folder in {*folders, *self._launched} for o in self.in_folder(folder) if o.name == name]
        yield from sorted(found)
        if found or name in TOOLS or len(name) < 2:
            return
        for folder in folders:
            if any(name in (p.name, p.name.rpartition("/")[2]) for p in self.packages(folder)):
                yield self.main(folder)._replace(name=name)
        if name not in _GENERIC:
            yield from (self._script(path)._replace(name=name) for path in self._top_level.get(name, ()))
        for file in self.project.defining("program", name):
            if any(program.name == name for program in file.facts.programs):
                yield self._script(file.path)._replace(name=name)

    @cached_property
    def _top_level(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path in self.project.paths("code"):
            if "/" not in path and self.project.file(path).language:
                found[path.rpartition(".")[0] or path].append(path)
        return found

    def _script(self, path: str) -> Owner:
        folder = self.folder_of(path)
        declared = next((owner for owner in self.in_folder(folder) if owner.entry == path), None)
        return declared or Owner(stem(path), folder, path, self._is_auxiliary(path))

    @remembered
    def _is_auxiliary(self, path: str) -> bool:
        folder = self.folder_of(path)
        inside = path[len(folder) :].lstrip("/")
        if not is_auxiliary(inside):
            return False
        top = inside.partition("/")[0]  # a package may itself be called tool, or demo
        is_the_package = any(top == package.name.replace("-", "_") for package in self.packages(folder))
        return not is_the_package or is_auxiliary(inside[len(top) + 1 :])

    def is_public(self, path: str) -> bool:
        """Whether a file is part of the product, and no helper script or example."""
        folder = self.folder_of(path)
        return not is_auxiliary(folder + "/") and not is_auxiliary(path[len(folder) :].lstrip("/"))

    def main(self, folder: str) -> Owner:
        """The package's program, whichever it is."""
        declared = self.in_folder(folder)
        return declared[0] if len({owner.name for owner in declared}) == 1 else Owner("", folder)

    def owner(self, command: Invocation, doc: str) -> Owner | None:
        """The project's program that a command starts, if it starts one. Of the doc, only its folder counts."""
        return self._owner(
            Invocation(command.program, command.via, (), command.folder), join(posixpath.dirname(doc), "_")
        )

    @remembered
    def _owner(self, command: Invocation, doc: str) -> Owner | None:
        program = command.program.replace("\\", "/")
        if command.via == "script":
            return self._behind_script(command, doc)
        if command.via == "module":
            return self._module(program, doc)
        if command.via == "image":
            return self.named(program.rpartition("/")[2].partition(":")[0].partition("@")[0], doc)
        if command.via == "package":
            if program in ("", ".", "./", "main.go", "./main.go"):
                return self.main(self.folder_of(doc))
            program = program[:1] + re.split(r"[@=\[]", program[1:], maxsplit=1)[0]
            if program.startswith("@"):
                return self.named(program, doc)
        if "/" in program or language_of(program) or program.endswith(".exe"):
            for folder in ("", doc.rpartition("/")[0]):
                path = posixpath.normpath(join(join(folder, command.folder), program))
                if self.project.is_file(path) and role_of(path) == "code":
                    return self._script(path)
                if built := self._built_at(path, doc):
                    return built
            if language_of(program):
                return None  # the reader's own script
        return self.named(stem(program), doc)

    def _built_at(self, path: str, doc: str) -> Owner | None:
        """The program whose manifest says that a build leaves it at this path."""
        folder = self.folder_of(path)
        declared = (one for file in self._manifests.get(folder, ()) for one in self.project.file(file).facts.programs)
        name = next((one.name for one in declared if posixpath.normpath(join(folder, one.entry)) == path), "")
        return self.named(name, doc) if name else None

    def _module(self, module: str, doc: str) -> Owner | None:
        for folder in dict.fromkeys([self.folder_of(doc), ""]):
            if entry := self._entry(folder, f"{module}.__main__"):
                return self.named(module, doc) or Owner(module, folder, "", self._is_auxiliary(entry))
            if entry := self._entry(folder, module):
                return self._script(entry)
        return None if "." in module else self.named(module, doc)

    def _behind_script(self, command: Invocation, doc: str) -> Owner | None:
        """The project's program that a package script runs, if any.

        `npm run x -- --flag` hands the flag to the last command of the script; `yarn x` may name a program.
        """
        folder = posixpath.normpath(command.folder) if command.folder else self.folder_of(doc)
        manifest = join(folder, "package.json")
        tasks = self.project.file(manifest).facts.tasks if self.project.is_file(manifest) else ()
        body = next((task.body for task in tasks if task.name == command.program), "")
        runs = [run for step in shell.commands(body, 1) for run in launchers.runs(step)]
        if not runs:
            return self.named(command.program, doc)
        last = runs[-1]
        owner = self._owner(last.invocation, manifest) if last.invocation.via != "script" else None
        return owner and owner._replace(words=tuple(word.text for word in last.arguments if word.text[:1] != "-"))

    def is_theirs(self, path: str, owner: Owner) -> bool:
        """Whether what a file defines may be part of this program."""
        if owner.entry and (path == owner.entry or path.startswith(owner.entry + "/")):
            return True
        if owner.is_script:
            return False
        if self._is_auxiliary(path):
            return False
        folder = self.folder_of(path)
        others = [other for other in self.in_folder(folder) if other.name != owner.name]
        if folder != owner.folder:
            return not (others or is_auxiliary(folder + "/")) or not self._has_code(owner.folder)
        is_entry_of_another = any(o.entry and (path == o.entry or path.startswith(o.entry + "/")) for o in others)
        return not (is_entry_of_another and self._defines_flags(owner.entry))

    @remembered
    def _has_code(self, folder: str) -> bool:
        """Whether a package holds its program's code.

        A package that only wraps a binary, or only gathers a workspace, has its program's code elsewhere.
        """
        if not self.in_folder(folder):
            return False
        paths = (path for path in self.project.paths("code") if path.startswith(folder))
        own = (path for path in paths if self.folder_of(path) == folder and not self._is_auxiliary(path))
        return any(self.project.file(path).may_define_options for path in own)

    def _defines_flags(self, entry: str) -> bool:
        return bool(entry) and (not self.project.is_file(entry) or bool(self.project.file(entry).facts.flags))

    @remembered
    def is_about(self, doc: File, path: str) -> bool:
        """Whether a page may be speaking of what a file defines, where no command says so."""
        folder = self.folder_of(path)
        if self._is_auxiliary(path) or is_auxiliary(folder + "/"):
            home, _, name = path.rpartition("/")
            place = folder if is_auxiliary(folder + "/") else home
            spellings = (name, f"{home}/{stem(name)}", place + "/" if "/" in place else name)
            return doc.path.startswith(place + "/") or any(spelling in doc.text for spelling in spellings)
        names = tuple(owner.name for owner in self.in_folder(folder))
        if not names or folder == self.folder_of(doc.path) or not self.in_folder(self.folder_of(doc.path)):
            return True
        text = self._in_lower_case(doc)
        return any(name in text and re.search(rf"\b{re.escape(name)}\b", text) for name in map(str.lower, names))

    @remembered
    def _in_lower_case(self, doc: File) -> str:
        return doc.text.lower()

    def own_words(self, doc: str) -> frozenset[str]:
        """The project's names as they would start a variable: MY_TOOL and MYTOOL."""
        return self._own_words(self.folder_of(doc))

    @remembered
    def _own_words(self, folder: str) -> frozenset[str]:
        names = list(self.project.store.options.commands)
        near_the_top = (place for place in self._manifests if place.count("/") < 2 and not is_auxiliary(place + "/"))
        for place in {"", folder, *near_the_top}:
            names += [owner.name for owner in self.in_folder(place) if owner.name not in _GENERIC]
            names += [package.name.rpartition("/")[2] for package in self.packages(place)]
        return frozenset(re.sub(r"\W", gap, name.upper()) for name in names if name for gap in ("_", ""))
