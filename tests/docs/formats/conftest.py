import pytest

from docsdrift.docs.formats import read_page


@pytest.fixture
def outline():
    """Everything that a page holds, one string each: blocks, then links, comments and ids.

    A block reads "line kind[level] text", with its language or its table's header after the kind.
    """

    def summarise(path, text):
        page = read_page(path, text)
        found = []
        for block in page.blocks:
            detail = block.language or ",".join(block.header)
            found.append(f"{block.line} {block.kind}{block.level or ''}{detail and f'({detail})'} {block.text}")
        found += [f"{link.line} {link.kind} -> {link.target}" for link in page.links]
        found += [f"{comment.line}-{comment.end_line} comment {comment.text}" for comment in page.comments]
        return found + [f"{line} id {name}" for name, line in page.ids]

    return summarise
