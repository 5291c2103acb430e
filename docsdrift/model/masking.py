"""Finds values that look like secrets. Paths, flags, variable names and commit ids are left alone.

A secret is often known only by the name beside it, so text is masked before it is cut: `masked_part` does both.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from .names import words

MASK = "[masked]"
REACH = 2000  # characters on each side of a cut that are searched too. A page may be one line of 4 MiB
_SECRET_WORDS = ("password", "passwd", "passphrase", "secret", "token", "credential", "credentials", "apikey", "pwd")
_KEY_KINDS = ("api", "access", "secret", "private", "signing", "encryption", "master", "auth", "license", "app")
# What may follow such a word in the name of the secret itself: secret_key_base, SecretStr, PASSWORD_2.
_SAME_THING = r"(?:base|base64|b64|hash|hex|value|str|string|bytes|prod|production|staging|dev|\d{1,3})$"
# The patterns are compiled, and cached by `re`, on first use: a run with no findings needs none of them.
# A key that a service issued, known by its prefix: GitHub's, npm's, Stripe's, Amazon's and so on.
_ISSUED = (
    r"(?<![A-Za-z0-9])(?:(?:gh[pousr]|github_pat|npm|hf|[rs]k_live|[rs]k_test|whsec)_|(?:sk|glpat|pypi|xox[a-z])-"
    r"|AKIA|ASIA|AIza)[\w-]{16,}+"
)
_WEB_TOKEN = r"(?<![\w-])eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*+"  # a JSON Web Token, which has three parts
_IN_URL = r"://[^\s/:@]{0,100}+:([^\s/]{1,200})@"  # the password between the user and the host of an address
_IN_DSN = r":([^\s:]{1,200})@(?:tcp|unix)\("  # app:PASSWORD@tcp(db:3306)/app, as Go's MySQL driver has it
_IN_LOGIN = r"""(?<!\S)(?:-u|--user)[ =]["']?[\w.@-]{1,100}+:([^\s"']++)"""  # curl -u ann:PASSWORD
# These names mean a credential only in an address or a cookie: ?key=, &sig=, &X-Amz-Signature=.
_IN_QUERY = (
    r"(?i)(?:[?&;]|cookie: )(?:"
    r"(?:key|auth|authorization|sig|signature|hmac|jwt|pass|pw|sid|session|j?session_?id|phpsessid)="
    r"|(?:code|[\w-]{1,40}[_-](?:key|sig|signature|session))=(?=[^\s&]{16})"  # but not ?code=E1234 or ?sort_key=line2
    r""")([^\s&#;"'`)]++)"""
)
_IN_HEADER = r"\b(?:Bearer|Basic|token) ([\w.+/=-]{12,}+)"  # the value of an Authorization header
_RUN = r"[A-Za-z0-9+/_-]{24,}+={0,2}"  # long enough to be a key in base64; `_is_random` decides
_NAME = r"(?i:(?:api|access|secret|private|license) key\b)|[\w-]++"  # DB_PASSWORD, or "API key"
# What stands between a name and its value: `=`, `: `, `", "`, `") || "`, `", default="`, `| `, ` (default: `.
_VALUE = (
    r"""["'`)\]]{0,3}+(?P<joint>(?>(?:\s*+(?:[=:,|(?>]|\b(?:or|is|of|to|defaults?|str)\b)){0,6}))\s*+"""
    r"""(?:(?P<quote>["'`])(?P<quoted>(?>(?:(?!(?P=quote)).){1,400}))|(?P<bare>[^\s"'`,;&|()]{1,400}+))"""
)
# The last word of a name whose value is about a secret, and is not one: TOKEN_FILE, SECRET_NAME, PASSWORD_POLICY.
_ABOUT_A_SECRET = (
    r"file|path|dir|ur[il]|endpoint|name|id|header|prefix|command|provider|backend|stdin"  # where it is
    r"|type|kind|mode|format|policy|encoding|algorithm|hasher"  # what it is like
    r"|limit|budget|count|size|length|ttl|timeout|lifetime|expiry"  # how much, or for how long
)
_NO_SECRET = ("true", "false", "none", "null", "nothing")
_AMOUNT = r"[\d._]++[a-z]{1,3}|[\d._]{1,5}+"  # 3600s or 86400. More digits alone may be a password
_SHORTEST_SECRET = 4  # characters. To mask a shorter value would blot out parts of ordinary words
_BETWEEN_CELLS = r"\s*+[|│]\s*+|\s{2,}+|\t"
_CSV_CELL = r"""(?:^|[,;])(?:"((?>(?:[^"]|"")*))"|([^,;]*+))"""  # with quotes, or without
# Has letters and digits, and may follow "token" or "password" in a sentence without being one.
_FACT = (
    r"(?ix) v?\d++ (?:[.:-].*+|[a-z]{1,4}+)"  # v2.0.1, 256-bit, 3600s
    r"| (?:sha|md|base|utf|argon|pbkdf|oauth|aes|rsa|hmac-sha|[her]s) -?\d{1,4}+ [a-z-]*+"  # sha256, base64-encoded
    r"| [a-z_-]++ [=:] \w.*+"  # expires_in=3600
    r"| [\w./-]+ (?:[_/-]v\d++|\.[a-z]{2,4})"  # refresh_v2, store2.json
)
# What stands in a secret's place: $TOKEN, ${TOKEN}, $env:TOKEN, DB_PASSWORD, your-key. But "$3cret" is a password.
_PLACEHOLDER = (
    r"\$(?:[{(]|env:|[A-Z_][A-Z0-9_]*+(?![a-z$])|[A-Za-z_]++(?![\d$])).*+"
    r"|[A-Z]++(?>(?:_[A-Z0-9]++)+)|(?i:your|x{3}|\*{3}|\.{3}).*+"
)


def names_a_secret(name: str) -> bool:
    """Whether a name is that of a secret.

    DB_PASSWORD, --api-key and authToken do; MAX_TOKENS, --token-file and SORT_KEY do not.
    """
    letters = re.sub(_SAME_THING, "", name[-100:].lower().replace("-", "").replace("_", "").replace(" ", ""))
    if letters.endswith("key"):
        return letters[:-3].endswith(_KEY_KINDS)
    return letters.endswith(_SECRET_WORDS) or name.lower().endswith(("_pass", "-pass"))


def mentions_a_secret(name: str) -> bool:
    """Whether any part of a name is that of a secret, as in PASSWORD_FOR_ADMIN and api_key_prod."""
    parts = words(name)
    starts = ("_".join(parts[: count + 1]) for count in range(len(parts)))
    is_a_part = not {"pass", "pw", "passwords", "secrets", "salt", "pepper"}.isdisjoint(parts)
    return is_a_part or any(map(names_a_secret, starts))


def points_elsewhere(value: str) -> bool:
    """Whether the value of a secret's setting only says where the secret is: ~/.netrc, /run/secrets/db, ${TOKEN}."""
    return bool(re.fullmatch(r"(?:\.\.?/|~/|/[a-z]++/)[\w./-]++|\$\{\w++\}|<[\w -]++>", value))


def is_an_amount(value: str) -> bool:
    return bool(re.fullmatch(_AMOUNT, value))


def worth_masking(values: Iterable[str]) -> list[str]:
    """The values to mask, of something that is known to be a secret, whatever they look like."""
    telling = (value for value in values if len(value) >= _SHORTEST_SECRET and value.lower() not in _NO_SECRET)
    return [value for value in telling if not points_elsewhere(value)]


def could_be_secret(value: str, shortest: int = 6) -> bool:
    """Whether a value is more than a placeholder, an option, a path, a small number or another variable's name."""
    if len(value) < shortest or value.startswith(("<", "{", "%", "[", "-", "/", "./", "~/")) or "://" in value:
        return False
    return not re.fullmatch(_PLACEHOLDER, value)


def secrets_in(text: str) -> set[str]:
    """The secrets that one line shows."""
    found = {match for match in re.findall(_ISSUED, text) if not _is_words(match)}
    found.update(re.findall(_WEB_TOKEN, text))
    # A stored contract may have a password masked only up to an @ in it: app:[masked]@rest@db.
    found.update(value for value in re.findall(_IN_URL, text) if could_be_secret(value) or f"{MASK}@" in value)
    found.update(value for value in re.findall(_IN_DSN, text) if could_be_secret(value))
    found.update(value for value in re.findall(_IN_QUERY, text) + re.findall(_IN_LOGIN, text) if looks_made_up(value))
    found.update(value for value in re.findall(_IN_HEADER, text) if could_be_secret(value) and not _is_words(value))
    found.update(run for run in re.findall(_RUN, text) if _is_random(run))
    found.update(_named_values(text))
    return found


def _to_mask_in(text: str) -> set[str]:
    """The secrets of one line, and the values that may be one. Those are hidden too, but still searched for leads."""
    return secrets_in(text).union(worth_masking(_values_of_secret_settings(text)))


def secrets_by_line(lines: Sequence[str]) -> list[set[str]]:
    """The secrets of each line, with those that only a line above gives away: `password:`, or a table's heading."""
    found = []
    columns: list[int] = []  # those whose heading names a secret
    for line, in_csv in zip(lines, _csv_secrets_by_line(lines), strict=True):
        cells = re.split(_BETWEEN_CELLS, line.strip().strip("|│").strip())
        values = (cells[column].strip("\"'`,") for column in columns if column < len(cells))
        found.append(_to_mask_in(line) | in_csv | set(filter(looks_made_up, values)))
        if len(cells) == 1 and not re.fullmatch(r"[-=+─┼├┤]++", cells[0]):  # the table is over, unless this is a rule
            announces_one = line.rstrip().endswith((":", "=", ": |", ": >"))
            columns = [0] if announces_one and names_a_secret(cells[0].strip("\"'`:=> ")) else []
        elif not columns:
            columns = [column for column, cell in enumerate(cells[:50]) if _is_a_secret_heading(cell)]
    return found


def _csv_secrets_by_line(lines: Sequence[str]) -> Iterator[set[str]]:
    """For each line, the secrets that it has below a heading such as `user,password,role`."""
    columns: list[int] = []
    width = 0
    for line in lines:
        cells = [(quoted or bare).strip() for quoted, bare in re.findall(_CSV_CELL, line)]
        is_a_row = len(cells) == width
        yield {cells[column] for column in columns if is_a_row and looks_made_up(cells[column])}
        if len(cells) > 1 and not (is_a_row and columns):
            names = (column for column, cell in enumerate(cells) if re.fullmatch(r"[\w -]++", cell))
            if headings := [column for column in names if names_a_secret(cells[column])]:
                columns, width = headings, len(cells)


def _is_a_secret_heading(cell: str) -> bool:
    """Whether a cell heads a column of secrets, as "API key" does. `DB_PASSWORD` is a row in a table of variables."""
    return bool(re.fullmatch(r"[A-Za-z]++(?: [A-Za-z]++)?:?", cell)) and names_a_secret(cell.rstrip(":"))


def masked(text: str, secrets: Iterable[str]) -> str:
    for secret in sorted(secrets, key=lambda secret: (-len(secret), secret)):
        text = text.replace(secret, MASK)
    return text


def masked_part(line: str, start: int, stop: int, known: Iterable[str] = ()) -> str:
    """`line[start:stop]` with its secrets masked, also one that the cut splits, or parts from its name.

    `known` are secrets that the line itself may not give away.
    """
    offset = max(0, start - REACH)
    around = line[offset : stop + REACH]
    start, stop = start - offset, stop - offset
    secrets = _to_mask_in(around).union(known)
    for secret in secrets:  # a cut inside one moves to its edge
        if start and (found := around.find(secret, max(0, start - len(secret) + 1), start + len(secret) - 1)) >= 0:
            start = found
        if (found := around.find(secret, max(0, stop - len(secret) + 1), stop + len(secret) - 1)) >= 0:
            stop = found + len(secret)
    return masked(around[start:stop], secrets)


def without_secrets(line: str) -> str:
    """The line with each secret replaced by as many spaces, so that the rest keeps its columns."""
    for secret in sorted(secrets_in(line), key=len, reverse=True):
        line = line.replace(secret, " " * len(secret))
    return line


def _may_name_a_secret(text: str) -> bool:
    """Whether a text has a word of secrets. This quick test rules out most lines."""
    letters = text.lower().replace("-", "").replace("_", "")
    return any(word in letters for word in ("key", "pass", "pw", "salt", "pepper", *_SECRET_WORDS))


def _values_of_secret_settings(text: str) -> Iterator[str]:
    """What a line gives to a name that has a secret's word anywhere in it, as in FERRY_SECRET_THING=plum."""
    if not _may_name_a_secret(text):
        return
    for found in re.finditer(r"[\w-]++", text):
        name = found[0][-100:]
        if not (_may_name_a_secret(name) and mentions_a_secret(name)) or re.fullmatch(_ABOUT_A_SECRET, words(name)[-1]):
            continue
        match = re.compile(_VALUE).match(text, found.end())
        if not match or match["joint"] == ":,":  # Ruby's next keyword: `token:, retries: 3`
            continue
        value = match["quoted"] or match["bare"].rstrip(".")
        if is_an_amount(value) and not names_a_secret(name):  # TOKEN_LIFETIME=3600
            continue
        is_a_setting = name.isupper() or name.startswith("--")  # in code, `token_list=words` passes a variable
        is_assigned = is_a_setting and match["joint"] == "=" and not text.startswith("(", match.end())
        is_literal = bool(match["joint"]) and match["quote"] in ('"', "'") and " " not in value
        is_bound = bool(match["joint"]) or name.startswith("--") or _is_the_next_cell(match)
        is_its_value = is_assigned or is_literal or (is_bound and looks_made_up(value))
        if is_its_value and could_be_secret(value, _SHORTEST_SECRET):
            yield value


def _named_values(text: str) -> Iterator[str]:
    if not _may_name_a_secret(text):
        return
    for name in re.finditer(_NAME, text):
        if not names_a_secret(name[0]) or not (match := re.compile(_VALUE).match(text, name.end())):
            continue
        value = match["quoted"] or match["bare"].rstrip(".")
        if match["joint"] == ":," and re.fullmatch(r"\w++:", value):  # Ruby's next keyword: `token:, retries: 3`
            continue
        is_assigned = match["joint"] == "=" and not text.startswith("(", match.end())
        is_literal = match["quote"] in ('"', "'") and " " not in value
        is_bound = bool(match["joint"]) or name[0].startswith("--") or _is_the_next_cell(match)
        # In prose a word follows such a name all the time ("DB_PASSWORD: required"), so a word needs `=` or quotes.
        is_its_value = is_bound and could_be_secret(value) and (is_assigned or is_literal or not _is_words(value))
        if is_its_value or (match[0].startswith(" ") and _is_a_secret_in_a_sentence(value)):
            yield value


def _is_a_secret_in_a_sentence(word: str) -> bool:
    """Whether a word that follows a secret's name after only a space is the secret: oldfish77, but not v2.0.1."""
    has_letters_and_digits = re.search("[A-Za-z]", word) and re.search(r"\d", word)
    is_made_up = looks_made_up(word) and (has_letters_and_digits or _is_random(word))
    return bool(is_made_up) and not re.fullmatch(_FACT, word.rstrip(":!?"))


def _is_the_next_cell(value: re.Match[str]) -> bool:
    """Whether the value stands alone in a column, as in `DB_PASSWORD    hunter22`."""
    after = value.string[value.end() : value.end() + 2]
    return value[0].startswith(("  ", "\t")) and (not after.strip() or after.startswith("\t"))


def looks_made_up(value: str) -> bool:
    """Whether this is one run that is no word, placeholder or key of a mapping."""
    return could_be_secret(value) and " " not in value and not _is_words(value.rstrip(":"))


def _is_words(value: str) -> bool:
    """Whether this reads as words, a dotted name or a file and line, with no digits mixed in."""
    return bool(re.fullmatch(r"[\w./-]++:\d++|[A-Za-z_./\[\] -]++", value)) and not _is_random(value)


def _is_random(run: str) -> bool:
    """Whether a run of characters looks random.

    Random text changes between upper case, lower case and digits far more often than any name does.
    """
    if not (re.search("[a-z]", run) and re.search("[A-Z]", run)):
        return False  # a commit id, a checksum or an UPPER_CASE name
    pieces = re.findall(r"[A-Z]?[a-z]++|[A-Z]++(?![a-z])|[A-Z]|[0-9]++", run)  # "maxHTTP2" is max, HTTP and 2
    in_words = sum(len(piece) for piece in pieces if len(piece) > 3 and piece[1:].islower())
    parts = [part for part in re.split("[/_-]", run) if part]
    is_hex_path = any(re.fullmatch("[0-9a-f]{12,}+", part) for part in parts)  # blob/<commit>/README
    return not is_hex_path and len(pieces) - len(parts) >= len(run) / 4 and in_words < len(run) / 2
