"""setup.cfg."""

from collections.abc import Iterator

from ...model.facts import Facts, Package, Program, Task
from . import ini, tox
from .data import entry_module, requirement_names


def read(path: str, text: str) -> Facts:
    sections, broken = ini.parse(text)
    extras = ini.section(sections, "options.extras_require") | ini.section(sections, "extras")  # the second is pbr's
    requires = [ini.section(sections, "options").get("install_requires", []), *extras.values()]
    name = "".join(line for _, line in ini.section(sections, "metadata").get("name", []))
    package = Package(name, requirement_names(line for value in requires for _, line in value)) if name else None
    tasks = (*(Task("extra", extra, value[0][0]) for extra, value in extras.items()), *tox.from_ini(sections))
    return Facts(programs=tuple(_programs(sections)), tasks=tasks, package=package, unparsable=broken)


def _programs(sections: ini.Sections) -> Iterator[Program]:
    groups = ini.section(sections, "options.entry_points") | ini.section(sections, "entry_points")
    for number, line in groups.get("console_scripts", []) + groups.get("gui_scripts", []):
        name, equals, reference = line.partition("=")
        if equals:
            yield Program(name.strip(), number, entry_module(reference))
    for number, line in ini.section(sections, "options").get("scripts", []):
        for script in line.replace(",", " ").split():
            yield Program(script.rpartition("/")[2], number, script)
