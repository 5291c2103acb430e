"""The search for near misses and typos finds what comparing each pair would, and compares few pairs."""

import random
from difflib import get_close_matches

import pytest

from docsdrift.checks import near_misses, typos
from docsdrift.text.likeness import Likeness


def shared_in_order(one, other):
    row = [0] * (len(other) + 1)
    for letter in one:
        above, row = row, [0]
        for place, theirs in enumerate(other):
            row.append(above[place] + 1 if letter == theirs else max(row[-1], above[place + 1]))
    return row[-1]


def names_from(pieces, chance, count, most):
    return ["".join(chance.choices(pieces, k=chance.randint(1, most))) for _ in range(count)]


@pytest.mark.parametrize("seed", range(3))
def test_likeness_is_the_share_of_letters_in_the_same_order(seed):
    chance = random.Random(seed)
    names = ["", *names_from("abc", chance, 60, 9)]
    likeness = Likeness(names)
    for wanted in names_from("abcd", chance, 30, 9):
        values = (2 * shared_in_order(wanted, name) / len(wanted + name) for name in names)
        expected = [(value, number) for number, value in enumerate(values) if value >= 0.5]
        found = list(likeness.closest_first(wanted, 0.5))
        assert sorted(found) == sorted(expected)
        assert [value for value, _ in found] == sorted((value for value, _ in found), reverse=True)


@pytest.mark.parametrize("seed", range(3))
def test_the_most_similar_names_are_those_that_difflib_picks(seed):
    chance = random.Random(seed)
    known = names_from(["deck", "dock", "s", "-", "mast"], chance, 300, 5)
    for name in names_from(["deck", "dcok", "s", "-", "most"], chance, 30, 5):
        others = sorted(set(known) - {name})
        expected = get_close_matches(name, others, 20, 0.7) if get_close_matches(name, others, 1, 0.8) else []
        assert near_misses._most_similar(name, near_misses._Names(known)) == expected


@pytest.mark.parametrize("seed", range(3))
def test_no_typo_is_passed_over(seed):
    chance = random.Random(seed)
    known = tuple(names_from(["harbours-", "deck-", "dock-", "s", "t"], chance, 200, 5))
    for name in names_from(["harbours-", "deck-", "dekc-", "s", "t", "_"], chance, 100, 5):
        assert {other for other in known if typos._is_typo(name, other)} <= set(
            typos._sorted(known).one_step_from(name)
        )


@pytest.mark.parametrize(
    ("name", "known", "meant"),
    [
        ("--trust", ["--trust", "--trusted-hosts"], "--trusted-hosts"),
        ("--trust", ["--trust", "--trusted-hosts", "--trusted-users"], ""),
        ("-sail", ["--sail", "-sail"], "--sail"),
        ("relate", ["create"], ""),
    ],
)
def test_a_near_miss_is_another_name_with_the_same_first_letter(name, known, meant):
    assert near_misses.near_miss(name, known) == meant
