"""Which pages are not checked, because they describe another day, another version or another project.

A path alone decides only where it has one meaning. "history.md" may also be the manual of a feature, so such a page is
left out only if its own text bears the guess out. The setting `include_paths` overrules all of this.
"""

import math
import re
from collections import Counter
from collections.abc import Collection
from functools import lru_cache

from ..model.pages import Page
from ..model.patterns import regex
from .past_tense import is_past_heading, title_of

CHANGELOG = "a changelog, release notes or a post"
MIGRATION = "a migration guide"
DECISION = "a proposal, plan or decision record"
OLD_VERSION = "a copy for an older version"
TRANSLATION = "a translation"
TEMPLATE = "a template for another project"
LICENCE = "a licence"
BY_TITLE = "a page whose title speaks of the past or of plans"
VENDORED = "vendored files or test data"  # project/roles.py decides this one

_LANGUAGES = "ar|az|bg|bn|cn|cs|da|de|el|es|fa|fi|fr|he|hi|hu|id|it|ja|jp|ko|kr|nl|pl|pt|ro|ru|sk|sv|th|tr|tw|ua|uk|ur"
_LANGUAGE = rf"(?:{_LANGUAGES}|vi|zh|chs)"
_REGION = r"[-_](?:[a-z]{2}|han[st])"  # the end of pt-br or zh_hans
_RARER_LOCALE = r"no-no|nb-no|ckb-ir|ca-es|et-ee|lt-lt|lv-lv|hr-hr|sl-si|sr-rs|ms-my|ta-in"
_LOCALE = rf"{_LANGUAGE}(?:{_REGION})?"
_LOG = r"change[-_]?logs?|release[-_ ]?notes?|what'?s[-_]?new|breaking[-_]changes"
_GUIDE = r"(?:migration|upgrade)[-_]guides?"
_RECORD = r"adrs?|rfcs?|decision[-_]records?|post-?mortems?|retrospectives?"
_VERSION = r"v?\d{1,9}\.(?:\d{1,9}|x)(?:\.(?:\d{1,9}|x))?"  # 2.3, v1.x
_BEFORE, _AFTER = r"(?:.*[-_. ])?", r"(?:[-_. ].*)?"  # further words of a name


def _table(patterns: dict[str, tuple[str, ...]]) -> list[tuple[re.Pattern[str], str]]:
    return [(regex("|".join(choices)), reason) for reason, choices in patterns.items()]


# Each pattern is matched against a whole folder name, in lower case.
_FOLDERS = _table(
    {
        CHANGELOG: (
            rf"(?:{_LOG}|changes){_AFTER}",
            r"\.?changesets?|\.changes|newsfragments",
            r"blogs?|_?posts|_drafts|announcements",
            r"\d{4}-\d\d-\d\d.*",
        ),
        MIGRATION: (rf"{_GUIDE}{_AFTER}", "upgrading"),
        DECISION: (rf"(?:{_RECORD}|decisions?|proposals?|retros?){_AFTER}", r"meeting[-_]notes"),
        OLD_VERSION: (r"versioned_docs|version-\d.*", _VERSION, "_archive|archived"),
        TRANSLATION: ("i18n|l10n|locales?|translations?", _LANGUAGE + _REGION, _RARER_LOCALE),
        TEMPLATE: (r"_templates?|template-.*|.*-template|(?:issue|pull_request)_template|\{\{.*|boilerplate",),
    }
)
# The same for a file's name without its extension.
_NAMES = _table(
    {
        CHANGELOG: (
            rf"{_BEFORE}(?:{_LOG}){_AFTER}",
            r"(?:changes|history|news|releases)[-_.]v?\d.*",
            r"(?:.*[-_])?(?:19|20)\d\d[-_]?[01]\d[-_]?[0-3]\d(?:\D.*)?",  # 2024-05-01-launch
            r"(?:release[-_]|announcing[-_].*)?v?(?<!\d)\d++[._]\d++(?:[._][\dx]+)?",  # v1.2, release-1.2.0
        ),
        MIGRATION: (
            rf"{_BEFORE}{_GUIDE}{_AFTER}",
            r"(?:.*[-_.])?(?:migrat(?:ion|ions|ing|e)|upgrad(?:e|ing))[-_.](?:from|to|notes|v?\d).*",
            r"upgrading|(?:v\d|\d++\.)[\d.]*+[-_]upgrade",  # v2-upgrade, but not chapter 3-upgrade
        ),
        DECISION: (rf"{_BEFORE}(?:{_RECORD}|proposals?){_AFTER}", r"decisions?|retros?|roadmap(?:[-_.]v?\d.*)?"),
        OLD_VERSION: (r".*[-_](?:legacy|old)",),
        TRANSLATION: (
            rf".*\.{_LOCALE}|(?:readme|contributing)[-_]{_LOCALE}",  # usage.fr, README_pt-BR
            r".*[-_]zh(?:[-_]\w+)?|readme[-_.][^\x00-\x7f]+",
        ),
        TEMPLATE: (r"(?:pull_request|issue)_template|.*\.(?:tpl|tmpl|template)",),
        LICENCE: (r"licen[cs]es?(?:[-_.](?:mit|apache|bsd|a?gpl).*)?|third[-_]party(?:[-_](?:notice|licen).*)?",),
    }
)
# At the top of a repository, and in capitals anywhere, these names have only their conventional meaning.
_CONVENTIONAL = _table(
    {
        CHANGELOG: ("changes|history|news|releases",),
        MIGRATION: (r"(?:.*[-_.])?migrat(?:ion|ions|ing)|upgrade",),
        DECISION: (r"todo|.*[-_]plan",),
        LICENCE: ("licen[cs]e.*|third[-_]party.*",),
    }
)
_FROZEN_VERSION = regex(r"(?:^|/)(?:docs?|documentation|website|site)/(?:[^/]{1,100}/){0,3}v\d{1,3}/")  # docs/v1/
_NUMBERED = regex(rf"(?:^|/)(?:docs?|documentation)/(?P<version>{_VERSION})/")  # docs/2.3/

# The name in skills/NAME/SKILL.md or skills/CATEGORY/NAME/scripts/run.py. A template or a locale is what it says.
_SKILL_NAME = regex(
    r"((?:^|/)skills/(?:[^/]{1,100}+/)??)"
    rf"(?![a-z-]{{0,64}}template|{_LANGUAGE}(?:{_REGION})?/)[a-z][a-z0-9-]{{0,63}}+"
    r"(?=/(?:SKILL\.md\Z|scripts/|references/))"
)


def without_skill_name(path: str) -> str:
    """The path with a neutral name for a skill's folder. A skill called `snapshots` or `changelog` is neither."""
    return _SKILL_NAME.sub(r"\1skill", path) if "skills/" in path else path


def _match(table: list[tuple[re.Pattern[str], str]], name: str) -> str:
    return next((reason for pattern, reason in table if pattern.fullmatch(name)), "")


@lru_cache(maxsize=4096)
def _by_folder(folder: str) -> str:
    if _FROZEN_VERSION.search(folder + "/"):
        return OLD_VERSION
    parts = _NUMBERED.sub("/", folder + "/", count=1).split("/")  # `is_old_version` decides about docs/2.3/
    return next(filter(None, (_match(_FOLDERS, part) for part in parts)), "")


def by_path(path: str) -> str:
    """What a doc is, if its path alone says that it is not to be checked."""
    folder, _, name = without_skill_name(path).rpartition("/")
    stem = name.rpartition(".")[0] or name
    is_conventional = not folder or stem.isupper()
    return (
        _by_folder(folder.lower())
        or _match(_NAMES, stem.lower())
        or (_match(_CONVENTIONAL, stem.lower()) if is_conventional else "")
    )


def numbered_folder(path: str) -> str:
    """A page's numbered folder, or "": docs/2.3/ for docs/2.3/guide/usage.md."""
    found = _NUMBERED.search(path.lower())
    return path[: found.end()] if found else ""


def is_old_version(folder: str, docs: Collection[str]) -> bool:
    """Whether a numbered folder holds an old version of the manual.

    Each does but the highest of several, and that too unless the manual has few pages outside them.
    """
    parent = folder.removesuffix(folder.split("/")[-2] + "/")
    pages = Counter(numbered_folder(path) for path in docs if path.startswith(parent))
    unnumbered = pages.pop("", 0)
    return len(pages) < 2 or folder != max(pages, key=_version_order) or pages[folder] <= 2 * unnumbered


def _version_order(folder: str) -> list[float]:
    """What to sort numbered folders by: [2, 10] for docs/2.10/. The x of 2.x comes after every number."""
    parts = folder.lower().split("/")[-2].removeprefix("v").split(".")
    return [math.inf if part == "x" else int(part) for part in parts]


# Folders named for a release channel, from the oldest text to the newest.
_CHANNELS = ("stable", "released", "latest", "next", "unreleased", "nightly", "canary", "main", "master", "dev")
_RELEASED = regex(r"(?:^|/)(stable|released|latest)/")


def released_folder(path: str) -> str:
    """A page's folder of released docs, or "": site/latest/ for site/latest/guide/usage.md."""
    found = _RELEASED.search(path)
    return path[: found.end()] if found else ""


def is_frozen_copy(folder: str, docs: Collection[str]) -> bool:
    """Whether a newer channel beside a released folder has most of its pages: site/next/ beside site/latest/."""
    channel = folder.split("/")[-2]
    parent = folder.removesuffix(channel + "/")
    pages = [path.removeprefix(folder) for path in docs if path.startswith(folder)]
    newer = _CHANNELS[_CHANNELS.index(channel) + 1 :]
    pages = [page for page in pages if not page.lower().startswith(("index.", "readme."))]  # any folder has one
    return any(sum(f"{parent}{other}/{page}" in docs for page in pages) > len(pages) / 2 for other in newer)


# Words that may also name a feature. Each is searched for in a path without its extension.
_MAY_BE_A_LOG = regex(r"(?:^|[/_. -])(?:changes|history|news|releases|journal|incidents|meetings?)(?:$|[/_. -])")
_MAY_HOLD_FRAGMENTS = regex(r"(?:^|/)news/")  # news/2286.bugfix.md is one line of the next changelog
_MAY_BE_A_GUIDE = regex(r"(?:^|[/_.-])(?:migrat(?:ion|ions|ing|e)|upgrade)(?:$|/|[-_.]guide)")
_ABOUT_A_DATABASE = regex(r"(?:database|db|schema|data)[-_/]migrat")  # db-migrations
# commands/migrate, cli-reference/ferry_history
_PAGE_OF_A_COMMAND = regex(
    r"(?:^|/)(?:(?:sub)?commands?|cli|man\d?)(?:[-_]reference)?/(?:[\w-]{1,30}[-_])?"
    r"(?:history|upgrade|migrate|news|releases)\Z"
)
_MAY_BE_A_PLAN = regex(r"(?:^|/)(?:plans/|todo$)|[-_]plan$")
_MAY_BE_OLD = regex(r"(?:^|/)(archive|deprecated|legacy|old)/")
_MAY_BE_A_TEMPLATE = regex(r"(?:^|/)(?:templates?|scaffolds?)/")
_MAY_BE_TRANSLATED = regex(rf"(?:^|/){_LANGUAGE}/")
_IN_THE_MANUAL = regex(r"(?:^|/)(?:docs?|documentation|website|site)/")

_VERSION_OR_DATE = regex(r"\bv\d|\d\.[\dx]|\b(?:19|20)\d\d\b|^unreleased|^\d++\Z")
_MOVING_ON = regex(r"(?<!database )(?<!schema )(?<!data )(?:migration|migrating|upgrading)|breaking|\bfrom\b")
_PLANNING = regex(r"\b(?:plan|design|phase|goals?|tasks?|to-?do|steps?|milestones?|proposal|implementation)\b")
_NOT_CURRENT = regex(r"(?:status:\s*)?(?:draft|proposed|proposal|rejected|superseded|withdrawn|obsolete|archived)\b")
_RECORD_TITLE = regex(r"(?:proposal|rfc|adr|postmortem)\b[-: \d]")  # "RFC 12: Plugins"
_ENGLISH = frozenset({"the", "and", "of", "with", "you", "is", "for", "this", "that", "are", "can", "your"})
_TOP = 6  # blocks in which a page says what it is


def by_content(path: str, page: Page) -> str:
    """What a doc is, if it says so itself, or if its text bears out what its path suggests."""
    plain = without_skill_name(path).lower().rpartition(".")[0]
    is_a_skill = path.endswith("/SKILL.md")  # its title is a job to do today, even if that is "Release notes"
    return _as_declared(page) or _as_suggested(plain, page) or ("" if is_a_skill else _as_titled(page))


def _as_declared(page: Page) -> str:
    is_dated = page.meta.keys() & {"date", "pubDate", "publishDate"}
    if page.meta.get("layout") == "post" or (is_dated and page.meta.keys() & {"author", "authors"}):
        return CHANGELOG
    if _NOT_CURRENT.match(page.meta.get("status", "").lower()):
        return DECISION
    for block in page.blocks[:_TOP]:
        if block.kind == "code":
            continue
        for row in block.text[:500].lower().split("\n"):
            if row.startswith("status:") and (_NOT_CURRENT.match(row) or "accepted" in row):
                return DECISION
            if block.kind == "heading" and _RECORD_TITLE.match(row):
                return DECISION
    return ""


def _as_titled(page: Page) -> str:
    """Why a page's title leaves it out, as "Roadmap" or "Removed options" does, or "".

    "History" may name a feature, unless versions or dates follow.
    """
    title = title_of(page)
    text = title.text.lower() if title else ""
    if not is_past_heading(text):
        return ""
    may_be_a_feature = _MAY_BE_A_LOG.fullmatch(text) and not _in_a_heading(page, _VERSION_OR_DATE)
    return "" if may_be_a_feature else BY_TITLE


def _in_a_heading(page: Page, pattern: re.Pattern[str]) -> bool:
    headings = (block.text for block in page.blocks if block.kind == "heading")
    return any(pattern.search(text[:200].lower()) for text in (page.meta.get("title", ""), *headings))


def _as_suggested(path: str, page: Page) -> str:
    is_about_a_feature = _PAGE_OF_A_COMMAND.search(path) or _ABOUT_A_DATABASE.search(path)
    if _MAY_BE_A_LOG.search(path) and not is_about_a_feature and _in_a_heading(page, _VERSION_OR_DATE):
        return CHANGELOG
    if _MAY_HOLD_FRAGMENTS.search(path) and not any(block.kind == "heading" for block in page.blocks):
        return CHANGELOG
    may_be_a_guide = _MAY_BE_A_GUIDE.search(path) and not is_about_a_feature
    if may_be_a_guide and (_in_a_heading(page, _VERSION_OR_DATE) or _in_a_heading(page, _MOVING_ON)):
        return MIGRATION
    if _MAY_BE_A_PLAN.search(path) and _in_a_heading(page, _PLANNING):
        return DECISION
    if (old := _MAY_BE_OLD.search(path)) and not _runs_subcommand(old[1], page):
        return OLD_VERSION
    if _MAY_BE_A_TEMPLATE.search(path) and not _IN_THE_MANUAL.search(path):
        return TEMPLATE
    if _MAY_BE_TRANSLATED.search(path) and not _is_english(page):
        return TRANSLATION
    return ""


def _runs_subcommand(word: str, page: Page) -> bool:
    """Whether a page runs this word as a subcommand.

    docs/archive/create.md may be the manual of `tool archive create`.
    """
    typed = re.compile(rf"(?m)(?:^|`)(?:\$ )?[a-z][\w-]{{0,40}}+ {word}\b")
    return any(typed.search(block.text) for block in page.blocks if block.kind == "code" or "`" in block.text)


def _is_english(page: Page) -> bool:
    """Whether a page is in English.

    About one word in five of English prose is among the commonest few. docs/id/ may be about identifiers.
    """
    prose = " ".join(block.text for block in page.blocks[:40] if block.kind in ("text", "item"))
    words = re.sub(r"`[^`]*+`", "", prose).lower().split()
    return prose.isascii() and sum(word in _ENGLISH for word in words) >= len(words) / 10
