import pytest
from reader_checks import assert_reads

from docsdrift.code import python
from docsdrift.model.facts import Flag, Value
from docsdrift.model.parsers import ARGPARSE

START = "import argparse\np = argparse.ArgumentParser(allow_abbrev=False)\n"
SUB = START + "sub = p.add_subparsers()\n"
CASES = {
    "names and defaults": (
        START + "p.add_argument('-o', '--out', default='dist')\np.add_argument('-v', action='store_true')\n"
        "p.add_argument('--no-cache', action='store_false')\np.add_argument('file')",
        ["/ --out,-o=dist", "/ -v=false", "/ --no-cache=?"],
    ),
    "prefixes are accepted unless switched off": (
        "p = ArgumentParser(prog='kiln')\np.add_argument('--old', help=argparse.SUPPRESS)\nimport argparse",
        ["/ --old hidden abbreviates", "program kiln"],
    ),
    "negation": (
        START + "p.add_argument_group().add_argument('--tls', action=argparse.BooleanOptionalAction, default=True)",
        ["/ --tls,--no-tls=true"],
    ),
    "subcommands": (
        SUB + "db = sub.add_parser('db', aliases=['d'])\ndb.add_subparsers().add_parser('init').add_argument('--x')",
        ["/db/init --x abbreviates", "command /db d", "command /db/init"],
    ),
    "one variable for several subcommands": (
        SUB + "c = sub.add_parser('a')\nc.add_argument('--x')\nc = sub.add_parser('b')\nc.add_argument('--y')",
        ["/a --x abbreviates", "/b --y abbreviates", "command /a", "command /b"],
    ),
    "a helper and a loop": (
        SUB + "def common(c):\n    c.add_argument('--x')\nfor n in ('a', 'b'):\n    common(sub.add_parser(n))",
        ["/a --x abbreviates", "/b --x abbreviates", "command /a", "command /b"],
    ),
    "a helper that other files may use too": (
        "def common(c):\n    c.add_argument('--x')\ndef add(sub):\n    common(sub.add_parser('a'))",
        ["/a --x abbreviates", "? --x abbreviates", "command /a"],
    ),
    "parents": (
        SUB + "base = argparse.ArgumentParser(add_help=False)\nbase.add_argument('--x')\n"
        "sub.add_parser('a', parents=[base])",
        ["/a --x abbreviates", "command /a"],
    ),
    "a parser from another file": ("def add(parser):\n    parser.add_argument('--x')", ["? --x abbreviates"]),
    "set_defaults": (START + "p.add_argument('--size', default=1)\np.set_defaults(size=2)", ["/ --size=2"]),
    "names from a table": (
        START + "for n, d in {'a': 1}.items():\n    p.add_argument(f'--{n}', default=d)",
        ["/ --a=1"],
    ),
    "names built at run time": (START + "for n in load():\n    p.add_argument('--' + n)", ["built-names /"]),
    "unknown arguments are kept": (START + "p.parse_known_args()", ["pass-through ?"]),
    "a first look is followed by a full parse": (START + "p.parse_known_args()\np.parse_args()", []),
    "an override of parse_known_args": ("def parse_known_args(self):\n    return super().parse_known_args()", []),
    "a destination that starts out true": (
        START
        + "p.add_argument('--off', dest='tls', action='store_false')\np.add_argument('--tls', action='store_true')",
        ["/ --off=?", "/ --tls=?"],
    ),
    "optparse without a short name": ("make_option('', '--branch', default=1)", ["? --branch=1"]),
    "the rest": (START + "p.add_argument('rest', nargs=argparse.REMAINDER)", ["pass-through /"]),
    "options from a dependency": (START + "import lib\nlib.add_arguments(p)", ["from-dependency /"]),
    "a browser's arguments": ("options = ChromeOptions()\noptions.add_argument('--headless')", []),
    "comments and strings": ("# p.add_argument('--a')\nx = \"p.add_argument('--b')\"", []),
    "optparse": (
        "p = OptionParser()\ng = OptionGroup(p, 'G')\ng.add_option('-n', '--num', default=3)",
        ["/ --num,-n=3 abbreviates"],
    ),
    "configargparse": (
        "import configargparse\np = configargparse.ArgParser(auto_env_var_prefix='kiln_')\n"
        "p.add('--max-heat', default=9)\np.add('--fuel', env_var='FUEL')",
        ["/ --max-heat=9 abbreviates", "/ --fuel abbreviates", "$KILN_MAX_HEAT=9", "$FUEL", "$KILN_* automatic"],
    ),
    "an option table": ("X = Option('-g', '--global', default=1)\nconfig.getoption('--used')", ["? --global,-g=1"]),
    "docopt": (
        '"""Usage:\n  kiln fire [--fast] [options]\n\nOptions:\n  -t N, --heat=N  How hot\n'
        '                  [default: 9]\n"""\ndocopt(__doc__)',
        ["? --fast abbreviates", "? --heat,-t=9 abbreviates", "command /fire", "program kiln"],
    ),
    "docopt with text from elsewhere": ("from .help import USAGE\ndocopt(USAGE)", ["built-names ?"]),
    "absl": (
        "from absl import flags\nflags.DEFINE_bool('dry', False, '')",
        ["? --dry,--nodry=false", "from-dependency ?"],
    ),
    "cleo": (
        "from cleo.helpers import option\nclass A(Command):\n    name = 'env use'\n    options = [option('dry', 'd')]",
        ["? --dry,-d=false", "command /env/use", "from-dependency ?"],
    ),
    "fire": ("import fire\nfire.Fire(main)", ["built-names ?"]),
}


@pytest.mark.parametrize(("text", "expected"), CASES.values(), ids=CASES)
def test_definitions(text, expected):
    assert_reads(python, text, expected)


def test_lines_and_help():
    text = START + "HEAT = 9\np.add_argument(\n    '--heat',\n    default=HEAT,\n    help='How hot',\n)"
    flag = Flag(("--heat",), 5, "argparse", Value("number", "9", 3), (), help="How hot", end_line=8, rules=ARGPARSE)
    assert python.read(text).flags == (flag,)
