"""The index of words gives the same answers before and after it sorts the words, and sorts them only when that pays."""

import random
import re

import pytest

from docsdrift.model.names import folded
from docsdrift.project import words
from docsdrift.project.cache import Cache
from docsdrift.project.files import File
from docsdrift.project.words import SEARCHES_BEFORE_SORTING, WordIndex, words_of

PIECES = ["max", "Rows", "ROWS", "deck", "a", "42", "-", "--", "_", ".", "\\", " ", "\n", '"', "/", "é"]


def files_of(texts):
    return [File(f"file{number}.py", text.encode(), "code", Cache()) for number, text in enumerate(texts)]


@pytest.mark.parametrize("searches", [0, 10**6], ids=["sorted", "searched"])
@pytest.mark.parametrize("seed", range(5))
def test_the_answers_are_those_of_a_plain_search(seed, searches, monkeypatch):
    monkeypatch.setattr(words, "SEARCHES_BEFORE_SORTING", searches)
    chance = random.Random(seed)
    files = files_of("".join(chance.choices(PIECES, k=chance.randrange(40))) for _ in range(40))
    index = WordIndex(files)
    for _ in range(400):
        name = "".join(chance.choices(PIECES, k=chance.randrange(4)))
        text = name.encode()
        assert index.with_text(text) == [file for file in files if text in file.data]
        assert index.with_spelling(folded(text)) == [file for file in files if folded(text) in file.folded]
        for word in words_of(name):
            whole = re.compile(rb"(?i)(?<![a-z0-9])%b(?![a-z0-9])" % word)
            assert index.with_word(word) == [file for file in files if whole.search(re.sub(b"[-_]", b"", file.data))]


class CountedBytes(bytes):
    searches = 0

    def __contains__(self, text):
        self.searches += 1
        return super().__contains__(text)


def test_a_file_is_searched_only_so_often_for_names_that_it_lacks():
    (file,) = files_of(["deck = 1"])
    file.data = CountedBytes(file.data)
    index = WordIndex([file])
    assert not any(index.with_text(b"--sail-%d" % number) for number in range(20 * SEARCHES_BEFORE_SORTING))
    assert file.data.searches == SEARCHES_BEFORE_SORTING


def test_a_few_questions_sort_no_words(monkeypatch):
    monkeypatch.delattr(words, "_SortedWords")
    files = files_of(["page.max_rows", "MAX_ROWS_LEFT", "rows"])
    index = WordIndex(files)
    assert index.with_text(b"max_rows") == files[:1]
    assert index.with_spelling(b"maxrows") == files[:2]
    assert index.with_word(b"maxrows") == files[:1]


def test_a_flag_or_a_variable_inside_a_longer_one_is_no_whole_name():
    files = files_of(["APP_LOG --log", "OLD_APP_LOG --log-file", "APP_LOG_FILE --logs", "APP_LOG_FILE, APP_LOG"])
    index = WordIndex(files)
    assert index.with_whole_name(b"APP_LOG") == [files[0], files[3]]
    assert index.with_whole_name(b"--log") == files[:1]
    assert index.with_whole_name(b"APP_") == files


@pytest.mark.parametrize("filler", ["", "# filler\n" * 5000], ids=["small", "large"])
def test_a_spelling_is_found_alike_in_files_of_any_size(filler):
    (file,) = files_of([filler + "deck.max_rows = mast-top + oldSail"])
    names = ["deck", "max_rows", "rows", "max", "mast", "Sail", "sail"]
    assert [name for name in names if words.has_just(file, name)] == ["deck", "max_rows"]
    assert [name for name in names if words.spells(file, name)] == ["deck", "max_rows", "rows", "mast", "Sail"]
