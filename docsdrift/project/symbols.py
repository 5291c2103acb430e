"""The modules of a project, as an import in a code sample finds them."""

from collections.abc import Sequence

from ..code import symbols
from ..model.api import Module
from ..model.names import fold
from .files import File
from .memo import remembered
from .project import Project, join
from .roles import is_auxiliary

_PYTHON_MANIFESTS = ("pyproject.toml", "setup.py", "setup.cfg")
_SOURCE_FOLDERS = ("", "src", "lib", "python")


def module_of(file: File) -> Module:
    if file.is_generated:
        return Module(is_open=True)
    if not file.data:
        return Module(is_open=not file.path.endswith(".py"), unparsable=bool(file.read_error))
    if file.language == "python":
        return file.facts.module or Module(unparsable=True)
    return file.reading("module", lambda: symbols.read(file.path, file.text), Module(unparsable=True))


class Modules:
    """The `Files` of code.symbols for one state of a project."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.memo = project.memo

    def module(self, path: str) -> Module | None:
        return module_of(self.project.file(path)) if self.project.is_file(path) else None

    def exists(self, path: str) -> bool:
        return self.project.exists(path)

    def text(self, path: str) -> str | None:
        return self.project.file(path).text if self.project.is_file(path) else None

    @remembered
    def _manifests(self, names: tuple[str, ...]) -> list[str]:
        """Those of the product: an example's packages are not what a reader installs."""
        return [path for path in self.project.manifests if path.endswith(names) and not is_auxiliary(path)]

    @remembered
    def python_roots(self) -> Sequence[str]:
        homes = ["", *(path.rpartition("/")[0] for path in self._manifests(_PYTHON_MANIFESTS))]
        roots = dict.fromkeys(join(home, name) for home in homes for name in _SOURCE_FOLDERS)
        # A folder that is itself a package holds no top-level ones.
        return [root for root in roots if not root or (self.exists(root) and not self.exists(f"{root}/__init__.py"))]

    @remembered
    def npm_folder(self, package: str, /) -> str | None:
        files = (self.project.file(path) for path in self._manifests(("package.json",)))
        found = {file.path: file.facts.package for file in files if file.contains(f'"{package}"')}
        named = {path: one for path, one in found.items() if one and one.name == package}
        # A workspace's private root often has the name of the package that it publishes.
        paths = [path for path, one in named.items() if not one.private] or list(named)
        return paths[0].rpartition("/")[0] if len(paths) == 1 else None

    def is_distributed(self, top: str) -> bool:
        """Whether a top-level Python name is one that the project is installed under, unlike `app` or `utils`."""
        packages = (self.project.file(path).facts.package for path in self._manifests(_PYTHON_MANIFESTS))
        return any(package and fold(top) in fold(package.name) and len(top) > 3 for package in packages)
