"""Options that are written as data are found wherever they stand, and with either kind of quote."""

import pytest

from docsdrift import code

IN_A_DECORATOR = """@options([{"name": "--depth", "help": "How deep"}])
def main():
    pass
"""
IN_SINGLE_QUOTES = "OPTIONS = [('--depth', dict(type=int, help='How deep'))]\n"


@pytest.mark.parametrize("text", [IN_A_DECORATOR, IN_SINGLE_QUOTES])
def test_the_option_is_found(text):
    assert code.may_hold_a_parser("python", text.encode())
    assert [flag.names for flag in code.read("cli.py", "python", text).flags] == [("--depth",)]
