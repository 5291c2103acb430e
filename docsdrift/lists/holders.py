"""The families that a list may be of, for a scan that asks this of every list.

To parse each file that has one of a list's entries would be to parse all the code. So the words of all files are
indexed once, and a file is parsed only if it holds most of a list.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from ..model.budget import in_time
from ..model.families import DocList, Family, Item, key_of
from ..model.names import flag_key, fold
from ..project.families import FAMILY_ROLES, families_by_key, family_of_folder, folders_by_key, whole, without_members
from ..project.files import File
from ..project.listings import FEWEST
from ..project.memo import remembered
from ..project.project import Project

# For bytes.translate: all but letters, digits, "-" and "_" becomes a space.
_TO_WORDS = bytes(byte if re.match(rb"[\w-]", bytes([byte])) else ord(" ") for byte in range(256))
_COMMON = 8  # words that so many files have together, as name, type and value, do not show whose a list is


class _Words(NamedTuple):
    """The words of all code and config."""

    as_spelled: set[str]
    paths_by_key: dict[str, list[str]]  # max_rows, --max-rows and maxRows all have the key "maxrows"


def families_holding(doc_list: DocList, project: Project, share: float) -> list[Family]:
    """The whole families of the files and folders that hold several of a list's entries, and this share of them."""
    entries = list(dict.fromkeys(keys for item in doc_list.items if (keys := _keys(item))))
    needed = max(FEWEST, math.ceil(share * len(entries)))
    if len(entries) < needed:
        return []
    paths = {*_fullest(entries, _words_of(project).paths_by_key, needed), *_declaring(doc_list, project, needed)}
    files = [project.file(path) for path in sorted(paths)]
    found = [whole(project, part) for part in _parts_with(entries, files, needed)]
    found += [family_of_folder(project, folder) for folder in _fullest(entries, folders_by_key(project), needed)]
    return list({family.identity: family for family in found}.values())


def is_a_word_of_the_code(name: str, project: Project) -> bool:
    """Whether code or config has this name as a whole word, in any case style."""
    return key_of(name) in _words_of(project).paths_by_key


def is_spelled_in_the_code(name: str, project: Project) -> bool:
    """Whether code or config has this very word."""
    return name in _words_of(project).as_spelled


def files_with_word(name: str, project: Project) -> list[File]:
    """The code and config files that have this name as a whole word, in any case style."""
    return [project.file(path) for path in _words_of(project).paths_by_key.get(key_of(name), ())]


def _keys(item: Item) -> frozenset[str]:
    return frozenset(key for key in map(key_of, item.names) if len(key) > 1)


def _fullest(entries: Collection[frozenset[str]], paths_by_key: Mapping[str, list[str]], needed: int) -> list[str]:
    """The files or folders that hold the most entries. None if that is too few, or if many do."""
    holders = [[paths_by_key[key] for key in keys if key in paths_by_key] for keys in entries]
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
    """A full scan has parsed these files already."""
    for name in item.names:
        if name.startswith("-"):
            yield from project.defining("flag", flag_key(name))
        else:
            yield from project.defining("variable" if name.isupper() else "command", name)


@remembered
def _words_of(project: Project) -> _Words:
    found = _Words(set(), defaultdict(list))
    for file in in_time(file for role in FAMILY_ROLES for file in project.files(role)):
        spelled = set(file.data.translate(_TO_WORDS).decode().split())
        found.as_spelled.update(spelled)
        for key in set(fold(" ".join(spelled)).split()):
            found.paths_by_key[key].append(file.path)
    return found
