"""Repository text made safe as data, before any format escapes it for its own syntax."""

import re
from collections.abc import Iterable, Sequence

from ..model.findings import Finding, Lead, Location, Passage, Replacement
from ..model.masking import (
    MASK,
    REACH,
    is_an_amount,
    masked_part,
    mentions_a_secret,
    names_a_secret,
    secrets_by_line,
    secrets_in,
    worth_masking,
)
from ..model.sections import Named

PATH_LIMIT = 1000
SENTENCE_LIMIT = 400
PASSAGE_LIMIT = 1200


def clean(text: str, limit: int = 160, secrets: Iterable[str] = ()) -> str:
    """One line of at most `limit` characters, with no control or invisible character and secrets masked.

    `secrets` are those that only other text gives away.
    """
    line = _visible(text[: limit + 2 * REACH]).strip()
    is_partly_read = len(text) > limit + 2 * REACH
    stop = len(line)
    if is_partly_read:  # its last word may be the start of a secret
        stop = min(limit + REACH, max(line.rfind(" "), len(line) - REACH, 0))
    shown = masked_part(line, 0, stop, filter(None, map(_visible, secrets)))
    if len(shown) > limit or is_partly_read:
        return shown[: max(0, limit - 3)].rstrip() + "..."
    return shown


def clean_line(line: str, limit: int = 160, secrets: Iterable[str] = ()) -> str:
    """A line of a listing, which keeps its indentation."""
    indent = line[: len(line) - len(line.lstrip(" \t"))][:40].expandtabs(4)
    return (indent + clean(line, limit, secrets)).rstrip()


def secrets_on(lines: Sequence[str]) -> set[str]:
    """The secrets in as much of some neighbouring lines as is ever shown."""
    return set().union(*secrets_by_line([_visible(line[: 2 * REACH]) for line in lines]))


def _visible(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    return "".join(map(_shown_as, re.sub(r"\x1b\[[0-9;?]{0,40}+[A-Za-z]", "", text)))


def _shown_as(char: str) -> str:
    if char.isspace():
        return " "
    if "\ud800" <= char <= "\udfff":  # a byte of a file name that is not UTF-8
        return "\ufffd"
    is_selector = "\ufe00" <= char <= "\ufe0f" or char >= "\U000e0000"  # these can carry text that nobody sees
    return char if char.isprintable() and not is_selector else ""


def for_log(text: str) -> str:
    """Cleaned text that no CI runner takes for a command. `std::env` and `::1` stay as they are."""
    text = re.sub(r"(?<![\w>])::(?=[A-Za-z])", ": :", text)
    return re.sub(r"##(?=\w{0,8}\[)", "## ", text)


def clean_location(location: Location) -> Location:
    return Location(clean(location.path, PATH_LIMIT), location.line)


def clean_finding(finding: Finding) -> Finding:
    """A finding fit to show. A value that one field reveals as a secret is masked in all of them."""
    secrets = secrets_of(finding)

    def field(text: str, limit: int = 160) -> str:
        return clean(text, limit, secrets)

    def stays_exact(fix: Replacement) -> bool:
        return all(field(text, PATH_LIMIT) == text.strip(" ") for text in (fix.old, fix.new))

    return finding._replace(
        id=clean(finding.id),
        check=clean(finding.check),
        name=clean(finding.name, PATH_LIMIT),
        doc=clean_location(finding.doc),
        doc_quote=field(finding.doc_quote),
        problem=field(finding.problem, SENTENCE_LIMIT),
        code=finding.code and clean_location(finding.code),
        code_quote=field(finding.code_quote),
        suggestion=field(finding.suggestion, SENTENCE_LIMIT),
        commit=clean(finding.commit),
        # All or none: a table's padding without the new text would break the table.
        replacements=finding.replacements if all(map(stays_exact, finding.replacements)) else (),
    )


def secrets_of_lead(lead: Lead) -> set[str]:
    """What must be masked in every field of a lead."""
    secrets = secrets_on([lead.doc_quote])
    if names_a_secret(lead.name) or MASK in lead.why or _has_a_secret_value(lead.doc_quote, lead.values):
        secrets.update(worth_masking(lead.values))
    elif mentions_a_secret(lead.name):  # PASSWORD_FOR_ADMIN, but not TOKEN_LIFETIME = 3600s
        secrets.update(value for value in worth_masking(lead.values) if not is_an_amount(value))
    return secrets


def clean_lead(lead: Lead) -> Lead:
    secrets = secrets_of_lead(lead)
    return lead._replace(
        name=clean(lead.name, secrets=secrets),
        doc=clean_location(lead.doc),
        doc_quote=clean(lead.doc_quote, secrets=secrets),
        code=clean_location(lead.code),
        why=clean(lead.why, SENTENCE_LIMIT, secrets),
    )


def clean_passage(passage: Passage) -> Passage:
    """The passage, cleaned for output.

    Its line breaks are kept. A value that one line reveals as a secret is masked in all of them.
    """
    rows = passage.text.split("\n")
    secrets = secrets_on(rows)
    text = "\n".join(clean(row, SENTENCE_LIMIT, secrets) for row in rows)
    return passage._replace(
        name=clean(passage.name, secrets=secrets),
        doc=clean_location(passage.doc),
        text=text[:PASSAGE_LIMIT],
        code=clean_location(passage.code),
    )


def clean_named(named: Named) -> Named:
    """The default of DB_PASSWORD is masked whatever it looks like, but not that of TOKEN_LIFETIME = 3600s."""
    is_secret = names_a_secret(named.name) or (mentions_a_secret(named.name) and not is_an_amount(named.default))
    default = MASK if is_secret and worth_masking([named.default]) else clean(named.default, 80)
    return Named(clean(named.name), clean_location(named.code), default, named.doc_line)


def secrets_of(finding: Finding) -> set[str]:
    """What must be masked in every field of a finding."""
    quotes = (finding.doc_quote, finding.code_quote)
    secrets = {secret for quote in quotes for secret in secrets_on([quote])}
    is_a_secret_value = _has_a_secret_value(finding.doc_quote, finding.values) or not secrets.isdisjoint(finding.values)
    if names_a_secret(finding.name) or is_a_secret_value:
        secrets.update(worth_masking(finding.values))
    return {secret for secret in secrets if secret not in finding.name}


def _has_a_secret_value(doc_quote: str, values: Sequence[str]) -> bool:
    """Whether the doc's value, which is the first, is a secret. What took its place is then one too."""
    if not values:
        return False
    was_masked_for_the_cut = MASK in doc_quote and values[0] not in doc_quote
    return was_masked_for_the_cut or values[0] in secrets_in(doc_quote)
