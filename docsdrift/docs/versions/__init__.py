"""What a page says of versions and packages. A claim's `value` is the version as it is written, and its `usage` is:

minimum    the oldest version of `name` that will do: "Requires Python 3.9+"
refused    a version of the runtime `name` that will not do: "Python 3.14 is not yet supported"
current    the project's latest release: "The current release is 1.2"
needed     the project uses the package `name`; there is no version
any other  where readers are told to get the package `name` from; see installs.py
"""

from collections.abc import Iterator

from ...model.claims import Claim
from ...model.pages import Page
from ..claims import current_links
from ..passages import passages
from .badges import badge_claims
from .installs import address_claims, install_claims
from .sentences import banner_claims, current_claims, minimum_claims, refused_claims


def claims_of(page: Page) -> Iterator[Claim]:
    """The page's claims of versions and packages.

    Each install gives a claim with no version, on the package's name, and one more if it states a version.
    """
    for passage in passages(page):
        yield from install_claims(passage)
        yield from banner_claims(passage)
        if passage.block.kind != "code":
            yield from minimum_claims(passage)
            yield from refused_claims(passage)
            yield from current_claims(passage)
    for link in current_links(page):
        yield from badge_claims(link)
        yield from address_claims(link.target, link.line)
