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


def main() -> int:
    argparse.ArgumentParser(description=__doc__).parse_args()
    find_hermes()
    failed = False
    for name, arguments in DEMOS.items():
        variables = {**os.environ, "PYTHONUTF8": "1"}
        done = subprocess.run([sys.executable, *arguments], cwd=ROOT, env=variables, stdout=subprocess.PIPE)
        target = f"evidence/demos/{name}.txt"
        if done.returncode:
            failed = True
            print(f"{done.stdout.decode()}\n{name} failed; {target} is unchanged", file=sys.stderr)
        else:
            (ROOT / target).write_bytes(f"$ python3 {' '.join(arguments)}\n".encode() + done.stdout)
            print(f"wrote {target}")
    return int(failed)


if __name__ == "__main__":
    sys.exit(exit_status(main))
