"""The families that a list may be of, for a scan that asks this of every list.

To parse each file that has one of a list's entries would be to parse all the code. So a file is parsed only if the
index of words shows that it holds most of a list.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial

from ..model.budget import in_time
from ..model.families import DocList, Family, Item, key_of
from ..model.names import flag_key, fold
from ..model.patterns import regex
from ..project.families import FAMILY_ROLES, families_by_key, family_of_folder, folders_by_key, whole, without_members
from ..project.files import File
from ..project.listings import FEWEST
from ..project.memo import remembered
from ..project.project import Project
from ..project.words import has_just

_WORD = regex(r"[\w-]++", re.ASCII)
_COMMON = 8  # words that so many files have together, as name, type and value, do not show whose a list is


def families_holding(doc_list: DocList, project: Project, share: float) -> list[Family]:
    """The whole families of the files and folders that hold several of a list's entries, and this share of them."""
    entries = list(dict.fromkeys(keys for item in doc_list.items if (keys := _keys(item))))
    needed = max(FEWEST, math.ceil(share * len(entries)))
    if len(entries) < needed:
        return []
    paths = {*_fullest(entries, partial(_paths_with, project), needed), *_declaring(doc_list, project, needed)}
    files = [project.file(path) for path in sorted(paths)]
    found = [whole(project, part) for part in _parts_with(entries, files, needed)]
    folders = _fullest(entries, partial(_folders_with, project), needed)
    found += [family_of_folder(project, folder) for folder in folders]
    return list({family.identity: family for family in found}.values())


def is_a_word_of_the_code(name: str, project: Project) -> bool:
    """Whether code or config has this name as a whole word, in any case style."""
    return bool(_paths_with(project, key_of(name)))


def is_spelled_in_the_code(name: str, project: Project) -> bool:
    """Whether code or config has this very word."""
    return _is_spelled(project, name)


@remembered
def _is_spelled(project: Project, name: str) -> bool:
    if not _WORD.fullmatch(name):
        return False
    key = fold(name).encode()
    files = (
        file for role in FAMILY_ROLES for file in (project.files_with_word(role, key) if key else project.files(role))
    )
    return any(has_just(file, name) for file in files)


def files_with_word(name: str, project: Project) -> list[File]:
    """The code and config files that have this name as a whole word, in any case style."""
    return [project.file(path) for path in _paths_with(project, key_of(name))]


@remembered
def _paths_with(project: Project, key: str) -> list[str]:
    """The code and config files that have a word with this key. max_rows and maxRows have the key "maxrows"."""
    if not _WORD.fullmatch(key):
        return []
    return [file.path for role in FAMILY_ROLES for file in project.files_with_word(role, key.encode())]


def _folders_with(project: Project, key: str) -> list[str]:
    return folders_by_key(project).get(key, [])


def _keys(item: Item) -> frozenset[str]:
    return frozenset(key for key in map(key_of, item.names) if len(key) > 1)


def _fullest(entries: Collection[frozenset[str]], paths_with: Callable[[str], list[str]], needed: int) -> list[str]:
    """The files or folders that hold the most entries. None if that is too few, or if many do."""
    holders = [[paths for paths in map(paths_with, keys) if paths] for keys in entries]
    if sum(map(bool, holders)) < needed:
        return []
    counts: Counter[str] = Counter()
    for of_one_entry in holders:
        counts.update(set().union(*of_one_entry))
    most = max(counts.values())
    fullest = sorted(path for path, count in counts.items() if count == most)
    return fullest if most >= needed and len(fullest) <= _COMMON else []


def _parts_with(entries: Collection[frozenset[str]], files: Sequence[File], needed: int) -> list[Family]:
    """A part of each family that has enough entries in these files. To make a part whole may parse a folder."""
    parts: dict[Family, Family] = {}
    held: dict[Family, set[frozenset[str]]] = defaultdict(set)
    entry_of = {key: keys for keys in entries for key in keys}
    for file in in_time(files):
        by_key = families_by_key(file)
        for key in entry_of.keys() & by_key.keys():
            for part in by_key[key]:
                shared = without_members(part)
                parts[shared] = part
                held[shared].add(entry_of[key])
    return [parts[shared] for shared in sorted(parts) if len(held[shared]) >= needed]


def _declaring(doc_list: DocList, project: Project, needed: int) -> list[str]:
    """A file for each entry, if most are flags, subcommands or variables. Those may have a file each."""
    found = (next(_files_declaring(item, project), None) for item in doc_list.items if item.is_code)
    paths = [file.path for file in found if file]
    return paths if len(paths) >= needed else []


def _files_declaring(item: Item, project: Project) -> Iterator[File]:
    """The files that declare an entry as a flag, variable or subcommand. A full scan has parsed them already."""
    for name in item.names:
        if name.startswith("-"):
            yield from project.defining("flag", flag_key(name))
        else:
            yield from project.defining("variable" if name.isupper() else "command", name)
