"""Inputs that could make a scan run away, each at any size. Ten times the size may cost twelve times as much."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from .clones import git
from .timing import BadSample, Sample, growth, whole_scan

if TYPE_CHECKING:
    from .speed_rows import Bench

Files = dict[str, str]


class Change(NamedTuple):
    before: Files  # committed
    after: Files  # all the files of the working tree


def word(number: int) -> str:
    """A different word for each number: aabcd for 123."""
    return "".join(chr(ord("a") + int(digit)) for digit in f"{number:05}")


def _moved(files: Files, old: str, new: str) -> Files:
    return {path.replace(old, new, 1): text for path, text in files.items()}


def _settings(count: int, prefix: str) -> str:
    return "import os\n" + "".join(f'v{n} = os.getenv("{prefix}_{word(n).upper()}")\n' for n in range(count))


def renamed_variables(count: int) -> Change:
    doc = "# Environment variables\n\n" + "".join(f"- `FERRY_{word(n).upper()}`: a setting\n" for n in range(count))
    return Change(
        {"README.md": doc, "env.py": _settings(count, "FERRY")}, {"README.md": doc, "env.py": _settings(count, "BOAT")}
    )


def moved_packages(count: int) -> Change:
    files = {f"src/{word(n)}/__init__.py": "" for n in range(count)}
    files["README.md"] = "See [the first package](src/aaaaa/__init__.py).\n"
    return Change(files, _moved(files, "src/", "lib/"))


def moved_pages(count: int) -> Change:
    files = {f"docs/p{n}/index.md": "".join(f"Line {k} of page {n}.\n\n" for k in range(20)) for n in range(count)}
    files["README.md"] = "See [the first page](docs/p0/index.md).\n"
    moved = _moved(files, "docs/", "guide/")
    return Change(files, {path: text.replace("Line 0", "First line") for path, text in moved.items()})


def dead_links(count: int) -> Change:
    doc = {"README.md": "".join(f"- [Page {n}](docs/{word(n)}/index.md)\n" for n in range(count))}
    return Change(doc | {f"docs/{word(n)}/index.md": f"# Page {n}\n" for n in range(count)}, doc)


def deleted_code(count: int) -> Change:
    """Each function has a name and a message, and the docs hold a tenth of them."""
    code = "".join(
        f'def load_{word(n)}():\n    say("could not load the {word(n)} table from disk")\n' for n in range(count)
    )
    docs = {
        f"docs/{word(n)}.md": f"Call `load_{word(n)}`. It says: could not load the {word(n)} table from disk.\n"
        for n in range(0, count, 10)
    }
    return Change(docs | {"tables.py": code}, docs | {"tables.py": "pass\n"})


def one_line_doc(count: int) -> Change:
    doc = " ".join(f"Set `FERRY_{word(n).upper()}` as in [the guide](guide/{word(n)}.md)." for n in range(count))
    return Change(
        {"README.md": doc, "env.py": _settings(count, "FERRY")}, {"README.md": doc, "env.py": _settings(count, "BOAT")}
    )


# Each input, and the smaller of the two sizes at which it is measured.
INPUTS: dict[str, tuple[Callable[[int], Change], int]] = {
    "renames": (renamed_variables, 200),
    "moved-packages": (moved_packages, 200),
    "moved-pages": (moved_pages, 200),
    "dead-links": (dead_links, 200),
    "deleted-code": (deleted_code, 900),
    "one-line-doc": (one_line_doc, 200),
}
ROWS = {name: f"--since HEAD, ten times the size: {name.replace('-', ' ')}" for name in INPUTS}


def _write(root: Path, files: Files) -> None:
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(text.encode())


def repository_of(root: Path, change: Change) -> Path:
    _write(root, change.before)
    git(root, "init", "-q", "--template=")
    git(root, "add", "--all")
    git(root, "commit", "-qm", "Start")
    for path in change.before.keys() - change.after.keys():
        (root / path).unlink()
    _write(root, change.after)
    return root


def tenfold(name: str, bench: "Bench") -> Sample:
    make, size = INPUTS[name]

    def scan(root: Path) -> Sample:
        sample = whole_scan(root, "--since", "HEAD")
        if not sample.pop("findings"):
            raise BadSample(f"no finding in {root.name}")
        return sample

    small, large = (repository_of(bench.scratch / f"{name}-{count}", make(count)) for count in (size, size * 10))
    return growth(lambda: scan(small), lambda: scan(large), bench.args.runs)
