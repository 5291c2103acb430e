"""Which program gets which words of a command: `uv run --frozen tool --x` runs two."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ..model.claims import Invocation
from ..model.patterns import regex
from .shell import Command, Word

Via = Literal["direct", "module", "package", "image", "script"]
ASSIGNMENT = regex(r"([A-Za-z_]\w*+)=")


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_WRAPPERS = _set("doas env time nohup exec command nice xargs winpty caffeinate cross-env timeout")
_INTERPRETERS = _set("node bash sh zsh ruby perl php tsx ts-node source .")
_PYTHON = regex(r"(?:python|pypy)[\d.]*+|py")
_RUNNERS: dict[tuple[str, ...], Via] = {
    **{(tool, "run"): "direct" for tool in _set("uv poetry pdm pipenv hatch rye conda pixi deno")},
    **{(tool, "exec"): "direct" for tool in _set("bundle pnpm yarn mise")},
    **{(tool,): "package" for tool in _set("npx pnpx bunx uvx")},
    **{(tool, "dlx"): "package" for tool in _set("pnpm yarn")},
    **{(tool, "run"): "package" for tool in _set("pipx go")},
    ("npm", "exec"): "package",
    ("bun", "x"): "package",
    ("uv", "tool", "run"): "package",
}
_TAKES_VALUE = _set(
    "-u -p -r -W -X -n --user --with --from --python --package --spec --extra --group --directory --project --env-file "
    "--index --index-url --name --require --import --loader --with-editable --with-requirements -tags -ldflags"
)
_DOCKER_SWITCH = regex(r"-[ditP]++|--(?:rm|init|privileged|detach|interactive|tty|read-only|no-deps|publish-all)")
PACKAGE_MANAGERS = _set("npm yarn pnpm bun")
_STARTERS = (
    _WRAPPERS | _INTERPRETERS | PACKAGE_MANAGERS | {words[0] for words in _RUNNERS} | _set("docker podman cargo")
)
_RUN_BY_NAME = _set("make gmake just task tox nox pip pip3")
_MANAGER_FOLDER = _set("--prefix -C --dir --cwd")
_MANAGER_WORKSPACE = _set("-w --workspace --filter -F")
_EVERY_WORKSPACE = _set("--workspaces -ws -r --recursive --if-present")
_MANAGER_COMMANDS = _set(
    "add approve-builds audit autoclean bin cache catalog ci config constraints create dedupe deploy dlx doctor env "
    "exec explain fetch global help i import info init install licenses link list ln login logout ls m multi node npm "
    "outdated owner pack patch patch-commit patch-remove pkg plugin pm policies prune publish rb rebuild recursive "
    "remove repl rm root search self-update server set setup stage store tag team un uninstall unlink unplug up update "
    "upgrade upgrade-interactive version versions view whoami why workspaces x"
)


class Run(NamedTuple):
    """One program and the words that it is given."""

    invocation: Invocation
    arguments: Command
    line: int
    workspace: str = ""  # of a script: the workspace selected, or "*" for any
    bare: bool = False  # of a script: named without `run`


def runs(command: Command, folder: str = "") -> Iterator[Run]:
    """Each launcher with its own words, then the program that it starts."""
    via: Via = "direct"
    behind = ""
    for _ in range(6):
        while command and ASSIGNMENT.match(command[0].text):
            command = command[1:]
        if not command:
            return
        head, rest = command[0], command[1:]
        name = head.text.removesuffix(".exe")
        own, inner, inner_via = _split(name.rpartition("/")[2] or name, rest) if via != "image" else (rest, (), via)
        if name == "." and via == "package":  # `go run .` is no `source`
            own, inner = rest, ()
        if not inner and name in PACKAGE_MANAGERS and (script := _script(name, rest, folder)):
            yield script._replace(invocation=script.invocation._replace(behind=behind))
            own = rest[: len(rest) - len(script.arguments)]
        yield Run(Invocation(name, via, (), folder, behind), own, head.line)
        command, via = inner, inner_via
        if not inner and via == "direct" and not _is_launcher(name) and name.islower():
            # In `ionice -c3 make install`, a launcher follows. Whether this program is a wrapper is decided later.
            _, wrapped, _ = _at_first_operand(rest, 0, via)
            if wrapped and _is_launcher(wrapped[0].text) and wrapped[0].text != ".":
                command, behind = wrapped, name


def _is_launcher(name: str) -> bool:
    return name in _STARTERS or name in _RUN_BY_NAME or bool(_PYTHON.fullmatch(name))


def _split(name: str, rest: Command) -> tuple[Command, Command, Via]:
    """A launcher's own words, the command that it starts, and how."""
    texts = [word.text for word in rest]
    if name in _WRAPPERS:
        return _at_first_operand(rest, int(name == "timeout"), "direct")
    if _PYTHON.fullmatch(name) or name in _INTERPRETERS:
        own, inner, _ = _at_first_operand(rest, 0, "direct")
        while inner and own and own[-1].text.startswith("--") and not re.search(r"[=./]", own[-1].text + inner[0].text):
            own, inner, _ = _at_first_operand(rest, len(own) + 1, "direct")  # no file name, so the option's value
        last = own[-1].text if own else ""
        if last in ("-c", "-e"):
            return rest, (), "direct"
        if last != "-m" and inner and "/" not in inner[0].text:
            inner = (inner[0]._replace(text="./" + inner[0].text), *inner[1:])
        return own, inner, "module" if last == "-m" else "direct"
    if name in ("docker", "podman") and "run" in texts[:2]:
        return _at_image(rest, texts.index("run") + 1)
    if name == "cargo" and texts[:1] == ["run"] and "--" in texts:
        cut = texts.index("--")
        chosen = [texts[i + 1] for i in range(cut) if texts[i] in ("--bin", "-p", "--package", "--example")]
        return rest[:cut], (Word(chosen[-1] if chosen else "", rest[0].line), *rest[cut + 1 :]), "package"
    for length in range(3):
        if via := _RUNNERS.get((name, *texts[:length])):
            own, inner, _ = _at_first_operand(rest, length, via)
            if inner[1:2] and inner[1].text == "--" and via == "package":
                inner = (inner[0], *inner[2:])
            return own, inner, via
    return rest, (), "direct"


def _at_first_operand(words: Command, index: int, via: Via) -> tuple[Command, Command, Via]:
    while index < len(words) and words[index].text.startswith("-"):
        index += 2 if words[index].text in _TAKES_VALUE else 1
    return words[:index], words[index:], via


def _at_image(words: Command, index: int) -> tuple[Command, Command, Via]:
    while index < len(words) and (text := words[index].text).startswith(("-", "[", "...")):
        if text.startswith("--entrypoint"):
            return words, (), "direct"
        joined = "=" in text or text[0] != "-" or (text[1:2] != "-" and not text[1:].isalpha())
        index += 1 if joined or _DOCKER_SWITCH.fullmatch(text) else 2
    return words[:index], words[index:], "image"


def _script(manager: str, words: Command, folder: str) -> Run | None:
    """The script that a package manager is asked to run. npm takes options after its name too, up to `--`."""
    script: Word | None = None
    workspace, explicit, index = "", False, 0
    while index < len(words) and (not script or manager == "npm"):
        word = words[index]
        option, joined, value = word.text.partition("=")
        index += 1
        if word.text == "--":
            break
        if option == "-w" and manager == "pnpm":
            workspace = "*"
        elif option in _MANAGER_FOLDER or option in _MANAGER_WORKSPACE or (option == "workspace" and not explicit):
            if not joined and index < len(words):
                value, index = words[index].text, index + 1
            if option in _MANAGER_FOLDER:
                folder = f"{folder}/{value}" if folder else value
            else:
                workspace = value
        elif option in _EVERY_WORKSPACE:
            workspace = "*"
        elif word.text in ("run", "run-script") and not explicit:
            explicit = True
        elif not word.text.startswith("-") and not script:
            script = word
    if not script or not (explicit or _runs_without_run(manager, script.text)):
        return None
    arguments = words[index + 1 :] if index < len(words) and words[index].text == "--" else words[index:]
    bare = manager != "npm" and not (explicit and manager == "pnpm")  # `yarn run` and `bun run` start programs too
    return Run(Invocation(script.text, "script", (), folder), arguments, script.line, workspace, bare)


def _runs_without_run(manager: str, word: str) -> bool:
    if manager == "npm":
        return word in ("test", "start")
    return word not in _MANAGER_COMMANDS and not (manager == "bun" and word in ("test", "build"))
