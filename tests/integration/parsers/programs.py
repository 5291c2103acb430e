"""Random command-line programs and edits to them, in no language yet."""

import copy
from dataclasses import dataclass, field, replace

# maxRows tests what a library does to the case of a name, and color and column share a prefix.
NAMES = ["width", "dry-run", "maxRows", "color", "column", "log-file", "quiet", "thread", "pattern", "keep-going"]
NAMES += ["jobs", "border", "edge-size", "fringe"]
LETTERS = "abcdefgijkmnqrstuwxy"


@dataclass(frozen=True)
class Option:
    name: str
    letter: str = ""
    takes_value: bool = False
    is_shared: bool = False  # with subcommands, in a library that offers the choice


@dataclass
class Command:
    name: str
    options: list[Option] = field(default_factory=list)
    children: list["Command"] = field(default_factory=list)

    def walk(self):
        yield self
        for child in self.children:
            yield from child.walk()

    def routes(self):
        """The words that lead to each command which has no subcommand."""
        if not self.children:
            return [()]
        return [(child.name, *rest) for child in self.children for rest in child.routes()]


@dataclass
class Program:
    root: Command
    has_version: bool
    abbreviates: bool  # in a library that offers the choice
    style: int  # 0 or 1, where a library has two ways to write the same program

    @property
    def options(self):
        return [option for command in self.root.walk() for option in command.options]


def generate(random):
    """A flat program, one with subcommands, or one with a group of them too."""
    root = Command("loom")
    depth = random.choice([0, 1, 1, 2, 2])
    if depth >= 1:
        root.children = [Command("weave"), Command("spin")]
    if depth == 2:
        root.children.append(Command("yarn", children=[Command("dye"), Command("wind")]))
    names, letters = random.sample(NAMES, len(NAMES)), random.sample(LETTERS, len(LETTERS))
    for command in root.walk():
        for _ in range(3 if command is root else random.randint(1, 2)):
            letter = letters.pop() if random.random() < 0.5 else ""
            command.options.append(Option(names.pop(), letter, random.random() < 0.5, random.random() < 0.5))
    return Program(root, random.random() < 0.5, random.random() < 0.7, random.randrange(2))


def _change(command, **changes):
    command.options[0] = replace(command.options[0], **changes)


def rename(program, command):
    _change(command, name="shuttle")


def lengthen(program, command):
    """The old name may live on as an abbreviation."""
    _change(command, name=command.options[0].name + "-limit")


def split_in_two(program, command):
    """The old name is the start of two new ones."""
    command.options.append(Option(command.options[0].name + "-floor"))
    lengthen(program, command)


def remove(program, command):
    del command.options[0]


def move_to_the_root(program, command):
    program.root.options.append(command.options.pop(0))


def move_to_the_last_command(program, command):
    *_, last = program.root.walk()
    last.options.append(command.options.pop(0))


def switch_sharing(program, command):
    for one in program.root.walk():
        one.options = [replace(option, is_shared=not option.is_shared) for option in one.options]


def drop_letters(program, command):
    command.options = [replace(option, letter="") for option in command.options]


def drop_the_version(program, command):
    program.has_version = False


def switch_style(program, command):
    program.style = 1 - program.style


EDITS = [
    rename,
    lengthen,
    split_in_two,
    remove,
    move_to_the_root,
    move_to_the_last_command,
    switch_sharing,
    drop_letters,
    drop_the_version,
    switch_style,
]


def before_and_after(random, edit):
    before = generate(random)
    before.has_version |= edit is drop_the_version
    after = copy.deepcopy(before)
    edit(after, random.choice(list(after.root.walk())))
    return before, after
