"""A command that a sample config spells as a program and a list of arguments, as MCP clients and editors do.

"command": "npx", "args": ["ferry", "--fast"]      command: ferry
                                                   args:
command = "ferry"                                    - --fast
args = ["--fast"]
"""

from collections.abc import Iterator

from ..model.pages import Block
from ..model.patterns import regex
from .shell import Command, Word

_PROGRAM = r"""\bcommand["']?[ \t]?[:=][ \t]?["']?(?P<program>[\w./@-]++)["']?,?"""
_ARGS = r"""\s++["']?args["']?[ \t]?[:=]"""
_IN_BRACKETS = r"\s*+\[(?P<listed>[^\[\]]{0,2000}+)\]"
_BELOW = r"(?P<below>(?>(?:\n[ \t]*+- [^\n]*+){1,60}))"
_COMMAND = regex(rf"{_PROGRAM}{_ARGS}(?:{_IN_BRACKETS}|{_BELOW})")
# "--fast", or in YAML without quotes. The dash of a list item is no word, and neither is a comment.
_ARGUMENT = regex(r"""(?:#|//) [^\n]*+|-[ \t]|"([^"\n]*+)"|'([^'\n]*+)'|([^\s,"']++)""")


def configured_commands(block: Block) -> Iterator[Command]:
    if "args" not in block.text or "command" not in block.text:
        return
    line, counted = block.line, 0
    for match in _COMMAND.finditer(block.text):
        line += block.text.count("\n", counted, match.start())
        counted = match.start()
        words = [Word(match["program"], line)]
        for argument in _ARGUMENT.finditer(block.text, *match.span("below" if match["below"] else "listed")):
            if text := argument[1] or argument[2] or argument[3]:
                words.append(Word(text, line + block.text.count("\n", counted, argument.start()), quoted=" " in text))
        yield tuple(words)
