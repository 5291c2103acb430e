import pytest

from docsdrift.code import interfaces
from docsdrift.text.keys import keys_in

CASES = {
    "a comment at the margin closes no section": ("yaml", "a:\n# b: 1\n  c: 2", ["a=", "b=1", "a/c=2"]),
    "a list at its key's column": ("yaml", "a:\n- b: 'x # y' # z\nc: 1", ["a=", "a/b=x # y", "c=1"]),
    "any key": ("yaml", '/v1/tide:\n  "200": x\n  a:b: y', ["/v1/tide=", "/v1/tide/200=x", "/v1/tide/a:b=y"]),
    "JSON on one line": ("json", '{"a": {"b": 3}, "c": "x, y", "d": [1, 2]}', ["a={", "a/b=3", "c=x, y", "d=[1, 2]"]),
    "a table in a comment": ("ini", "[a]\n# [b]\n# c = 1\nd = 2", ["a=", "b=", "b/c=1", "a/d=2"]),
    "a long string": ("ini", 'a = """\nb = 1\n"""\n"c.d".e = 2', ["a=", "c.d/e=2"]),
    "a labelled block": ("hcl", 'module "a" {\n  b = "x"\n}\nc = 1', ["module/a={", "module/a/b=x", "c=1"]),
}


@pytest.mark.parametrize(("data_format", "text", "expected"), CASES.values(), ids=CASES)
def test_keys(data_format, text, expected):
    assert [f"{'/'.join(key.path)}={key.text}" for key in keys_in(text, data_format)] == expected


def test_the_items_of_a_list_are_no_values_of_a_chart():
    members = interfaces.read("values.yaml", "hosts:\n  - name: a\n    port: 1\nlog:\n  level: 2\n")
    assert [(one.owner, one.name, one.value.text) for one in members] == [
        ("", "hosts", ""),
        ("", "log", ""),
        ("log", "level", "2"),
    ]
