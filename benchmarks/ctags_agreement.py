"""Hold each row of the table of languages to Universal Ctags, on a sample of real files. Needs `ctags`.

Both sides give the names that a file declares, private ones too. Recall is the share of ctags' names that the row
gives, and precision the share of the row's names that ctags gives. Parameters, packages, constructors, operators and
whatever ctags places inside a function are left out. Ctags is a second opinion and no truth: --show prints each
disagreement.
"""

import importlib
import json
import re
import shutil
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

from harness import command
from harness.clones import git, pins, scratch_clone

sys.path.insert(0, str(command.ROOT))
declarations = importlib.import_module("docsdrift.code.declarations").declarations
role_of = importlib.import_module("docsdrift.project.roles").role_of
language_of = importlib.import_module("docsdrift.text.languages").language_of
Source = importlib.import_module("docsdrift.text.source").Source

# For each row: ctags' name for the language, and those of its kinds that are declarations.
IN_CTAGS = {
    "java": ("Java", "annotation class enum enumConstant field interface method"),
    "kotlin": ("Kotlin", "class constant interface method object typealias variable"),
    "csharp": ("C#", "class enum enumerator event field interface method property struct"),
    "php": ("PHP", "class define function interface trait variable"),
    "ruby": ("Ruby", "accessor alias class constant method module singletonMethod"),
    "c": ("C++", "class enum enumerator function macro member prototype struct typedef union variable externvar"),
    "lua": ("Lua", "function"),
    "shell": ("Sh", "function"),
    "proto": ("Protobuf", "enum enumerator field message rpc service"),
    "cmake": ("CMake", "option"),
}
FUNCTIONS = {"function", "method", "singletonMethod"}
NO_NAME = re.compile(r"__anon|AnonymousClass|\W|operator\b|(?:__construct|initialize|Companion)$")


def by_ctags(file: Path, language: str) -> set[str]:
    parser, kinds = IN_CTAGS[language]
    options = [
        "--options=NONE",
        "--output-format=json",
        "--kinds-C++=+px",
        "--kinds-Protobuf=+r",
        f"--language-force={parser}",
        "-o",
        "-",
    ]
    done = subprocess.run(["ctags", *options, file], capture_output=True, check=True)
    names = set()
    for tag in map(json.loads, done.stdout.splitlines()):
        owner = re.split(r"\W", tag.get("scope", ""))[-1]
        is_a_constructor = tag["name"] == owner
        is_local = tag.get("scopeKind") in FUNCTIONS
        if tag["kind"] in kinds.split() and not (is_a_constructor or is_local or NO_NAME.match(tag["name"])):
            names.add(tag["name"].rstrip("?!=").rpartition(".")[2])
    return names


def by_the_row(text: str, language: str) -> set[str]:
    members = [member for member in declarations(Source(text, language)) if member.role != "parameter"]
    knows_only_functions = IN_CTAGS[language][1] == "function"
    return {member.name for member in members if member.role == "function" or not knows_only_functions}


def sampled(root: Path, commit: str, count: int) -> list[str]:
    """Up to `count` files of each language that a scan takes for code. The only .proto files here are in tests."""
    by_language = defaultdict(list)
    for path in git(root, "ls-tree", "-rz", "--name-only", commit).split("\0"):
        if language_of(path) in IN_CTAGS and (role_of(path) == "code" or language_of(path) == "proto"):
            by_language[language_of(path)].append(path)
    return [path for paths in by_language.values() for path in command.draw(paths, count, str)]


def main() -> bool:
    parser = command.parser_for(__doc__)
    command.add_only(parser)
    parser.add_argument("--files", type=command.positive, default=60, help="of each repository and language")
    parser.add_argument("--show", metavar="LANGUAGE", action="append", default=[], help="print its disagreements")
    args = parser.parse_args()
    if not shutil.which("ctags"):
        raise command.CannotRun("ctags is not installed; Debian's package is universal-ctags")
    commits = pins(args.evidence, "other") | {"nvm-sh/nvm": pins(args.evidence, "tuned")["nvm-sh/nvm"]}  # for shell
    counts = defaultdict(Counter)
    for repository in command.selected(commits, args.only):
        with scratch_clone(args.clones, repository) as root:
            for path in sampled(root, commits[repository], args.files):
                language = language_of(path)
                text = git(root, "show", f"{commits[repository]}:{path}", check=False).removeprefix("\ufeff")
                (root / "sample").write_text(text, "utf-8", "replace")
                theirs, ours = by_ctags(root / "sample", language), by_the_row(text, language)
                counts[language].update(files=1, ctags=len(theirs), row=len(ours), both=len(theirs & ours))
                if language in args.show and theirs != ours:
                    print(repository, path, "ctags:", *sorted(theirs - ours), "| the row:", *sorted(ours - theirs))
    for language, count in sorted(counts.items()):
        recall, precision = (command.share(count["both"], count[side]) for side in ("ctags", "row"))
        print(f"{language}: {count['files']} files, recall {recall}, precision {precision}")
    version = subprocess.run(["ctags", "--version"], capture_output=True, text=True, check=True).stdout.split(",")[0]
    command.write_result(
        args.output, "ctags", {"ctags": version, "files": args.files, "rows": dict(sorted(counts.items()))}
    )
    return True


if __name__ == "__main__":
    command.run(main)
