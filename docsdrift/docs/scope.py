"""Which docs describe today's code. The others record a day, another version or another project."""

import re
from functools import lru_cache

from ..model.pages import Page

_LANGUAGES = (
    "ar az bg bn cn cs da de el es fa fi fr he hi hu id it ja jp ko kr nl pl pt ro ru sk sv th tr tw ua uk ur vi zh chs"
)
_LOCALE = rf"(?:{'|'.join(_LANGUAGES.split())})(?:[-_](?:[a-z]{{2}}|han[st]))?"
_RECORD = (
    r"change-?logs?|changes|release[-_ ]?notes?|what'?s[-_]?new|breaking[-_]changes|migration[-_]guides?"
    r"|upgrade[-_]guides?"
    r"|adrs?|rfcs?|decisions?|decision[-_]records?|proposals?|post-?mortems?|retros?|retrospectives?"
)
_FOLDER = re.compile(
    rf"(?:{_RECORD})(?:[-_.].*)?|\.?changesets?|\.changes|releases|news|newsfragments|blogs?|_?posts|_drafts"
    rf"|announcements"
    r"|migrations?|upgrading|archived?|_archive|plans|meetings?|meeting[-_]notes|journal|incidents|deprecated"
    r"|legacy|old"
    rf"|versioned_docs|version-\d.*|v?\d+\.(?:\d+|x)(?:\.(?:\d+|x))?|i18n|l10n|locales?|translations?|{_LOCALE}"
    r"|_?templates?|template-.*|.*-template|issue_template|pull_request_template|\{\{.*|boilerplate|scaffolds?"
    r"|\d{4}-\d\d-\d\d.*"
)
_STEM = re.compile(
    rf"(?:.*[-_. ])?(?:{_RECORD}|change_log)(?:[-_. ].*)?|(?:history|news|releases|upgrading|upgrade|todo|roadmap)"
    rf"(?:[-_.]v?\d.*)?"
    r"|(?:.*[-_.])?migrat(?:ion|ions|ing|e)(?:[-_.](?:guide|from|to|notes|v?\d).*)?|upgrad(?:e|ing)[-_](?:from|to).*"
    r"|v?\d[\d.]*+[-_]upgrade|.*[-_](?:legacy|old)|[^-_]*+[-_].*[-_]plan"
    r"|(?:.*[-_])?(?:19|20)\d\d[-_]?[01]\d[-_]?[0-3]\d(?:\D.*)?|(?:release[-_]|announcing[-_].*)?v?(?<!\d)\d++[._]\d++"
    r"(?:[._][\dx]+)?"
    rf"|.*\.{_LOCALE}|(?:readme|contributing)[-_](?:{_LOCALE})|.*[-_]zh(?:[-_]\w+)?|readme[-_.][^\x00-\x7f]+"
    r"|licen[cs]e.*|(?:pull_request|issue)_template|third[-_]party.*|.*\.(?:tpl|tmpl|template)"
)
# The manual of a subcommand or a feature that happens to have such a name.
_FEATURE = re.compile(
    r"(?:^|/)(?:(?:commands?|subcommands|cli|man\d?)/(?:[\w-]{1,30}[-_])?(?:history|upgrade|migrate|news|releases|todo)"
    r"|(?:database|db|schema|data)[-_]migrations?)\Z"
)
_FROZEN_VERSION = re.compile(r"(?:^|/)(?:docs?|documentation|website|site)/(?:[^/]{1,100}/){0,3}v\d{1,3}/")
_NOT_CURRENT = re.compile(
    r"(?:status:\s*)?(?:draft|proposed|proposal|rejected|superseded|withdrawn|obsolete|archived)\b", re.I
)


@lru_cache(maxsize=4096)
def _is_current_folder(folder: str) -> bool:
    return not any(_FOLDER.fullmatch(part) for part in folder.split("/")) and not _FROZEN_VERSION.search(folder + "/")


def is_current(path: str) -> bool:
    """By its path alone."""
    folder, _, name = path.lower().rpartition("/")
    stem = name.rpartition(".")[0] or name
    is_feature = bool(_FEATURE.search(f"{folder}/{stem}"))
    return _is_current_folder(folder) and (is_feature or not _STEM.fullmatch(stem))


def is_record(page: Page) -> bool:
    """Whether a page says of itself that it is a proposal, a decision or a dated post."""
    if _NOT_CURRENT.match(page.meta.get("status", "")) or page.meta.get("layout") == "post":
        return True
    if page.meta.keys() & {"date", "pubDate", "publishDate"} and page.meta.keys() & {"author", "authors"}:
        return True
    for block in page.blocks[:6]:
        for row in block.text[:500].lower().split("\n") if block.kind != "code" else ():
            if row.startswith("status:") and (_NOT_CURRENT.match(row) or "accepted" in row):
                return True
            if block.kind == "heading" and re.match(r"(?:proposal|rfc|adr|postmortem)\b[-: \d]", row):
                return True
    return False
