"""Environment variables."""

from collections.abc import Hashable, Iterator

from ...model.definitions import Definition
from ...model.patterns import regex
from ...project.files import File
from ...project.kind import Kind
from ...project.occurrences import as_key

# APP_LOG_FILE or _APP_LOG. It starts with a set of characters, which is found far faster than the start of a word.
_NAME = regex(r"[A-Z_](?<!\w.)(?:(?<!_)|(?=[A-Z]))[A-Z0-9]*+(?>(?:_++[A-Z0-9]++)+)\b")
_SHORTEST_KEY = 3


class Variables(Kind):
    name = "variable"
    roles = ("code", "config")

    def definitions(self, file: File) -> Iterator[Definition]:
        facts = file.facts
        has_names = bool(file.language and _NAME.search(file.text))
        # A string that is just such a name counts as a read: a helper or a table may read it.
        strings = file.literals.words if has_names else {}
        lines = {word: found[0] for word, found in strings.items() if _NAME.fullmatch(word)}
        read = {variable.name: variable.line for variable in reversed(facts.variables)}
        for name, line in sorted((lines | read).items(), key=lambda item: item[1]):
            yield Definition(name, line, traits=name in read)
        spellings = set(_NAME.findall(file.source.text)) if has_names else set()
        # A framework may join a prefix to the name of any option or key: APP_ and --log-file.
        spellings.update(prefix.text for prefix in facts.prefixes if prefix.text)
        spellings.update(flag.names[0].lstrip("-") for flag in facts.flags if len(flag.names[0]) > _SHORTEST_KEY)
        if facts.prefixes:
            spellings.update(word for word in file.literals.words if len(word) >= _SHORTEST_KEY)
        yield from (Definition(word, is_sure=False) for word in spellings)

    def background(self, file: File) -> Hashable:
        """Whether the file binds every key with no prefix, as viper.AutomaticEnv() does.

        That bears on every variable.
        """
        return any(not prefix.text for prefix in file.facts.prefixes)

    def count_unread(self, file: File, name: str) -> int:
        if file.facts.unparsable:
            return super().count_unread(file, name) * (1 + file.data.count(name.encode()))
        joined = sum(name.startswith(prefix.text) for prefix in file.facts.prefixes if not prefix.automatic)
        # A field or a key of this name, in any letter case, may be bound by a settings class.
        may_be_a_field = file.language and "_" in name and name.lower().encode() in file.lowered
        return joined + (len(as_key(file, name)) if may_be_a_field else 0)


VARIABLES = Variables()
