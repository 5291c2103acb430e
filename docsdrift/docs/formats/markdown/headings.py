"""Markdown headings and their explicit ids."""

from ....model.patterns import regex
from .context import Context
from .inline import convert

# Plain attribute lists are left to the inline scanner; these are the spellings that MDX forces.
_MDX_ID = regex(r"\{/\* *+#([^\s*{}]++) *+\*/\}$|\\\{#([^\s\\{}]++)\\?\}$")


def read_heading(context: Context, text: str, line: int, level: int) -> None:
    text = text.rstrip()
    if text.endswith("}") and (match := _MDX_ID.search(text)):
        context.draft.ids.append((match[1] or match[2], line))
        text = text[: match.start()]
    context.draft.prose("heading", line, convert(context, text, line), level)


def without_closing_marks(title: str) -> str:
    """A heading without its closing marks. `## Title ##` ends in such marks, and `## C#` does not."""
    bare = title.rstrip().rstrip("#")
    return title if bare[-1:].strip() else bare
