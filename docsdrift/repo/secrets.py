"""Files that are never opened, searched or kept: dotenv files, keys and credential stores."""

import re
from collections.abc import Iterable

_NAME = re.compile(
    r"\.env(?:[._-].*)?|.*\.env(?:\.(?:local|dev|development|prod|production|staging|test))?|\.envrc|\.flaskenv"
    r"|\.dev\.vars(?:\..*)?|id_(?:rsa|dsa|ecdsa|ed25519)(?:_\w*)?|.*\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg)"
    r"|[._]netrc|\.npmrc|\.pypirc|\.pgpass|\.htpasswd|\.git-credentials|\.dockercfg|\.?kubeconfig|auth\.json"
    r"|\.?(?:credentials|secrets?)(?:\.(?:json|ya?ml|toml|ini|xml|txt|csv|properties))?"
    r"|(?:client_secret|service[-_]account).*\.json|.*\.(?:tfvars|tfstate)",
    re.DOTALL,
)
_TEMPLATE_WORDS = frozenset({"example", "sample", "template", "tmpl", "dist"})
_FOLDERS = frozenset({".ssh", ".aws", ".gnupg", ".kube"})
# Every secret path holds one of these, so a whole listing can be narrowed by one search.
_HINT = re.compile(
    r"env|\.(?:dev\.v|p[e8pfgy1]|k[edu]|jks|g[pn]|n[ep]|htp|dockercfg|tf|ssh|aws)|id_|_netrc|cred|secret|kubec|auth\.j"
    r"|account"
)


def is_secret(path: str) -> bool:
    *folders, name = path.lower().split("/")
    if not _FOLDERS.isdisjoint(folders):
        return True
    return bool(_NAME.fullmatch(name)) and _TEMPLATE_WORDS.isdisjoint(re.split(r"[._-]", name))


def secrets_among(paths: Iterable[str]) -> list[str]:
    hinted = _HINT.search
    return [path for path in paths if hinted(path.lower()) and is_secret(path)]
