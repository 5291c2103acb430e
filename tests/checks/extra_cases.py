"""What the tests of the five extra checks share. A row is a reason, a mode, the files before and the files after."""

import pytest
from scans import lines, play

PYPROJECT = '[project]\nname = "tally"\n\n[project.scripts]\ntally = "tally.cli:main"\n'


def table(columns, *rows):
    return pytest.mark.parametrize(columns, [pytest.param(*row, id=reason) for reason, *row in rows])


def scan(tmp_path, check, mode, before, after):
    """An edit is scanned with the default checks, and the other modes ask for this one."""
    result = play(tmp_path, mode, before, after, "" if mode == "edit" else check)
    return result._replace(findings=tuple(finding for finding in result.findings if finding.check == check))


def found(tmp_path, check, mode, before, after):
    return [line.replace(f" {check} ", " ") for line in lines(scan(tmp_path, check, mode, before, after))]


def fenced(code, language="sh"):
    """The code starts on line 2."""
    return f"```{language}\n{code}\n```\n"
