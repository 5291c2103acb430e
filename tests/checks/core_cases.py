"""A small project, and one way to play a table row against it."""

import pytest
from scans import play

CLI = """import argparse
import os

RETRIES = 3
token = os.environ.get("SPRIG_API_TOKEN")
home = os.environ.get("SPRIG_CACHE_HOME", "cache")
parser = argparse.ArgumentParser(allow_abbrev=False)
parser.add_argument("-o", "--output-dir", default="out")
parser.add_argument("--retries", type=int, default=RETRIES)
parser.add_argument("--forwarded-allow-ips")
parser.add_argument("--max-depth", type=int, default=5)
parser.parse_args()
"""
PYPROJECT = """[project]
name = "sprig"
[project.scripts]
sprig = "sprig.cli:main"
[project.urls]
Repository = "https://github.com/example/sprig"
"""
PROJECT = {"pyproject.toml": PYPROJECT, "sprig/cli.py": CLI}


def sh(*rows, language="sh"):
    return "\n".join((f"```{language}", *rows, "```", ""))


def cli(old, new):
    assert old in CLI
    return {"sprig/cli.py": CLI.replace(old, new)}


def rows(*table):
    """Each row: why, the mode (see scans.play), a README or files to add, files to change, the names reported."""
    return pytest.mark.parametrize("row", [pytest.param(row[1:], id=row[0]) for row in table])


def result_of(tmp_path, mode, before, after, checks=""):
    before = {"README.md": before} if isinstance(before, str) else before
    return play(tmp_path, mode, PROJECT | before, after, checks)


def reports(tmp_path, row, check, selection=""):
    mode, before, after, *names = row
    findings = result_of(tmp_path, mode, before, after, selection).findings
    assert sorted((finding.check, finding.name) for finding in findings) == [(check, name) for name in sorted(names)]
    assert {finding.evidence for finding in findings} <= {"tree" if mode == "plain" else mode}
