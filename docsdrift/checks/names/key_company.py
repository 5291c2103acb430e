"""Which names on a page are meant as the project's config keys, when there is no change to go by."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from ...docs.past_tense import sentence
from ...model.claims import Claim
from ...model.names import is_distinctive
from ...model.patterns import regex
from ...project.files import File
from ...project.members import Found, files_with_word, is_a_word_of_the_code, is_spelled, members_named, members_of
from ...project.memo import remembered
from ...project.project import Project
from ...project.words import spells
from ..foreign_owners import has_a_foreign_noun, has_a_foreign_owner
from .kind import KEYS

_FEWEST_BESIDE = 3
_MOST = 0.75  # of the names of a list or mapping
_FEWEST_ON_THE_PAGE = 2
_LONG_LINE = 1000  # characters
_NOUN = "(?:option|setting|key)"
_SPEAKS_OF_CONFIG = regex(r"(?i)\bconfig|\bsettings\b|\.(?:toml|ya?ml)\b")


def claims_meant_as_keys(doc: File, project: Project, skips_the_plain: bool) -> Iterator[Claim]:
    """Yields the names that stand among our keys, that a sentence calls a key, or that are a key but for an s.

    `skips_the_plain` leaves out those that the code plainly has, so that it need not be parsed for them.
    """
    # The names of one list share one tuple of siblings, which is looked up once: that takes as long as it is long.
    for _, of_one_list in groupby(KEYS.claimed_in(doc), key=lambda claim: id(claim.siblings)):
        yield from _meant_as_keys(list(of_one_list), doc, project, skips_the_plain)


def _meant_as_keys(claims: list[Claim], doc: File, project: Project, skips_the_plain: bool) -> Iterator[Claim]:
    """The same, for claims with the same siblings."""
    homes: list[File] | None = None
    stands_among_keys: bool | None = None
    for claim in claims:
        if claim.usage == "title" or claim.name.startswith("$"):  # $schema belongs to the format
            continue
        if claim.usage == "prose":
            is_meant = _is_called_a_key(claim, doc, project)
        else:
            if homes is None:
                homes = _homes(project, claim.siblings)
            if skips_the_plain and any(spells(file, claim.name) for file in homes):
                continue
            if stands_among_keys is None:
                stands_among_keys = bool(keys_beside(project, claim.siblings))
            is_meant = stands_among_keys
        if (is_meant or key_in_the_other_number(project, claim.name)) and not _is_for_a_cluster(claim, doc):
            yield claim


def _is_for_a_cluster(claim: Claim, doc: File) -> bool:
    """Whether a key stands in a Kubernetes object, whose keys are the cluster's to read."""
    block = doc.page.block_at(claim.line)
    return bool(block and block.kind == "code" and "apiVersion:" in block.text and "kind:" in block.text)


@remembered
def keys_beside(project: Project, names: tuple[str, ...]) -> list[Found]:
    """The keys of the structs or sections that have most of these names, in one file. [] if no file has them."""
    wanted = set(names)
    for file in _homes(project, names):
        keys = [one for one in members_of(file) if one.role == "key" and not one.is_sample]
        known = [key for key in keys if key.name in wanted]
        if _is_most(len({key.name for key in known}), names):
            owners = {key.owner for key in known}
            return [Found(file, key) for key in keys if key.owner in owners]
    return []


@remembered
def _homes(project: Project, names: tuple[str, ...]) -> list[File]:
    """The files that have most of these names as words, the one with most first."""
    if len(names) < _FEWEST_BESIDE:
        return []
    counts = Counter(file for name in set(names) for file in files_with_word(project, name))
    return [file for file, count in counts.most_common() if _is_most(count, names)]


def _is_most(count: int, names: tuple[str, ...]) -> bool:
    return count >= max(_FEWEST_BESIDE, _MOST * len(set(names)))


@remembered
def key_in_the_other_number(project: Project, name: str) -> Found | None:
    """The key ca_files for ca_file, or the other way round, if the code has only that one."""
    other = name.removesuffix("s") if name.endswith("s") else name + "s"
    if not is_distinctive(name) or not is_a_word_of_the_code(project, other) or is_spelled(project, name):
        return None
    return key_of_the_code(project, other)


def key_of_the_code(project: Project, name: str) -> Found | None:
    """A key by this name. One that only data files have may be another program's, as those of a CI workflow are."""
    found = members_named(project, name)
    return next((one for one in found if one.member.role == "key" and not one.member.is_sample), None)


def _is_called_a_key(claim: Claim, doc: File, project: Project) -> bool:
    """True of "Set the `skip_index` option in the config file", on a page that names other keys of the project."""
    row, name = doc.row(claim.line)[:_LONG_LINE], claim.name
    if not _SPEAKS_OF_CONFIG.search(row) or not is_distinctive(name) or not name[0].islower():
        return False
    called = re.search(rf"`{re.escape(name)}` (?:config\w*+ )?{_NOUN}\b|\b{_NOUN} `{re.escape(name)}`", row)
    if not called or not _SPEAKS_OF_CONFIG.search(called[0].replace(name, "").join(sentence(row, *called.span()))):
        return False
    if has_a_foreign_owner(project, doc, claim.line, name) or has_a_foreign_noun(project, doc, claim.line, name):
        return False
    as_a_key = (f'"{name}"', f"'{name}'", f"{name}:", f".{name}")
    is_plainly_read = any(file.contains(form) for file in files_with_word(project, name) for form in as_a_key)
    return not is_plainly_read and _names_our_keys(project, doc)


@remembered
def _names_our_keys(project: Project, doc: File) -> bool:
    """Whether the lines that speak of configuration name several keys of the code."""
    claims = (claim for claim in KEYS.claimed_in(doc) if _SPEAKS_OF_CONFIG.search(doc.row(claim.line)[:_LONG_LINE]))
    names = dict.fromkeys(claim.name for claim in claims if is_distinctive(claim.name) and claim.name[0].islower())
    ours = (name for name in names if key_of_the_code(project, name))
    return all(next(ours, None) for _ in range(_FEWEST_ON_THE_PAGE))
