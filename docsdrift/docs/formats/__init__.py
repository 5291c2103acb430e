"""One reader per doc format; each gives the same blocks."""

from ...model.pages import Page

_BY_EXTENSION = {
    **dict.fromkeys(("md", "markdown", "mdown", "mkd", "mdc"), "markdown"),
    "mdx": "mdx",
    **dict.fromkeys(("rst", "rest"), "rst"),
    **dict.fromkeys(("adoc", "asciidoc"), "asciidoc"),
    **dict.fromkeys("123456789", "man"),
}


def format_of(path: str) -> str | None:
    """Return "markdown", "mdx", "rst", "asciidoc" or "man", or None for a file that is not a doc."""
    name = path.rpartition("/")[2].lower()
    if name in ("readme", "readme.txt"):
        return "markdown"
    stem, _, extension = name.rpartition(".")
    if extension == "in":
        return "man" if _BY_EXTENSION.get(stem.rpartition(".")[2]) == "man" and "." in stem else None
    return _BY_EXTENSION.get(extension) if stem else None


def read_page(path: str, text: str) -> Page:
    """Read a doc. Any other file gives an empty page."""
    text = text.removeprefix("\ufeff")
    if "\r" in text:
        text = text.replace("\r\n", "\n")
    page = _read(path, text)
    if "\xa0" in text:  # pasted text has no-break spaces between words. In a heading, one is part of the anchor
        blocks = (
            one if one.kind == "heading" else one._replace(text=one.text.replace("\xa0", " ")) for one in page.blocks
        )
        return page._replace(blocks=tuple(blocks))
    return page


def _read(path: str, text: str) -> Page:
    # A reader compiles its patterns on import, and most runs need only one reader.
    match format_of(path):
        case "markdown" | "mdx" as name:
            from . import markdown

            return markdown.read(text, mdx=name == "mdx")
        case "rst":
            from . import rst

            return rst.read(text)
        case "asciidoc":
            from . import asciidoc

            return asciidoc.read(path, text)
        case "man":
            from . import man

            return man.read(text)
    return Page()
