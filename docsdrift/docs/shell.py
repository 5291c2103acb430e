"""Shell examples, split into simple commands."""

from collections.abc import Iterator
from typing import NamedTuple

from ..model.patterns import regex

_PROMPT = regex(
    r"[ \t]*+(?:\([\w.-]++\) ?)?(?:[\w.@:~/-]{0,60}+ ?\$|\[[^\]\n]{1,60}\] ?[$#]|[%❯➜λ]|PS[^>\n]{0,60}+>"
    r"|[A-Z]:\\[^>\n]{0,60}+>)"
    r"[ \t]++"
)
_WEAK_PROMPT = regex(r"[ \t]*+(?:>[ \t]++|!(?=[a-z]))?")
_QUOTED = r""""(?>(?:[^"\\]|\\[\s\S]){0,2000})"|'[^']{0,2000}+'"""
_SUBSTITUTION = r"[$<]\((?>(?:[^()]|\([^()]{0,300}+\)){0,600})\)|`[^`\n]{1,300}+`"
_BLANK = r"\{\{[^{}\n]{1,60}+\}\}"  # {{ your folder }}
_TOKEN = regex(
    r"(?P<skip>\|(?=[ \t]?--?\w)"  # in `--list|--all`, the bar is no pipe
    r"|[ \t]++|[\\^`][ \t]*+\n(?:[ \t]*+> )?|\\[ \t]++#[^\n]*+\n|#[^\n]*+)"
    r"|(?P<end>\n)"
    r"|<<-?[ \t]*+['\"]?(?P<heredoc>[A-Za-z_]\w*+)['\"]?"
    r"|(?P<operator>(?:&&|\|\||\|&?)(?:[ \t]*+\n)?|[;()]|&(?!>))"
    rf"|(?P<word>(?>(?:{_SUBSTITUTION}|{_BLANK}|<[A-Za-z][^<>\n]{{0,60}}+>|\[[^\[\]\n]{{0,120}}+\]|(?<![A-Za-z])(?:{_QUOTED})"
    r"|\\[^\n]|[^\s|&;()<>])+))"
    r"|(?P<redirect>[<>&]++-?[ \t]*+[^\s|&;()]*+)"
    r"|[\s\S]"
)
# Most lines are only words, and perhaps a comment: `ferry sync --fast  # hurry`.
_PLAIN_LINE = regex(r"([A-Za-z0-9_ \t./=:@,+*~-]*+)(?:(?:\A|(?<=\s))#[^\n]*+)?(?:\n|\Z)")
_INNER = regex(_SUBSTITUTION)
# $APP_URL, <<'APP_EOF', for APP_FILE in, read -r APP_LINE
_OWN_NAME = regex(r"""(?:\$\{?|<<-?[ \t]?["']?|\bfor (?=\w++ in )|\bread (?:-\w{1,3} )?(?=[A-Z_]))(\w++)""")
_KEYWORDS = frozenset({"if", "then", "else", "elif", "do", "while", "until", "!", "{", "RUN", "CMD"})


class Word(NamedTuple):
    text: str  # quotes around the whole word are removed
    line: int
    quoted: bool = False


Command = tuple[Word, ...]


def own_names(text: str) -> set[str]:
    """The names that a sample uses itself, so that they need be no program's."""
    may_have_one = "$" in text or "<<" in text or "for " in text or "read " in text
    return set(_OWN_NAME.findall(text)) if may_have_one else set()


def commands(text: str, line: int) -> Iterator[Command]:
    """The commands of a block that starts on `line`. Where some lines have a prompt, the others are output."""
    prompted = any(_PROMPT.match(row) for row in text.split("\n"))
    position = 0
    while position < len(text):
        prompt = (_PROMPT if prompted else _WEAK_PROMPT).match(text, position)
        if prompt:
            found, end = _statement(text, prompt.end(), line)
            yield from found
        else:
            end = text.find("\n", position) + 1 or len(text)
        line += text.count("\n", position, end)
        position = end


def _statement(text: str, position: int, line: int, depth: int = 0) -> tuple[list[Command], int]:
    """The commands up to the next line end that is not continued, and where reading goes on."""
    if plain := _PLAIN_LINE.match(text, position):
        texts = plain[1].split()
        if not texts or texts[0] not in _KEYWORDS:
            return [tuple([Word(word, line) for word in texts])] if texts else [], plain.end()
    found: list[Command] = []
    words: list[Word] = []
    heredoc = ""
    while match := _TOKEN.match(text, position):
        position, token = match.end(), match[0]
        if match.lastgroup == "end":
            break
        if match.lastgroup == "heredoc":
            heredoc = match["heredoc"]
        elif match.lastgroup == "operator":
            found.append(tuple(words))
            words = []
        elif match.lastgroup == "word" and (words or token not in _KEYWORDS):
            quoted = len(token) > 1 and token[0] in "\"'" and token[-1] == token[0]
            words.append(Word(token[1:-1] if quoted else token, line, quoted))
            if depth < 2 and token[0] != "'" and ("(" in token or "`" in token):
                for inner in _INNER.findall(token):
                    found += _statement(inner[1 if inner[0] == "`" else 2 : -1], 0, line, depth + 1)[0]
        line += token.count("\n")
    found.append(tuple(words))
    while heredoc and position < len(text):
        end = text.find("\n", position) + 1 or len(text)
        heredoc, position = ("" if text[position:end].strip() == heredoc else heredoc), end
    return [command for command in found if command], position
