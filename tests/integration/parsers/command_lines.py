"""Command lines to try on a program. Each puts one flag in question, so a rejection is about that flag."""

import re

_ODD_LINES = 20  # of each program


def _typed(option, spelling):
    return (spelling, "4") if option.takes_value else (spelling,)


def _declared_spellings(option):
    return [f"--{option.name}", f"-{option.letter}"] if option.letter else [f"--{option.name}"]


def _odd_spellings(option):
    """Those that some libraries accept: cut short, negated, or in another case."""
    name = option.name
    camel_case = re.sub(r"-(\w)", lambda match: match[1].upper(), name)
    return [f"--{name[:3]}", f"--{name[:-1]}", f"--no-{name}", f"--{camel_case}", f"--{name.lower()}", f"-{name}"]


def _everywhere(route, words):
    """The words before, between and after the subcommands."""
    return [(*route[:at], *words, *route[at:]) for at in range(len(route) + 1)]


def _after_a_value_that_looks_like_a_subcommand(program):
    """In `loom --width weave --quiet spin`, weave is only a value."""
    root = program.root
    valued = [option for option in root.options if option.takes_value]
    if not valued or not root.children:
        return []
    others = [option for option in root.options if option != valued[0]]
    return [(f"--{valued[0].name}", "weave", *_typed(option, f"--{option.name}"), "spin") for option in others]


def command_lines(random, before, after):
    """Each line is the words after the program's name."""
    routes = before.root.routes()
    lines = [("--version",), ("--help",), ("--hel",), ("-h",), ("-v",), ("-V",)]
    lines += [(*random.choice(routes), unknown) for unknown in ("--never-there", "-z")]
    lines += _after_a_value_that_looks_like_a_subcommand(after)
    odd = []
    for command in [*before.root.walk(), *after.root.walk()]:
        through_it = [route for route in routes if command.name in ("loom", *route)]
        for option in command.options:
            for spelling in _declared_spellings(option):
                lines += _everywhere(through_it[-1], _typed(option, spelling))
                odd.append((*random.choice(routes), *_typed(option, spelling)))
            for spelling in _odd_spellings(option):
                odd.append(random.choice(_everywhere(through_it[-1], _typed(option, spelling))))
    return list(dict.fromkeys(lines + random.sample(odd, _ODD_LINES)))
