"""Rename a flag in a copy of the example project and see what docs-drift reports. Needs only Python and git."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from demo.harness.project import CLI, ROOT, copy_example, exit_status, git, replace_in, scratch_folder

FOUND_DRIFT = 1


def main() -> int:
    argparse.ArgumentParser(description=__doc__).parse_args()
    with scratch_folder() as folder:
        project = copy_example(folder / "notesync")
        replace_in(project / CLI, "--output-dir", "--out-dir")
        print(f"In a temporary copy of examples/notesync, one line of {CLI} changes:\n")
        for line in git(project, "diff", "--unified=0").splitlines():
            if line.startswith(("- ", "+ ")):
                print(line[0], line[1:].strip())
        print("\n$ python -m docsdrift --since HEAD", flush=True)
        command = [sys.executable, "-m", "docsdrift", "--since", "HEAD"]
        status = subprocess.run(command, cwd=project, env={**os.environ, "PYTHONPATH": str(ROOT)}).returncode
    return 0 if status == FOUND_DRIFT else 1


if __name__ == "__main__":
    sys.exit(exit_status(main))
