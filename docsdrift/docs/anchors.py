"""The fragments that lead into a page."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

from ..model.pages import Page
from ..model.patterns import regex

_SHORTCODE = regex(r"(?<!\S):[\w+-]++:(?!\S)")  # a site draws :material-cog: and leaves it out of the slug


def skeleton(text: str) -> str:
    """What all generators keep of a heading: its letters and digits."""
    return re.sub(r"[\W_]++", "", text.lower())


def link_texts(name: str) -> tuple[str, ...]:
    """Texts of which any link to this anchor holds one, give or take hyphens and underscores, by any slug rule."""
    if name.isascii() and name[:1].isalpha():
        return f"#{name}", f"#user-content-{name}"
    # Generators drop leading numbers and accents, and links encode what is not ASCII.
    return (max(re.findall(r"[a-z]++", name), key=len, default="#"),)


def slug(title: str, site: str) -> str:
    """A heading's fragment, by a site generator's rule; GitHub's for "", which Docusaurus shares."""
    title = title.replace("`", "").strip().lower()
    if site == "mkdocs":
        return re.sub(r"[-\s]++", "-", re.sub(r"[^\w\s-]", "", _without_accents(title), flags=re.ASCII).strip())
    if site == "sphinx":
        return re.sub(r"[^a-z0-9]++", "-", _without_accents(title)).lstrip("0123456789-").rstrip("-")
    if site in ("vitepress", "docsify"):
        return re.sub(r"^(?=\d)", "_", re.sub(r"[\W_]++", "-", _without_accents(title)).strip("-"))
    if site == "mdbook":
        return re.sub(r"[^\w -]", "", title).replace(" ", "-")
    return re.sub(r"[^\w -]", _only_a_mark, title).replace(" ", "-")


def _only_a_mark(match: re.Match[str]) -> str:
    """The matched character if it is a combining mark, else "".

    GitHub keeps combining marks: the vowel signs of Hindi, and the invisible U+FE0F that follows many an emoji.
    """
    return match[0] if unicodedata.category(match[0]).startswith("M") else ""


def _without_accents(text: str) -> str:
    if text.isascii():
        return text
    return "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))


def anchors(page: Page, site: str) -> Iterator[tuple[str, int]]:
    """Each fragment with its line. A repeated heading is numbered."""
    yield from page.ids
    seen: Counter[str] = Counter()
    for block in page.blocks:
        if block.kind == "heading":
            name = slug(block.text[:300], site)
            yield f"{name}{'_' if site == 'mkdocs' else '-'}{seen[name]}" if seen[name] else name, block.line
            seen[name] += 1
            if site and (bare := _SHORTCODE.sub("", block.text[:300])) != block.text[:300]:
                yield slug(bare, site), block.line
