"""Rust: flags, commands, environment variables and constants."""

from ...model.facts import Facts

OPTION_MARKS = (
    b"clap",
    b"StructOpt",
    b"#[arg",  # argh too
    b"#[command",
    b".long(",
    b"arg!(",
    b"gumdrop",
    b"getopts",
    b'Long("',
    b"pico_args",
    b"env::",
    b"::with_prefix(",
    b"::prefixed(",
)


def read(text: str) -> Facts:
    def has(*marks: str) -> bool:
        return any(mark in text for mark in marks)

    marked = has(*(mark.decode() for mark in OPTION_MARKS))
    if not marked and not has("env", "const ", "static "):
        return Facts()
    from .file import RustFile

    file = RustFile(without_tests(text))
    if has("env", "Env"):
        from . import environment

        environment.read(file)
    if has("clap", "StructOpt", "#[arg", "#[command", "gumdrop"):
        from . import derive

        derive.read(file)
    if has("clap", ".long(", "arg!("):
        from . import builder

        builder.read(file)
    if has("getopts", 'Long("', "pico_args"):
        from . import small_parsers

        small_parsers.read(file)
    facts = file.facts()
    return facts if marked else facts._replace(prefixes=())


def without_tests(text: str) -> str:
    """The text with every item that only tests compile blanked. Offsets and line numbers stay."""
    if "(test" not in text and "test]" not in text:
        return text
    from .file import blank_tests

    return blank_tests(text)
