"""The one index of words. It answers "which files have this?" for a text, for any spelling of it, and for a word."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from ..model.budget import check_time, in_time
from ..model.names import folded
from ..model.patterns import regex
from ..text.haystack import Haystack
from .files import File
from .memo import remembered

# To sort the words of a file costs about as much as this many searches of it.
SEARCHES_BEFORE_SORTING = 50
_SHORTEST_CLUE = 3  # fewer letters are in too many words to narrow a search
_LARGE = 30_000  # bytes. Such a file may be a table, and be asked for each of its thousands of names
_LONGEST_PREFIX = 80  # bytes
_FLAG = regex(rb"--[A-Za-z0-9][\w-]*+")
_END_OF_VARIABLE = regex(rb"_[A-Z0-9_]++")  # _LOG_FILE of APP_LOG_FILE

# For bytes.translate: letters in lower case, digits as they are, and a space for any other byte.
_TO_WORDS = bytes(byte if bytes([byte]).isalnum() else ord(" ") for byte in range(256)).lower()
# The same, with a dot for each dot and backslash. `folded` drops these, so a spelling may run across them.
_TO_CHAINS = bytes(ord(".") if byte in b".\\" else _TO_WORDS[byte] for byte in range(256))
# Letters, digits, "-" and "_" as they are, and a space for any other byte.
_TO_WORDS_AS_WRITTEN = bytes(byte if bytes([byte]).isalnum() or byte in b"-_" else ord(" ") for byte in range(256))


def words_of(name: str) -> list[bytes]:
    """The words of a name, each in one spelling: b"maxrows" for max_rows, maxRows and --max-rows."""
    return _spaced(name.encode("utf-8", "replace")).split()


@remembered
def spells(file: File, name: str) -> bool:
    """Whether a file has a name just as it is written, and not only as the start of a longer one."""
    data, needle = file.data, name.encode("utf-8", "replace")
    if len(data) > _LARGE and needle in _words_as_written(file):
        return True
    end = 0
    while needle and (start := data.find(needle, end)) >= 0:
        end = start + len(needle)
        if not data[end : end + 1].replace(b"_", b"a").isalnum():
            return True
    return False


def has_just(file: File, word: str) -> bool:
    """Whether a file has this very word, and not only as a part of one, as rows is of max_rows and of rows-left."""
    if len(file.data) > _LARGE:
        return word.encode() in _words_as_written(file)
    return file.contains(word) and b" %b " % word.encode() in b" %b " % file.data.translate(_TO_WORDS_AS_WRITTEN)


@remembered
def _words_as_written(file: File) -> set[bytes]:
    return set(file.data.translate(_TO_WORDS_AS_WRITTEN).split())


class WordIndex:
    """Some files, and which of them have a text or a word. Each answer is kept, and is in the order of the files.

    An edit asks few questions, and for each the files are simply searched. A full scan asks thousands, so once the
    searches have cost as much as sorting the words would, the words are sorted. The answers are the same either way.
    """

    def __init__(self, files: Sequence[File], is_asked_often: bool = False) -> None:
        """`is_asked_often` sorts the words at the first question."""
        self._files = files
        self._searches_left = 0 if is_asked_often else SEARCHES_BEFORE_SORTING
        self._with_text: dict[bytes, list[File]] = {}
        self._with_whole_name: dict[bytes, list[File]] = {}
        self._with_spelling: dict[bytes, list[File]] = {}
        self._with_word: dict[bytes, list[File]] = {}

    def with_text(self, text: bytes) -> list[File]:
        """The files that have these very bytes."""
        if text not in self._with_text:
            self._with_text[text] = [file for file in self._may_have(folded(text)) if text in file.data]
        return self._with_text[text]

    def with_whole_name(self, text: bytes) -> list[File]:
        """The same, but a flag or a variable must not be part of a longer one, as APP_LOG is of OLD_APP_LOG."""
        if text not in self._with_whole_name:
            shape = _FLAG if text.startswith(b"--") else _END_OF_VARIABLE
            name, files = shape.search(text), self.with_text(text)
            if name and name.end() == len(text) and not text.endswith((b"_", b"-")):
                files = [file for file in files if any(name[0] in shape.findall(near) for near in _around(text, file))]
            self._with_whole_name[text] = files
        return self._with_whole_name[text]

    def with_spelling(self, spelling: bytes) -> list[File]:
        """The files that have a folded name, be it inside a longer one: b"maxrows" is in MAX_ROWS and getMaxRows."""
        if spelling not in self._with_spelling:
            if self._is_sorted and spelling and spelling == _clue_to(spelling):
                found = self._numbered(self._sorted.with_letters(spelling))
            else:
                found = [file for file in self._may_have(spelling) if spelling in file.folded]
            self._with_spelling[spelling] = found
        return self._with_spelling[spelling]

    def with_word(self, word: bytes) -> list[File]:
        """The files that have one of `words_of` as a whole word: b"rows" is in page.rows, but not in max_rows."""
        if word not in self._with_word:
            if self._is_sorted:
                found = self._numbered(self._sorted.with_word(word))
            else:
                found = [file for file in self.with_spelling(word) if b" %b " % word in b" %b " % _spaced(file.data)]
            self._with_word[word] = found
        return self._with_word[word]

    def _may_have(self, spelling: bytes) -> Sequence[File]:
        """The files that are worth a search: those with the longest word of a spelling, or all."""
        check_time()
        if self._is_sorted and (clue := _clue_to(spelling)):
            return self.with_spelling(clue)
        self._searches_left -= 1
        return self._files

    @property
    def _is_sorted(self) -> bool:
        return self._searches_left <= 0

    @cached_property
    def _sorted(self) -> "_SortedWords":
        return _SortedWords(file.data for file in in_time(self._files))

    def _numbered(self, numbers: Iterable[int]) -> list[File]:
        check_time()
        return [self._files[number] for number in sorted(numbers)]


class _SortedWords:
    """The numbers of the texts that have each chain. A chain is a word, or several with dots between: page.maxrows."""

    def __init__(self, texts: Iterable[bytes]) -> None:
        numbers = defaultdict(list)
        for number, text in enumerate(texts):
            for chain in set(text.translate(_TO_CHAINS, b"-_").split()):
                numbers[chain].append(number)
        self._chains = list(numbers)
        shared: dict[tuple[int, ...], tuple[int, ...]] = {}  # most chains are in the very texts that another is in
        self._numbers = {chain: shared.setdefault(kept := tuple(found), kept) for chain, found in numbers.items()}

    def with_letters(self, letters: bytes) -> set[int]:
        """The texts that have these letters in a row, but for dots. Each chain is searched once, for all texts."""
        return self._having(map(self._chains.__getitem__, self._without_dots.holding(letters)))

    def with_word(self, word: bytes) -> set[int]:
        """The texts that have a word, alone or in a chain."""
        return self._having([word, *self._longer_chains.get(word, ())])

    def _having(self, chains: Iterable[bytes]) -> set[int]:
        return set().union(*filter(None, map(self._numbers.get, chains)))

    @cached_property
    def _without_dots(self) -> Haystack[bytes]:
        return Haystack(b" ".join(self._chains).replace(b".", b"").split(b" "), b" ")

    @cached_property
    def _longer_chains(self) -> dict[bytes, list[bytes]]:
        by_word = defaultdict(list)
        for chain in self._chains:
            if b"." in chain:
                for word in chain.split(b"."):
                    by_word[word].append(chain)
        return by_word


def _around(text: bytes, file: File) -> Iterator[bytes]:
    """Each place where a file has a text, with enough beside it to see a longer name."""
    start = -1
    while (start := file.data.find(text, start + 1)) >= 0:
        yield file.data[max(0, start - _LONGEST_PREFIX) : start + len(text) + 1]


def _clue_to(spelling: bytes) -> bytes:
    """The longest word of a spelling, or b"" if that is too short to narrow a search."""
    longest = max(_spaced(spelling).split(), key=len, default=b"")
    return longest if len(longest) >= _SHORTEST_CLUE else b""


def _spaced(data: bytes) -> bytes:
    """A text with only its words left, and spaces between them."""
    return data.translate(_TO_WORDS, b"-_")
