"""The doc passages that speak of what a change touched. Prose is not judged here: it is handed to a reader.

A piece of a page ranks by the words that it shares with one edit. A rare word counts for more than a common one.
With no change, sections.py goes the other way: from a page to its code.
"""

import math
from collections import Counter, defaultdict
from typing import NamedTuple

from ..model.findings import Location, Passage
from ..project.diff import Diff
from ..project.files import File
from .pieces import Piece, passage_around, pieces_of
from .subjects import Subject, lines_naming, subjects_of
from .terms import Topic, topics_of

_FLOOR = 12.0  # the least score. Two rare words of a changed line reach it; one common word does not
_IN_THE_HEADING = 0.5  # what a word counts for if only the heading above a piece has it
_FOR_A_NAME = 1.2  # times a subject's weight, for a piece that names a touched flag, variable, route or function
_FEWEST_PIECES = 200  # in a small manual every word is seldom, so it is measured as if it had this many pieces
_MAX_PER_NAME = 3
_FADING = 0.9  # each further shared word counts for this share of the one before, so that length alone does not win


class Match(NamedTuple):
    score: float = 0
    words: str = ""  # those that count most
    code: Location = Location("")
    subject: Subject | None = None


def related(diff: Diff, limit: int = 12) -> tuple[Passage, ...]:
    """The passages that speak of a change, best first. Empty if the change shares too little with any."""
    topics = topics_of(diff)
    if not topics:
        return ()
    pages = {doc: pieces_of(doc) for doc in _wanted_docs(diff)}
    ranker = _Ranker(topics, [piece for pieces in pages.values() for piece in pieces])
    named: dict[Location, Subject] = {}
    for subject in subjects_of(diff):
        for place in lines_naming(subject, diff.after):
            named.setdefault(place, subject)
    matches = {}
    for doc, pieces in pages.items():
        diff.after.store.work.deadline.check()
        matches[doc] = [_with_subject(ranker.match(piece), doc, piece, named) for piece in pieces]
    return _best_passages(matches, limit)


def _wanted_docs(diff: Diff) -> list[File]:
    project, options = diff.after, diff.after.store.options
    docs = (doc for doc in project.files("doc") if options.is_under(doc.path) and not options.ignores(doc.path))
    return [doc for doc in docs if not project.left_out_because(doc)]


class _Ranker:
    def __init__(self, topics: list[Topic], pieces: list[Piece]) -> None:
        self._topics = topics
        self._topics_with: dict[str, list[int]] = defaultdict(list)
        for index, topic in enumerate(topics):
            for term in topic.weights:
                self._topics_with[term].append(index)
        self._known = frozenset(self._topics_with)
        counts = Counter(term for piece in pieces for term in (piece.terms | piece.heading_terms) & self._known)
        total = max(len(pieces), _FEWEST_PIECES)
        self._rarity = {term: math.log(total / count) for term, count in counts.items()}

    def match(self, piece: Piece) -> Match:
        """The match of a piece with the edit that it has most in common with."""
        shared: dict[int, list[tuple[float, str]]] = defaultdict(list)
        for term in (piece.terms | piece.heading_terms) & self._known:
            worth = self._rarity[term] * (1 if term in piece.terms else _IN_THE_HEADING)
            for index in self._topics_with[term]:
                shared[index].append((worth * self._topics[index].weights[term], term))
        best = Match()
        for index, terms in sorted(shared.items()):
            terms.sort(reverse=True)
            score = sum(worth * _FADING**rank for rank, (worth, _) in enumerate(terms))
            if score > best.score:
                best = Match(score, terms[0][1], self._topics[index].place)
        return best


def _with_subject(match: Match, doc: File, piece: Piece, named: dict[Location, Subject]) -> Match:
    places = (Location(doc.path, line) for line in range(piece.first, piece.last + 1))
    subjects = [named[place] for place in places if place in named]
    if not subjects:
        return match
    subject = max(subjects, key=lambda subject: subject.weight)
    return Match(max(_FLOOR, match.score + _FOR_A_NAME * subject.weight), subject.name, subject.code, subject)


def _best_passages(matches: dict[File, list[Match]], limit: int) -> tuple[Passage, ...]:
    ranked = [(doc, index) for doc in matches for index, match in enumerate(matches[doc]) if match.score >= _FLOOR]
    ranked.sort(key=lambda place: -matches[place[0]][place[1]].score)
    taken: dict[File, set[int]] = defaultdict(set)
    times_named: Counter[str] = Counter()
    passages: list[Passage] = []
    for doc, index in ranked:
        match = matches[doc][index]
        if len(passages) >= limit:
            break
        if index in taken[doc] or times_named[match.words] >= _MAX_PER_NAME:
            continue
        times_named[match.words] += 1
        pieces = pieces_of(doc)
        shown = passage_around(index, [other.score for other in matches[doc]], pieces, taken[doc])
        taken[doc].update(shown)
        passages.append(_passage(doc, pieces[shown[0]].first, pieces[shown[-1]].last, match))
    return tuple(passages)


def _passage(doc: File, first: int, last: int, match: Match) -> Passage:
    text = "\n".join(row.rstrip() for row in doc.rows[first - 1 : last])
    kind = match.subject.kind if match.subject else "words"
    return Passage(kind, match.words, Location(doc.path, first), last, text, match.code)
