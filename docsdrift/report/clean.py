"""Repository text made safe as data, before any format escapes it for its own syntax."""

import re

from ..model.findings import Finding, Lead, Location, Passage, Replacement
from ..model.masking import could_be_secret, masked, names_a_secret, secrets_in

PATH_LIMIT = 1000
SENTENCE_LIMIT = 400
_LOOK_AHEAD = 500  # read past the limit, so that a secret which the cut would split is still recognised


def clean(text: str, limit: int = 160) -> str:
    """One line of at most `limit` characters, with no control or invisible character and secrets masked."""
    shown = _visible(text[: limit + _LOOK_AHEAD]).strip()
    shown = masked(shown, secrets_in(shown))
    if len(shown) > limit or len(text) > limit + _LOOK_AHEAD:
        return shown[: max(0, limit - 3)].rstrip() + "..."
    return shown


def clean_line(line: str, limit: int = 160) -> str:
    """A line of a listing, which keeps its indentation."""
    indent = line[: len(line) - len(line.lstrip(" \t"))][:40].expandtabs(4)
    return (indent + clean(line, limit)).rstrip()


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
        return clean(masked(text, secrets), limit)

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


def clean_lead(lead: Lead) -> Lead:
    secrets = secrets_in(lead.doc_quote[:1000])
    if names_a_secret(lead.name):
        secrets.update(filter(could_be_secret, lead.values))
    return lead._replace(
        name=clean(masked(lead.name, secrets)),
        doc=clean_location(lead.doc),
        doc_quote=clean(masked(lead.doc_quote, secrets)),
        code=clean_location(lead.code),
        why=clean(masked(lead.why, secrets), SENTENCE_LIMIT),
    )


def clean_passage(passage: Passage) -> Passage:
    """Its line breaks are kept. A value that one line reveals as a secret is masked in all of them."""
    rows = passage.text.split("\n")
    secrets = {secret for row in rows for secret in secrets_in(row)}
    lines = [clean(masked(row, secrets), SENTENCE_LIMIT) for row in rows]
    return passage._replace(
        name=clean(passage.name),
        doc=clean_location(passage.doc),
        text="\n".join(lines),
        code=clean_location(passage.code),
    )


def secrets_of(finding: Finding) -> set[str]:
    secrets = {secret for quote in (finding.doc_quote, finding.code_quote) for secret in secrets_in(quote[:1000])}
    if names_a_secret(finding.name):
        secrets.update(filter(could_be_secret, finding.values))
    return {secret for secret in secrets if secret not in finding.name}
