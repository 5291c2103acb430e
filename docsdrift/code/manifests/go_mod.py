"""go.mod."""

import re

from ...model.facts import Facts, Package, Program
from .data import unique


def read(path: str, text: str) -> Facts:
    module, module_line, block = "", 0, ""
    required: list[str] = []
    indirect: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        words = line.partition("//")[0].replace("(", " (").replace('"', "").split()
        if words[1:] == ["("] or words == [")"]:
            block = words[0].removeprefix(")")
            continue
        match [block, *words] if block else words:
            case ["module", name]:
                module, module_line = name, number
            case ["require", name, _]:
                required.append(name)
                if "// indirect" in line:
                    indirect.append(name)
    if not module:
        return Facts(unparsable=True)
    program = Program(re.sub(r"/v\d++$", "", module).rpartition("/")[2], module_line)
    package = Package(module, unique(required), indirect=unique(indirect))
    return Facts(programs=(program,), package=package, unparsable=bool(block))
