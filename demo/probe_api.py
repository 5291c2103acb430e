"""Change a small API on loopback and see what docs-drift-probe reports. Needs only Python and git."""

import argparse
import json
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from demo.harness.project import ROOT, DemoError, exit_status, git, scratch_folder

README = """\
# Crew API

`GET /users` lists the crew. Each user has:

- `id`, a number that never changes
- `nickname`, what to call them
- `email`, where to write to them
"""


@contextmanager
def serve(user: dict[str, object]) -> Iterator[str]:
    """Give the address of an API that lists this user, as it is at the time of each request."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            body = json.dumps({"users": [user]}).encode()
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, format: str, *args: Any) -> None:
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/users"
        finally:
            server.shutdown()


def probe(project: Path, *arguments: str) -> str:
    """Run docs-drift-probe, print the command and its output, and return the output."""
    print(f"\n$ docs-drift-probe {' '.join(arguments)}", flush=True)
    command = [sys.executable, "-m", "docsdrift.probe", *arguments]
    variables = {**os.environ, "PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"}
    done = subprocess.run(command, cwd=project, env=variables, capture_output=True, encoding="utf-8")
    print(done.stdout, end="")
    if done.returncode:
        raise DemoError(f"docs-drift-probe {arguments[0]} exited with {done.returncode}:\n{done.stderr}")
    return done.stdout


def main() -> int:
    argparse.ArgumentParser(description=__doc__).parse_args()
    user: dict[str, object] = {"id": 1, "nickname": "Ada", "email": "ada@example.invalid"}
    with scratch_folder() as project, serve(user) as url:
        (project / "README.md").write_text(README, encoding="utf-8")
        git(project, "init", "--quiet")
        git(project, "add", ".")
        git(project, "commit", "--quiet", "--message", "Describe the API")
        print(f"A temporary project has this README.md:\n\n{README}")

        print("== 1. Baseline: accept what the API answers today.")
        probe(project, "accept", "--name", "users", "--url", url)
        baseline = probe(project, "verify")

        print("\n== 2. Additive change: a user gains `role`.")
        user["role"] = "pilot"
        added = probe(project, "verify")
        probe(project, "verdict", "users", "safe")

        print("\n== 3. Breaking change: a user loses `nickname`.")
        del user["nickname"]
        removed = probe(project, "verify")
        probe(project, "verdict", "users", "breaking")

        print("\n== 4. Prediction: a user gains `team` and loses `email`. Both kinds of change have a verdict now.")
        user["team"] = "bridge"
        del user["email"]
        predicted = probe(project, "verify")
        probe(project, "history", "users")

    had_to_happen = {
        "the baseline holds": "holds: 1." in baseline,
        "the new field is additive": "additive: field added at $.users[].role" in added,
        "the lost field is breaking": "breaking: field removed at $.users[].nickname" in removed,
        "the README's line for it is named": "still in README.md:6" in removed,
        "nothing is predicted before its verdict": "predicted" not in added + removed,
        "the next new field is predicted safe": "$.users[].team (it is string); predicted safe" in predicted,
        "the next lost field is predicted breaking": "$.users[].email (it was string); predicted breaking" in predicted,
    }
    print()
    for claim, happened in had_to_happen.items():
        print(f"{'ok' if happened else 'FAILED'}: {claim}")
    return 0 if all(had_to_happen.values()) else 1


if __name__ == "__main__":
    sys.exit(exit_status(main))
