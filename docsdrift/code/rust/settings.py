"""The variables that figment, config-rs and envy build from a prefix and the fields of serde structs.

With `Env::prefixed("APP_").split("__")`, the field `deadline` of the section `net` is read from APP_NET__DEADLINE.
"""

from typing import NamedTuple

from ...model.facts import Prefix, Variable
from ...model.limits import at_most
from ...model.patterns import regex
from ..values import Call
from .file import RustFile

_DEEPEST = 6
_MOST_FIELDS = 2000  # a struct is read once for each use, which nesting can multiply
_MOST_PROVIDERS = 8
_NEARBY = 2000  # characters around a provider in which its struct is named

_PROVIDER = regex(r"(?:(Environment::with_prefix)|Env::prefixed|envy::prefixed)\(")
_VISIBILITY = r"(?:pub\b\s*+(?:\([^()]{0,80}+\)\s*+)?)?"
_STRUCT = regex(rf"{_VISIBILITY}struct\s++(\w++)[^{{;(]{{0,200}}+\{{")
# `pub net: Option<config::Net>` has the name net and the type Net.
_FIELD = regex(rf"{_VISIBILITY}(?:r#)?(\w++)\s*+:\s*+(?>(?:(?:Option|Box|Arc)<|\w++::)*)(\w*+)")
_HAS_NO_FIELDS = regex(r"[a-z]\w*+|String|PathBuf|Vec|SocketAddr|IpAddr|Url|")
# extract::<Settings>(), or else `let settings: Settings =`, `-> Result<Settings` or `impl Settings`.
_ASKED_FOR = regex(r"(?:extract|try_deserialize|try_into|from_env)::<(\w++)>")
_DECLARED = regex(r"(?:\blet (?:mut )?\w++: |-> (?:[\w:]*+<)?|\bimpl )(\w++)")
_REWRITES_KEYS = frozenset({"map", "filter_map", "convert_case"})


class _Field(NamedTuple):
    keys: list[str]  # its name, or the one that serde gives it, and its aliases
    type: str
    line: int
    is_flattened: bool


Structs = dict[str, list[_Field]]


def read(file: RustFile) -> None:
    providers = at_most(_MOST_PROVIDERS, "sources of settings", _PROVIDER.finditer(file.source.shape))
    structs = _structs(file) if providers else {}
    for provider in providers:
        opening = provider.end() - 1
        name = "".join(map(file.text, file.source.arguments(opening))).upper()
        if not name:
            continue
        calls = file.chain(file.source.close(opening) + 1)
        given = {call.name: "".join(file.texts(call)) for call in calls}
        separator = given.get("split") or given.get("separator", "")
        # config-rs puts a separator after the prefix. The others take the prefix as it is.
        prefix = name + given.get("prefix_separator", separator or "_") if provider[1] else name
        root = _root(file, provider.start(), structs)
        if root and _REWRITES_KEYS.isdisjoint(given):
            _record(file, structs, root, prefix, separator)
        else:
            file.prefixes.append(Prefix(prefix, file.source.line(opening)))


def _root(file: RustFile, provider: int, structs: Structs) -> str:
    """The struct of this file that a provider fills; "" if none is named."""
    shape = file.source.shape
    asked = _ASKED_FOR.search(shape, provider, provider + _NEARBY)
    if asked and asked[1] != "Self":
        return asked[1] if asked[1] in structs else ""
    declared = _DECLARED.findall(shape, max(0, provider - _NEARBY), provider)
    below = _DECLARED.findall(shape, provider, provider + _NEARBY)
    sections = {field.type for fields in structs.values() for field in fields}
    return next((name for name in (*reversed(declared), *below) if name in structs and name not in sections), "")


def _record(file: RustFile, structs: Structs, root: str, prefix: str, separator: str) -> None:
    pending = [(root, prefix, 0)]
    count = 0
    for struct, start, depth in pending:
        for field in structs[struct]:
            count += 1
            if count > _MOST_FIELDS:
                file.prefixes.append(Prefix(prefix, field.line))
                return
            for name in (start + key.upper() for key in field.keys):
                inner = start if field.is_flattened else name + separator
                can_be_entered = bool(separator) or field.is_flattened
                if field.type in structs and can_be_entered and depth < _DEEPEST:
                    pending.append((field.type, inner, depth + 1))
                    continue
                if name.isidentifier() and not field.is_flattened:
                    file.variables.append(Variable(name, field.line))
                if can_be_entered and not _HAS_NO_FIELDS.fullmatch(field.type):  # a map, or another file's struct
                    file.prefixes.append(Prefix(inner, field.line))


def _structs(file: RustFile) -> Structs:
    """The fields of each struct that derives Deserialize."""
    shape, position = file.source.shape, 0
    found: Structs = {}
    while (position := shape.find("#[", position)) >= 0:
        attributes, position = file.attributes(position)
        derived = (file.code(span) for call in attributes if call.name == "derive" for span in call.arguments)
        if any(name.endswith("Deserialize") for name in derived) and (struct := _STRUCT.match(shape, position)):
            fields = (_field(file, *span) for span in file.source.arguments(struct.end() - 1))
            found[struct[1]] = [field for field in fields if field]
    return found


def _field(file: RustFile, start: int, end: int) -> _Field | None:
    attributes, start = file.attributes(start)
    settings: list[Call] = [one for call in attributes if call.name == "serde" for one in file.settings(call.arguments)]
    given = {setting.name for setting in settings}
    field = _FIELD.match(file.source.shape, start, end)
    if not field or given & {"skip", "skip_deserializing"}:
        return None
    renamed = [text for setting in settings if setting.name == "rename" for text in file.texts(setting)]
    aliases = [text for setting in settings if setting.name == "alias" for text in file.texts(setting)]
    return _Field([*(renamed or [field[1]]), *aliases], field[2], file.source.line(start), "flatten" in given)
