"""Finds values that look like secrets. Paths, flags, variable names and commit ids are left alone."""

import re
from collections.abc import Iterator

MASK = "[masked]"
_SECRET_WORDS = ("password", "passwd", "passphrase", "secret", "token", "credential", "credentials", "apikey", "pwd")
_KEY_KINDS = ("api", "access", "secret", "private", "signing", "encryption", "master", "auth", "license", "app")
# The patterns are compiled, and cached by `re`, on first use: a run with no findings needs none of them.
# A key that a service issued, known by its prefix: GitHub's, npm's, Stripe's, Amazon's and so on.
_ISSUED = (
    r"(?<![A-Za-z0-9])(?:(?:gh[pousr]|github_pat|npm|hf|[rs]k_live|[rs]k_test|whsec)_|(?:sk|glpat|pypi|xox[a-z])-"
    r"|AKIA|ASIA|AIza)[\w-]{16,}+"
)
_WEB_TOKEN = r"(?<![\w-])eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*+"  # a JSON Web Token, which has three parts
_IN_URL = r"://[^\s/:@]{0,100}+:([^\s/@]{1,200}+)@"  # the password between the user and the host of an address
_IN_HEADER = r"\b(?:Bearer|Basic|token) ([\w.+/=-]{12,}+)"  # the value of an Authorization header
_RUN = r"[A-Za-z0-9+/_-]{24,}+={0,2}"  # long enough to be a key in base64; `_is_random` decides
_NAME = r"[\w-]++"
# What stands between a name and its value: `=`, `: `, `", "`, `") || "`, `", default="`, `| `, ` (default: `.
_VALUE = (
    r"""["'`)\]]{0,3}+(?P<joint>(?>(?:\s{0,40}+(?:[=:,|(?>]|\b(?:or|is|of|to|defaults?|str)\b)){0,6}))\s{0,40}+"""
    r"""(?:(?P<quote>["'`])(?P<quoted>(?>(?:(?!(?P=quote)).){1,400}))|(?P<bare>[^\s"'`,;&|()]{1,400}+))"""
)


def names_a_secret(name: str) -> bool:
    """DB_PASSWORD, --api-key and authToken do; MAX_TOKENS, --token-file and SORT_KEY do not."""
    letters = name.lower().replace("-", "").replace("_", "")
    if letters.endswith("key"):
        return letters[:-3].endswith(_KEY_KINDS)
    return letters.endswith(_SECRET_WORDS) or name.lower().endswith(("_pass", "-pass"))


def could_be_secret(value: str) -> bool:
    """Whether a value is more than a placeholder, an option, a path, a small number or another variable's name."""
    if len(value) < 6 or value.startswith(("$", "<", "{", "%", "[", "-", "/", "./", "~/")) or "://" in value:
        return False
    # DB_PASSWORD, your-key.
    return not re.fullmatch(r"[A-Z]++(?>(?:_[A-Z0-9]++)+)|(?i:your|x{3}|\*{3}|\.{3}).*+", value)


def secrets_in(text: str) -> set[str]:
    found = {match for match in re.findall(_ISSUED, text) if not _is_words(match)}
    found.update(re.findall(_WEB_TOKEN, text))
    found.update(value for value in re.findall(_IN_URL, text) if could_be_secret(value))
    found.update(value for value in re.findall(_IN_HEADER, text) if could_be_secret(value) and not _is_words(value))
    found.update(run for run in re.findall(_RUN, text) if _is_random(run))
    found.update(_named_values(text))
    return found


def masked(text: str, secrets: set[str]) -> str:
    for secret in sorted(secrets, key=lambda secret: (-len(secret), secret)):
        text = text.replace(secret, MASK)
    return text


def without_secrets(line: str) -> str:
    """Each is replaced by as many spaces, so the rest of the line keeps its columns."""
    for secret in sorted(secrets_in(line), key=len, reverse=True):
        line = line.replace(secret, " " * len(secret))
    return line


def _named_values(text: str) -> Iterator[str]:
    letters = text.lower().replace("-", "").replace("_", "")
    if not any(word in letters for word in ("key", "pass", *_SECRET_WORDS)):  # as on most lines
        return
    for name in re.finditer(_NAME, text):
        if not names_a_secret(name[0]) or not (match := re.compile(_VALUE).match(text, name.end())):
            continue
        value = match["quoted"] or match["bare"].rstrip(".")
        is_assigned = match["joint"] == "=" and not text.startswith("(", match.end())
        is_literal = match["quote"] in ('"', "'") and " " not in value
        is_bound = bool(match["joint"]) or name[0].startswith("--")
        # In prose a word follows such a name all the time ("DB_PASSWORD: required"), so a word needs `=` or quotes.
        if is_bound and could_be_secret(value) and (is_assigned or is_literal or not _is_words(value)):
            yield value


def _is_words(value: str) -> bool:
    """Whether this reads as words, a dotted name or a file and line, with no digits mixed in."""
    return bool(re.fullmatch(r"[\w./-]++:\d++|[A-Za-z_./\[\] -]++", value)) and not _is_random(value)


def _is_random(run: str) -> bool:
    """Random text changes between upper case, lower case and digits far more often than any name does."""
    if not (re.search("[a-z]", run) and re.search("[A-Z]", run)):
        return False  # a commit id, a checksum or an UPPER_CASE name
    pieces = re.findall(r"[A-Z]?[a-z]++|[A-Z]++(?![a-z])|[A-Z]|[0-9]++", run)  # "maxHTTP2" is max, HTTP and 2
    in_words = sum(len(piece) for piece in pieces if len(piece) > 3 and piece[1:].islower())
    parts = [part for part in re.split("[/_-]", run) if part]
    is_hex_path = any(re.fullmatch("[0-9a-f]{12,}+", part) for part in parts)  # blob/<commit>/README
    return not is_hex_path and len(pieces) - len(parts) >= len(run) / 4 and in_words < len(run) / 2
