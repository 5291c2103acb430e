"""Options that are written as data."""

from docsdrift import code


def test_a_long_expression_does_not_make_the_file_unreadable():
    text = 'OPTIONS = [("--rows", {"help": "rows to weave"})]\nBANNER = ' + " + ".join(['"a"'] * 1200)
    facts = code.read("cli.py", "python", text)
    assert [flag.names for flag in facts.flags] == [("--rows",)]
