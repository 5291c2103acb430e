"""A Dockerfile: what the image starts, as a program with no name."""

import re

from ...model.facts import Facts, Program
from .continued import logical_lines


def read(path: str, text: str) -> Facts:
    lines = ((number, line.rstrip()) for number, line in enumerate(text.split("\n"), 1))
    stages: dict[str, Program | None] = {}
    stage = ""
    for number, line in logical_lines(item for item in lines if not item[1].lstrip().startswith("#")):
        instruction, *words = line.split() or [""]
        if instruction.upper() == "FROM" and (words := [w.lower() for w in words if not w.startswith("--")]):
            stage = words[-1]
            stages[stage] = stages.get(words[0])  # a stage inherits from the one it is built on
        elif instruction.upper() == "ENTRYPOINT":
            command = _command(" ".join(words))
            stages[stage] = Program("", number, command) if command else None
    program = stages.get(stage)
    return Facts(programs=(program,) if program else ())


def _command(arguments: str) -> str:
    if arguments.startswith("["):
        return " ".join(re.findall(r'"((?>(?:[^"\\]++|\\.)*))"?', arguments)).strip()
    return arguments
