"""JavaScript's and TypeScript's classes, interfaces, functions and options objects."""

import re

from ...model.budget import check_time
from ...model.members import Member, Role
from ...model.patterns import regex
from ...text.source import Span, matches_beside
from ..members import MemberReading, is_a_table_of_settings, type_name
from . import schemas

_NAME = r"[A-Za-z_$][\w$]*+"
_LEAD = r"(?>(?:export |default |declare |abstract |async |const (?=enum))*)"
_TYPE = regex(rf"(?m)^[ \t]*+{_LEAD}(class|interface|enum) ({_NAME})([^{{;]{{0,400}}+)\{{")
_ALIAS = regex(rf"(?m)^[ \t]*+{_LEAD}type ({_NAME})(?:<[^\n]{{0,200}}?>)? =\s*+")
_FUNCTION = regex(rf"(?m)^(?:{_LEAD}|module\.exports = |[ \t]++export )function\*? ({_NAME}) ?(?:<[^\n(]*+)?\(")
_CONSTANT = regex(rf"(?m)^{_LEAD}(?:const|let|var) ({_NAME})(?::[^=\n]{{1,200}}+| )=\s*+")
_ASSIGNED = regex(rf"(?m)^(?:(?:module\.)?exports|({_NAME})(?:\.prototype)?)\.({_NAME}) =")  # Cart.prototype.add =
_EXPORT_LIST = regex(r"(?m)^(?:export (?:type )?|module\.exports = )\{")
_ARROW = regex(r"(?:async )?(?:function\*? ?\w*+ ?)?\(")
_MEMBER = regex(
    rf"""(?x) (?>(?:@\w++(?:\([^()]*+\))?\s++)*)
        (?>(?:(?:public|protected|private|static|readonly|async|abstract|override|declare|get|set)\ (?=[\w$*\#]))*) \*?
        (?P<name>{_NAME}) [?!]? \ ? (?:<[^\n(]*+)? (?P<then>[(:=;,]|$)"""
)
_OPTIONS = r"(?:[\w$]{0,20}(?:[oO]ptions|[oO]pts|[cC]onfig|[sS]ettings)|cfg)"
_ENDS_OF_OPTIONS = ("ptions", "pts", "onfig", "ettings", "cfg")
_READ = regex(rf"(?<![\w$]){_OPTIONS}\??\.({_NAME})(?!\()(?: (?:\|\||\?\?) (?=[\w'\"\[-]))?")  # options.wait || 5
_TAKEN_APART = regex(r"\b(?:const|let|var) \{")
_FROM_OPTIONS = regex(rf"\s*+= (?:this\.)?{_OPTIONS}\b")
_FLAG_CHOICES = regex(r"\bOption\(")
_YARGS_OPTION = regex(r"\.option\(")
_STRING_UNION = regex(r'\|?\s*+"\s*+"(?>(?:\s*+\|\s*+(?:"\s*+"|undefined|null))*)')  # on the shape: "a" | "b"


def read(text: str) -> tuple[Member, ...]:
    file = _ScriptMembers(text)
    file.read_types()
    file.read_module()
    file.read_options()
    schemas.read_tools(file)
    return file.members()


class _ScriptMembers(MemberReading):
    def __init__(self, text: str) -> None:
        super().__init__(text, "js")
        for match in _CONSTANT.finditer(self.shape):
            self.constants[match[1]] = match.end(), self.statement_end(match.end())

    def read_types(self) -> None:
        for match in _TYPE.finditer(self.shape):
            keyword, name, head = match.groups()
            opening = match.end() - 1
            body = self.source.text[opening : self.source.close(opening)]
            extended = re.sub(r"<[^<>]*+>", "", re.sub(r"<[^<>]*+>", "", head)).partition("implements")[0]
            bases = tuple(type_name(base) for base in extended.partition("extends")[2].split(",") if base.strip())
            values = re.findall(r"""= ["']([^"'\n]++)["']""", body) if keyword == "enum" else []
            is_open = "Object.assign(this" in body or "this[" in body or ": string]" in body
            self.add("type", name, match.start(2), bases=bases, is_open=is_open, choices=tuple(values))
            self._body(opening, name)
            for field in re.compile(rf"\bthis\.({_NAME}) =").finditer(self.shape, opening, opening + len(body)):
                self.add("field", field[1], field.start(), name)
        for match in _ALIAS.finditer(self.shape):
            span = match.end(), self.statement_end(match.end())
            parts = self.source.split(*span, "&")
            bases = tuple(self.code(part).partition("<")[0] for part in parts if self.shape[part[0]] != "{")
            self.add("type", match[1], match.start(1), bases=bases, choices=self._union(span))
            for start, _ in parts:
                if self.shape[start] == "{":
                    self._body(start, match[1])

    def _body(self, opening: int, owner: str) -> None:
        """The members of a class, interface or enum: one starts on each line, or after a semicolon."""
        for line in self.source.split(opening + 1, self.source.close(opening), "\n"):
            for start, end in self.source.split(*line, ";"):
                if match := _MEMBER.match(self.shape, start, end):
                    self._member(match, owner)

    def _member(self, match: re.Match[str], owner: str) -> None:
        name, start = match["name"], match.end()
        if match["then"] == "(":
            self._function(owner if name == "constructor" else name, start - 1, owner)
            return
        end = self.statement_end(start)
        declared, *given = self.source.split(start, end, "=") or [(start, start)]
        if match["then"] == "=":
            self.add("field", name, start, owner, value=self.value((start, end)))
        else:
            value = self.value(given[0] if given else None)
            kind = type_name(self.code(declared))
            self.add("field", name, start, owner, type=kind, value=value, choices=self._union(declared))
            if self.shape.startswith("{", declared[0]) and owner != name:
                self.read_table(declared[0], "field", name)

    def _union(self, span: Span) -> tuple[str, ...]:
        start, end = self.source.trim(*span)
        if not _STRING_UNION.fullmatch(self.shape[start:end].rstrip(",;")):
            return ()
        return tuple(filter(None, map(self.source.string, self.source.split(start, end, "|") or [])))

    def _function(self, name: str, opening: int, owner: str = "") -> None:
        """Callers do not name parameters, so only the keys that one is taken apart into count."""
        closing = self.source.close(opening)
        returns = re.match(r": ([^{;=\n]++)", self.code((closing + 1, len(self.shape))))
        if name != owner:
            self.add("function", name, opening, owner, type=type_name(returns[1]) if returns else "", is_open=True)
        for start, end in self.source.arguments(opening):
            if self.shape[start] == "{":
                self._taken_apart(start, "parameter", name)
            elif promoted := re.match(
                rf"(?>(?:public |private |protected |readonly )+)({_NAME})", self.code((start, end))
            ):
                self.add("field", promoted[1], start, owner)

    def _taken_apart(self, opening: int, role: Role, owner: str) -> None:
        """{ device, wait: waitMs = 5 }"""
        for start, end in self.source.arguments(opening):
            if key := re.match(_NAME, self.code((start, end))):
                default = self.source.split(start, end, "=")[1:2]
                self.add(role, key[0], start, owner, value=self.value(default[0] if default else None))

    def read_module(self) -> None:
        for match in _FUNCTION.finditer(self.shape):
            self._function(match[1], match.end() - 1)
        for name, span in self.constants.items():
            self._constant(name, span)
        for match in _ASSIGNED.finditer(self.shape):
            self.add("field" if match[1] else "constant", match[2], match.start(), match[1] or "")
        for match in _EXPORT_LIST.finditer(self.shape):
            for start, end in self.source.arguments(match.end() - 1):
                # `old as new` offers new, and `new: old` does too.
                names = re.findall(_NAME, re.split(r"[:(]", self.code((start, end)))[0])
                self.add("constant", names[-1] if names else "", start)

    def _constant(self, name: str, span: Span) -> None:
        arrow = _ARROW.match(self.shape, *span)
        if arrow:
            self._function(name, arrow.end() - 1)
        elif not self.code(span).startswith("require("):
            self.add("constant", name, span[0], choices=self.choices(span) if "z.enum" in self.code(span) else ())
            holds_settings = is_a_table_of_settings(name)
            self.read_table(self.table_in(span), "key" if holds_settings else "field", "" if holds_settings else name)
            if holds_settings and self.table_in(span) is not None and not schemas.is_whole(self, span):
                self.add("unread", "*key", span[0])

    def read_options(self) -> None:
        for match in matches_beside(_ENDS_OF_OPTIONS, _READ, self.shape):
            check_time()
            fallback = (
                self.source.split(match.end(), self.statement_end(match.end()))[:1] if match[0][-1] == " " else []
            )
            self.add("option", match[1], match.start(1), value=self.value(fallback[0] if fallback else None))
        for match in matches_beside(("const {", "let {", "var {"), _TAKEN_APART, self.shape):
            if _FROM_OPTIONS.match(self.shape, self.source.close(match.end() - 1) + 1):
                self._taken_apart(match.end() - 1, "option", "")
        # new Option("--size <size>").choices(["s", "m"])
        for match in matches_beside(("Option(",), _FLAG_CHOICES, self.shape):
            spelled = self.text(next(iter(self.source.arguments(match.end() - 1)), None))
            listed = self.call_in((match.start(), self.statement_end(match.start())), "choices")
            for flag in re.findall(r"--[\w-]++", spelled):
                self.add("flag", flag, match.start(), choices=self.choices(next(iter(listed), None)))
        for match in _YARGS_OPTION.finditer(self.shape):  # .option("size", { choices: ["s", "m"] })
            given = self.source.arguments(match.end() - 1)
            if len(given) == 2 and (listed_at := self.pairs(self.table_in(given[1])).get("choices")):
                self.add("flag", "--" + self.text(given[0]), match.start(), choices=self.choices(listed_at[1]))
