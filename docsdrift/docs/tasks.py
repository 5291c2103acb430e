"""Scripts, targets and tasks that a command runs by name."""

import re
from collections.abc import Iterator

from ..model.claims import Claim
from ..model.patterns import regex
from .launchers import Run
from .shell import Word

_NAME = regex(r"[A-Za-z_][\w:./+@-]*+")
_EXTRAS = regex(r"([\w.-]*+)\[([\w, .-]{1,200}+)\](?:[=<>~@].*+)?")
_TAKES_VALUE = frozenset({"-C", "-f", "-I", "-o", "-W", "-d", "-t", "--directory", "--file", "--dir", "--justfile"})
# "make sure that ..." in an unlabelled block or a code span is English.
_ENGLISH = frozenset(
    {"sure", "a", "an", "the", "it", "to", "of", "is", "this", "that", "your", "you", "and", "with", "for"}
)


def task_claims(run: Run) -> Iterator[Claim]:
    invocation = run.invocation
    program = invocation.program
    if invocation.via == "script":
        if _is_name(program):
            yield Claim("script", program, run.line, "bare" if run.bare else "run", invocation, value=run.workspace)
    elif program in ("make", "gmake", "just", "task"):
        yield from _named_by_operands(run)
    elif program in ("tox", "nox"):
        for word in _values(run, ("-e", "--env") if program == "tox" else ("-s", "-e", "--session", "--sessions")):
            for name in filter(_is_name, word.text.split(",")):
                yield Claim("task", name, word.line, program, invocation)
    elif program.rpartition("/")[2].removesuffix(".bat") in ("gradle", "gradlew"):
        for before, word in zip((program, *(one.text for one in run.arguments)), run.arguments, strict=False):
            name = word.text.rpartition(":")[2]  # :app:bundle
            if _is_name(name) and not word.text.startswith("-") and before not in ("-p", "--tests", "--args"):
                yield Claim("task", name, word.line, "gradle", invocation)
    elif program.startswith(("pip", "uv", "poetry", "pdm")):
        yield from _extras(run)


def _is_name(text: str) -> bool:
    return bool(_NAME.fullmatch(text)) and not text.endswith((".", ":", "-"))


def _values(run: Run, options: tuple[str, ...]) -> Iterator[Word]:
    previous = ""
    for word in run.arguments:
        option, joined, value = word.text.partition("=")
        if previous in options:
            yield word
        elif joined and option in options:
            yield word._replace(text=value)
        previous = word.text


def _named_by_operands(run: Run) -> Iterator[Claim]:
    invocation = run.invocation
    for word in _values(run, ("-C", "--directory", "--dir")):
        invocation = invocation._replace(folder=f"{invocation.folder}/{word.text}".lstrip("/"))
    file = next((word.text for word in _values(run, ("-f", "--file", "--justfile", "-t", "--taskfile"))), "")
    operands, previous = [], ""
    for word in run.arguments:
        if word.text == "--":
            break
        if previous not in _TAKES_VALUE and not word.text.startswith("-") and "=" not in word.text:
            operands.append(word)
        previous = word.text
    if any(word.text in _ENGLISH for word in operands):
        return
    is_make = invocation.program.endswith("make")
    for word in operands if is_make else operands[:1]:
        # Some makefiles take arguments as further goals: `make release v1.2 owner/name`.
        if _is_name(word.text) and (word is operands[0] or not re.search(r"[./]", word.text)):
            yield Claim(
                "target" if is_make else "task", word.text, word.line, invocation.program, invocation, value=file
            )


def _extras(run: Run) -> Iterator[Claim]:
    """The extras that a command installs. `value` is their package, or "" for the checkout at hand."""
    for word in run.arguments:
        if match := _EXTRAS.fullmatch(word.text.replace('"', "").replace("'", "")):
            for name in match[2].split(","):
                yield Claim("task", name.strip(), word.line, "extra", run.invocation, value=match[1].strip("."))
    for word in _values(run, ("--extra", "--extras", "-E")):
        if _is_name(word.text):
            yield Claim("task", word.text, word.line, "extra", run.invocation)
