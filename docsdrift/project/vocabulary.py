"""The words of a file. Looking one up costs far less than parsing the file, and shows whether that is worth it."""

from .files import File
from .memo import remembered

# Letters in lower case, digits as they are, and a space for any other byte.
_LETTERS_AND_DIGITS = bytes(byte if bytes([byte]).isalnum() else ord(" ") for byte in range(256)).lower()


def words_of(data: bytes) -> frozenset[bytes]:
    """The words of a text, each in one spelling: b"maxrows" for max_rows, maxRows and --max-rows."""
    return frozenset(data.translate(_LETTERS_AND_DIGITS, b"-_").split())


@remembered
def vocabulary_of(file: File) -> frozenset[bytes]:
    """The words of a file, with those of its comments."""
    return words_of(file.data)


def has_word(file: File, name: str) -> bool:
    """Whether a file has a name as a whole word, in any spelling. `rows` is no word of max_rows."""
    return words_of(name.encode("utf-8", "replace")) <= vocabulary_of(file)


def spells(file: File, name: str) -> bool:
    """Whether a file has a name just as it is written, and not only as the start of a longer one."""
    data, needle = file.data, name.encode("utf-8", "replace")
    end = 0
    while needle and (start := data.find(needle, end)) >= 0:
        end = start + len(needle)
        if not data[end : end + 1].replace(b"_", b"a").isalnum():
            return True
    return False
