from checks.rows import each, quiet, reports, rows_of, verify
from checks.samples import SPRIG
from scans import play, table

GUIDE = {"CONTRIBUTING.md": "The parser is in `sprig/gone.py`."}

ROWS = rows_of(
    "path-ref-missing",
    reports("for contributors", "full", GUIDE, {}, "CONTRIBUTING.md:1 sprig/gone.py"),
    reports(
        "proved by history",
        "history",
        GUIDE | {"sprig/gone.py": "x = 1\n"},
        {"sprig/gone.py": False},
        "CONTRIBUTING.md:1 sprig/gone.py",
    ),
    quiet(
        "the first folders left out",
        "full",
        {"CONTRIBUTING.md": "See `deep/a.py`.", "sprig/deep/a.py": ""},
        {},
        {"deep/a.py": "path from another folder"},
    ),
    quiet("to be made", "full", {"CONTRIBUTING.md": "Create `sprig/new.py`."}, {}, {"sprig/new.py": "is_to_be_made"}),
    quiet(
        "git-ignored", "full", GUIDE | {".gitignore": "gone.py\n"}, {}, {"sprig/gone.py": "is_local_or_a_placeholder"}
    ),
    quiet(
        "a tool's own folder, which the repository also has",
        "edit",
        {"docs/use.md": "State is kept in `.sprig/pre.json`.", ".sprig/pre.json": "{}"},
        {".sprig/pre.json": False},
        {".sprig/pre.json": "path may be in the reader's project"},
    ),
    quiet(
        "the reader's",
        "full",
        "In your project, open `sprig/gone.py`.",
        {},
        {"sprig/gone.py": "path may be in the reader's project"},
    ),
    quiet(
        "on a page for users",
        "full",
        {"docs/use.md": "See `sprig/gone.py`."},
        {},
        {"sprig/gone.py": "may_be_the_readers"},
    ),
    quiet("a branch", "full", {"CONTRIBUTING.md": "Push to `sprig/next`."}, {}, {"sprig/next": "has_no_extension"}),
    quiet(
        "a stand-in",
        "full",
        {"CONTRIBUTING.md": "It is in `sprig/foo.py`."},
        {},
        {"sprig/foo.py": "is_local_or_a_placeholder"},
    ),
    quiet(
        "now git-ignored",
        "edit",
        GUIDE | {"sprig/gone.py": "x = 1\n"},
        {"sprig/gone.py": False, ".gitignore": "gone.py\n"},
        {"sprig/gone.py": "is_now_ignored"},
    ),
    project=SPRIG,
)


@each(ROWS)
def test_row(row, tmp_path):
    verify(row, tmp_path)


@table(
    "mode, checks, count",
    ("an edit needs no opting in", "edit", (), 1),
    ("it can be switched off", "edit", ("-path-ref-missing",), 0),
    ("a full scan does need it", "history", (), 0),
)
def test_when_it_is_on(tmp_path, mode, checks, count):
    before = SPRIG | GUIDE | {"sprig/gone.py": "x = 1\n"}
    assert len(play(tmp_path, mode, before, {"sprig/gone.py": False}, checks=checks).findings) == count
