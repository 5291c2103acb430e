from checks.rows import each, leads, quiet, reports, rows_of, verify
from checks.samples import NOT_TEXT, SPRIG, fenced

MAKE = {"Makefile": "lint:\n\ttrue\n"}


def guide(*typed):
    return MAKE | {"CONTRIBUTING.md": fenced(*typed)}


def makefile(text):
    return {"Makefile": text + "test:\n\ttrue\n"}


ROWS = rows_of(
    "make-target-missing",
    reports("for contributors", "full", guide("make gone"), {}, "CONTRIBUTING.md:2 gone"),
    reports(
        "but not in a heading that names a topic",
        "full",
        MAKE | {"CONTRIBUTING.md": "## make targets\n\n" + fenced("make gone")},
        {},
        "CONTRIBUTING.md:4 gone",
    ),
    reports("on the page about building", "full", MAKE | {"BUILD.md": fenced("make gone")}, {}, "BUILD.md:2 gone"),
    reports("after a cd into the checkout", "full", guide("cd ~/src/sprig", "make gone"), {}, "CONTRIBUTING.md:3 gone"),
    reports(
        "after cloning it",
        "full",
        guide("git clone https://github.com/you/sprig", "cd sprig", "make gone"),
        {},
        "CONTRIBUTING.md:4 gone",
    ),
    reports(
        "an outer rule for any name is not in force",
        "edit",
        {"Makefile": "%:\n\ttrue\n", "k/Makefile": "up:\n\ttrue\n", "k/README.md": fenced("make up")},
        {"k/Makefile": "start:\n\ttrue\n"},
        "k/README.md:2 up",
    ),
    reports(
        "proved by history", "history", guide("make lint"), {"Makefile": "check:\n\ttrue\n"}, "CONTRIBUTING.md:2 lint"
    ),
    reports("behind a wrapper", "edit", guide("sudo make lint"), makefile(""), "CONTRIBUTING.md:2 lint"),
    reports(
        "beside a half-written source file with that word",
        "edit",
        guide("make lint"),
        makefile("") | {"sprig/a.py": "def lint(:\n"},
        "CONTRIBUTING.md:2 lint",
        skipped=("sprig/a.py",),
    ),
    reports(
        "removed beside an include that is not read",
        "edit",
        guide("make lint") | {"rules.inc": "a:\n"},
        makefile("include rules.inc\n"),
        "CONTRIBUTING.md:2 lint",
    ),
    leads("a wish", "full", MAKE | {"CONTRIBUTING.md": "A `make watch` would help."}, {}, "CONTRIBUTING.md:1 watch"),
    quiet("arguments passed as goals", "full", guide("make lint v1.2 owner/name"), {}, {"v1.2": "no claim"}),
    quiet(
        "in a clone of the project that this one extends",
        "full",
        MAKE
        | {
            "README.md": "# Core Sprig",
            "CONTRIBUTING.md": fenced("git clone https://a.example/core", "cd core") + fenced("make x"),
        },
        {},
        {"x": "command may be for the reader's project"},
    ),
    quiet(
        "a user's guide to building",
        "full",
        MAKE | {"docs/build.md": fenced("make gone")},
        {},
        {"gone": "page_is_not_for_contributors"},
    ),
    quiet(
        "another folder's rule for any name",
        "full",
        guide("make down") | {"local/Makefile": "%:\n\ttrue\n"},
        {},
        {"down": "another_folder_has_it"},
    ),
    quiet(
        "in a clone of something else",
        "full",
        MAKE
        | {"CONTRIBUTING.md": fenced("git clone https://github.com/example/core", "cd core") + fenced("make gone")},
        {},
        {"gone": "command may be for the reader's project"},
    ),
    quiet(
        "English in a block",
        "full",
        MAKE | {"CONTRIBUTING.md": fenced("please make backups", language="")},
        {},
        {"backups": "follows_an_unknown_word"},
    ),
    quiet("the project's subcommand", "edit", guide("sprig make lint"), makefile(""), {"lint": "no claim"}),
    quiet(
        "a rule for any name",
        "edit",
        guide("make lint"),
        makefile("%:\n\ttrue\n"),
        {"lint": "rule that matches any name"},
    ),
    quiet(
        "the makefile cannot be read",
        "edit",
        guide("make lint"),
        {"Makefile": NOT_TEXT},
        {"lint": "manifest not readable"},
        skipped=("Makefile",),
    ),
    quiet(
        "moved to an included makefile",
        "edit",
        guide("make lint"),
        makefile("include a.mk\n") | {"a.mk": MAKE["Makefile"]},
        {"lint": "holds"},
    ),
    quiet(
        "moved to an include that is not read",
        "edit",
        guide("make lint"),
        makefile("include rules.inc\n") | {"rules.inc": MAKE["Makefile"]},
        {"lint": "may_have_moved_to_an_include"},
    ),
    quiet(
        "moved to an include of another repository",
        "edit",
        guide("make lint"),
        makefile("include ../shared/go.mk\n"),
        {"lint": "may_have_moved_to_an_include"},
    ),
    quiet(
        "a default rule",
        "full",
        guide("make docs") | makefile(".DEFAULT:\n\ttrue\n"),
        {},
        {"docs": "rule that matches any name"},
    ),
    quiet("a stand-in", "full", guide("make target"), {}, {"target": "name_is_a_stand_in"}),
    quiet(
        "an include that is not here",
        "full",
        guide("make docs") | makefile("include ../shared/go.mk\n"),
        {},
        {"docs": "has_unknown_rules"},
    ),
    quiet(
        "CMake writes it",
        "full",
        guide("make install") | {"CMakeLists.txt": "project(sprig)\n"},
        {},
        {"install": "makefile_is_generated"},
    ),
    quiet(
        "a built-in rule",
        "full",
        guide("make hello") | {"hello.c": "int main() {}\n"},
        {},
        {"hello": "a_built_in_rule_makes_it"},
    ),
    project=SPRIG,
)


@each(ROWS)
def test_row(row, tmp_path):
    verify(row, tmp_path)
