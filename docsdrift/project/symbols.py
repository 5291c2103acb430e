"""The modules of a project, as an import in a code sample finds them."""

from collections.abc import Sequence

from ..code import symbols
from ..model.api import Module
from ..model.claims import fold
from .files import File
from .roles import is_auxiliary
from .view import Project, join

_PYTHON_MANIFESTS = ("pyproject.toml", "setup.py", "setup.cfg")
_SOURCE_FOLDERS = ("", "src", "lib", "python")


def is_bundle(file: File) -> bool:
    """Built JavaScript that was committed. It repeats its sources, and takes far longer to read."""
    return len(file.data) > 50_000 and file.language == "javascript" and max(map(len, file.rows)) > 10_000


def module_of(file: File) -> Module:
    if is_bundle(file):
        return Module(is_open=True)
    if not file.data:
        return Module(is_open=not file.path.endswith(".py"), unparsable=file.is_unreadable)
    return file.reading("module", lambda: symbols.read(file.path, file.text), Module(unparsable=True))


class Modules:
    """The `Files` of code.symbols for one state of a project."""

    def __init__(self, project: Project) -> None:
        self.project = project

    def module(self, path: str) -> Module | None:
        return module_of(self.project.file(path)) if self.project.is_file(path) else None

    def exists(self, path: str) -> bool:
        return self.project.exists(path)

    def text(self, path: str) -> str | None:
        return self.project.file(path).text if self.project.is_file(path) else None

    def _manifests(self, names: tuple[str, ...]) -> list[str]:
        """Those of the product: an example's packages are not what a reader installs."""
        return self.project.once(
            ("manifests", names),
            lambda: [p for p in self.project.manifests if p.endswith(names) and not is_auxiliary(p)],
        )

    def python_roots(self) -> Sequence[str]:
        def find() -> list[str]:
            homes = ["", *(path.rpartition("/")[0] for path in self._manifests(_PYTHON_MANIFESTS))]
            roots = dict.fromkeys(join(home, name) for home in homes for name in _SOURCE_FOLDERS)
            # A folder that is itself a package holds no top-level ones.
            return [r for r in roots if not r or self.exists(r) and not self.exists(f"{r}/__init__.py")]

        return self.project.once("python roots", find)

    def npm_folder(self, package: str) -> str | None:
        def find() -> str | None:
            needle = f'"{package}"'.encode("utf-8", "replace")
            files = (self.project.file(path) for path in self._manifests(("package.json",)))
            named = [f for f in files if needle in f.data and f.facts.package and f.facts.package.name == package]
            # A workspace's private root often has the name of the package that it publishes.
            named = [f for f in named if f.facts.package and not f.facts.package.private] or named
            return named[0].path.rpartition("/")[0] if len(named) == 1 else None

        return self.project.once(("npm folder", package), find)

    def is_distributed(self, top: str) -> bool:
        """Whether a top-level Python name is one that the project is installed under, unlike `app` or `utils`."""
        packages = (self.project.file(path).facts.package for path in self._manifests(_PYTHON_MANIFESTS))
        return any(package and fold(top) in fold(package.name) and len(top) > 3 for package in packages)
