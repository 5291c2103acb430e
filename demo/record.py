"""Run every demo that needs no key, and write what it prints to evidence/demos/."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from demo.harness.hermes import find_hermes
from demo.harness.project import ROOT, exit_status
from demo.harness.scenarios import SCENARIOS

DEMOS = {
    "try_it": ["demo/try_it.py"],
    **{name: ["demo/run_demo.py", name] for name in SCENARIOS},
    "type_drift": ["demo/type_drift.py"],
}


def transcript(name: str) -> tuple[bool, str]:
    """Whether a demo passed, and its command with all that it printed."""
    variables = {**os.environ, "PYTHONUTF8": "1"}
    command = [sys.executable, *DEMOS[name]]
    done = subprocess.run(command, cwd=ROOT, env=variables, stdout=subprocess.PIPE, encoding="utf-8")
    return not done.returncode, f"$ python3 {' '.join(DEMOS[name])}\n{done.stdout}"


def main() -> int:
    argparse.ArgumentParser(description=__doc__).parse_args()
    find_hermes()
    failed = False
    for name in DEMOS:
        passed, text = transcript(name)
        target = f"evidence/demos/{name}.txt"
        if passed:
            (ROOT / target).write_bytes(text.encode())
            print(f"wrote {target}")
        else:
            failed = True
            print(f"{text}\n{name} failed; {target} is unchanged", file=sys.stderr)
    return int(failed)


if __name__ == "__main__":
    sys.exit(exit_status(main))
