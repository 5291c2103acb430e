"""Which parts of a shell script are code, which are quoted, and where `$` expands."""

import re
from collections.abc import Iterator

from ...model.patterns import regex

_IN_CODE = regex(
    r"""\\[\s\S]|(?<![^\s;])#[^\n]*+|\$'(?>(?:[^'\\]++|\\[\s\S])*)'?|'[^']*+'?|["()\n]"""
    r"""|(?<![<(])<<-?[ \t]*+(?P<quote>["'\\]?)(?P<word>[A-Za-z_][\w-]*+)["']?"""
)
_IN_QUOTES = regex(r'\\[\s\S]|"|\$\(')
_LINE = regex(r"[^\n]*+\n?")


class Script:
    """Three views of one script, with the same offsets.

    text   comments and here-documents blanked
    shape  the insides of quotes blanked as well
    live   only what does not expand blanked: comments, escapes, single quotes and quoted here-documents
    """

    def __init__(self, raw: str) -> None:
        text: list[str] = []
        shape: list[str] = []
        live: list[str] = []
        done = 0
        for kind, start, end in _pieces(raw):
            code, piece = raw[done:start], raw[start:end]
            blank = "\n".join(" " * len(line) for line in piece.split("\n"))
            quoted = kind in ("single", "double", "escape")
            text += (code, piece if quoted else blank)
            shape += (code, "_" * len(piece) if quoted and piece != "\\\n" else " " * len(piece))
            live += (code, piece.replace("\\$", "  ") if kind in ("double", "document") else blank)
            done = end
        self.text, self.shape, self.live = ("".join(view) + raw[done:] for view in (text, shape, live))


def _pieces(raw: str) -> Iterator[tuple[str, int, int]]:
    """The kind, start and end of everything that is not plain code."""
    opened: list[str] = []  # '"', "(" or, for arithmetic, "(("
    documents: list[re.Match[str]] = []
    position = 0
    while True:
        in_quotes = opened[-1:] == ['"']
        match = (_IN_QUOTES if in_quotes else _IN_CODE).search(raw, position)
        if in_quotes:
            yield "double", position, match.start() if match else len(raw)
        if not match:
            return
        token, position = match[0], match.end()
        if token == '"' and in_quotes or token == ")":
            del opened[-1:]
        elif token in ('"', "(", "$("):
            opened.append("((" if token != '"' and raw.startswith("((", position - 2) else token[-1])
        elif token == "\n":
            for document in documents:
                start, position = position, _document_end(raw, position, document["word"])
                yield "comment" if document["quote"] else "document", start, position
            documents.clear()
        elif token[0] != "<":
            yield {"#": "comment", "\\": "escape"}.get(token[0], "single"), match.start(), position
        elif "((" not in opened[-3:]:
            documents.append(match)


def _document_end(raw: str, start: int, word: str) -> int:
    last = (line for line in _LINE.finditer(raw, start) if line[0].strip() == word)
    return next((line.start() + len(line[0].rstrip("\n")) for line in last), len(raw))
