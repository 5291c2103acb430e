"""A program as source for argparse, click and typer."""


def _names(option):
    return f'"-{option.letter}", "--{option.name}"' if option.letter else f'"--{option.name}"'


def _identifier(option):
    return option.name.replace("-", "_")


def argparse_source(program):
    """In style 1, shared options are in a parent parser."""
    rows = []
    settings = "" if program.abbreviates else ", allow_abbrev=False"

    def add(parser, option):
        action = "" if option.takes_value else ', action="store_true"'
        rows.append(f"{parser}.add_argument({_names(option)}{action})")

    def write(command, constructor, parents):
        shared = [option for option in command.options if option.is_shared and program.style == 1]
        if shared:
            parents = [*parents, f"{command.name}_shared"]
            rows.append(f"{parents[-1]} = argparse.ArgumentParser(add_help=False)")
        for option in shared:
            add(parents[-1], option)
        inherited = f", parents=[{', '.join(parents)}]" if parents else ""
        rows.append(f'{command.name} = {constructor}("{command.name}"{settings}{inherited})')
        for option in command.options:
            if option not in shared:
                add(command.name, option)
        if command.children:
            rows.append(f"{command.name}_commands = {command.name}.add_subparsers()")
        for child in command.children:
            write(child, f"{command.name}_commands.add_parser", parents)

    write(program.root, "argparse.ArgumentParser", [])
    if program.has_version:
        rows.append('loom.add_argument("--version", action="version", version="1")')
    rows.append("loom.parse_args()")
    return "import argparse\n\n\ndef main():\n" + "".join(f"    {row}\n" for row in rows)


def click_source(program):
    """In style 1, a switch is an --on/--no-on pair."""
    rows = ["import click"]

    def write(command, parent):
        is_root = command is program.root
        function = "main" if is_root else command.name
        rows.append(f"\n\n@{parent}.{'group' if command.children else 'command'}()")
        if is_root and program.has_version:
            rows.append('@click.version_option("1")')
        for option in command.options:
            names = _names(option)
            if not option.takes_value:
                names = f'{names[:-1]}/--no-{option.name}"' if program.style else f"{names}, is_flag=True"
            rows.append(f"@click.option({names})")
        rows.append(f"def {function}(**options):\n    pass")
        for child in command.children:
            write(child, function)

    write(program.root, "click")
    return "\n".join(rows) + "\n"


def _typer_parameter(option, style):
    kind, default = ("str", '""') if option.takes_value else ("bool", "False")
    if not option.letter:
        return f"{_identifier(option)}: {kind} = {default}"
    if style:
        return f"{_identifier(option)}: Annotated[{kind}, typer.Option({_names(option)})] = {default}"
    return f"{_identifier(option)}: {kind} = typer.Option({default}, {_names(option)})"


def typer_source(program):
    """In style 1, options are declared with Annotated."""
    rows = ["from typing import Annotated\n\nimport typer\n\napp = typer.Typer()"]
    rows.append("\n\ndef leave(is_given: bool):\n    if is_given:\n        raise typer.Exit()")

    def write(command, app):
        parameters = [_typer_parameter(option, program.style) for option in command.options]
        if command is program.root and program.has_version:
            parameters.append('version: bool = typer.Option(False, "--version", callback=leave)')
        if command.children and command is not program.root:
            rows.append(f"\n\n{command.name}_app = typer.Typer()")
            rows.append(f'{app}.add_typer({command.name}_app, name="{command.name}")')
            app = f"{command.name}_app"
        rows.append(f"\n\n@{app}.{'callback' if command.children else 'command'}()")
        rows.append(f"def {command.name}({', '.join(parameters)}):\n    pass")
        for child in command.children:
            write(child, app)

    write(program.root, "app")
    return "\n".join(rows) + "\n\n\ndef main():\n    app()\n"
