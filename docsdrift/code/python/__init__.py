"""The Python reader. Importing it costs nothing: `ast` and the framework modules load when a file needs them."""

from ...model.facts import Facts

# A module, and the words of which a file must hold one for it to run. `tables` takes what the others left.
_PARSERS = {
    "argparse": ("add_argument", "add_parser", "add_option", "ArgumentParser", "parse_known", "configargparse"),
    "typer": ("typer", ".command(", "app.callback("),
    "click": ("import click", "from click", "rich_click", "asyncclick", ", click", "cloup"),
    "docopt": ("docopt",),
    "declared": ("cleo", "absl", "tornado.options"),
    "tables": ("Option(", "option(", "Argument(", "Arg(", "Flag("),
    "option_data": ('"help":', "'help':", "dict(help=", '", dict(', "', dict("),
    "plugins": ("Fire(",),
}
_SETTINGS = ("BaseSettings", "SettingsConfigDict", "env_prefix")

# A file with none of these gives only constants and variables whose names it spells.
OPTION_MARKS = tuple(
    word.encode() for words in (*_PARSERS.values(), _SETTINGS, ("environ", "getenv", "from_env")) for word in words
)


def read(text: str) -> Facts:
    """All that one Python file defines."""
    from .reader import read_facts

    parsers = [name for name, words in _PARSERS.items() if any(word in text for word in words)]
    return read_facts(text, parsers, has_settings=any(word in text for word in _SETTINGS))
