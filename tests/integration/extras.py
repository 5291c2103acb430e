"""Finds the tools that these tests need. Without one a test is skipped, except in CI, where that would hide a break."""

import importlib
import os
import shutil
import sysconfig

import pytest
from cli.tool_project import ROOT
from repos import git, make_repo


def missing(what):
    if os.environ.get("CI"):
        pytest.fail(f"{what} is not installed", pytrace=False)
    pytest.skip(f"{what} is not installed")


def program(name):
    return shutil.which(name) or shutil.which(name, path=sysconfig.get_path("scripts")) or missing(name)


def module(name):
    try:
        return importlib.import_module(name)
    except ImportError:
        return missing(name)


def published_copy(folder):
    """A repository whose one commit is this checkout as it stands, uncommitted work included."""
    names = git(ROOT, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")
    return make_repo(folder, {name: (ROOT / name).read_bytes() for name in names if (ROOT / name).is_file()})
