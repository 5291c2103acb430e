"""The claims of running text and its inline code."""

import re
from collections.abc import Iterator

from ..model.claims import Claim
from ..model.pages import Block
from ..model.patterns import regex
from . import shell
from .commands import command_claims
from .defaults import sentence_defaults
from .names import CODE_SPAN, flags_in, is_variable, variables_in
from .past_tense import says_removed, sentence

_PATH = regex(r"(?:\./)?(?P<path>(?>(?:[\w.@-]++/)*)[\w.@-]*+)(?::\d++(?:-\d++)?|::[\w:]++|#L\d++)?")
_FILE_NAME = regex(r"[\w-]\.[A-Za-z][A-Za-z0-9]{0,7}\Z")
_URL = regex(r"://\S++")
_SAYS_VARIABLE = regex(r"\benv(?:ironment)?\b|variable", re.IGNORECASE)


def prose_claims(block: Block) -> Iterator[Claim]:
    text = block.text
    line, counted = block.line, 0
    for start, end, is_code in _pieces(text):
        line, counted = line + text.count("\n", counted, start), start
        claims = list(_span_claims(text[start + 1 : end - 1], line) if is_code else _bare_claims(text[start:end], line))
        if claims:
            before, after = sentence(text, start, end)
            if says_removed(before, after):
                continue
            context = f"{before}{text[start:end]}{after}"
            for claim in claims:
                if (
                    claim.kind != "variable"
                    or "_" in claim.name
                    or claim.usage == "set"
                    or _SAYS_VARIABLE.search(context)
                ):
                    yield claim._replace(context=context)
    for name, stated in sentence_defaults(text, block.line):
        yield Claim("default", name, stated.line, "literal" if stated.literal else "word", None, (name,), stated.value)


def _pieces(text: str) -> Iterator[tuple[int, int, bool]]:
    """Code spans, and the bare words between them that may be names."""
    done = 0
    for start, end in [*(match.span() for match in CODE_SPAN.finditer(text)), (len(text), len(text))]:
        bare = text[done:start]
        if "--" in bare or "_" in bare:
            bare = _URL.sub(lambda match: " " * len(match[0]), bare)
            for offset, name in sorted((offset, name) for name, offset in (*flags_in(bare), *variables_in(bare))):
                yield done + offset, done + offset + len(name), False
        if start < end:
            yield start, end, True
        done = end


def _bare_claims(name: str, line: int) -> Iterator[Claim]:
    if "[" not in name and "(" not in name:
        yield Claim("flag" if name[0] == "-" else "variable", name, line, "prose")


def _span_claims(code: str, line: int) -> Iterator[Claim]:
    commanded: list[Claim] = []
    if code.startswith("-"):
        for name, offset in flags_in(code, single_dash=True):
            if (
                offset == 0
                and len(name) > 2
                or name.startswith("--")
                and "'" not in code[:offset]
                and '"' not in code[:offset]
            ):
                yield Claim("flag", name, line + code.count("\n", 0, offset), "prose")
    elif " " in code or "=" in code or "\n" in code:
        commanded = list(command_claims(shell.commands(code.replace("\n", " \\\n"), line)))
        yield from commanded
    elif is_variable(name := code.strip("${}%").removeprefix("process.env.")):
        yield Claim("variable", name, line, "prose")
        return
    elif ("/" in code or "." in code) and (match := _PATH.fullmatch(code)):
        if "/" in match["path"] or _FILE_NAME.search(match["path"]):
            yield Claim("path", match["path"], line)
        return
    for name, offset in variables_in(code):
        if all(claim.name != name for claim in commanded):
            yield Claim("variable", name, line + code.count("\n", 0, offset), "read")
