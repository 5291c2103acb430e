"""The lines that a change removed from, and added to, the code."""

from ..model.budget import in_time
from ..model.findings import Location
from ..model.sizes import MAX_SIZE, is_larger
from ..project.diff import Diff
from ..project.files import File
from ..project.memo import remembered
from ..project.occurrences import ALL_BUT_TESTS
from .clue import Edit, Line

MAX_LINES = 20_000  # removed by one change. A file that would go past this gives no leads
LONGEST_LINE = 1000
_LARGEST_DATA = 300_000  # bytes. A larger data file is a table that some program keeps, such as a price list
_NOT_CODE = ("ignore", ".gitattributes", ".csv", ".tsv", ".jsonl", ".patch", ".log", ".txt", ".html", ".css", ".svg")


@remembered
def edits_of(diff: Diff) -> list[Edit]:
    edits: list[Edit] = []
    room = MAX_LINES
    moved_to = diff.moved
    arrived = set(moved_to.values())
    for pair in diff.pairs:
        if pair.new.role not in ALL_BUT_TESTS or pair.new.path in arrived:
            continue
        if pair.old.path in moved_to:
            pair = pair._replace(new=diff.after.file(moved_to[pair.old.path]))
        old, new = pair
        if not all(map(_is_written_by_hand, pair)):
            continue
        hunks = diff.hunks(pair)
        removed = sum(end - start for start, end, _ in hunks)
        if removed > room:
            diff.after.store.note_limit(f"the change removes over {MAX_LINES:,} lines, so some files gave no leads")
            continue
        room -= removed
        shift = 0  # how far the new text's lines are ahead of the old one's
        for start, end, items in hunks:
            first = start + shift + 1
            place = Location(new.path, min(first, len(new.rows))) if new.exists else Location(old.path)
            edits.append(Edit(_lines(old, start + 1, end - start), _lines(new, first, len(items)), place))
            shift += len(items) - (end - start)
    return edits


def _is_written_by_hand(file: File) -> bool:
    is_a_table = not file.language and len(file.data) > _LARGEST_DATA
    if is_larger(file.text, MAX_SIZE) and file.facts.unparsable:  # it is named as skipped
        return False
    return not (file.read_error or file.is_generated or file.path.endswith(_NOT_CODE) or is_a_table)


def _lines(file: File, first: int, count: int) -> list[Line]:
    numbers = range(first, first + count)
    return [Line(file, number) for number in in_time(numbers) if 0 < len(file.row(number).strip()) <= LONGEST_LINE]
