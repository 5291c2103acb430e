import pytest

BLOCKS = {
    "titles": ("= A\nAn Author\n:x: y\n\n== B {x} ==", ["1 heading1 A", "2 text An Author", "5 heading2 B y"]),
    "two-line titles": ("OPTIONS\n-------\ntext", ["1 heading2 OPTIONS", "3 text text"]),
    "source block": ("[source,Bash]\n.Title\n----\na # <1>\n// b\n----", ["2 text Title", "4 code(bash) a\n// b"]),
    "short source style": ("[,ruby]\n----\na\n----", ["3 code(ruby) a"]),
    "longer delimiter": ("-----\n----\n-----\na", ["2 code ----", "4 text a"]),
    "unclosed block": ("....\na", ["2 code a"]),
    "markdown fence": ("```sh\na\n```", ["2 code(sh) a"]),
    "source paragraph": ("[source,sh]\na\nb\n\nc", ["2 code(sh) a\nb", "5 text c"]),
    "literal paragraph": ("a\n\n $ b", ["1 text a", "3 code $ b"]),
    "attributes in code only on request": (
        ":v: 1\n\n----\n{v}\n----\n[subs=+attributes]\n----\n{v}\n----",
        ["4 code {v}", "8 code 1"],
    ),
    "lists": (
        "* a\nb\n** c\n+\n----\nd\n----\n* e\n\nf",
        ["1 item a\nb", "3 item1 c", "6 code2 d", "8 item e", "10 text f"],
    ),
    "terms": (
        "-z::\n*--zoom*=_N_::\n\tone\n+\ntwo\n\n`A_B`:: three\n\nfour",
        [
            "1 term `-z`",
            "2 term `--zoom=N`",
            "3 text1 one",
            "5 text1 two",
            "7 term `A_B`",
            "7 text1 three",
            "9 text four",
        ],
    ),
    "description after a blank line": ("--a::\n\n  one", ["1 term `--a`", "3 text1 one"]),
    "open block in an item": ("a::\n+\n--\nb\n\nc\n--\n\nd", ["1 term a", "4 text1 b", "6 text1 c", "9 text d"]),
    "colons in code are no term": ("use `a:: b` and std::io", ["1 text use `a:: b` and std::io"]),
    "admonition": ("[NOTE]\n====\na\n====", ["3 text a"]),
    "passthrough": ("++++\n<b>--a</b>\n++++", []),
    "table with an implied header": ("|===\n|Opt |D\n\n|`--a`\n|x \\| y\n|===", ["4 row(Opt,D) `--a` |\nx | y"]),
    "table with declared columns": (
        '[%header,cols="1,2a"]\n|===\n|Opt\n|D\n|--a a|x\n2+|wide\n|--b |y\n|===',
        ["5 row(Opt,D) --a | x", "6 row(Opt,D) wide", "7 row(Opt,D) --b | y"],
    ),
    "cell that spans rows": ("|===\n.2+|a |b\n|c\n|d |e\n|===", ["2 row a | b", "3 row  | c", "4 row d | e"]),
    "comments": (
        "a\n// docs-drift: skip\nb\n\n////\nc\n////",
        ["1 text a\n\nb", "2-2 comment docs-drift: skip", "5-7 comment c"],
    ),
    "ids": (
        "[[a,A]]\n[source#b]\nx\n\n[id=c]\n== T [[d]]\n\nanchor:e[]",
        ["3 code x", "6 heading2 T", "1 id a", "2 id b", "5 id c", "6 id d", "8 id e"],
    ),
    "front matter": ("---\ntitle: a\n---\nb", ["4 text b"]),
}

INLINE = {
    "`+--a+` ``b``s `pass:[c]`": "`--a` `b`s `c`",
    "*a* _b_ **c**d +--e+": "a b cd --e",
    "A_B_C, docs/*.adoc and src/*.py, C++": "A_B_C, docs/*.adoc and src/*.py, C++",
    '"`quoted`" \\--a': '"quoted" --a',
    "see <<id,the part>> a{sp}b {unknown}": "see the part a b {unknown}",
    "a [.line-through]#--b# `c' d": "a  'c' d",
}

LINKS = {
    "link and xref": (
        "link:a.adoc[A] xref:b#c[B]\n<<d.adoc#,D>> <<local>> xref:local[]",
        ["1 link -> a.adoc", "1 link -> b.adoc#c", "2 link -> d.adoc"],
    ),
    "attributes": (":d: docs\n\nlink:{d}/a.adoc[] link:{other}/b.adoc[]", ["3 link -> docs/a.adoc"]),
    "images": (
        "= T\n\nimage::a.png[]\n:imagesdir: img/\nimage:b.png[B] image:/c.png[]",
        ["3 image -> a.png", "5 image -> img/b.png", "5 image -> /c.png"],
    ),
    "image in a fragment": ("== Part\n\nimage::a.png[]", []),
    "image folder depends on the build": ("= T\nifdef::x[]\n:imagesdir: a\nendif::[]\n\nimage::a.png[]", []),
    "image folder may be included": (
        "= T\ninclude::attributes.adoc[]\n\nimage::a.png[]",
        ["2 include -> attributes.adoc"],
    ),
    "includes": ("----\ninclude::a.py[tag=x]\n----\ninclude::b.adoc[opts=optional]", ["2 include -> a.py"]),
    "in code, comments or escaped": ("`link:a[]` \\link:b[]\n// link:c[]\n----\nimage::d[]\n----", []),
}


@pytest.mark.parametrize(("text", "expected"), BLOCKS.values(), ids=BLOCKS)
def test_blocks(outline, text, expected):
    assert outline("a.adoc", text) == expected


@pytest.mark.parametrize(("text", "expected"), INLINE.items())
def test_inline_text(outline, text, expected):
    assert outline("a.adoc", text) == [f"1 text {expected}"]


@pytest.mark.parametrize(("text", "expected"), LINKS.values(), ids=LINKS)
def test_links(outline, text, expected):
    assert [entry for entry in outline("a.adoc", text) if " -> " in entry] == expected


def test_antora_counts_pages_from_the_module(outline):
    text = "= T\n\nxref:a.adoc[] xref:./b.adoc[] xref:other:c.adoc[] image:d.png[]\n\ninclude::partial$e.adoc[]"
    assert outline("docs/modules/ROOT/pages/sub/x.adoc", text)[1:] == [
        "3 link -> ../a.adoc",
        "3 link -> ./b.adoc",
        "5 include -> partial$e.adoc",
    ]
