"""Where a fenced block ends."""

from ....model.patterns import regex
from ..draft import indent_of

_ITEM = regex(r"(?:[-*+]|\d{1,9}[.)]) ")


def read_fenced(text: str, start: int, marker: str, indent: int, margin: int, slack: int) -> tuple[str, int]:
    """Return the body, less the fence's indent, and the end of the closing line.

    `start` is the end of the opening line and `margin` the indent of the list item or admonition around the fence.
    The closing fence may be indented by up to `slack` more than the opening one.
    """
    if indent:
        return _read_indented(text, start, marker, indent, margin, slack)
    position = start
    while (found := text.find(marker, position)) >= 0:
        line_start = text.rfind("\n", 0, found) + 1
        position = text.index("\n", found)
        if _closes(text[line_start:position], marker, slack):
            return text[start + 1 : line_start], position
    return text[start + 1 :], len(text) - 1


def _read_indented(text: str, end: int, marker: str, indent: int, margin: int, slack: int) -> tuple[str, int]:
    lines: list[str] = []
    while (line_end := text.find("\n", end + 1)) >= 0:
        line = text[end + 1 : line_end]
        if line.startswith("\t"):
            line = line[: indent_of(line)].expandtabs(4) + line.lstrip()
        if marker in line and _closes(line, marker, indent + slack):
            return "\n".join(lines), line_end
        content = line.lstrip()
        depth = len(line) - len(content)
        # An unclosed fence ends with its list item. Code that was merely pasted without indent does not end it.
        if content and depth < margin and (_ITEM.match(content) or (lines and not lines[-1])):
            break
        lines.append(line[min(depth, indent) :] if content else "")
        end = line_end
    return "\n".join(lines), end


def _closes(line: str, marker: str, max_indent: int) -> bool:
    content = line.strip()
    return content.startswith(marker) and not content.strip(marker[0]) and indent_of(line) <= max_indent
