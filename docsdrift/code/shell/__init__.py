"""Shell scripts, and the shell-like expansions of build and container files."""

from ...model.facts import Facts
from . import options, variables
from .script import Script
from .variables import expansions

__all__ = ["OPTION_MARKS", "expansions", "read"]

OPTION_MARKS = (b"case", b"getopt", b"--")


def read(text: str) -> Facts:
    script = Script(text.replace("\r\n", "\n"))
    return options.read(script)._replace(variables=variables.read(script))
