from checks.rows import each, quiet, reports, rows_of, verify
from checks.samples import SPRIG, fenced
from scans import play, table

GUIDE = {"CONTRIBUTING.md": "The parser is in `sprig/gone.py`."}
PLAY = {"tools/play.py": "print(1)\n"}
MOVE = {"tools/play.py": False, "dev/tools/play.py": "print(1)\n"}


def typed(*commands):
    return PLAY | {"CONTRIBUTING.md": fenced(*commands)}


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
    reports("run by an interpreter", "edit", typed("python3 tools/play.py"), MOVE, "CONTRIBUTING.md:2 tools/play.py"),
    reports("run after cd", "edit", typed("cd tools", "./play.py"), MOVE, "CONTRIBUTING.md:3 play.py"),
    reports("an option's value", "edit", typed("lint --file=tools/play.py"), MOVE, "CONTRIBUTING.md:2 tools/play.py"),
    reports("a command, by history", "history", typed("./tools/play.py"), MOVE, "CONTRIBUTING.md:2 tools/play.py"),
    reports(
        "an inline command",
        "edit",
        PLAY | {"CONTRIBUTING.md": "Run `uv run tools/play.py --fast`."},
        MOVE,
        "CONTRIBUTING.md:1 tools/play.py",
    ),
    quiet(
        "written by the command, or in a container",
        "edit",
        typed("gen -o tools/play.py", "cp $A tools/play.py", "gen > tools/play.py", "docker run img tools/play.py"),
        MOVE,
        {"tools/play.py": "no claim"},
    ),
    quiet("an input, with no change", "full", typed("lint tools/gone.py"), {}, {"tools/gone.py": "is_in_a_command"}),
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


def test_a_command_gets_the_new_path(tmp_path):
    (finding,) = play(tmp_path, "edit", SPRIG | typed("./tools/play.py --fast"), MOVE).findings
    assert [(fix.old, fix.new) for fix in finding.replacements] == [("tools/play.py", "dev/tools/play.py")]


@table(
    "mode, checks, count",
    ("an edit needs no opting in", "edit", (), 1),
    ("it can be switched off", "edit", ("-path-ref-missing",), 0),
    ("a full scan does need it", "history", (), 0),
)
def test_when_it_is_on(tmp_path, mode, checks, count):
    before = SPRIG | GUIDE | {"sprig/gone.py": "x = 1\n"}
    assert len(play(tmp_path, mode, before, {"sprig/gone.py": False}, checks=checks).findings) == count
