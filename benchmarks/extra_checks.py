"""Replay the real drift in evidence/extra-checks.json, and say whether each line is still caught.

    python benchmarks/extra_checks.py CLONES

CLONES holds a clone of each repository, bare or not, as OWNER+NAME, OWNER+NAME/repo or OWNER__NAME. They are only
read. Each commit is scanned with --since its parent and the default checks. Where the commit itself corrected the doc
("doc_held_back"), that one doc is first put back as it was. Exit status: 0 all caught, 1 not all, 2 could not run.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]


class CannotReplay(Exception):
    pass


def git(root, *args, check=True):
    done = subprocess.run(["git", *map(str, args)], cwd=root, capture_output=True, encoding="utf-8", errors="replace")
    if check and done.returncode:
        raise CannotReplay(f"git {args[0]} failed: {done.stderr.strip()}")
    return done.stdout


def clone_of(clones, repository):
    joined = repository.replace("/", "+")
    for name in (f"{joined}/repo", joined, repository.replace("/", "__")):
        if (clones / name).is_dir():
            return (clones / name).resolve()
    raise CannotReplay(f"no clone of {repository} in {clones}")


def check_out(root, commit):
    """A file whose contents the clone lacks is left out, as in a sparse checkout."""
    git(root, "update-ref", "--no-deref", "HEAD", commit)
    git(root, "read-tree", commit)
    git(root, "checkout-index", "--all", "--force", "--index", check=False)
    for path in filter(None, git(root, "ls-files", "--deleted", "-z").split("\0")):
        git(root, "update-index", "--skip-worktree", "--", path)


def is_caught(case, clones):
    with tempfile.TemporaryDirectory() as folder:
        root, parent = Path(folder, "repo"), case["commit"] + "^"
        git(folder, "clone", "--quiet", "--no-checkout", "--shared", clone_of(clones, case["repository"]), root)
        check_out(root, case["commit"])
        if case["doc_held_back"]:
            git(root, "restore", f"--source={parent}", "--", case["doc"])
        command = [sys.executable, "-m", "docsdrift", root, "--since", parent, "--json", "--exit-zero"]
        done = subprocess.run(command, cwd=PROJECT, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise CannotReplay(done.stderr.strip())
    found = {
        (finding["check"], finding["name"], path, int(line))
        for finding in json.loads(done.stdout)["findings"]
        for path, _, first in [finding["doc"].rpartition(":")]
        for line in (first, *finding["also_at_lines"])
    }
    return (case["check"], case["name"], case["doc"], case["line"]) in found


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clones", type=Path, metavar="CLONES")
    parser.add_argument("--cases", type=Path, default=PROJECT / "evidence" / "extra-checks.json", metavar="FILE")
    arguments = parser.parse_args()
    cases = json.loads(arguments.cases.read_text("utf-8"))["cases"]
    caught = 0
    for case in cases:
        try:
            hit = is_caught(case, arguments.clones)
        except CannotReplay as error:
            print(error, file=sys.stderr)
            return 2
        caught += hit
        print("caught" if hit else "MISSED", "{check} {repository}@{commit:.10} {doc}:{line} {name}".format(**case))
    print(f"{caught} of {len(cases)} caught")
    return int(caught < len(cases))


if __name__ == "__main__":
    sys.exit(main())
