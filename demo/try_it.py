"""Make three careless edits in a copy of the example project, and see what docs-drift reports. Needs Python and git."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from demo.harness.project import CLI, ROOT, copy_example, exit_status, git, replace_in, scratch_folder

FOUND_DRIFT = 1
NEW_FLAG = '    parser.add_argument("--compress", action="store_true", help="gzip the copies")\n'
EDITS = (
    (CLI, "--output-dir", "--out-dir"),
    (CLI, "    return parser\n", NEW_FLAG + "    return parser\n"),
    ("docs/configuration.md", "nightly\n```", "nightly\nnotesync --patterns '*.md'\n```"),
)


def main() -> int:
    argparse.ArgumentParser(description=__doc__).parse_args()
    with scratch_folder() as folder:
        project = copy_example(folder / "notesync")
        for path, old, new in EDITS:
            replace_in(project / path, old, new)
        print("In a temporary copy of examples/notesync, a flag is renamed, one is added, and a doc invents one:\n")
        for line in git(project, "diff", "--unified=0").splitlines():
            if line.startswith(("-", "+")) and not line.startswith(("---", "+++")):
                print(line[0], line[1:].strip())
        print("\n$ python -m docsdrift --since HEAD", flush=True)
        command = [sys.executable, "-m", "docsdrift", "--since", "HEAD"]
        status = subprocess.run(command, cwd=project, env={**os.environ, "PYTHONPATH": str(ROOT)}).returncode
    return 0 if status == FOUND_DRIFT else 1


if __name__ == "__main__":
    sys.exit(exit_status(main))
