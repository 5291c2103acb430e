"""The headings and ids of a page, which links name after "#"."""

from collections.abc import Iterator

from ...docs.anchors import anchors
from ...model.definitions import Definition
from ...project.files import File
from ...project.kind import Kind


class Anchors(Kind):
    name = "link"
    roles = ("doc",)

    def definitions(self, file: File) -> Iterator[Definition]:
        """The anchors of a page.

        A file alone does not show whether it is on a site, so one site's rule is followed beside GitHub's.
        """
        on_github = dict(anchors(file.page, ""))
        yield from (Definition(name, line) for name, line in on_github.items())
        for name, line in anchors(file.page, "mkdocs"):
            if name not in on_github:
                yield Definition(name, line, is_sure=False)

    def count_unread(self, file: File, name: str) -> int:
        return 0


def anchors_of(page: File, site: str) -> dict[str, int]:
    """A page's anchors in lower case, with their lines. A site's page is also read on GitHub, so both rules count."""

    def read() -> dict[str, int]:
        return {name.lower(): line for rule in dict.fromkeys(("", site)) for name, line in anchors(page.page, rule)}

    return page.reading(("anchors", site), read, {})


ANCHORS = Anchors()
