"""Go: flags, commands, environment variables and constants."""

from ...model.facts import Facts

OPTION_MARKS = (
    b'flag"',
    b"Flag",
    b"spf13/",
    b"urfave/",
    b"alecthomas/",
    b'help:"',
    b'g:"',  # the tags long, arg, kong and envconfig
    b'refix:"',
    b"nv(",  # Getenv, LookupEnv
    b"/env",
)


def read(text: str) -> Facts:
    def has(*marks: str) -> bool:
        return any(mark in text for mark in marks)

    marked = has(*(mark.decode() for mark in OPTION_MARKS))
    if not marked and not has("env", "Env", "const ", "\nvar "):
        return Facts()
    from .file import GoFile

    file = GoFile(text)
    if has("env", "Env", "viper"):
        from . import environment

        environment.read(file)
    if has('flag"', "Flag", "spf13/cobra"):
        from . import flagsets

        flagsets.read(file)
    if has("urfave/cli"):
        from . import urfave

        urfave.read(file)
    if has("kingpin"):
        from . import kingpin

        kingpin.read(file)
    if has('help:"', 'long:"', 'arg:"', "kong"):
        from . import option_tags

        option_tags.read(file)
    if has('env:"', "envconfig", "/env", 'refix:"'):
        from . import env_tags

        env_tags.read(file)
    facts = file.facts()
    return facts if marked else Facts(variables=facts.variables, constants=facts.constants, unparsable=facts.unparsable)
