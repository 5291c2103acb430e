"""Variables declared in struct tags: env, envconfig, cleanenv and their like."""

import re

from ...model.facts import UNSET, Prefix, Value, Variable
from ...model.names import words
from .file import GoFile
from .structs import Field, outermost, read_structs, walk

_ENV_TAGS = {"env", "envconfig", "envPrefix", "env-prefix", "split_words"}
_OPTION_TAGS = {"long", "help", "short", "kong"}  # such a field is read with its option


def read(file: GoFile) -> None:
    prefix = _stated_prefix(file)
    by_field_name = bool(re.search(r"envconfig\.(?:Must)?Process\(\s*+(?!ctx|context)", file.source.shape))
    structs = read_structs(file)

    def wanted(field: Field) -> bool:
        return not _ENV_TAGS.isdisjoint(field.tags) or (
            by_field_name and bool({"default", "required"} & set(field.tags))
        )

    def enter(field: Field, outer: str) -> str:
        return outer + (_key(field) + "_" if by_field_name and field.name else _prefix(field))

    recorded = {variable.line for variable in file.variables if file.flags}
    for field, outer in walk(structs, outermost(structs, wanted), prefix, enter):
        tags = field.tags
        if field.line in recorded or not _OPTION_TAGS.isdisjoint(tags) or tags.get("ignored") == "true":
            continue
        if _prefix(field) and field.struct is None:
            file.prefixes.append(Prefix(outer + _prefix(field), field.line))
        if "env" in tags:
            names = [
                outer + name
                for name in re.findall(r"(?:^|, ?)([A-Z_][A-Z\d_]*+)(?=,|\Z)", tags["env"].partition("=")[0])
            ]
        elif field.name and field.struct is None and (by_field_name or "envconfig" in tags):
            # envconfig falls back to the tag without the prefix.
            names = [outer + _key(field), tags.get("envconfig", "").upper()]
        else:
            continue
        file.variables += [Variable(name, field.line, _default(field)) for name in names if name.isidentifier()]


def _stated_prefix(file: GoFile) -> str:
    """Record the prefixes that the file passes to its library, and return the one that all its structs have."""
    for match in re.finditer(r"envconfig\.(?:Must)?Process\(|env\.Options\{", file.source.shape):
        opening = match.end() - 1
        if match[0].endswith("{"):
            text = file.text(file.fields(opening).get("Prefix"))
        else:
            text = "".join(name.upper() + "_" for name in map(file.text, file.source.arguments(opening)[:1]) if name)
        if text:
            file.prefixes.append(Prefix(text, file.source.line(opening), automatic=True))
    stated = {prefix.text for prefix in file.prefixes if prefix.automatic}
    return stated.pop() if len(stated) == 1 and "viper" not in file.imports else ""


def _key(field: Field) -> str:
    spelled = "_".join(words(field.name)) if field.tags.get("split_words") == "true" else field.name
    return (field.tags.get("envconfig") or spelled).upper()


def _prefix(field: Field) -> str:
    inline = re.search(r"\bprefix=(\w++)", field.tags.get("env", ""))
    return inline[1] if inline else field.tags.get("envPrefix") or field.tags.get("env-prefix", "")


def _default(field: Field) -> Value:
    inline = re.search(r"\bdefault=(.*)", field.tags.get("env", ""))
    texts = [field.tags[key] for key in ("envDefault", "env-default", "default") if key in field.tags]
    texts += [inline[1]] if inline else []
    return Value("text", texts[0], field.line) if texts and "$" not in texts[0] else UNSET
