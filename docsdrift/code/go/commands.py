"""The tree of commands that one file shows."""

from typing import NamedTuple

from ...model.facts import Command, Program
from .file import GoFile

ROOT = -1  # the program itself, where its definition is not among the nodes
_DEEPEST = 8


class Node(NamedTuple):
    name: str
    line: int
    aliases: tuple[str, ...] = ()
    hidden: bool = False
    is_default: bool = False
    likely_parent: str = ""


class Tree:
    """Commands by the offset of their definition."""

    def __init__(self) -> None:
        self.nodes: dict[int, Node] = {}
        self.parents: dict[int, int | None] = {}
        self.roots = {ROOT}

    def _climb(self, key: int | None) -> tuple[tuple[str, ...], bool]:
        """The names down to a command, and whether the first of them is surely a subcommand."""
        names: tuple[str, ...] = ()
        has_a_parent = False
        while key is not None and key not in self.roots and self.nodes[key].name and len(names) < _DEEPEST:
            names = (self.nodes[key].name, *names)
            has_a_parent = bool(self.nodes[key].likely_parent)
            key = self.parents.get(key)
        return names, has_a_parent or key in self.roots

    def path(self, key: int | None) -> tuple[str, ...] | None:
        """The path of a command as far as the file shows it, or None if the file adds it to no other command."""
        names, is_placed = self._climb(key)
        return names if is_placed else None

    def record(self, file: GoFile) -> None:
        for key, node in self.nodes.items():
            if node.name and key in self.roots:
                file.programs.append(Program(node.name, node.line))
            elif node.name:
                file.commands.append(
                    Command(
                        self._climb(key)[0], node.line, node.aliases, node.is_default, node.hidden, node.likely_parent
                    )
                )
