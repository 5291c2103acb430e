import pytest

from docsdrift.docs.formats import read_page

BLOCKS = {
    "headings": (
        "# A #\nB\n---\n## C# {#c}\n#no",
        ["1 heading1 A", "2 heading2 B", "4 heading2 C#", "5 text #no", "4 id c"],
    ),
    "fence": ("a\n```Sh title=x\nb\n```\nc", ["1 text a", "3 code(sh) b", "5 text c"]),
    "escaped punctuation": (r"C\+\+ \(a\) \b", [r"1 text C++ (a) \b"]),
    "tilde fence": ("~~~\n```\n~~~~\na", ["2 code ```", "4 text a"]),
    "nested fence": ("````md\n```sh\n[a](b)\n```\n````", ["2 code(md) ```sh\n[a](b)\n```"]),
    "unclosed fence": ("```\na\n\n# b", ["2 code a\n\n# b"]),
    "three backticks within a line": ("```a``` b", ["1 text `a` b"]),
    "fence in a list": ("1. a\n\n   ```sh\n   b\n   ```\n2. c", ["1 item a", "4 code1(sh) b", "6 item c"]),
    "unclosed fence ends with its item": ("- ```\n  a\n- b", ["2 code1 a", "3 item b"]),
    "fence in a quote": ("> ```sh\n> a\n>\n> b\n> ```\n\nc", ["2 code(sh) a\n\nb", "7 text c"]),
    "indented code": ("a\n    b\n\n    c\n\td", ["1 text a\nb", "4 code c\nd"]),
    "indent in a list": ("- a\n\n    b\n\n      c", ["1 item a", "3 text1 b", "5 code1 c"]),
    "lists": ("- [x] a\nb\n  1) c\n\n* * *\n+ d", ["1 item a\nb", "3 item1 c", "6 item d"]),
    "quotes": ("> [!NOTE]\n> a\nb\n> > c", ["2 text a\nb", "4 text c"]),
    "definition list": ("`--a`\n:   one", ["1 term `--a`", "2 text1 one"]),
    "table": (
        "| Opt | D |\n|:--|--:|\n| `a|b` | x \\| y |\nc | d\n\ne",
        ["3 row(Opt,D) `a|b` | x | y", "4 row(Opt,D) c | d", "6 text e"],
    ),
    "html table": (
        "<table>\n<tr><th>Opt</th></tr>\n<tr><td><code>--a</code></td></tr>\n</table>",
        ["3 row(Opt) `--a`"],
    ),
    "html blocks": (
        '<h2 id="t">T</h2>\n\n<pre lang="sh">\na &amp;&amp; b\n\nc\n</pre>\n<script>\n\nd</script>',
        ["1 heading2 T", "4 code(sh) a && b\n\nc", "1 id t"],
    ),
    "comments": (
        "<!--\na\n\nb\n-->\nc <!-- d -->\n\n[//]: # (e)\n\n`<!-- f -->`",
        ["6 text c", "10 text `<!-- f -->`", "1-5 comment a\n\nb", "6-6 comment d", "8-8 comment e"],
    ),
    "admonitions": ('!!! note "T"\n\n    a\n\n:::tip\nb\n:::', ["1 text T", "3 text a", "6 text b"]),
    "front matter": ("---\ntitle: a\n# [b](c)\n---\nd", ["5 text d"]),
    "a rule is not front matter": ("---\n\nsome text\n\n---", ["3 text some text"]),
    "myst": (
        "(top)=\n```{option} --a\nOne {envvar}`B`.\n```\n% c",
        ["2 term `--a`", "3 text1 One `B`.", "5-5 comment c", "1 id top"],
    ),
    "restructuredtext inside": ("```{eval-rst}\n.. option:: --a\n\n   b\n```", ["2 term `--a`", "4 text1 b"]),
}

MDX = {
    "indent is not code": ("<Tab>\n\n      a\n\n</Tab>", ["3 text a"]),
    "statements": ('import A from "./a.mdx";\n\nexport const b = {\n  c: "[d](e)",\n};', ["1 include -> ./a.mdx"]),
    "expressions": ("<img src={a} />\n\n{/* [b](c) */}", ["3-3 comment [b](c)"]),
}

INLINE = {
    "``a ` b`` and `` ` ``": "`a ' b` and `'`",
    "a lone ` mark": "a lone ' mark",
    "**a** _b_ ***`c`***": "a b `c`",
    "A_B_C __init__.py docs/*.md and src/*.py": "A_B_C __init__.py docs/*.md and src/*.py",
    r"\-\-a A\_B &lt;c&gt; \d": r"--a A_B <c> \d",
    "a ~~`--b`~~ <del>c</del>d": "a  d",
    "use <b>a</b> <kbd>b</kbd> <path>": "use a `b` <path>",
    "a[0] [b][c]": "a[0] [b][c]",
}

LINKS = {
    "inline": (
        '[a](b.md "T") [c](<d e.md>)\n[f\ng](h_(i).md#j) <https://example.org>',
        ["1 link -> b.md", "1 link -> d e.md", "3 link -> h_(i).md#j", "3 link -> https://example.org"],
    ),
    "image in a link": ("[![a](b.png)](c.md)", ["1 image -> b.png", "1 link -> c.md"]),
    "escapes": (r"[a](b\_c.md?d&amp;e)", ["1 link -> b_c.md?d&e"]),
    "references, at the definition": (
        '[a][B] [c][] ![d]\n\n[b]: one.md "T"\n[c]:\n  <two.md>\n[d]: three.png\n[unused]: four.md',
        ["3 link -> one.md", "5 link -> two.md", "6 image -> three.png"],
    ),
    "html": (
        '<a href=\'a.md\'>\n<img alt="x"\n src=b.png srcset="c.png 2x, d.png 3x"></a>',
        ["1 html -> a.md", "3 html -> b.png", "3 html -> c.png", "3 html -> d.png"],
    ),
    "in a table": ("a | b\n-|-\n[c](d.md) | e", ["3 link -> d.md"]),
    "includes": ('--8<-- "a.md:2"\n\n```rust\n{{#include b.rs}}\n```', ["1 include -> a.md", "4 include -> b.rs"]),
    "in code, comments or escaped": ("`[a](b)` \\[c](d) <!-- [e](f) -->\n\n    [g](h)", []),
    "footnote": ("a[^1]\n\n[^1]: Node.js", []),
}


@pytest.mark.parametrize(("text", "expected"), BLOCKS.values(), ids=BLOCKS)
def test_blocks(outline, text, expected):
    assert outline("a.md", text) == expected


@pytest.mark.parametrize(("text", "expected"), MDX.values(), ids=MDX)
def test_mdx(outline, text, expected):
    assert outline("a.mdx", text) == expected


@pytest.mark.parametrize(("text", "expected"), INLINE.items())
def test_inline_text(outline, text, expected):
    assert outline("a.md", text) == [f"1 text {expected}"]


@pytest.mark.parametrize(("text", "expected"), LINKS.values(), ids=LINKS)
def test_links(outline, text, expected):
    assert [entry for entry in outline("a.md", text) if " -> " in entry] == expected


@pytest.mark.parametrize("text", ["---\nid: 'a b'\ntags:\n  x: y\n---\n", '+++\nid = "a b"\n[extra]\nx = 1\n+++\n'])
def test_front_matter_gives_its_top_level_scalars(text):
    assert read_page("a.md", text).meta == {"id": "a b"}
