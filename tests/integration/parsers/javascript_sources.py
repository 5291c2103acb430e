"""A program as source for commander and yargs."""

import json


def commander_source(program):
    """In style 1, options are Option objects."""
    rows = ['const { Command, Option } = require("commander");', 'const loom = new Command("loom");']
    if program.has_version:
        rows.append('loom.version("1");')
    for command in program.root.walk():
        for option in command.options:
            letter = f"-{option.letter}, " if option.letter else ""
            value = " <value>" if option.takes_value else ""
            declared = f'"{letter}--{option.name}{value}", "help"'
            call = f"addOption(new Option({declared}))" if program.style else f"option({declared})"
            rows.append(f"{command.name}.{call};")
        rows += [f'const {child.name} = {command.name}.command("{child.name}");' for child in command.children]
        if not command.children:
            rows.append(f"{command.name}.action(() => {{}});")
    return "\n".join([*rows, "loom.parse();\n"])


def _yargs_calls(command, style):
    rows = []
    for option in command.options:
        settings = {"type": "string" if option.takes_value else "boolean"}
        if option.letter:
            settings["alias"] = option.letter
        if command.children and not option.is_shared:
            settings["global"] = False
        name, table = json.dumps(option.name), json.dumps(settings)
        rows.append(f".options({{{name}: {table}}})" if style else f".option({name}, {table})")
    for child in command.children:
        rows.append(f'.command("{child.name}", "help", (y) => y{_yargs_calls(child, style)}, () => {{}})')
    return "".join(f"\n  {row}" for row in rows)


def yargs_source(program):
    """In style 1, options are in tables. Without `strict()`, yargs would accept every flag."""
    version = '.version("1")' if program.has_version else ""
    calls = _yargs_calls(program.root, program.style)
    return f'const yargs = require("yargs");\n\nyargs(process.argv.slice(2)){version}{calls}\n  .strict().parse();\n'
