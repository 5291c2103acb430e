import difflib
import random
import re

from docsdrift.probe.line_diff import unified


def applied(diff, old):
    new, position = [], 0
    for line in diff:
        if hunk := re.match(r"@@ -(\d+)(,0)?", line):
            start = int(hunk[1]) - (not hunk[2])
            new += old[position:start]
            position = start
            continue
        if line[0] != "+":
            assert old[position] == line[1:]
            position += 1
        if line[0] != "-":
            new.append(line[1:])
    return new + old[position:]


def test_a_diff_turns_the_old_lines_into_the_new():
    chance = random.Random(1)
    for _ in range(500):
        old, new = (chance.choices("abcd", k=chance.randrange(12)) for _ in range(2))
        assert applied(unified(old, new), old) == new


def test_lines_that_were_only_added_are_never_shown_as_lost():
    chance = random.Random(2)
    for _ in range(500):
        new = chance.choices("abc", k=12)
        old = [line for line in new if chance.random() < 0.6]
        assert not any(line.startswith("-") for line in unified(old, new))
        assert not any(line.startswith("+") for line in unified(new, old))


def test_an_ordinary_change_reads_as_in_any_diff():
    old, new = list("abcdefghijkl"), list("aXcdefgijklY")
    assert unified(old, new) == tuple(difflib.unified_diff(old, new, n=1, lineterm=""))[2:]
