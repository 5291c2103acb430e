"""Seeded: no reader raises on any bytes, and none names a line that the file does not have."""

import ast
import random
import re
import sys
from pathlib import Path

import pytest
from properties.readers import READERS, lines_in, read, samples

import docsdrift
from docsdrift.repo.files import as_text

PACKAGE = Path(docsdrift.__file__).parent
ODD = (b"\0", b"\xff", b"\r", b"\x0c", b"\\", b"\xef\xbb\xbf", b"9" * 5000, b"1e999", b"\\ud800", "²٣İ\u2028".encode())


def mutated(texts, chance):
    parts = re.findall(rb"\w+|\W", chance.choice(texts).encode())
    for _ in range(chance.randint(1, 4)):
        start = chance.randint(0, len(parts))
        donor = re.findall(rb"\w+|\W", chance.choice(texts).encode())
        position = chance.randrange(len(donor))
        new = chance.choice(([], [chance.choice(ODD)], [chance.randbytes(2)], donor[position : position + 6]))
        parts[start : start + chance.choice((0, 1, 1, 3, 1000))] = new
    return b"".join(parts)


def assert_is_read(path, data):
    last = as_text(data).count("\n") + 1
    assert all(0 <= line <= last for line in lines_in(read(path, data))), data


@pytest.mark.parametrize("reader", READERS)
def test_any_bytes_are_read(reader):
    chance = random.Random(reader)
    for _ in range(200):
        assert_is_read(READERS[reader], mutated(samples(reader), chance))


def test_the_samples_reach_every_reader_in_the_package():
    """So a new reader cannot be left out of this test, or of benchmarks/regex_timing.py."""
    sources = [*PACKAGE.glob("code/**/*.py"), *PACKAGE.glob("docs/**/*.py")]
    trees = {path: ast.parse(path.read_text("utf-8")) for path in sources}
    readers = {path for path, tree in trees.items() if "read" in [getattr(node, "name", "") for node in tree.body]}
    reached, previous = set(), sys.gettrace()
    files = [(path, text.encode()) for reader, path in READERS.items() for text in samples(reader)]
    sys.settrace(lambda frame, *_: reached.add(frame.f_code.co_filename) if frame.f_code.co_name == "read" else None)
    try:
        for path, data in files:
            read(path, data)
    finally:
        sys.settrace(previous)
    assert readers == readers & set(map(Path, reached))
