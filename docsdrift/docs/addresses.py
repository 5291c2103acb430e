"""Absolute addresses that name a file of some repository, in links, in prose and in samples."""

from typing import NamedTuple

from ..model.pages import Page
from ..model.patterns import regex
from .claims import current_links
from .passages import passages

WORKFLOWS = ".github/workflows/"

_URL = regex(r"""https?://[^\s<>"'`|()\[\]]++""")
_REPOSITORY = r"(?P<repository>[\w.-]++/[\w.-]++)"
_FILE = r"(?:refs/heads/)?(?P<branch>[^/]++)/(?P<path>[^?#]++)"
_WORKFLOW = r"(?P<workflow>[\w.-]++)(?:(?<=\.yml)|(?<=\.yaml))"
_SHAPES = (
    ("github.com", rf"(?:www\.)?github\.com/{_REPOSITORY}/(?:blob|tree|raw|edit)/{_FILE}"),
    ("github.com", rf"raw\.githubusercontent\.com/{_REPOSITORY}/{_FILE}"),
    ("github.com", rf"colab\.research\.google\.com/github/{_REPOSITORY}/blob/{_FILE}"),
    ("github.com", rf"cdn\.jsdelivr\.net/gh/{_REPOSITORY}@{_FILE}"),
    ("github.com", rf"(?:www\.)?github\.com/{_REPOSITORY}/actions/workflows/{_WORKFLOW}"),
    ("github.com", rf"img\.shields\.io/github/actions/workflow/status/{_REPOSITORY}/{_WORKFLOW}"),
    ("gitlab.com", rf"gitlab\.com/{_REPOSITORY}/-/(?:blob|tree|raw)/{_FILE}"),
    ("codeberg.org", rf"codeberg\.org/{_REPOSITORY}/(?:src|raw)/branch/{_FILE}"),
)
_PATTERNS = [(host, regex(f"https?://{shape}")) for host, shape in _SHAPES]


class Address(NamedTuple):
    repository: str  # github.com/ann/ferry, in lower case
    branch: str  # or a tag, or a commit. HEAD for a workflow
    path: str  # from the root, still percent-encoded


def address_of(url: str) -> Address | None:
    for host, pattern in _PATTERNS:
        if match := pattern.match(url):
            parts = match.groupdict()
            path = WORKFLOWS + parts["workflow"] if "workflow" in parts else parts["path"].rstrip("/")
            return Address(f"{host}/{parts['repository'].lower()}", parts.get("branch", "HEAD"), path)
    return None


def addresses_in(page: Page) -> list[tuple[int, str]]:
    """The page's addresses of files in a hosted repository, each with its line."""
    found = [(link.line, link.target) for link in current_links(page)]
    for passage in passages(page):
        for line, row in enumerate(passage.block.text.split("\n"), passage.block.line):
            found += [(line, url.rstrip(".,;:!\\")) for url in _URL.findall(row)]
    return [(line, url) for line, url in dict.fromkeys(found) if address_of(url)]
