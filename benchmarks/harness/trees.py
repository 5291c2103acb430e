"""The trees that speed is measured on: a large one made of real projects, and generated ones of any size."""

import shutil
import time
from pathlib import Path
from typing import NamedTuple

from .clones import check_out, clone_into, commit_index, git, refresh_index, scratch_clone
from .command import CannotRun, read_json, write_json

BASE = "encode/uvicorn"
PACKAGES = (
    "prettier/prettier",
    "withastro/astro",
    "vitejs/vite",
    "Aider-AI/aider",
    "go-task/task",
    "oauth2-proxy/oauth2-proxy",
)
_MARK = ".git/benchmark.json"
_FLAGS = 40


class Tree(NamedTuple):
    root: Path
    origin: str  # "large" or "generated"
    file: str  # defines `flag`; every edit goes here
    flag: str  # one that the docs name
    statement: str  # a line of a function in `file`, beside which an edit changes no fact


def reopen(root: Path) -> Tree:
    """Only a tree that was built here is ever edited."""
    if not (root / _MARK).is_file():
        raise CannotRun(f"{root} was not built by this benchmark; name a new folder")
    if git(root, "status", "--porcelain"):
        raise CannotRun(f"{root} has uncommitted changes; undo them, or name a new folder")
    return Tree(root, **read_json(root / _MARK))


def settle(root: Path) -> None:
    """Git reads again every file that is as new as the index, so the index is written a second later."""
    time.sleep(1)
    refresh_index(root)
    git(root, "update-index", "--force-write-index")


def _finish(tree: Tree) -> Tree:
    git(tree.root, "repack", "-dq")
    settle(tree.root)
    write_json(tree.root / _MARK, {key: value for key, value in tree._asdict().items() if key != "root"})
    return tree


def build_large(root: Path, clones: Path, commits: dict[str, str]) -> Tree:
    clone_into(root, clones, BASE)
    check_out(root, commits[BASE])
    for repository in PACKAGES:
        with scratch_clone(clones, repository) as package:
            check_out(package, commits[repository])
            target = root / "packages" / package.name
            shutil.copytree(package, target, symlinks=True, ignore=shutil.ignore_patterns(".git"))
    git(root, "add", "--force", "packages")
    commit_index(root, "Add the packages")
    return _finish(Tree(root, "large", "uvicorn/main.py", "--timeout-keep-alive", "    server = Server(config=config)"))


def generate(root: Path, files: int, docs: int, findings: int) -> Tree:
    """A command-line tool with `files` source files in four languages, and `docs` pages with `findings` faults."""
    root.mkdir(parents=True, exist_ok=True)
    git(root, "init", "-q", "--template=")
    _write(root, "pyproject.toml", '[project]\nname = "tool"\n\n[project.scripts]\ntool = "tool.cli:main"\n')
    _write(root, "tool/cli.py", _cli(range(findings)))
    rows = "".join(f"| `--limit-{n}-size` | `{n}` | A limit. |\n" for n in range(_FLAGS))
    rows += "".join(f"| `{flag}` | | A bound. |\n" for number in range(findings) for flag in _fault(number).flags)
    _write(root, "README.md", f"# tool\n\n| Option | Default | Meaning |\n| --- | --- | --- |\n{rows}")
    for number in range(files):
        _write(root, *_source(number))
    for number in range(docs):
        faults = range(number, findings, docs)
        _write(root, f"docs/part{number // 100}/page{number}.md", _page(number, files, faults))
    git(root, "add", "--all")
    git(root, "commit", "-qm", "Start")
    return _finish(Tree(root, "generated", "tool/cli.py", "--limit-7-size", "    return parser.parse_args()"))


def _write(root: Path, name: str, text: str) -> None:
    (root / name).parent.mkdir(parents=True, exist_ok=True)
    (root / name).write_bytes(text.encode())


class _Fault(NamedTuple):
    name: str  # as it is reported, less the folder of a path
    doc: str
    code: list[str]
    flags: tuple[str, ...] = ()  # that the code defines. The README lists them, or its table would be a lead
    is_certain: bool = True  # or else it is a lead, since no commit proves it


def planted_names(count: int) -> tuple[set[str], set[str]]:
    """What a full scan reports in a generated tree with so many faults: the names of the findings, and of the leads."""
    faults = [_fault(number) for number in range(count)]
    return {one.name for one in faults if one.is_certain}, {one.name for one in faults if not one.is_certain}


def _fault(number: int) -> _Fault:
    """A dead link, a flag or a variable, in turn.

    A missing name comes with two that work: a scan that misses over a third of the names doubts its own list of them.
    """
    if number % 3 == 0:
        return _Fault(f"absent{number}.md", f"See the [notes](absent{number}.md).", [])
    if number % 3 == 1:
        flags = (f"--lower-{number}-bound", f"--upper-{number}-bound")
        doc = f"```sh\ntool {flags[0]} 1 {flags[1]} 2 --absent-{number}-switch\n```"
        return _Fault(f"--absent-{number}-switch", doc, [f'parser.add_argument("{flag}")' for flag in flags], flags)
    variables = [f"TOOL_LOWER_{number}", f"TOOL_UPPER_{number}"]
    doc = "\n\n".join(f"Set the environment variable `{name}`." for name in (*variables, f"TOOL_ABSENT_{number}"))
    return _Fault(f"TOOL_ABSENT_{number}", doc, [f'getenv("{name}")' for name in variables], is_certain=False)


def _cli(faults: range) -> str:
    """The program, with the working names that stand beside each of `faults`."""
    lines = ['parser = argparse.ArgumentParser(prog="tool")']
    lines += [f'parser.add_argument("--limit-{n}-size", type=int, default={n})' for n in range(_FLAGS)]
    for fault in faults:
        lines += _fault(fault).code
    lines.append("return parser.parse_args()")
    body = "".join(f"    {line}\n" for line in lines)
    return f'import argparse\nfrom os import getenv\n\nHOME = getenv("TOOL_HOME")\n\n\ndef main():\n{body}'


_FUNCTIONS = (
    ("py", "def step_{0}_{1}(items):\n    return [item * {1} for item in items if item > {0}]\n\n\n"),
    ("js", "export function step{0}x{1}(items) {{\n  return items.filter((item) => item > {0} * {1});\n}}\n\n"),
    ("go", "func step{0}x{1}(items []int) int {{\n\treturn len(items) * {1} + {0}\n}}\n\n"),
    ("rs", "pub fn step_{0}_{1}(items: &[u64]) -> u64 {{\n    items.iter().sum::<u64>() * {1} + {0}\n}}\n\n"),
)


def _source_path(number: int) -> str:
    return f"src/part{number // 50}/unit{number}.{_FUNCTIONS[number % len(_FUNCTIONS)][0]}"


def _source(number: int) -> tuple[str, str]:
    """About 3 kB, the mean size of a text file in the large tree."""
    template = _FUNCTIONS[number % len(_FUNCTIONS)][1]
    return _source_path(number), "".join(template.format(number, step) for step in range(32))


def _page(number: int, files: int, faults: range) -> str:
    lines = [f"# Page {number}", "Set the environment variable `TOOL_HOME` first."]
    for step in range(10):
        lines += [
            f"## Step {step}",
            f"The [source](../../{_source_path((number * 10 + step) % files)}) shows how each item is weighed. " * 2,
            f"```sh\ntool --limit-{(number + step) % _FLAGS}-size {step}\n```",
        ]
    for fault in faults:
        lines.append(_fault(fault).doc)
    return "\n\n".join(lines) + "\n"
