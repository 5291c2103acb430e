"""YAML and TOML front matter."""

import re

from ...model.patterns import regex
from ...text.keys import keys_in

# A page may also open with a rule, so the first line must look like a setting or a comment.
_YAML_START = regex(r"""---[ \t]*+(?=\n\s*+(?:[\w"'$][\w "'.-]*+:(?!\S)|#|---))""")
_YAML_END = regex(r"\n(?:---|\.\.\.)[ \t]*+$", re.M)
_TOML_START = regex(r"\+\+\+[ \t]*+(?=\n)")
_TOML_END = regex(r"\n\+\+\+[ \t]*+$", re.M)


def read_front_matter(text: str) -> tuple[dict[str, str], int]:
    """Return the top-level scalars and the position at which the page's body starts."""
    is_toml = text.startswith("+")
    start = (_TOML_START if is_toml else _YAML_START).match(text)
    end = start and (_TOML_END if is_toml else _YAML_END).search(text, start.end())
    if not start or not end:
        return {}, 0
    keys = keys_in(text[start.end() : end.start()], "ini" if is_toml else "yaml")
    scalars = (key for key in keys if len(key.path) == 1 and key.value[:1] not in "[{|>&")
    meta = {key.path[0]: key.text for key in scalars if not key.is_commented_out}
    return meta, end.end()
