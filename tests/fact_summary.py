"""Everything that a reader found, as short lines that a test can compare whole."""


def shown(value):
    return "" if value.kind == "unset" else "=?" if value.kind == "dynamic" else f"={value.text}"


def place(path):
    return "?" if path is None else "/" + "/".join(path)


def summary(facts):
    found = []
    for flag in facts.flags:
        traits = [trait for trait in ("hidden", "negatable", "abbreviates") if getattr(flag, trait)]
        found.append(" ".join([place(flag.command), ",".join(flag.names) + shown(flag.default), *traits]))
    found += [f"${variable.name}{shown(variable.default)}" for variable in facts.variables]
    found += [f"${prefix.text}*" + " automatic" * prefix.automatic for prefix in facts.prefixes]
    found += [" ".join(["command", place(command.path), *command.aliases]) for command in facts.commands]
    found += [f"{opening.reason} {place(opening.command)}" for opening in facts.unknown_options]
    return found + [f"program {program.name}" for program in facts.programs]
