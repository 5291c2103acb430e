"""What a line of code seems to define, in any language. Locals, and names that are only used, are not among it."""

import re

from .clue import Line, once_for_each_line

_NAME = r"[A-Za-z_$][\w$]*+"
# def total, class Cart, func (c *Cart) Total: the brackets are a Go method's receiver.
_DECLARED = re.compile(
    r"\b(?:def|class|func|function\*?|fn|fun|type|interface|struct|enum|trait|module)\s++"
    rf"(?:\([^()]{{0,80}}+\)\s*+)?({_NAME})"
)
# public int total(List items) {, char *db_name(void): a type and then a name, as Java, C# and C declare a function.
_AFTER_A_TYPE = re.compile(rf"\s*+(?>(?:[\w<>\[\],?:*&]++\s++){{1,8}})[*&]*+({_NAME})\s*+\(")
_STATEMENT = re.compile(r"\s*+(?:return|new|throw|else|await|yield|case|assert)\b")  # return total(items) declares none
_WITH_TYPES_FIRST = (".java", ".cs", ".c", ".h", ".cc", ".cpp", ".hpp", ".dart", ".groovy")
_PROPERTY = re.compile(rf"\s({_NAME})\s*+\{{\s*+get\b")  # public int Port { get; set; }
# #define MAX_ROWS 5, and MAX_ROWS = 5 behind at most five words such as `static final int`.
_CONSTANT = re.compile(r"\s*+(?:#define\s++(\w++)|(?:\w++ ){1,5}([A-Z][A-Z\d]*+_[A-Z\d_]++)\s*+=(?!=))")
# A line that is one entry of a list: `limit=5,`, `NOT_FOUND = 1` or `NotFound,`.
_ENTRY = re.compile(rf"\s++({_NAME})\s*+(?:=(?![=>])|,|$)")
_HAS_MEMBERS = re.compile(r"\b(?:class|enum)\s")
# LIMIT = 5, export const limit: number = 5
_AT_THE_MARGIN = re.compile(
    rf"(?:(?:export|pub|const|let|var|static) ){{0,4}}(?<![\w$])({_NAME})\s*+(?::[^=]{{1,80}}+)?=(?!=)"
)
# The first word of a line in a class, struct, object or data file.
_MEMBER = re.compile(
    r"""(?x) [\s-]{0,80}+ (?:(?:pub|public|readonly|static|async|get)\ ){0,4} ["']? ([\w$][\w$-]{0,120}+) ["']?
        (?: \?? \s*+ : (?![:=])                            # port: 80, pub port: u16, port?: number
          | \([^()]{0,200}+\) [^;=(]{0,80}? \{ \s*$ )      # total(items) {
    """
)
_GO_FIELD = re.compile(r"\t([A-Z]\w*+)\s++[\w\[*=]")  # Port int
_ATTRIBUTE = re.compile(rf"\w\.({_NAME})\s*+(?::[^=]{{1,80}}+)?=(?![=>])")  # self.port = 80
_PARAMETER = re.compile(rf"[(,]\s*+({_NAME})\s*+[=:,)]")  # (items, limit=5)


def declared_on(line: Line) -> list[str]:
    """Functions, classes and types."""
    if not line.file.language:
        return []
    may_start_with_a_type = line.file.path.endswith(_WITH_TYPES_FIRST) and not _STATEMENT.match(line.code)
    if may_start_with_a_type and (match := _AFTER_A_TYPE.match(line.code)):
        return [match[1]]
    return _DECLARED.findall(line.code)


@once_for_each_line
def defined_on(line: Line) -> list[str]:
    """Also their parameters, and members, keys and constants."""
    names = declared_on(line)
    if names:
        names += _PARAMETER.findall(line.code.partition(names[0])[2])
    patterns = [_MEMBER, _AT_THE_MARGIN]
    if line.file.language == "go":
        patterns.append(_GO_FIELD)
    names += [match[1] for pattern in patterns if (match := pattern.match(line.code))]
    if line.file.language and (constant := _CONSTANT.match(line.code)):
        names.append(constant[1] or constant[2])
    return names + _ATTRIBUTE.findall(line.code) + _PROPERTY.findall(line.code) + _entry_on(line)


def _entry_on(line: Line) -> list[str]:
    """A parameter on a line of its own, or a member of a class or enum. In a call or a body, it would be none."""
    entry = _ENTRY.match(line.code)
    opener = entry and next(line.openers(), None)
    if not entry or not opener or not declared_on(opener):
        return []
    opens_parameters = opener.code.rstrip().endswith("(")
    return [entry[1]] if opens_parameters or _HAS_MEMBERS.search(opener.code) else []
