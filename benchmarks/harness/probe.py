"""A stand-in for Hermes that times the plugin. Run as a script, once per sample, so that every cache starts cold.

usage: probe.py SCENARIO CHECKOUT ROOT FILE FLAG STATEMENT. It prints one JSON object, and leaves FILE edited.
"""

import importlib.util
import json
import os
import sys
from collections.abc import Callable
from time import perf_counter
from types import SimpleNamespace

_STARTS_A_CHILD = ("subprocess.Popen", "os.system", "os.fork", "os.posix_spawn", "os.spawn")


class Hermes:
    """Loads the plugin of a checkout, for an agent that works in `root`."""

    def __init__(self, checkout: str, root: str) -> None:
        self.hooks, self.tools, self.calls = {}, {}, 0
        for name, functions in {
            "hermes_cli.config": {"load_config_readonly": lambda: {"plugins": {}}},
            "agent.runtime_cwd": {"resolve_agent_cwd": lambda: root},
            "tools.terminal_tool": {"get_session_cwd": lambda task: root},
        }.items():
            sys.modules[name] = SimpleNamespace(__spec__=None, **functions)
        os.environ.pop("TERMINAL_ENV", None)
        started = perf_counter()
        spec = importlib.util.spec_from_file_location("plugin", os.path.join(checkout, "__init__.py"))
        module = sys.modules["plugin"] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        module.register(self)
        self.load_seconds = perf_counter() - started

    def register_hook(self, name, callback):
        self.hooks[name] = callback

    def register_tool(self, name, handler, **_):
        self.tools[name] = handler

    def register_command(self, *_, **__):
        """Not measured."""

    register_cli_command = register_middleware = register_skill = register_command

    def run_tool(self, tool: str, args: dict, work: Callable[[], dict]) -> tuple[float, dict | None]:
        """The seconds spent in both hooks, and the `docs_drift` entry. `work` is the tool, and gives its result."""
        self.calls += 1
        given = {"tool_name": tool, "args": args, "task_id": "task", "session_id": "session"}
        given |= {"turn_id": "session:task:1", "tool_call_id": f"c{self.calls}", "api_request_id": f"r{self.calls}"}
        started = perf_counter()
        self.hooks["pre_tool_call"](**given)
        before = perf_counter() - started
        result = json.dumps(work())
        started = perf_counter()
        answer = self.hooks["transform_tool_result"](**given, result=result, status="ok")
        return before + perf_counter() - started, answer and json.loads(answer)["docs_drift"]


class Host(Hermes):
    """With an agent that edits one file."""

    def __init__(self, checkout: str, root: str, file: str, flag: str, statement: str) -> None:
        self.path, self.flag, self.statement = os.path.join(root, file), flag, statement
        with open(self.path, encoding="utf-8", newline="") as source:
            self.original = source.read()
        super().__init__(checkout, root)

    def call(self, tool: str, args: dict) -> tuple[float, dict | None]:
        """A call that changes nothing."""
        return self.run_tool(tool, args, lambda: {"output": "", "exit_code": 0})

    def edit(self, content: str) -> tuple[float, dict | None]:
        def write() -> dict:
            with open(self.path, "w", encoding="utf-8", newline="") as source:
                source.write(content)
            return {"files_modified": [self.path]}

        return self.run_tool("write_file", {"path": self.path, "content": content}, write)

    def plain_edit(self) -> float:
        """A new statement each time, so that no cache of contents has seen the file."""
        added = f"    assert {self.calls} >= 0\n{self.statement}"
        return silent(*self.edit(self.original.replace(self.statement, added, 1)))

    def rename(self) -> float:
        seconds, entry = self.edit(renamed(self.original, self.flag, self.calls))
        if self.flag not in [finding["name"] for finding in (entry or {}).get("new", ())]:
            sys.exit(f"the rename of {self.flag} was not reported: {entry}")
        return seconds


def renamed(source: str, flag: str, number: int = 0) -> str:
    return source.replace(f'"{flag}"', f'"--other-{number}-name"')


def silent(seconds: float, entry: dict | None) -> float:
    if entry:
        sys.exit(f"a call that changed no fact was answered: {entry}")
    return seconds


def middle(samples: list[float]) -> float:
    return sorted(samples)[len(samples) // 2]


def later_edit(host: Host) -> dict:
    host.plain_edit()
    children = []
    sys.addaudithook(lambda event, _: children.append(event) if event in _STARTS_A_CHILD else None)
    return {"seconds": middle([host.plain_edit() for _ in range(21)]), "children": len(children)}


def later_edit_elsewhere(host: Host) -> dict:
    """The same in a file that defines no flag: the server of the large tree, or a unit of a generated one."""
    root = os.path.dirname(os.path.dirname(host.path))
    choices = (os.path.join(root, name) for name in ("uvicorn/server.py", "src/part0/unit0.py"))
    host.path = next(filter(os.path.isfile, choices))
    with open(host.path, encoding="utf-8", newline="") as source:
        host.original = source.read()
    host.statement = next(row for row in host.original.split("\n") if row.startswith(("    def ", "    return ")))
    try:
        return later_edit(host)
    finally:
        with open(host.path, "w", encoding="utf-8", newline="") as source:
            source.write(host.original)


def terminal(host: Host) -> dict:
    first, *later = (silent(*host.call("terminal", {"command": "git log -1"})) for _ in range(4))
    return {"seconds": middle(later), "first_seconds": first}


def read_only(host: Host) -> dict:
    host.plain_edit()
    return {"seconds": middle([silent(*host.call("read_file", {"path": host.path})) for _ in range(1001)])}


def second_scan(host: Host) -> dict:
    def scan() -> tuple[float, dict]:
        started = perf_counter()
        answer = host.tools["docs_drift_scan"]({}, task_id="task", session_id="session")
        return perf_counter() - started, json.loads(answer)

    (first_seconds, first), (seconds, second) = scan(), scan()
    if "error" in first or first["total"] != second.get("total"):
        sys.exit(f"the scans failed or disagree: {first.get('error') or second.get('error') or 'totals differ'}")
    return {"seconds": seconds, "first_seconds": first_seconds}


def memory(host: Host) -> dict:
    """What Python holds after 100 edits and after 1,000. Of every ten, one renames the flag and one undoes that."""
    import gc
    import tracemalloc

    def megabytes_after(rounds: int) -> float:
        for _ in range(rounds):
            host.rename()
            host.edit(host.original)
            for _ in range(8):
                host.plain_edit()
        gc.collect()
        return tracemalloc.get_traced_memory()[0] / 1e6

    tracemalloc.start()
    early, late = megabytes_after(10), megabytes_after(90)
    return {"growth_mb": late - early, "after_100_mb": early, "after_1000_mb": late}


SCENARIOS = {
    "first-edit": lambda host: {"seconds": host.plain_edit()},
    "later-edit": later_edit,
    "other-file": later_edit_elsewhere,
    "terminal": terminal,
    "rename": lambda host: {"seconds": host.rename()},
    "second-scan": second_scan,
    "load": lambda host: {"seconds": host.load_seconds},
    "read-only": read_only,
    "memory": memory,
}

if __name__ == "__main__":
    print(json.dumps(SCENARIOS[sys.argv[1]](Host(*sys.argv[2:]))))
