import pytest

from docsdrift.docs.formats import read_page

BLOCKS = {
    "titles take levels in order of first use": (
        "===\n A\n===\n\nB\n===\n\nCc\n--\n\nD\n===\n\n-----\n\ntext",
        ["2 heading1 A", "5 heading2 B", "8 heading3 Cc", "11 heading2 D", "16 text text"],
    ),
    "literal block": ("Run::\n\n    a\n      b\n\nend", ["1 text Run:", "3 code a\n  b", "6 text end"]),
    "literal block after a bare marker": ("::\n\n  a", ["3 code a"]),
    "literal block with no blank line": ("Run::\n  a", ["1 text Run:", "2 code a"]),
    "quoted literal block": ("Run ::\n\n$ a\n$ b", ["1 text Run", "3 code $ a\n$ b"]),
    "highlight sets the language": (".. highlight:: python\n\n::\n\n  a", ["5 code(python) a"]),
    "code block with options": (".. code-block:: Bash\n   :caption: x\n\n   a", ["4 code(bash) a"]),
    "doctest": (">>> a\n1", ["1 code(pycon) >>> a\n1"]),
    "nested lists": (
        "- a\n  b\n\n  #. c::\n\n       d\n\n* e",
        ["1 item a\nb", "4 item1 c:", "6 code2 d", "8 item e"],
    ),
    "an initial is not a number": ("A. Smith wrote\nthis", ["1 text A. Smith wrote\nthis"]),
    "option list": (
        "-z N, --zoom=N  How\n                close.\n--all\n    Every one.",
        ["1 term `-z N`, `--zoom=N`", "1 text1 How\nclose.", "3 term `--all`", "4 text1 Every one."],
    ),
    "definition list": ("``A_B``\n  one\n\n  two", ["1 term `A_B`", "2 text1 one", "4 text1 two"]),
    "definition in an item": ("- ``--a``\n    one", ["1 term `--a`", "2 text1 one"]),
    "field list": (":Default: ``4``\n:--all: a\n   b", ["1 item Default: `4`", "2 item --all: a\nb"]),
    "a role is not a field": (":option:`--a`: b", ["1 text `--a`: b"]),
    "line block and quote": ("| a\n| b\n\n    c", ["1 text a\nb", "4 text c"]),
    "footnote": (".. [#] a\n   b", ["1 text a\nb"]),
    "tabs": ("::\n\n\ta", ["3 code a"]),
    "program and option": (
        ".. program:: map draw\n.. option:: -z <n>, --zoom <n>\n            --near\n\n   Text.",
        ["1 heading6 `map draw`", "2 term `-z <n>`, `--zoom <n>`", "3 term `--near`", "5 text1 Text."],
    ),
    "envvar": (".. envvar:: HOME\n\n   Text.", ["1 term `HOME`", "3 text1 Text."]),
    "admonition": (".. note:: a\n   b\n\n   c", ["1 text a\nb", "4 text c"]),
    "unknown directive holds prose": (".. tab:: Linux\n\n   a", ["3 text a"]),
    "unknown directive holds a session": (".. run::\n\n   $ a", ["3 code(console) $ a"]),
    "what was added is still there": (".. versionadded:: 2\n   ``--a``", ["2 text `--a`"]),
    "grid table": (
        "+-----+---+\n| Opt | D |\n+=====+===+\n| --a | x |\n|     | y |\n+-----+---+\n| 日本| z |\n+-----+---+\n"
        "| spanning|\n+---------+",
        ["4 row(Opt,D) --a | x\ny", "7 row(Opt,D) 日本 | z", "9 row(Opt,D) spanning"],
    ),
    "simple table": (
        "=== ===\nOpt D\n=== ===\n--a x and more\n    y\n--b z\n=== ===\n\nend",
        ["4 row(Opt,D) --a | x and more\ny", "6 row(Opt,D) --b | z", "9 text end"],
    ),
    "simple table with no header": ("=== ===\n--a x\n=== ===", ["2 row --a | x"]),
    "list table": (
        ".. list-table::\n   :header-rows: 1\n\n   * - Opt\n     - D\n   * - ``--a``\n     - x",
        ["6 row(Opt,D) `--a` |\nx"],
    ),
    "csv table": ('.. csv-table::\n   :header: "Opt", D\n\n   ``--a``, "x, ""y"""', ['4 row(Opt,D) `--a` | x, "y"']),
    "comments": (
        ".. docs-drift: off\n\n..\n   a\n\n   b\n\n..\n\n   quote",
        ["10 text quote", "1-1 comment docs-drift: off", "3-6 comment a\n\nb"],
    ),
    "labels": (
        ".. _set up:\n\n.. note::\n   :name: n\n\n_`here`",
        ["6 text here", "1 id set up", "3 id n", "6 id here"],
    ),
}

INLINE = {
    "``a *b* `c` d``": "`a *b* 'c' d`",
    "`--a` and *b* and **c**": "`--a` and b and c",
    "**``--a``**": "`--a`",
    "docs/*.rst and src/*.py, APP_* or *": "docs/*.rst and src/*.py, APP_* or *",
    "the APP_LOG_ prefix": "the APP_LOG_ prefix",
    r"\-\-a ``b``\ s \*": "--a `b`s *",
    ":option:`map --a`, :envvar:`!A_B`, :std:option:`--b <map --b>`": "`map --a`, `A_B`, `--b`",
    ":ref:`the steps <install>` :samp:`--with-{x}`": "the steps `--with-{x}`",
    "see :external+git:option:`--bare`": "see",
    "a lone ` mark": "a lone ' mark",
}

LINKS = {
    "embedded": ("`a\n<b.rst>`_ `<c\\ d.rst>`__", ["2 link -> b.rst", "2 link -> c d.rst"]),
    "named, at the definition": (
        "`A b`_ c_ `d <e_>`_\n\n.. _a B: one.rst\n.. _c:\n   two.rst\n.. _e: three.rst\n.. _unused: four.rst",
        ["3 link -> one.rst", "5 link -> two.rst", "6 link -> three.rst"],
    ),
    "anonymous": ("a__\n\n__ one.rst\n.. __: two.rst", ["3 link -> one.rst", "4 link -> two.rst"]),
    "images": (".. figure:: a.png\n.. |b c| image:: b.png\n   :alt: x", ["1 image -> a.png", "2 image -> b.png"]),
    "includes": (".. include:: <isonum.txt>\n.. literalinclude:: a.py", ["2 include -> a.py"]),
    "roles": (":doc:`a <../b>` :download:`c.zip` :doc:`other:d`", ["1 document -> ../b", "1 link -> c.zip"]),
    "toctree": (
        ".. toctree::\n   :glob:\n\n   a\n   B <b>\n   api/*\n   self\n   C <https://example.org>",
        ["4 document -> a", "5 document -> b"],
    ),
    "in code": ("``x <a.rst>`_``::\n\n  .. image:: b.png", []),
}

SILENT = [
    ".. versionchanged:: 2.0\n   ``--a`` is `gone <a.rst>`_.",
    ".. deprecated:: 2.0 Use ``--a``.",
    ".. deprecated-removed:: 2 3\n\n   ``--a``",
    ".. version-changed:: 2\n\n   ``--a``",
    ".. option:: --a\n\n   Text.\n\n   .. versionremoved:: 2",
    ".. raw:: html\n\n   <b>--a</b>",
]


@pytest.mark.parametrize(("text", "expected"), BLOCKS.values(), ids=BLOCKS)
def test_blocks(outline, text, expected):
    assert outline("a.rst", text) == expected


@pytest.mark.parametrize(("text", "expected"), INLINE.items())
def test_inline_text(outline, text, expected):
    assert outline("a.rst", text) == [f"1 text {expected}"]


@pytest.mark.parametrize(("text", "expected"), LINKS.values(), ids=LINKS)
def test_links(outline, text, expected):
    assert [entry for entry in outline("a.rst", text) if " -> " in entry] == expected


@pytest.mark.parametrize("text", SILENT)
def test_history_and_raw_output_are_left_out(outline, text):
    assert outline("a.rst", text) == []


def test_directives_are_named():
    assert read_page("a.rst", ".. argparse::\n   :module: a\n\n.. click:: a:b").directives == ("argparse", "click")
