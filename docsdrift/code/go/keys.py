"""The config keys of Go: struct tags, and calls of viper."""

from ...model.facts import UNSET, Value
from ...model.members import Member
from ...model.patterns import regex
from ...text.source import Span, matches_beside
from ..members import MemberReading

_TAG = regex(r'\b(yaml|toml|json|mapstructure|koanf|hcl|ini|cfg|config|default):"([^"]*+)"')
_VIPER = regex(r"\b(?:viper|v|k|config|conf|cfg)\.(SetDefault|IsSet|Get(?:String|Bool|Int|Duration)?\w*+)\(")
_FORMATS = {"yaml": "yaml", "json": "json", "toml": "ini"}  # the format of sample that a tag is for
_HAS_NO_KEY = regex(r"-$|,.*\b(?:inline|squash|remain)\b")  # yaml:"-" and yaml:",inline"


def _tags(file: MemberReading, field: Span) -> dict[str, str]:
    last_line = file.source.text[slice(*field)].rpartition("\n")[2]
    return dict(_TAG.findall(last_line[:1000]))


def tagged_default(file: MemberReading, field: Span) -> Value:
    """The default that a field's tag states: 80 for `default:"80"`."""
    stated = _tags(file, field).get("default")
    return UNSET if stated is None else Value("text", stated, file.source.line(field[1]))


def read_tags(file: MemberReading, fields: list[tuple[Member, Span]], embedded: list[str]) -> None:
    """Adds the keys of one struct. Among fields with tags, an exported one without any is read under its own name."""
    tags_of = [{tag: text for tag, text in _tags(file, span).items() if tag != "default"} for _, span in fields]
    implied = {tag: "" for tags in tags_of for tag in tags}
    for (field, span), tags in zip(fields, tags_of, strict=True):
        if not tags and field.name[:1].isupper() and field.name not in embedded:
            tags = implied
        names = {tag: _key_name(field.name, tag, text) for tag, text in tags.items()}
        for key in dict.fromkeys(names.values()):
            readers = {tag for tag in names if names[tag] == key}
            ignores_case = "mapstructure" in readers or readers <= {"json", "toml"}
            rivals = names.keys() - readers if readers <= _FORMATS.keys() else set()  # viper reads every format
            not_in = tuple(_FORMATS[tag] for tag in _FORMATS if tag in rivals)
            rules = {"spelling": "any case" if ignores_case else "", "not_in": not_in}
            file.add("key", key, span[0], field.owner, type=field.type, value=field.value, **rules)


def _key_name(field: str, tag: str, text: str) -> str:
    """What a tag names, or else the field's name, which yaml puts in lower case. "" if the field is not read."""
    if _HAS_NO_KEY.match(text):
        return ""
    return text.partition(",")[0] or (field.lower() if tag == "yaml" else field)


def read_viper(file: MemberReading) -> None:
    """viper.SetDefault("port", 80) and cfg.GetInt("port")."""
    spelling = "any case" if "viper" in file.source.text else ""
    for match in matches_beside((".SetDefault(", ".IsSet(", ".Get"), _VIPER, file.shape):
        if given := file.source.arguments(match.end() - 1):
            default = file.value(given[1] if match[1] == "SetDefault" and len(given) > 1 else None)
            file.add("key", file.source.string(given[0]) or "", match.end(), value=default, spelling=spelling)
