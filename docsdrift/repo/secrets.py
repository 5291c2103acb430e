"""Files that are never opened, searched or kept: dotenv files, keys and credential stores."""

import re

from ..model.patterns import regex

_NAMES = (
    r"\.env(?:[._-].*)?",
    r".*\.env(?:\.(?:local|dev|development|prod|production|staging|test))?",
    r"\.(?:envrc|flaskenv)",
    r"\.dev\.vars(?:\..*)?",
    r"id_(?:rsa|dsa|ecdsa|ed25519)(?:_\w*)?",
    r".*\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|tfvars|tfstate)",
    r"[._]netrc",
    r"\.(?:npmrc|pypirc|pgpass|htpasswd|git-credentials|dockercfg|vault-token|s3cfg|my\.cnf)",
    r"\.?kubeconfig",
    r"\.?(?:credentials|secrets?)(?:\.(?:json|ya?ml|toml|ini|xml|txt|csv|properties))?",
    r"(?:auth|(?:client_secret|service[-_]account).*)\.json",
)
_NAME = regex(rf"(?:{'|'.join(_NAMES)})(?:~|\.(?:bak|backup|old|orig))?", re.DOTALL)
_TEMPLATE_WORDS = frozenset({"example", "sample", "template", "tmpl", "dist"})
_FOLDERS = frozenset({".ssh", ".aws", ".gnupg", ".kube"})
_DOCKER_LOGINS = [".docker", "config.json"]
# Every secret path has a dot, or the start of a name, before one of these. The fixed first character makes the
# search of a listing quick.
_AFTER_A_DOT = (
    "env flaskenv dev.vars pem key p8 p12 pfx ppk jks kdbx gpg tfvars tfstate netrc npmrc pypirc pgpass htpasswd "
    "git-credentials docker vault-token s3cfg my.cnf kube credentials secret ssh aws gnupg"
)
_AT_THE_START = "id_ _netrc credentials secret kubeconfig auth.json client_secret service-account service_account"
_HINTS = tuple(
    regex(b"|".join(re.escape(first + word).encode() for word in words.split()))
    for first, words in ((".", _AFTER_A_DOT), ("/", _AT_THE_START))
)


def is_secret(path: str) -> bool:
    *folders, name = parts = path.lower().split("/")
    if not _FOLDERS.isdisjoint(folders) or parts[-2:] == _DOCKER_LOGINS:
        return True
    return bool(_NAME.fullmatch(name)) and _TEMPLATE_WORDS.isdisjoint(re.split(r"[._~-]", name))


def secrets_among(listing: bytes) -> list[str]:
    """The secrets in a list of paths, each of which ends in NUL."""
    listing = b"\0" + listing
    searched = listing.lower().replace(b"\0", b"/")
    ends = {listing.find(b"\0", found.end()) for hint in _HINTS for found in hint.finditer(searched)}
    hinted = {listing[listing.rfind(b"\0", 0, end) + 1 : end].decode("utf-8", "surrogateescape") for end in ends}
    return sorted(filter(is_secret, hinted))
