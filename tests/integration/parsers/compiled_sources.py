"""A program as source for cobra and clap."""


def _cobra_option(command, option, style):
    flags = f"{command.name}.{'PersistentFlags' if option.is_shared else 'Flags'}()"
    kind, default = ("String", '""') if option.takes_value else ("Bool", "false")
    method, arguments = kind, [f'"{option.name}"']
    if style:
        method, arguments = f"{kind}Var", [f"new({kind.lower()})", *arguments]
    if option.letter:
        method, arguments = f"{method}P", [*arguments, f'"{option.letter}"']
    return f'{flags}.{method}({", ".join(arguments)}, {default}, "help")'


def cobra_source(program):
    """In style 1, options are bound to variables, and the version is assigned."""
    rows = []
    for command in program.root.walk():
        fields = [f'Use: "{command.name}"']
        if not command.children:
            fields.append("Run: func(*cobra.Command, []string) {}")
        if command is program.root and program.has_version and not program.style:
            fields.append('Version: "1"')
        rows.append(f"{command.name} := &cobra.Command{{{', '.join(fields)}}}")
        rows += [_cobra_option(command, option, program.style) for option in command.options]
    if program.has_version and program.style:
        rows.append('loom.Version = "1"')
    rows += [f"{one.name}.AddCommand({child.name})" for one in program.root.walk() for child in one.children]
    rows += ["if loom.Execute() != nil {", "\tos.Exit(1)", "}"]
    body = "".join(f"\t{row}\n" for row in rows)
    return f'package main\n\nimport (\n\t"os"\n\n\t"github.com/spf13/cobra"\n)\n\nfunc main() {{\n{body}}}\n'


def _built_command(command):
    calls = [f'Command::new("{command.name}")']
    for option in command.options:
        argument = f'Arg::new("{option.name}").long("{option.name}")'
        if option.letter:
            argument += f".short('{option.letter}')"
        if not option.takes_value:
            argument += ".action(ArgAction::SetTrue)"
        if option.is_shared:
            argument += ".global(true)"
        calls.append(f".arg({argument})")
    calls += [f".subcommand({_built_command(child)})" for child in command.children]
    return "\n        ".join(calls)


def _clap_builder(program):
    chain = _built_command(program.root)
    if program.has_version:
        chain += '.version("1")'
    if program.abbreviates:
        chain += ".infer_long_args(true)"
    return f"use clap::{{Arg, ArgAction, Command}};\n\nfn main() {{\n    {chain}.get_matches();\n}}\n"


def _derived_fields(command):
    rows = []
    for option in command.options:
        settings = ["long"]
        if option.letter:
            settings.append(f"short = '{option.letter}'")
        if option.is_shared:
            settings.append("global = true")
        kind = "Option<String>" if option.takes_value else "bool"
        rows += [f"#[arg({', '.join(settings)})]", f"{option.name.replace('-', '_')}: {kind},"]
    if command.children:
        rows += ["#[command(subcommand)]", f"command: {command.name.title()}Commands,"]
    return "".join(f"    {row}\n" for row in rows)


def _clap_derive(program):
    settings = ['name = "loom"']
    if program.has_version:
        settings.append('version = "1"')
    if program.abbreviates:
        settings.append("infer_long_args = true")
    items = ["use clap::{Parser, Subcommand};"]
    items.append(
        f"#[derive(Parser)]\n#[command({', '.join(settings)})]\nstruct Cli {{\n{_derived_fields(program.root)}}}"
    )
    for group in program.root.walk():
        variants = "".join(
            f"    {child.name.title()} {{\n{_derived_fields(child)}    }},\n" for child in group.children
        )
        if variants:
            items.append(f"#[derive(Subcommand)]\nenum {group.name.title()}Commands {{\n{variants}}}")
    return "\n\n".join([*items, "fn main() {\n    Cli::parse();\n}\n"])


def clap_source(program):
    """Style 0 is the builder, and style 1 derives the parser."""
    return _clap_derive(program) if program.style else _clap_builder(program)
