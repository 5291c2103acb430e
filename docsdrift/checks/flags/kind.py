"""Command-line flags."""

from collections.abc import Hashable, Iterable, Iterator

from ... import code
from ...model.definitions import Definition
from ...model.facts import Flag
from ...model.names import bare_name, flag_key, fold, is_short
from ...model.patterns import regex
from ...project.files import File
from ...project.flags import is_completion
from ...project.kind import Kind
from ...project.occurrences import as_string, as_word

# A path with one of these words may hold a table of options: src/cli.ts, config/settings.go, bin/tool.
OPTION_FILE = regex(r"(?i)(?<![a-z])(?:cli(?![a-z])|arg|opt|flag|config|cmd|main|command|setting|bin/)")
_SEVERAL_WORDS = regex(r"\b[A-Za-z][a-z0-9]++(?>(?:[A-Z][a-z0-9]++|[-_][a-z0-9]++)+)")  # maxRows, max_rows


class Flags(Kind):
    name = "flag"

    def definitions(self, file: File) -> Iterator[Definition]:
        if is_completion(file.path):
            return
        yield from map(_definition, file.facts.flags)
        if b'"-' in file.data or b"'-" in file.data:
            # Code that compares an argument with "--fast" is a hand-written parser, unless the file has a real one.
            yield from (_definition(flag)._replace(is_sure=not file.facts.flags) for flag in file.literals.flags)
            yield from (Definition(word, is_sure=False) for word in file.literals.words if word.startswith("--"))
        if file.language and not file.facts.flags and OPTION_FILE.search(file.path):
            yield from (Definition(word, is_sure=False) for word in set(_SEVERAL_WORDS.findall(file.source.text)))

    def background(self, file: File) -> Hashable:
        return frozenset(program.name for program in file.facts.programs)

    def spellings_of(self, definition: Definition) -> Iterable[str]:
        return (name if is_short(name) else flag_key(name) for name in (definition.name, *definition.aliases))

    def count_unread(self, file: File, name: str) -> int:
        bare = bare_name(name)
        if file.read_error:
            return int(bool(file.language))
        if fold(bare).encode() not in file.folded or is_completion(file.path):
            return 0
        spellings = (name, f'"{bare}"', f"'{bare}'", f"`{bare}`", f"no-{bare}")
        if not file.may_define_options and not any(map(file.contains, spellings)):
            return 0  # spares parsing every file that has a common word in it
        if file.facts.unparsable:
            return 1 + file.folded.count(fold(bare).encode())
        # The string "port" could be anything, except in a file of options. "log-port" is telling anywhere.
        is_telling = "-" in bare or bool(file.facts.flags)
        strings = {name, name.lstrip("-"), bare} if is_telling else {name}
        lines = [line for string in strings for line in as_string(file, string)]
        if code.has_no_parser_reader(file.language):  # it may need no quotes, as in `def main [--port: int]`
            lines += [line for line in as_word(file, name) if name in file.shape_rows[line - 1]]
        return sum(not _is_in_a_definition(line, file) for line in lines)


def _definition(flag: Flag) -> Definition:
    traits = (flag.command is None, flag.negatable, flag.any_case, flag.any_dashes, flag.hidden, flag.is_local)
    return Definition(
        flag.names[0], flag.line, flag.end_line, flag.names, flag.command or (), help=flag.help, traits=traits
    )


def _is_in_a_definition(line: int, file: File) -> bool:
    return any(flag.line <= line <= (flag.end_line or flag.line) for flag in file.facts.flags)


FLAGS = Flags()
