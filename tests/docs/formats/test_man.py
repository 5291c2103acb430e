import pytest

TITLE = ".TH MAP 1\n"

BLOCKS = {
    "sections": (
        '.SH "SEE ALSO"\n.SS\nMore\na\n\nb',
        ["2 heading2 SEE ALSO", "4 heading3 More", "5 text a", "7 text b"],
    ),
    "tagged paragraphs": (
        '.TP\n.BR \\-z " n, " \\-\\-zoom\n.TQ\n.B \\-\\-near\none\n.br\ntwo\n.IP\nthree\n.PP\nfour',
        ["3 term `-z n`, `--zoom`", "5 term `--near`", "6 text1 one\n\ntwo", "10 text1 three", "12 text four"],
    ),
    "term continued": (".TP\n.B \\-a,\\c\n.B \\-\\-all\none", ["3 term `-a`,\n`--all`", "5 text1 one"]),
    "indented paragraphs": (
        '.IP "\\fB\\-\\-a\\fP" 4\none\n.RS\n.IP \\(bu 2\ntwo\n.RE\nthree',
        ["2 term `--a`", "3 text1 one", "6 item1 two", "8 text1 three"],
    ),
    "term as DocBook writes it": (
        ".PP\n\\-\\-a\n.RS 4\none\n.RE\n.PP\nSee this:\n.RS\ntwo\n.RE",
        ["3 term `--a`", "5 text1 one", "8 text See this:", "10 text two"],
    ),
    "one-word variable": (
        ".SH ENVIRONMENT\n.TP\n.B PAGER\na",
        ["2 heading2 ENVIRONMENT", "4 term `PAGER`", "5 text1 a"],
    ),
    "examples": (
        ".nf\n.RS\n.RE\nmap \\e\n  \\-\\-a `b`\n.fi\n.EX\n.B c\n.EE",
        ["5 code map \\\n  --a `b`", "9 code c"],
    ),
    "table": (".TS\nl l.\n\\-\\-a\tT{\none\nT}\n_\n\\-\\-b\ttwo\n.TE", ["4 item --a |\none", "8 item --b | two"]),
    "definitions and conditions show nothing": (
        ".de X\n--a\n..\n.ig\n--b\n..\n.if n \\{\\\n--c\n.\\}\nd",
        ["11 text d"],
    ),
    "strings": (".ds P map\n\\*P \\-\\-a\\-\\*[unknown]", ["3 text map --a-<unknown>"]),
    "comments": ('.\\" docs-drift: off\na \\" b', ["3 text a", "2-2 comment docs-drift: off", "3-3 comment b"]),
    "mdoc list": (
        ".Bl -tag\n.It Fl z Ar n , Fl \\-zoom Ns = Ns Ar n\none\n.Pp\ntwo\n.It Ev PAGER\n.El\nthree",
        ["3 term `-z <n>`, `--zoom=<n>`", "4 text1 one", "6 text1 two", "7 term `PAGER`", "9 text three"],
    ),
    "mdoc extended term": (".Bl -tag\n.It Xo\n.Fl Fl all\n.Xc\none\n.El", ["4 term `--all`", "6 text1 one"]),
    "mdoc bullets": (".Bl -bullet\n.It\none\n.El", ["4 item one"]),
    "mdoc displays": (".Bd -literal\nmap -a\n.Ed\n.Dl map Fl b", ["3 code map -a", "5 code map -b"]),
    "mdoc name": (".Nm map\n.Pp\n.Nm\n.Op Fl a | b", ["2 text map", "4 text map\n[-a | -b]"]),
}

INLINE = {
    r"\fB\-\-a\fR \f[I]b\f[] \s-1C\s0\&. \(lqd\(rq": '--a b C. "d"',
    r"\fB\-\-with\-\fIpkg\fR and \fBAPP_\fINAME\fR": "--with-<pkg> and APP_<NAME>",
    r".BI \-\-with\- pkg": "--with-<pkg>",
    r"\f(CW\*(C`a \-b\*(C'\fR and \f[CR]c\f[R]": "`a -b` and `c`",
    r"run \fBgit log \-\-all\fP": "run `git log --all`",
    r"`a' b\*(--c \[u00E9]\m[blue]d": "'a' b—c  d",
    ".Ql 4 .": "`4`.",
    ".Dq Li a ,": '"a",',
    ".Xr git 1 ,": "git(1),",
}


@pytest.mark.parametrize(("text", "expected"), BLOCKS.values(), ids=BLOCKS)
def test_blocks(outline, text, expected):
    assert outline("map.1", TITLE + text) == ["1 heading1 map(1)", *expected]


@pytest.mark.parametrize(("text", "expected"), INLINE.items())
def test_inline_text(outline, text, expected):
    assert outline("map.1", TITLE + text) == ["1 heading1 map(1)", f"2 text {expected}"]


def test_a_numbered_file_without_macros_is_no_manual(outline):
    assert outline("notes.1", "Use --all.\n") == []
