import pytest
from reader_checks import assert_reads

from docsdrift.code import python

GROUP = "import click\n@click.group()\ndef cli(): pass\n"
APP = "import typer\napp = typer.Typer(add_completion=False)\n"
RUN = "\nif __name__ == '__main__':\n    app()"
CASES = {
    "click: one command": (
        "import click\n@click.command()\n@click.version_option('1')\n@click.option('--tls/--no-tls')\n"
        "@click.option('-p', '--port', 'number', default=80, envvar='A_PORT', hidden=True)\ndef main(): pass",
        ["/ --version", "/ --tls,--no-tls=false", "/ --port,-p=80 hidden", "$A_PORT=80"],
    ),
    "click: nested groups": (
        GROUP + "@cli.group('db')\ndef d(): pass\n@d.command()\n@click.option('--x')\ndef drop_all(): pass",
        ["/db/drop-all --x", "command /db", "command /db/drop-all drop_all"],
    ),
    "click: add_command": (
        GROUP + "@click.command()\n@click.option('--x')\ndef a(): pass\ncli.add_command(a, 'b')",
        ["/b --x", "command /b"],
    ),
    "click: a command that another file may mount": (
        "import click\n@click.command()\n@click.option('--x')\ndef sync(): pass",
        ["? --x"],
    ),
    "click: shared options": (
        GROUP + "def common(f):\n    return click.option('--x')(f)\n@cli.command()\n@common\ndef a(): pass",
        ["/a --x", "command /a"],
    ),
    "click: shared options that other files may use too": (
        "import click\ndef common(f):\n    return click.option('--x')(f)\n@cli.command()\n@common\ndef a(): pass",
        ["/a --x", "? --x", "command /a"],
    ),
    "click: automatic variables": (
        "import click\n@click.command(context_settings={'auto_envvar_prefix': 'KILN'})\n"
        "@click.option('--max-heat', default=9)\ndef main(): pass",
        ["/ --max-heat=9", "$KILN_MAX_HEAT=9", "$KILN_* automatic"],
    ),
    "click: unknown options are passed on": (
        GROUP + "@cli.command(context_settings=dict(ignore_unknown_options=True))\ndef run(): pass",
        ["command /run", "pass-through /run"],
    ),
    "click: a dependency's option": (
        "import click, click_log\n@click.command()\n@click_log.simple_verbosity_option()\ndef main(): pass",
        ["from-dependency /"],
    ),
    "click: the help shows another default": (
        "import click\n@click.option('--n', default=0, show_default='all')\ndef f(): pass",
        ["? --n=?"],
    ),
    "typer: parameters": (
        APP + "@app.command()\ndef go(name: str, max_rows: int = 5, dry: bool = False): pass" + RUN,
        ["/ --max-rows=5", "/ --dry,--no-dry=false"],
    ),
    "typer: Option, Argument and Annotated": (
        APP + "@app.command()\ndef a(x: int = typer.Option(1, '-x', '--ex', envvar='A_X'), y=typer.Argument(1)): pass\n"
        "@app.command('bee')\ndef b(z: Annotated[int, typer.Option('--zed')] = 2): pass" + RUN,
        ["/a --ex,-x=1", "/bee --zed=2", "$A_X=1", "command /a", "command /bee"],
    ),
    "typer: callback and sub-application": (
        APP + "db = typer.Typer()\napp.add_typer(db, name='db')\n@app.callback()\ndef top(level: int = 0): pass\n"
        "@db.command()\ndef init(size: int = 1): pass" + RUN,
        ["/ --level=0", "/db/init --size=1", "command /db", "command /db/init"],
    ),
    "typer: an application of another file": (
        "from .main import app\n@app.command()\ndef up(size: int = 1): pass",
        ["/up --size=1", "command /up"],
    ),
    "a chat bot's command": ("from .main import bot\n@bot.command()\ndef roll(sides: int = 6): pass", []),
    "click through a module of the project": (
        "from .compat import click\n@click.command()\n@click.option('--x')\ndef main(): pass",
        ["/ --x"],
    ),
    "typer: run": ("import typer\ndef main(size: int = 1): pass\ntyper.run(main)", ["/ --size=1"]),
    "typer: a plain function": ("import typer\ndef helper(size: int = 1): pass", []),
}


@pytest.mark.parametrize(("text", "expected"), CASES.values(), ids=CASES)
def test_definitions(text, expected):
    assert_reads(python, text, expected)
