"""The keys and values that serde reads, and the values of clap's ValueEnum. All is told by attributes."""

import re

from ...model.names import words
from ...model.patterns import regex
from ..styles import styled

# rename = "a", or rename(serialize = "b", deserialize = "a"), of which a file has a
_SERDE = regex(r'\b(rename_all|rename|alias|default)(?:\((?:serialize = "[^"]*+",\s*+)?deserialize)? = "([^"]++)"')
_SERDE_STYLE = regex(r"\bserde\([^\]]{0,200}?\brename_all\b")
_TAKES_ANY_VALUE = regex(r"\bserde\([^()]{0,200}?\b(?:untagged|other)\b")  # on the enum, or on one variant
_SKIPPED = regex(r"[(,]\s*+skip(?:_deserializing)?\s*+[,)]")


def spellings(name: str, attributes: str, of_the_type: str, is_a_variant: bool) -> list[str]:
    """Every name under which a field or a variant is read. Empty for `#[serde(skip)]`."""
    if _SKIPPED.search(attributes):
        return []
    settings = _SERDE.findall(attributes)
    aliases = [alias for setting, alias in settings if setting == "alias"]
    return [dict(settings).get("rename") or _spelled(name, of_the_type, is_a_variant), *aliases]


def default_function(attributes: str) -> str:
    """The function that gives a field's default: default_port for `#[serde(default = "default_port")]`."""
    return str(dict(_SERDE.findall(attributes)).get("default", ""))


def lists_all_values(attributes: str, body: str) -> bool:
    """Whether an enum is read from text, and takes nothing but its variants."""
    is_parsed = "Deserialize" in attributes or "ValueEnum" in attributes
    return is_parsed and not _TAKES_ANY_VALUE.search(attributes + body)


def _spelled(name: str, of_the_type: str, is_a_variant: bool) -> str:
    """A field or a variant as users write it, under the `rename_all` among the attributes of its type."""
    style = dict(_SERDE.findall(of_the_type)).get("rename_all", "")
    is_for_clap = "ValueEnum" in of_the_type and not _SERDE_STYLE.search(of_the_type)
    if is_for_clap:  # clap keeps an acronym whole: JSONLines is json-lines
        return styled(name, "_".join(words(name)), style or "kebab-case")
    if not is_a_variant:
        return styled(name, name, style)
    if style in ("PascalCase", "camelCase"):
        return name if style == "PascalCase" else name[:1].lower() + name[1:]
    # serde starts a word at each capital: JSONLines is j-s-o-n-lines.
    return styled(name, re.sub(r"(?<=.)(?=[A-Z])", "_", name).lower(), style)
