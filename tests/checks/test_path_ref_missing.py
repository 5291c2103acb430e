from checks.core_cases import reports, rows

CHECK = "path-ref-missing"
GUIDE = {"CONTRIBUTING.md": "The parser is in `sprig/gone.py`."}


@rows(
    ("for contributors", "plain", GUIDE, {}, "sprig/gone.py"),
    ("proved by history", "history", GUIDE | {"sprig/gone.py": "x = 1\n"}, {"sprig/gone.py": False}, "sprig/gone.py"),
)
def test_reports(tmp_path, row):
    reports(tmp_path, row, CHECK, CHECK)


def test_an_edit_needs_no_opting_in_and_a_plain_scan_does(tmp_path):
    edit = ("edit", GUIDE | {"sprig/gone.py": "x = 1\n"}, {"sprig/gone.py": False})
    reports(tmp_path / "a", (*edit, "sprig/gone.py"), CHECK)
    reports(tmp_path / "b", edit, CHECK, "-" + CHECK)
    reports(tmp_path / "c", ("plain", GUIDE, {}), CHECK)


@rows(
    ("the first folders left out", "plain", {"CONTRIBUTING.md": "See `deep/a.py`.", "sprig/deep/a.py": ""}, {}),
    ("to be made", "plain", {"CONTRIBUTING.md": "Create `sprig/new.py`."}, {}),
    ("git-ignored", "plain", GUIDE | {".gitignore": "gone.py\n"}, {}),
    (
        "a tool's own folder, which the repository also has",
        "edit",
        {"docs/use.md": "State is kept in `.sprig/pre.json`.", ".sprig/pre.json": "{}"},
        {".sprig/pre.json": False},
    ),
    ("the reader's", "plain", "In your project, open `sprig/gone.py`.", {}),
)
def test_stays_quiet(tmp_path, row):
    reports(tmp_path, row, CHECK, CHECK)
