import pytest
from fact_summary import summary
from reader_checks import assert_reads

from docsdrift.code import javascript
from docsdrift.model.facts import Flag, Value
from docsdrift.model.parsers import COMMANDER as COMMANDER_RULES

COMMANDER = "import { Command, Option } from 'commander'\nconst program = new Command()\n"
YARGS = "import yargs from 'yargs'\n"
CASES = {
    "commander: names and defaults": (
        COMMANDER + "program.name('kiln').option('-o, --out <dir>', 'Where', 'dist')\n"
        "  .option('--n <n>', 'How', parseInt).option('--m <m>', 'How', parseInt, 3).version('1')",
        ["/ --out,-o=dist", "/ --n", "/ --m=3", "/ --version,-V", "program kiln"],
    ),
    "commander: subcommands": (
        COMMANDER + "const db = program.command('db').alias('d')\ndb.command('init <name>').option('--x')",
        ["/db/init --x", "command /db d", "command /db/init"],
    ),
    "commander: addCommand and Option": (
        COMMANDER + "const up = new Command('up').addOption(new Option('--p <n>').default(80).env('A_P').hideHelp())\n"
        "program.addCommand(up)",
        ["/up --p=80 hidden", "$A_P=80", "command /up"],
    ),
    "commander: a command from another file": ("export function add(program) { program.option('--x') }", ["? --x"]),
    "commander: openings": (
        COMMANDER + "program.option(`--${name}`)\nprogram.command('run').allowUnknownOption()",
        ["command /run", "built-names /", "pass-through /run"],
    ),
    "cac": (
        "import { cac } from 'cac'\nconst cli = cac('kiln')\ncli.option('--base <p>', 'Base', { default: '/' })\n"
        "cli.command('[root]').alias('dev').option('--port <n>')",
        ["/ --base=/ negatable", "/dev --port negatable", "command /dev", "program kiln"],
    ),
    "sade": (
        "import sade from 'sade'\nsade('kiln').option('-g').command('up').option('--x', 'X', 1)",
        ["/ -g negatable", "/up --x=1 negatable", "command /up", "program kiln"],
    ),
    "yargs: options": (
        YARGS
        + "yargs(a).env('KILN').option('out', { alias: 'o', default: 'dist' })\n.boolean('dry').alias('d', 'dry')",
        ["/ --out,-o=dist negatable", "/ --dry,-d negatable", "$KILN_* automatic"],
    ),
    "yargs: commands": (
        YARGS
        + "yargs(a).command('up <x>', 'Up', (y) => y.option('fast', {}))\n.command('down', 'D', { n: { default: 1 } })",
        ["/up --fast negatable", "/down -n=1 negatable", "command /up", "command /down"],
    ),
    "yargs: a command module": (
        "export const command = 'up'\nexport const describe = 'Up'\nexport const builder = { fast: {} }\n"
        "export function handler() {}",
        ["/up --fast negatable", "command /up"],
    ),
    "yargs: a table from another file": (YARGS + "yargs(a).options(shared)", ["built-names /"]),
    "parseArgs": (
        "const options = { out: { type: 'string', short: 'o', default: 'd' } }\nparseArgs({ options, strict: false })",
        ["? --out,-o=d", "pass-through ?"],
    ),
    "minimist": (
        "const argv = require('minimist')(a, { alias: { o: 'out' }, default: { out: 'd' } })\nif (argv.dry) go(argv._)",
        ["? --out,-o=d negatable", "? --dry negatable"],
    ),
    "minimist: the result is handed on": (
        "import minimist from 'minimist'\nconst argv = minimist(a)\nrun(argv)",
        ["pass-through ?"],
    ),
    "arg": ("arg({ '--port': Number, '-p': '--port' })", ["? --port,-p"]),
    "arg under another name": ("import parse from 'arg'\nparse({ '--port': Number })", ["? --port"]),
    "commander: a negation's default": (COMMANDER + "program.option('--no-color', 'Plain', false)", ["/ --no-color=?"]),
    "meow": (
        "import meow from 'meow'\nmeow('help', { flags: { dryRun: { type: 'boolean', shortFlag: 'd' } } })",
        ["/ --dry-run,-d negatable"],
    ),
    "citty": (
        "import { defineCommand } from 'citty'\n"
        "defineCommand({ meta: { name: 'up' }, args: { dir: { type: 'positional' }, fast: { type: 'boolean' } } })",
        ["/up --fast negatable", "command /up"],
    ),
    "oclif": ("import { Flags } from '@oclif/core'\nx = { out: Flags.string({ char: 'o' }) }", ["? --out,-o"]),
    "clipanion": (
        "import { Option } from 'clipanion'\nclass A { static paths = [['up']]; o = Option.String('-o,--out', 'd') }",
        ["/up --out,-o=d", "command /up"],
    ),
    "an option table": (
        "export const cliOptions = [{ name: 'tabWidth', type: 'int', default: 2, description: 'Width' }]",
        ["? --tab-width=2 negatable"],
    ),
    "a schema is no option table": ("x = { properties: { out: { type: 'string', description: 'Where' } } }", []),
    "comments and strings": ("// program.option('--a')\nx = \"program.option('--b')\"", []),
}


@pytest.mark.parametrize(("text", "expected"), CASES.values(), ids=CASES)
def test_definitions(text, expected):
    assert_reads(javascript, text, expected)


def test_lines_and_help():
    text = COMMANDER + "const HEAT = 9\nprogram.option(\n  '--heat <n>',\n  'How hot',\n  HEAT,\n)"
    flag = Flag(
        ("--heat",), 5, "commander", Value("number", "9", 3), (), help="How hot", end_line=8, rules=COMMANDER_RULES
    )
    assert javascript.read(text).flags == (flag,)


def test_unbalanced_brackets_keep_what_was_read():
    facts = javascript.read(COMMANDER + "function f() {\n  program.option('--x')")
    assert (facts.unparsable, summary(facts)) == (True, ["/ --x"])
