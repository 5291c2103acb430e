"""Ten times the input is at most twelve times the work of a full scan. Work is counted in function calls."""

import cProfile
import random

import pytest
from checks.samples import pyproject
from repos import make_repo
from scans import audit_of

from docsdrift.text.source import Source

IN_ONE_LIST = 12
FERRY = {"pyproject.toml": pyproject("ferry") + '\n[project.scripts]\nferry = "ferry.cli:main"\n'}


def names(count):
    """Invented names of two words, such as bano_kiru."""
    chance = random.Random(count)

    def word():
        return "".join(chance.choice("bcdfglmnprst") + chance.choice("aeiou") for _ in range(3))

    return [f"{word()}_{word()}" for _ in range(count)]


def misspelled(name):
    return name[:-1] + "z"


def flags(count):
    known = [name.replace("_", "-") for name in names(count)]
    parser = 'import argparse\nparser = argparse.ArgumentParser(prog="ferry")\n'
    parser += "".join(f'parser.add_argument("--{name}")\n' for name in known)
    page = "".join(f"Run `ferry --{name}`.\n\nRun `ferry --{misspelled(name)}`.\n\n" for name in known)
    return FERRY | {"ferry/cli.py": parser, "README.md": page}


def variables(count):
    reads = "".join(f'os.getenv("FERRY_{name.upper()}")\n' for name in names(count))
    page = "".join(f"Set the variable `FERRY_{misspelled(name).upper()}`.\n\n" for name in names(count))
    return FERRY | {"ferry/cli.py": "import os\n" + reads, "README.md": page}


def targets(count):
    page = "".join(f"Run `make {misspelled(name)}`.\n\n" for name in names(count))
    return {"Makefile": "".join(f"{name}:\n\ttrue\n" for name in names(count)), "CONTRIBUTING.md": page}


def anchors(count):
    return {"README.md": "".join(f"## {name}\n\nSee [it](#{misspelled(name)}).\n\n" for name in names(count))}


def enum_of(number, members):
    return f"class Deck{number}(Enum):\n" + "".join(f'    {name.upper()} = "{name}"\n' for name in members)


def list_of(number, members):
    entries = [*members[:-1], misspelled(members[-1])]
    return f"## Deck{number}\n\n" + "".join(f"- `{name}`: a place\n" for name in entries) + "\n"


def groups(count):
    every = names(count * IN_ONE_LIST // 4)
    return list(enumerate(every[start : start + IN_ONE_LIST] for start in range(0, len(every), IN_ONE_LIST)))


def lists(count):
    code, page = ("".join(write(*group) for group in groups(count)) for write in (enum_of, list_of))
    return FERRY | {"ferry/cli.py": code, "README.md": page}


def members(count):
    return FERRY | {"ferry/cli.py": enum_of(0, names(count)), "README.md": list_of(0, names(count))}


def lists_of_one_family(count):
    return lists(count) | {"ferry/cli.py": enum_of(0, [name for _, group in groups(count) for name in group])}


def pages(count):
    code = {f"ferry/deck{number}.py": enum_of(number, group) for number, group in groups(count)}
    return FERRY | code | {f"docs/deck{number}.md": list_of(number, group) for number, group in groups(count)}


def calls_and_reports(root):
    with cProfile.Profile() as profile:
        result = audit_of(root)
    reports = sum(1 + len(one.also_at_lines) for one in (*result.findings, *result.leads))
    return sum(entry.callcount for entry in profile.getstats()), reports


@pytest.mark.parametrize("files", [flags, variables, targets, anchors, lists, members, lists_of_one_family, pages])
def test_the_work_grows_with_the_input(tmp_path, files):
    audit_of(make_repo(tmp_path / "warm", files(8)))  # imports are no work of the scan
    few_calls, few_reports = calls_and_reports(make_repo(tmp_path / "small", files(32)))
    many_calls, many_reports = calls_and_reports(make_repo(tmp_path / "large", files(320)))
    assert many_reports >= few_reports > 0
    assert many_calls <= 12 * few_calls


def test_code_with_no_name_of_the_docs_is_not_parsed(tmp_path, monkeypatch):
    parsed, parse = [], Source.__init__
    monkeypatch.setattr(
        Source, "__init__", lambda self, raw, language: parsed.append(raw) or parse(self, raw, language)
    )
    assert audit_of(make_repo(tmp_path, lists(8) | {"ferry/engine.py": "def stoke():\n    return 1\n"})).leads
    assert any("Deck0" in raw for raw in parsed)
    assert not any("stoke" in raw for raw in parsed)
