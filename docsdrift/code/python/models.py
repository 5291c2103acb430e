"""The config keys of pydantic's models, of dataclasses and of their like."""

import re

from ...model.names import words
from ...model.patterns import regex
from ...text.source import Span
from ..members import is_a_table_of_settings, type_name
from ..styles import styled
from .annotated import PythonReading

_CLASS = regex(r"(?m)^([ \t]*+)(?:(@)|class (\w++)(?:\[[^\]\n]*+\])?|(?:async )?def )")
_FIELD = regex(r"(?!(?:else|try|finally|except)\b)(\w++)[ \t]*+(?=:[^\n])")
_MODELS = ("BaseModel", "Settings", "Config", "TypedDict", "Struct")
_LIBRARY_BASES = frozenset({"BaseModel", "BaseSettings", "TypedDict", "Struct", "Generic", "ABC"})
_GENERATOR = regex(r"""\balias_generator["']?\s*+[=:]\s*+([\w.]++)""")
_STYLES = {"to_camel": "camelCase", "to_pascal": "PascalCase", "to_snake": "snake_case"}
_BY_NAME = regex(r"""\b(?:populate_by|validate_by|allow_population_by_field)_name["']?\s*+[=:]\s*+True""")
_CONFIG_FROM_ELSEWHERE = regex(r"\bmodel_config = (?!\w*Dict\(|dict\(|\{)")  # model_config = SHARED
_OPTIONS = regex("|".join(one.pattern for one in (_GENERATOR, _BY_NAME, _CONFIG_FROM_ELSEWHERE)))
_UNSEEN = "model_config = ?"  # stands for the options of a base that is in another file


def read(file: PythonReading) -> None:
    options_of: dict[str, list[str]] = {}  # by model: what it says of aliases, and then what its bases say
    is_decorated = False
    for match in _CLASS.finditer(file.shape):
        if name := match[3]:
            listed = file.source.arguments(match.end()) if file.shape.startswith("(", match.end()) else []
            bases = [type_name(file.code(span).partition("[")[0]) for span in listed if "=" not in file.code(span)]
            is_a_model = any(base.endswith(_MODELS) or options_of.get(base) for base in bases)
            if is_a_model or (is_decorated and is_a_table_of_settings(name)):
                start = file.statement_end(match.end())
                end = start + len(file.body(start, len(match[1])))
                options = [option[0] for option in _OPTIONS.finditer(file.source.text, match.end(), end)]
                for base in bases:
                    options += options_of.get(base, [] if base in _LIBRARY_BASES else [_UNSEEN])
                options_of[name] = list(dict.fromkeys(options))
                _read_fields(file, name, (start, end), "\n".join(options))
        is_decorated = bool(match[2])


def _read_fields(file: PythonReading, model: str, body: Span, options: str) -> None:
    statements = file.source.split(*body, "\n")
    columns = [start - file.shape.rfind("\n", 0, start) for start, _ in statements]
    for (start, end), column in zip(statements, columns, strict=True):
        if column == columns[0] and (field := _FIELD.match(file.shape, start, end)):
            _add_keys(file, field[1], (field.end(), end), model, options)


def _add_keys(file: PythonReading, field: str, rest: Span, model: str, options: str) -> None:
    """Adds the keys that fill a field. An alias, given or generated, takes the place of the field's name."""
    aliases = _aliases(file, rest)
    if aliases is None and (generator := _GENERATOR.search(options)):
        style = _STYLES.get(generator[1].rpartition(".")[2])
        aliases = [styled(field, "_".join(words(field)), style)] if style else []
    own_name = [field] if aliases is None or _BY_NAME.search(options) else []
    for key in (aliases or []) + own_name:
        file.typed("key", key, rest, model)
    if aliases == [] or _CONFIG_FROM_ELSEWHERE.search(options):
        file.add("unread", "*alias", rest[0])


def _aliases(file: PythonReading, rest: Span) -> list[str] | None:
    """The aliases of `= Field(alias="a")` or `Annotated[int, Field(alias="a")]`.

    None if it has none; [] if computed.
    """
    keywords: dict[str, Span] = {}
    for call in re.compile(r"\b(?:[Ff]ield|ib|attrib)\(").finditer(file.shape, *rest):
        keywords |= file.keywords(call.end() - 1)
    given = keywords.get("validation_alias") or keywords.get("alias")  # the first may be AliasChoices("a", "b")
    return re.findall(r"""["']([\w.-]++)["']""", file.source.text[slice(*file.followed(given))]) if given else None
