"""A small project called sprig, and the pieces that the rows of several checks are made of."""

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
NOT_TEXT = b"\0" * 500  # as a crash leaves a file


def pyproject(name):
    return (
        f'[project]\nname = "{name}"\n[project.scripts]\n{name} = "{name}.cli:main"\n'
        f'[project.urls]\nRepository = "https://github.com/example/{name}"\n'
    )


SPRIG = {"pyproject.toml": pyproject("sprig"), "sprig/cli.py": CLI}


def fenced(*rows, language="sh"):
    """The code starts on line 2."""
    return "\n".join((f"```{language}", *rows, "```", ""))


def cli(old, new):
    """An edit of sprig's code."""
    assert old in CLI
    return {"sprig/cli.py": CLI.replace(old, new)}


def as_files(files):
    """Text alone is the README."""
    return {"README.md": files} if isinstance(files, str) else files


def scan_sprig(tmp_path, mode, before, after, **options):
    return play(tmp_path, mode, SPRIG | as_files(before), after, **options)


def two_packages(doc, files):
    """A monorepo whose only doc belongs to the package `other`."""
    return {
        "one/pyproject.toml": pyproject("one"),
        "other/pyproject.toml": pyproject("other"),
        "other/README.md": doc,
    } | files
