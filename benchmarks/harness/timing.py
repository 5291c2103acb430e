"""One sample of one thing: a git command, a whole scan, another tool, or a scenario of the probe."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

from . import probe
from .clones import environment, refresh_index
from .command import ROOT
from .scanner import scan_command
from .trees import Tree

Sample = dict[str, float]
TIMEOUT_S = 600


class BadSample(Exception):
    """What was timed failed or gave a wrong answer, so its time means nothing."""


def timed(command: list[str], cwd: Path, allowed: tuple[int, ...] = (0,)) -> tuple[Sample, bytes]:
    """Wall time, the peak resident memory of the largest process where the system tells, and the output."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": errors}
        variables = environment()
        started = perf_counter()
        with subprocess.Popen(command, cwd=cwd, env=variables, **streams) as child:
            watchdog = threading.Timer(TIMEOUT_S, child.kill)
            watchdog.start()
            try:
                sample = _wait(child) | {"seconds": perf_counter() - started}
            finally:
                watchdog.cancel()
        output.seek(0)
        errors.seek(0)
        if child.returncode not in allowed:
            raise BadSample(f"exit status {child.returncode}: {errors.read().decode(errors='replace').strip()[-500:]}")
        return sample, output.read()


def _wait(child: subprocess.Popen) -> Sample:
    if not hasattr(os, "wait4"):
        child.wait()
        return {}
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    return {"peak_mb": usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6}


def medians(take: Callable[[], Sample], runs: int) -> Sample:
    """Of each figure. Child processes are the exception: one in any run counts."""
    samples = [take() for _ in range(runs)]
    return {key: (max if key == "children" else statistics.median)(s[key] for s in samples) for key in samples[0]}


def git_seconds(tree: Tree, subcommand: str) -> float:
    refresh_index(tree.root)
    command = ["git", "status"] if subcommand == "status" else ["git", "grep", "-lIF", "-e", tree.flag]
    return medians(lambda: timed(command, tree.root)[0], 3)["seconds"]


@contextmanager
def restoring(tree: Tree) -> Iterator[Path]:
    path = tree.root / tree.file
    original = path.read_bytes()
    try:
        yield path
    finally:
        path.write_bytes(original)
        refresh_index(tree.root)


def in_plugin(tree: Tree, scenario: str) -> Sample:
    command = [sys.executable, "-I", probe.__file__, scenario, str(tree.root), tree.file, tree.flag, tree.statement]
    with restoring(tree):
        return json.loads(timed(command, ROOT)[1])


def whole_scan(root: Path, *options: str, must_report: str = "", checkout: Path = ROOT) -> Sample:
    sample, output = timed(scan_command(root, "--exit-zero", *options), checkout)
    names = [finding["name"] for finding in json.loads(output)["findings"]]
    if must_report and must_report not in names:
        raise BadSample(f"{must_report} was not reported")
    return sample | {"findings": len(names)}


def scan_of_no_change(tree: Tree) -> Sample:
    """With the time that Python takes to start and do nothing."""
    start = medians(lambda: timed([sys.executable, "-c", "pass"], ROOT)[0], 3)
    return whole_scan(tree.root, "--since", "HEAD") | {"python_seconds": start["seconds"]}


def scan_after_rename(tree: Tree) -> Sample:
    with restoring(tree) as path:
        path.write_bytes(probe.renamed(path.read_bytes().decode(), tree.flag).encode())
        return whole_scan(tree.root, "--since", "HEAD", must_report=tree.flag)
