from checks.rows import each, quiet, reports, rows_of, verify
from checks.samples import SPRIG, fenced
from scans import audit_of, play, set_up, table

GUIDE = {"CONTRIBUTING.md": "The parser is in `sprig/gone.py`."}
PLAY = {"tools/play.py": "print(1)\n"}
MOVE = {"tools/play.py": False, "dev/tools/play.py": "print(1)\n"}

ENGINE = {"engine/a/b/c/run.rs": "fn run() {}\n", "engine/lib.rs": "mod a;\n", "parser/read.rs": "fn read() {}\n"}
TO_MOTOR = {path: False for path in ENGINE if "engine" in path}
TO_MOTOR |= {path.replace("engine", "motor"): ENGINE[path] for path in TO_MOTOR}
LIST = ENGINE | {"AGENTS.md": "- `engine/` runs\n  - `lib.rs` starts\n- `parser/` reads\n"}
NO_LIB = {"engine/lib.rs": False}


def drawn(*rows):
    return ENGINE | {"AGENTS.md": "\n".join(["```", *rows, "```"])}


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
    quiet(
        "in another repository",
        "full",
        {"CONTRIBUTING.md": "Keys come from `sprig/keys.py` in the twig-login repository."},
        {},
        {"sprig/keys.py": "is_in_another_repository"},
    ),
    reports(
        "in this repository, by its name",
        "full",
        {"CONTRIBUTING.md": "See `sprig/a.py` in the sprig repository.\n\nSee `sprig/b.py` in this repo."},
        {},
        "CONTRIBUTING.md:1 sprig/a.py",
        "CONTRIBUTING.md:3 sprig/b.py",
    ),
    quiet(
        "made further up",
        "full",
        {"CONTRIBUTING.md": "Create `sprig/trial.py`.\n\nThen open `sprig/trial.py`."},
        {},
        {"sprig/trial.py": "is_to_be_made"},
    ),
    quiet(
        "a script makes it",
        "full",
        GUIDE | {"build.sh": "twig > sprig/gone.py\n"},
        {},
        {"sprig/gone.py": "may_be_made_by_a_script"},
    ),
    quiet(
        "a stand-in in camel case",
        "full",
        {"CONTRIBUTING.md": "It is in `sprig/YourFilter/`."},
        {},
        {"sprig/YourFilter/": "is_local_or_a_placeholder"},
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
    reports("a nested bullet", "edit", LIST, NO_LIB, "AGENTS.md:2 engine/lib.rs"),
    reports("a renamed folder, and not its entries", "edit", LIST, TO_MOTOR, "AGENTS.md:1 engine"),
    reports(
        "a diagram below the checkout's name",
        "edit",
        drawn("work/", "├── engine/", "│   └── lib.rs  # starts", "└── parser/"),
        NO_LIB,
        "AGENTS.md:4 engine/lib.rs",
    ),
    reports("in ASCII", "edit", drawn(".", "|-- engine", "|   `-- lib.rs"), NO_LIB, "AGENTS.md:4 engine/lib.rs"),
    reports("by indentation", "edit", drawn("engine/", "  lib.rs", "parser/"), NO_LIB, "AGENTS.md:3 engine/lib.rs"),
    reports(
        "a table's cell",
        "edit",
        ENGINE | {"AGENTS.md": "| Path | Job |\n|---|---|\n| engine/lib.rs | starts |\n| parser/ | reads |\n"},
        NO_LIB,
        "AGENTS.md:3 engine/lib.rs",
    ),
    reports("an import", "edit", ENGINE | {"CLAUDE.md": "See @engine/lib.rs."}, NO_LIB, "CLAUDE.md:1 engine/lib.rs"),
    reports(
        "below a plugin's root",
        "edit",
        ENGINE | {"engine/skills/SKILL.md": "Read `${CLAUDE_PLUGIN_ROOT}/lib.rs`.\n\nWrite `${OUT}/lib.rs`."},
        NO_LIB,
        "engine/skills/SKILL.md:1 lib.rs",
    ),
    reports(
        "deleted, and written without its first folders",
        "edit",
        ENGINE | {"AGENTS.md": "See `c/run.rs`."},
        {"engine/a/b/c/run.rs": False},
        "AGENTS.md:1 c/run.rs",
    ),
    quiet("a bare name", "edit", ENGINE | {"AGENTS.md": "See `lib.rs`."}, NO_LIB, {"lib.rs": "is_a_bare_name"}),
    quiet(
        "the diagram of another project",
        "edit",
        drawn("engine/", "├── lib.rs", "├── x.rs", "├── y.rs", "└── z.rs"),
        NO_LIB,
        {"lib.rs": "no claim"},
    ),
    quiet(
        "moved with a folder whose name is a bare word",
        "edit",
        ENGINE | {"AGENTS.md": "- `engine` runs\n  - `lib.rs` starts\n"},
        TO_MOTOR,
        {"engine": "is_a_bare_name", "lib.rs": "moved_with_its_folder"},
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
    "before, after, fixes",
    ("a folder", LIST, TO_MOTOR, [("engine/", "motor/")]),
    ("within its parent", LIST, NO_LIB | {"engine/top.rs": "mod a;\n"}, [("lib.rs", "top.rs")]),
    ("out of its parent", LIST, NO_LIB | {"parser/lib.rs": "mod a;\n"}, []),
    (
        "a folder that was split",
        drawn("engine/", "parser/"),
        NO_LIB | {"engine/a/b/c/run.rs": False, "motor/a/b/c/run.rs": "fn run() {}\n", "boot/lib.rs": "mod a;\n"},
        [],
    ),
)
def test_an_entry_gets_a_patch_only_if_its_move_is_certain(tmp_path, before, after, fixes):
    (finding,) = play(tmp_path, "edit", SPRIG | before, after).findings
    assert [(fix.old, fix.new) for fix in finding.replacements] == fixes


def test_an_address_on_a_mintlify_site_gets_the_new_path(tmp_path):
    site = {"docs/docs.json": "{}", "docs/index.mdx": '<Card href="/guides/keys" />\n', "docs/guides/keys.mdx": "Hi\n"}
    (finding,) = play(tmp_path, "edit", site, {"docs/guides/keys.mdx": False, "docs/use/keys.mdx": "Hi\n"}).findings
    assert [(fix.old, fix.new) for fix in finding.replacements] == [("/guides/keys", "/use/keys")]


@table(
    "mode, checks, count",
    ("an edit needs no opting in", "edit", (), 1),
    ("it can be switched off", "edit", ("-path-ref-missing",), 0),
    ("a full scan does need it", "history", (), 0),
)
def test_when_it_is_on(tmp_path, mode, checks, count):
    before = SPRIG | GUIDE | {"sprig/gone.py": "x = 1\n"}
    assert len(play(tmp_path, mode, before, {"sprig/gone.py": False}, checks=checks).findings) == count


@table(
    "files, suggestion",
    ("a folder", ["deck/horn/low.py", "mast/horn.py"], "There is a folder deck/horn/; did the file become that?"),
    ("another ending", ["deck/horn.pyx"], "Did you mean deck/horn.pyx?"),
    ("another letter case", ["Deck/Horn.py", "mast/horn.py"], "Did you mean Deck/Horn.py?"),
    ("another folder", ["mast/horn.py"], "Did you mean mast/horn.py?"),
    ("nearly that name", ["deck/horns.py"], "Did you mean deck/horns.py?"),
    ("two namesakes", ["mast/horn.py", "keel/horn.py", "deck/gong.py"], "deck/ has bell.py, gong.py."),
)
def test_a_lead_says_what_is_there_instead(tmp_path, files, suggestion):
    project = dict.fromkeys(["deck/bell.py", *files], "") | {"AGENTS.md": "It sounds in `deck/horn.py`."}
    (lead,) = audit_of(set_up(tmp_path, "full", project, {})).leads
    assert lead.why == f"deck/horn.py does not exist. {suggestion}"


@table(
    "mode, text, names",
    ("among the project's files", "full", "`deck/bell.py`, `deck/gong.py`, `deck/horn.py`", ["deck/horn.py"]),
    ("alone", "full", "`deck/horn.py`", []),
    ("no source file", "full", "`deck/bell.py`, `deck/gong.py`, `deck/log.csv`", []),
    ("deleted", "history", "`deck/bell.py`, `deck/gong.py`, `deck/old.csv`", ["deck/old.csv"]),
    ("deleted, and alone", "history", "`deck/old.csv`", []),
)
def test_a_page_for_users_gives_leads_only_if_it_tells_of_our_files(tmp_path, mode, text, names):
    files = dict.fromkeys(["deck/bell.py", "deck/gong.py", "deck/old.csv"], "x\n") | {"docs/use.md": f"See {text}."}
    leads = audit_of(set_up(tmp_path, mode, files, {"deck/old.csv": False} if mode == "history" else {})).leads
    assert [lead.name for lead in leads] == names
