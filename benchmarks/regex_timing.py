"""Shows that every pattern and every reader takes time in proportion to its input. Needs a POSIX system.

Patterns are found in the package's source and by watching the readers run. Each is tried, in the ways the package
uses it, on long repetitive input made from its own parts. Each reader is tried on the tests' sample files with one
part repeated. Exit status 1 means that something grew faster than its input.
"""

import argparse
import ast
import gc
import importlib
import itertools
import random
import re
import signal
import sys
import time
from collections import defaultdict
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(ROOT), str(ROOT / "tests")]
readers = importlib.import_module("properties.readers")
compiled = importlib.import_module("docsdrift.code.declarations").compiled

GROWTH = 4  # from one size of input to the next
TOO_STEEP = 9  # linear time grows 4 times, quadratic time 16 times
GIVE_UP_S = 4
ANCHORED = {"match", "fullmatch"}
METHODS = ANCHORED | {"search", "finditer", "findall", "sub", "subn", "split"}
HANDED_ON = "handed on"  # taken to be searched with, unless it is seen at work
CHARACTERS = "aA0_- \t\n./:=,;\"'`\\()[]{}<>*#$|!?@&%+~^"
COUNTER = "\x02"  # in a repeated part, stands for the number of the repetition
TOKEN = re.compile(r"\w+|\s|.")


def find_patterns():
    """Each compiled pattern, with where it is written and the methods it is used with."""
    found = defaultdict(lambda: ["", set()])
    trees = {path: ast.parse(path.read_text("utf-8")) for path in sorted((ROOT / "docsdrift").rglob("*.py"))}
    for path, tree in trees.items():
        if path.name != "__main__.py":
            name = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
            for pattern, line, methods in _written_in(tree, vars(importlib.import_module(name))):
                found[pattern][0] = f"{path.relative_to(ROOT)}:{line}"
                found[pattern][1] |= methods
    for pattern, language, method in _of_the_languages():
        found[pattern] = [f"docsdrift/text/languages.py {language}", {method}]
    seen_at = defaultdict(int)
    for (pattern, method), place in _used_while_reading().items():
        if pattern not in found:  # built from what is read: a few stand for all that one line builds
            seen_at[place] += 1
            if seen_at[place] > 12:
                continue
            found[pattern][0] = place
        found[pattern][1] = found[pattern][1] - {HANDED_ON} | {method}
    return {
        pattern: (place, {"search" if method == HANDED_ON else method for method in methods} or {"search"})
        for pattern, (place, methods) in found.items()
    }


def _of_the_languages():
    """Each pattern of each row, with the row's name and the method that it is used with."""
    for row in readers.LANGUAGES:
        yield re.compile("|".join(row.comments + row.strings)), row.name, "finditer"
        yield from ((compiled(form), row.name, "search") for form in (row.private, row.unseen))
        for form in (row.annotation, row.parameter, row.field_parameter, *(form for _, form in row.declares)):
            yield compiled(form), row.name, "match"


def _written_in(tree, names):
    parents = {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}
    used = defaultdict(set)
    for node, parent in parents.items():
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            used[node.id].add(getattr(parent, "attr", HANDED_ON))
    for node, parent in parents.items():
        function = getattr(node, "func", None)
        is_of_re = getattr(getattr(function, "value", None), "id", "") == "re"
        called = "compile" if getattr(function, "id", "") == "regex" else function.attr if is_of_re else ""
        if called not in {"compile", *METHODS}:
            continue
        flags = [word.value for word in node.keywords if word.arg == "flags"]
        flags += node.args[1:2] if called == "compile" else node.args[2:3] if called in ANCHORED else []
        try:
            parts = [eval(compile(ast.Expression(part), "", "eval"), dict(names)) for part in (node.args[0], *flags)]
        except NameError:  # built from a local variable
            continue
        if called != "compile":
            methods = {called}
        elif isinstance(parent, ast.Assign):
            methods = used[ast.unparse(parent.targets[0])]
        else:
            methods = {getattr(parent, "attr", HANDED_ON)}
        yield re.compile(*parts), node.lineno, methods & {HANDED_ON, *METHODS}


def _used_while_reading():
    used, package = {}, str(ROOT / "docsdrift")

    def watch(frame, event, function):
        if event == "c_call" and isinstance(pattern := getattr(function, "__self__", None), re.Pattern):
            frame = frame.f_back if frame.f_globals is vars(re) else frame
            if function.__name__ in METHODS and (path := frame.f_code.co_filename).startswith(package):
                used.setdefault((pattern, function.__name__), f"docsdrift{path[len(package) :]}:{frame.f_lineno}")

    files = [(path, text.encode()) for reader, path in readers.READERS.items() for text in readers.samples(reader)]
    sys.setprofile(watch)
    try:
        for path, data in files:
            readers.read(path, data)
    finally:
        sys.setprofile(None)
    return used


def _pieces(parsed, chance):
    """Text that roughly matches a parsed pattern, piece by piece."""
    for operation, value in parsed:
        name = str(operation)
        if name == "LITERAL":
            yield chr(value)
        elif name in ("IN", "NOT_LITERAL", "ANY"):
            one = re._compiler.compile(re._parser.SubPattern(parsed.state, [(operation, value)]))
            yield chance.choice([character for character in CHARACTERS if one.match(character)][:12] or "x")
        elif name == "BRANCH":
            yield from _pieces(chance.choice(value[1]), chance)
        elif name in ("SUBPATTERN", "ATOMIC_GROUP"):
            yield from _pieces(value[3] if name == "SUBPATTERN" else value, chance)
        elif name.endswith("REPEAT") and (value[0] or chance.random() < 0.7):
            yield from list(_pieces(value[2], chance)) * max(1, min(value[0], 40))


def pattern_inputs(pattern, chance, count):
    """Triples of a start, a part to repeat and an end."""
    inputs = {("", character, "\x01") for character in " \na"}
    parsed = re._parser.parse(pattern.pattern, pattern.flags)
    for _ in range(count):
        pieces = list(_pieces(parsed, chance)) or ["a"]
        end = chance.randint(1, len(pieces))
        start = chance.choice((0, end - 1, end - 1, chance.randrange(end)))
        inputs.add(("".join(pieces[:start]), "".join(pieces[start:end]) + chance.choice(("", "", " ")), "\x01"))
    return sorted(inputs)


def reader_inputs(reader, chance, count):
    """One or two repeated parts: the second closes what the first opened, or uses what it defined."""
    for _ in range(count):
        sample = chance.choice(readers.samples(reader))
        parts = chance.choice((sample.splitlines(keepends=True), TOKEN.findall(sample)))
        shape = []
        for _ in range(chance.randint(1, 2)):
            if parts:
                start = chance.randrange(len(parts))
                end = start + chance.choice((1, 1, 2, 3, 5, 8, 1000))
                repeated = "".join(parts[start:end])
                if (words := re.findall(r"\w+", repeated)) and chance.random() < 0.5:
                    repeated = repeated.replace(word := chance.choice(words), word + COUNTER)
                shape += ("".join(parts[:start]), repeated)
                parts = parts[end:]
        yield *shape, "".join(parts) if chance.random() < 0.8 else ""


def text_of(shape, size):
    """Every second part of a shape is repeated."""
    numbers = range(size // len("".join(shape[1::2])))
    return "".join(
        "".join(part.replace(COUNTER, str(number)) for number in numbers) if position % 2 else part
        for position, part in enumerate(shape)
    )


def _apply(pattern, method, text):
    text = text.encode("latin-1", "replace") if isinstance(pattern.pattern, bytes) else text
    return getattr(pattern, method)(text) if method in ANCHORED | {"search"} else pattern.findall(text)


def _read(path, text):
    readers.read(path, text.encode())


def _give_up(*_):
    raise TimeoutError


def seconds(work, shape, size):
    text = text_of(shape, size)
    signal.signal(signal.SIGVTALRM, _give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, GIVE_UP_S)
    gc.disable()  # its passes over a growing heap are not the reader's work
    began = time.process_time()
    try:
        work(text)
    except TimeoutError:
        return float("inf")
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        gc.enable()
    return time.process_time() - began


def steep(work, shape, size, quick):
    """A description if time grows faster than the input. What takes under `quick` seconds is not looked into."""
    times = [seconds(work, shape, size)]
    while quick < times[-1] < 1 and len(times) < 4:
        times.append(seconds(work, shape, size := size * GROWTH))
        if times[-1] < times[-2] * (GROWTH + 2):
            return ""
    if times[-1] < 0.05 or (len(times) > 1 and times[-1] < times[-2] * TOO_STEEP):
        return ""
    shown = (f"{part[:120]!r} * n" if position % 2 else repr(part[-60:]) for position, part in enumerate(shape))
    return f"{' + '.join(shown)}: {times[-1]:.2f} s at {size:,} characters"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="'patterns', 'readers', part of a path, or a reader's name")
    parser.add_argument("--inputs", type=int, default=100, help="tried on each pattern and reader")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    patterns = find_patterns()
    tried = failed = 0
    for pattern, (place, methods) in patterns.items():
        if options.only in f"patterns {place}":
            shapes = pattern_inputs(pattern, random.Random(options.seed), options.inputs)
            for method, shape in itertools.product(sorted(methods), shapes):
                tried += 1
                if problem := steep(partial(_apply, pattern, method), shape, 3000, 0.001):
                    print(f"{place} {method} {pattern.pattern[:70]!r}\n    {problem}", flush=True)
                    failed += 1
                    break
    for reader, path in readers.READERS.items():
        if options.only in ("", "readers", reader):
            for shape in reader_inputs(reader, random.Random(options.seed), options.inputs):
                tried += 1
                if problem := steep(partial(_read, path), shape, 12_000, 0.015):
                    print(f"reader {reader}\n    {problem}", flush=True)
                    failed += 1
    print(f"{len(patterns)} patterns and {len(readers.READERS)} readers found")
    print(f"{tried:,} inputs tried, {failed} not linear")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
