"""Give a real model the same request with and without the plugin, and judge the docs that it leaves behind.

DOCS_DRIFT_BASE_URL, DOCS_DRIFT_MODEL and DOCS_DRIFT_API_KEY name an OpenAI-compatible endpoint.
Each session appends one JSON line to the --out file, for benchmarks/summarise_real.py.
"""

import argparse
import difflib
import json
import os
import sys
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from demo.harness.endpoint import Json
from demo.harness.hermes import Hermes
from demo.harness.judge import TASKS, Files, Task, judge_any_project, read_files
from demo.harness.project import DemoError, clone, copy_example, exit_status, scratch_folder
from demo.harness.relay import Relay
from demo.harness.transcript import entries, without_folder

ARMS = ("without", "with")
SESSION_TIMEOUT_S = 1800


class Provider(NamedTuple):
    base_url: str
    model: str
    key: str


def positive(text: str) -> int:
    if (number := int(text)) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return number


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--task", choices=[*TASKS, "all"], default="rename-flag", help="a request on examples/notesync")
    what.add_argument("--project", type=Path, help="a git repository; sessions work on clones of its HEAD")
    parser.add_argument("--prompt", help="the request, with --project")
    parser.add_argument("--runs", type=positive, default=1, help="pairs of sessions for each task")
    parser.add_argument("--max-requests", type=positive, default=20, help="cap on model requests in one session")
    parser.add_argument("--out", type=Path, default=Path("real-runs.jsonl"), help="the file to append results to")
    parser.add_argument("--yolo", action="store_true", help="let the model run any shell command as you, unasked")
    arguments = parser.parse_args()
    if bool(arguments.project) != bool(arguments.prompt):
        parser.error("--project and --prompt go together")
    return arguments


def take_provider() -> Provider | None:
    """Read the endpoint's variables. The key is taken out of the environment, so that no child inherits it."""
    key = os.environ.pop("DOCS_DRIFT_API_KEY", "").strip()
    if not key:
        return None
    base_url, model = os.environ.get("DOCS_DRIFT_BASE_URL", ""), os.environ.get("DOCS_DRIFT_MODEL", "")
    if not base_url.startswith(("https://", "http://")) or not model:
        raise DemoError("set DOCS_DRIFT_BASE_URL (such as https://api.example.com/v1) and DOCS_DRIFT_MODEL too")
    return Provider(base_url, model, key)


def diff(before: Files, after: Files) -> str:
    """Not `git diff`: the model could have written to the repository's config, which can start programs."""
    return "\n".join(
        line
        for path in sorted({*before, *after})
        for line in difflib.unified_diff(
            before.get(path, "").splitlines(), after.get(path, "").splitlines(), path, path, lineterm=""
        )
    )


def run_session(task: Task, arm: str, provider: Provider, arguments: argparse.Namespace) -> Json:
    with scratch_folder() as folder, Relay(provider.base_url, provider.key, arguments.max_requests) as relay:
        project = (
            clone(arguments.project, folder / "project") if arguments.project else copy_example(folder / "notesync")
        )
        hermes = Hermes(folder, project, relay, provider.model)
        if arm == "with":
            hermes.install_plugin()
        before = read_files(project)
        # Both arms get the same tools, so that the hooks are the only difference.
        access = ["--toolsets", "file,terminal", "--yolo"] if arguments.yolo else ["--toolsets", "file"]
        done = hermes.run("chat", "--quiet", *access, f"--query={task.prompt}", timeout=SESSION_TIMEOUT_S)
        after = read_files(project)
    if relay.failure or not relay.forwarded:
        raise DemoError(f"the model gave no answer. {relay.failure or done.stdout + done.stderr}")
    return {
        "arm": arm,
        "model": provider.model,
        "prompt": task.prompt,
        "shell": arguments.yolo,
        "ended": "capped" if relay.capped else "failed" if done.returncode else "finished",
        "requests": relay.forwarded,
        "notes": sum(map(bool, entries(relay.messages))),
        **task.judge(before, after)._asdict(),
        "answer": without_folder(done.stdout.strip(), folder),
        "diff": diff(before, after),
    }


def describe(record: Json) -> str:
    docs = "; ".join(record["doc_problems"]) or "docs right"
    outcome = docs if record["code_done"] else "code not changed as asked"
    return f"{record['task']}, {record['arm']} the plugin: {record['ended']}, {record['requests']} requests, {outcome}"


def main() -> int:
    arguments = parse_arguments()
    provider = take_provider()
    if provider is None:
        print("skipped: DOCS_DRIFT_API_KEY is not set")
        return 0
    if arguments.project:
        tasks = {arguments.project.resolve().name: Task(arguments.prompt, judge_any_project)}
    else:
        tasks = {name: task for name, task in TASKS.items() if arguments.task in (name, "all")}
    sessions = [(name, arm) for _ in range(arguments.runs) for name in tasks for arm in ARMS]
    try:
        out = arguments.out.open("a", encoding="utf-8")  # before any money is spent
    except OSError as error:
        raise DemoError(f"cannot write {arguments.out}: {error.strerror}") from None
    print(f"{len(sessions)} sessions, at most {len(sessions) * arguments.max_requests} requests in all", flush=True)
    with out:
        for name, arm in sessions:
            record = {"task": name, **run_session(tasks[name], arm, provider, arguments)}
            print(json.dumps(record), file=out, flush=True)
            print(describe(record), flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(exit_status(main))
