"""A project, a home and an environment in which a real agent program meets nothing of the user's."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from integration.extras import program
from repos import make_repo

OLD_FLAG, NEW_FLAG = "--output-dir", "--target-dir"
OLD_CODE = f'parser.add_argument("{OLD_FLAG}")'
NEW_CODE = f'parser.add_argument("{NEW_FLAG}")'
OLD_DOC = f"sprig {OLD_FLAG} out"
NEW_DOC = f"sprig {NEW_FLAG} out"
DOC_LINE = "README.md:4"
FILES = {
    "pyproject.toml": '[project]\nname = "sprig"\n\n[project.scripts]\nsprig = "cli:main"\n',
    "cli.py": f'import argparse\n\nparser = argparse.ArgumentParser(prog="sprig")\n{OLD_CODE}\nparser.parse_args()\n',
    "README.md": f"# sprig\n\n```sh\n{OLD_DOC}\n```\n",
}


class Scratch:
    def __init__(self, folder, model):
        self.project = make_repo(folder, FILES)
        self.home = folder / "home"
        self.programs = folder / "bin"
        self.home.mkdir()
        self.programs.mkdir()
        (self.programs / "python3").symlink_to(Path(sys.executable).resolve())
        (self.programs / "node").symlink_to(program("node"))
        (self.programs / "git").symlink_to(shutil.which("git"))
        self.environment = {
            "PATH": f"{self.programs}{os.pathsep}{os.defpath}",
            "HOME": str(self.home),
            "GIT_CONFIG_NOSYSTEM": "1",
            "HTTPS_PROXY": model.url,
            "HTTP_PROXY": model.url,
            "NO_PROXY": "127.0.0.1",
        }

    def run(self, *command):
        """Runs a program in the project and returns all that it printed. A failure fails the test."""
        done = subprocess.run(
            command,
            cwd=self.project,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=300,
        )
        print(done.stdout)
        assert done.returncode == 0
        return done.stdout
