"""Reads [[source, command lines], ...] as JSON, and prints whether each program accepts each of its lines."""

import contextlib
import io
import json
import sys


def accepts(main, words):
    sys.argv = ["loom", *words]
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        try:
            main()
        except SystemExit as end:
            return not end.code
    return True


def answers(source, lines):
    module = {"__name__": "loom"}
    exec(source, module)
    return [accepts(module["main"], words) for words in lines]


if __name__ == "__main__":
    json.dump([answers(source, lines) for source, lines in json.load(sys.stdin)], sys.stdout)
