"""YAML and TOML front matter."""

import re

# A page may also open with a rule, so the first line must look like a setting or a comment.
_YAML_START = re.compile(r"""---[ \t]*+(?=\n\s*+(?:[\w"'$][\w "'.-]*+:(?!\S)|#|---))""")
_YAML_END = re.compile(r"\n(?:---|\.\.\.)[ \t]*+$", re.M)
_TOML_START = re.compile(r"\+\+\+[ \t]*+(?=\n)")
_TOML_END = re.compile(r"\n\+\+\+[ \t]*+$", re.M)
_SETTING = re.compile(
    r"""([\w-]++)[ \t]*+[:=][ \t]*+(?:"((?>(?:[^"\\]|\\.)+))"|'((?>(?:[^']|'')+))'|([^\s"'\[{|>#&].*))"""
)


def read_front_matter(text: str) -> tuple[dict[str, str], int]:
    """Return the top-level scalars and the position at which the page's body starts."""
    is_toml = text.startswith("+")
    start = (_TOML_START if is_toml else _YAML_START).match(text)
    end = start and (_TOML_END if is_toml else _YAML_END).search(text, start.end())
    if not start or not end:
        return {}, 0
    meta = {}
    for line in text[start.end() : end.start()].split("\n"):
        if is_toml and line.startswith("["):
            break
        if match := _SETTING.match(line):
            meta[match[1]] = match[2] or match[3] or match[4].partition(" #")[0].strip()
    return meta, end.end()
