"""What a line of code seems to define, in any language. Locals, and names that are only used, are not among it."""

import re

from .clue import Line

_NAME = r"[A-Za-z_$][\w$]*+"
# def total, class Cart, func (c *Cart) Total: the brackets are a Go method's receiver.
_DECLARED = re.compile(
    r"\b(?:def|class|func|function\*?|fn|type|interface|struct|enum|trait|module)\s++"
    rf"(?:\([^()]{{0,80}}+\)\s*+)?({_NAME})"
)
# LIMIT = 5, export const limit: number = 5
_AT_THE_MARGIN = re.compile(rf"(?:(?:export|pub|const|let|var|static) )*({_NAME})\s*+(?::[^=]{{1,80}}+)?=(?!=)")
# The first word of a line in a class, struct, object or data file.
_MEMBER = re.compile(
    r"""(?x) [\s-]*+ (?:(?:pub|public|readonly|static|async|get)\ )* ["']? ([\w$][\w$-]*+) ["']?
        (?: \?? \s*+ : (?![:=])                            # port: 80, pub port: u16, port?: number
          | \([^()]{0,200}+\) [^;=(]{0,80}? \{ \s*$ )      # total(items) {
    """
)
_GO_FIELD = re.compile(r"\t([A-Z]\w*+)\s++[\w\[*=]")  # Port int
_ATTRIBUTE = re.compile(rf"\w\.({_NAME})\s*+(?::[^=]{{1,80}}+)?=(?![=>])")  # self.port = 80
_PARAMETER = re.compile(rf"[(,]\s*+({_NAME})\s*+[=:,)]")  # (items, limit=5)


def declared_on(line: Line) -> list[str]:
    """Functions, classes and types."""
    return _DECLARED.findall(line.code) if line.file.language else []


def defined_on(line: Line) -> list[str]:
    """Also their parameters, and members, keys and constants."""
    names = declared_on(line)
    if names:
        names += _PARAMETER.findall(line.code.partition(names[0])[2])
    patterns = [_MEMBER, _AT_THE_MARGIN]
    if line.file.language == "go":
        patterns.append(_GO_FIELD)
    names += [match[1] for pattern in patterns if (match := pattern.match(line.code))]
    return names + _ATTRIBUTE.findall(line.code)
