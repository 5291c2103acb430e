"""Cobra's commands. Their flags are flag sets."""

import re

from ...model.facts import Flag, UnknownOptions
from ...model.parsers import COBRA
from ...model.patterns import regex
from ...text.source import Span
from .commands import ROOT, Node, Tree
from .file import GoFile

_LITERAL = regex(r"&?cobra\.Command\{")
_ROOT_NAME = regex(r"(?:\w++\.)?(?:new|get|make|create|build)?(?:cmd)?root(?:cmd|command)?(?:\(\))?", re.IGNORECASE)


class Cobra(Tree):
    def __init__(self, file: GoFile) -> None:
        super().__init__()
        self.file = file
        shape = file.source.shape
        # []*cobra.Command{...} is a list, and `*cobra.Command {` opens a function.
        matches = re.finditer(r"cobra\.Command\{(?<!\*cobra\.Command\{)", shape)
        literals = {match.end() - 1: file.fields(match.end() - 1) for match in matches}
        self.nodes = {key: self._node(key, fields) for key, fields in literals.items()}
        self._returns = {
            function.name: start + 9
            for function in (file.functions if literals else ())
            if (start := shape.rfind("\n\treturn ", function.start, function.end)) >= 0
        }
        self._link()
        self.record(file)
        for key, fields in literals.items():
            if version := fields.get("Version"):
                self._add_version(version[0], key)
            for name in ("DisableFlagParsing", "FParseErrWhitelist"):
                if file.is_set(fields.get(name)):
                    file.unknown_options.append(
                        UnknownOptions("pass-through", file.source.line(fields[name][0]), self.path(key))
                    )
        for match in re.finditer(r"\.Version = ", shape):
            if (owner := self.find(file.receiver(match.start()), match.start())) is not None:
                self._add_version(match.start(), owner)
        for match in re.finditer(r"\.(?:DisableFlagParsing = true|FParseErrWhitelist\b|SetInterspersed\(false)", shape):
            owner = self.find(file.receiver(match.start()).removesuffix(".Flags()"), match.start())
            file.unknown_options.append(
                UnknownOptions("pass-through", file.source.line(match.start()), self.path(owner))
            )

    def _add_version(self, offset: int, key: int) -> None:
        """cobra adds the flag to a command that has a Version."""
        line = self.file.source.line(offset)
        self.file.add_flag(Flag(("--version", "-v"), line, "cobra", command=self.path(key), rules=COBRA))

    def _node(self, key: int, fields: dict[str, Span]) -> Node:
        file, use = self.file, fields.get("Use")
        usage = file.text(use) or (
            file.text(file.source.split(*use, "+")[0]) if use and file.code(use).strip("+ \n") else ""
        )
        aliases = map(file.text, file.items(fields["Aliases"])) if "Aliases" in fields else ()
        hidden = file.is_set(fields.get("Hidden")) or file.is_set(fields.get("Deprecated"))
        name = "".join(usage.split()[:1])
        return Node(name, file.source.line(use[0] if use else key), tuple(filter(None, aliases)), hidden)

    def _link(self) -> None:
        file = self.file
        for match in re.finditer(r"\.AddCommand\(", file.source.shape):
            parent = self.find(file.receiver(match.start()), match.start())
            for span in file.source.arguments(match.end() - 1):
                if (child := self.find(file.code(span), span[0])) is not None:
                    if parent is None and child in self.nodes and child not in self.parents:
                        named = file.receiver(match.start()).removesuffix("Cmd")
                        self.nodes[child] = self.nodes[child]._replace(likely_parent=named)
                    # A command with two parents has no one path.
                    self.parents[child] = parent if self.parents.get(child, parent) == parent else None
        roots = [
            self.find(file.receiver(match.start()), match.start())
            for match in re.finditer(r"\.Execute(?:C|Context|ContextC)?\(", file.source.shape)
        ]
        roots += [self.find(name + "()", 0) for name in self._returns if _ROOT_NAME.fullmatch(name)]
        for key in self.nodes:
            target = re.search(r"(\w{1,30}) :?= &?cobra\.Command\Z", file.source.shape[max(0, key - 50) : key])
            if target and _ROOT_NAME.fullmatch(target[1]):
                roots.append(key)
        self.roots |= {key for key in roots if key is not None and key not in self.parents}

    def find(self, code: str, offset: int) -> int | None:
        """The command that the expression at an offset stands for."""
        for _ in range(6):
            if literal := _LITERAL.match(code):
                key = offset + literal.end() - 1
                return key if key in self.nodes else None
            callee, bracket, _ = code.partition("(")
            if bracket and callee in self._returns:
                span: Span | None = self.file.expression(self._returns[callee])
            else:
                span = self.file.origin(code.lstrip("&"), offset)
            if span is None:
                return ROOT if _ROOT_NAME.fullmatch(code) or code.endswith(".Root()") else None
            code, offset = self.file.code(span), span[0]
        return None
