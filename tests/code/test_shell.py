import pytest
from fact_summary import summary
from reader_checks import assert_reads
from scans import lines, play

from docsdrift.code import shell
from docsdrift.model.facts import Facts, Flag, Value, Variable

CASES = {
    "case patterns": (
        'case "$1" in\n -o|--out) o=$2 ;;\n --size=*) ;;\n ("--dry" | \\\n -n) ;;\n --) ;;\n -*) die ;;\nesac',
        ["? --out,-o", "? --size", "? --dry,-n"],
    ),
    "a pattern for many names": ("case $a in --with-*) ;; esac", ["built-names ?"]),
    "getopt": (
        'a=$(getopt -o v \\\n --long out:,dry -- "$@")\ncase $1 in --out) ;; esac',
        ["? --out abbreviates", "? --dry abbreviates"],
    ),
    "getopt with a computed list": ('getopt -l "$long" -- "$@"', ["built-names ?"]),
    "getopts": ('while getopts ":ab:" o; do case $o in a) ;; z) ;; esac; done', ["? -a", "? -b"]),
    "getopts that takes long options apart": ("getopts a-: o", ["? -a", "built-names ?"]),
    "getopts in functions": ('log() {\n getopts n o\n}\nparse() {\n getopts a o\n}\nparse "$@"', ["? -a"]),
    "comparisons": ('[ "$1" = --fast ] || [[ $arg == "--slow" ]]', ["? --fast", "? --slow"]),
    "subcommands": (
        "case $1 in\n db) case $cmd in init) ;; esac ;;\n ls|list) ;;\nesac",
        ["command /db", "command /db/init", "command /ls list"],
    ),
    "a helper's argument is no subcommand": ("os() {\n case $1 in linux) ;; esac\n}\ncase $os in mac) ;; esac", []),
    "other programs' flags, comments and usage": (
        "git log --oneline\n# case $1 in --old) ;; esac\ncat <<E\ncase $1 in --doc) ;; esac\nE\n",
        [],
    ),
    "a completion script": ("case $prev in --out) COMPREPLY=() ;; esac", []),
    "reads and defaults": (
        ': "${A_A:=1}"\necho $A_A "it\'s ${A_B:-"x y"}" ${A_C:-$A_D} ${A_E:-} ${A_F:?no} ${A_G-\'z\'}',
        ["$A_A=1", "$A_B=x y", "$A_C=?", "$A_D", "$A_E", "$A_F", "$A_G=z"],
    ),
    "no expansion": ("# $A_A\necho '$A_B' \\$A_C \"\\$A_D\" $RANDOM\ncat <<'E'\n$A_E\nE\n", []),
    "a here-document expands": ("cat <<-E\n\tit's ${A_A:-2} # $A_B\n\tE\necho '$A_C'", ["$A_A=2", "$A_B"]),
    "a shift is no here-document": ("echo $((1 << n))\necho '$A_A'", []),
    "quotes nest in a substitution": ('x="$(awk \'{print $NF}\' "$A_A")"', ["$A_A"]),
    "the script's own variables": (
        'A_A=1\nexport A_B="x y"\nf() {\n  local A_C\n  for A_D in a; do\n    echo $A_A $A_B $A_C $A_D\n  done\n}',
        [],
    ),
    "assigned from itself": ('A_A="${A_A:-5}"\necho $A_A', ["$A_A=5"]),
    "assigned only sometimes": (
        "if x; then\n  A_A=1\nfi\nx && A_B=1\nA_C=1 run\necho $A_A $A_B $A_C",
        ["$A_A", "$A_B", "$A_C"],
    ),
}
EXPANSIONS = {
    "compose": ("ports: ['${A_PORT:-80}:80']  # ${A_OLD}\nimage: $A_IMAGE", ["$A_PORT=80", "$A_IMAGE"]),
    "make": (
        "A_A ?= 1 # one\nA_B := 2\nA_C ?= $(shell x)\nall:\n\t$(MAKE) $(A_B) $(A_D) $$A_E",
        ["$A_A=1", "$A_C=?", "$A_E", "$A_D"],
    ),
    "package.json": ('{"scripts": {"a": "x --port ${A_PORT:-3000} $npm_config_x"}}', ["$A_PORT=3000"]),
    "setting is not reading": ("ENV A_A=1\nRUN A_B=2 make", []),
}


@pytest.mark.parametrize(("text", "expected"), CASES.values(), ids=CASES)
def test_definitions(text, expected):
    assert_reads(shell, text, expected)


@pytest.mark.parametrize(("text", "expected"), EXPANSIONS.values(), ids=EXPANSIONS)
def test_expansions(text, expected):
    assert summary(Facts(variables=shell.expansions(text))) == expected


def test_lines():
    assert shell.read('echo "a\nb"\ncase $1 in\n\n  --out) o=${A_OUT:-x} ;;\nesac') == Facts(
        flags=(Flag(("--out",), 5, "literal"),), variables=(Variable("A_OUT", 5, Value("text", "x", 5)),)
    )


def test_a_letter_that_leaves_getopts_is_found(tmp_path):
    script = '#!/bin/sh\nwhile getopts "ab:c" o; do\n case $o in\n a) all=1 ;;\n b) base=$OPTARG ;;\n esac\ndone\n'
    before = {"bin/pack": script, "README.md": "```sh\npack -a -b main\n```\n"}
    result = play(tmp_path, "edit", before, {"bin/pack": script.replace("ab:c", "ac")})
    assert lines(result) == ["README.md:2 cli-flag-undefined -b"]
