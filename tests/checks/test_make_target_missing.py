from checks.core_cases import reports, rows, sh

CHECK = "make-target-missing"
MAKE = {"Makefile": "lint:\n\ttrue\n"}


def guide(*typed):
    return MAKE | {"CONTRIBUTING.md": sh(*typed)}


@rows(
    ("for contributors", "plain", guide("make gone"), {}, "gone"),
    ("on the page about building", "plain", MAKE | {"BUILD.md": sh("make gone")}, {}, "gone"),
    ("after a cd into the checkout", "plain", guide("cd ~/src/sprig", "make gone"), {}, "gone"),
    ("after cloning it", "plain", guide("git clone https://github.com/you/sprig", "cd sprig", "make gone"), {}, "gone"),
    (
        "an outer rule for any name is not in force",
        "edit",
        {"Makefile": "%:\n\ttrue\n", "k/Makefile": "up:\n\ttrue\n", "k/README.md": sh("make up")},
        {"k/Makefile": "start:\n\ttrue\n"},
        "up",
    ),
    ("proved by history", "history", guide("make lint"), {"Makefile": "check:\n\ttrue\n"}, "lint"),
)
def test_reports(tmp_path, row):
    reports(tmp_path, row, CHECK)


@rows(
    ("arguments passed as goals", "plain", guide("make lint v1.2 owner/name"), {}),
    (
        "in a clone of the project that this one extends",
        "plain",
        MAKE
        | {
            "README.md": "# Core Sprig",
            "CONTRIBUTING.md": sh("git clone https://a.example/core", "cd core") + sh("make x"),
        },
        {},
    ),
    ("a user's guide to building", "plain", MAKE | {"docs/build.md": sh("make gone")}, {}),
    ("another folder's rule for any name", "plain", guide("make down") | {"local/Makefile": "%:\n\ttrue\n"}, {}),
    (
        "in a clone of something else",
        "plain",
        MAKE | {"CONTRIBUTING.md": sh("git clone https://github.com/example/core", "cd core") + sh("make gone")},
        {},
    ),
)
def test_stays_quiet(tmp_path, row):
    reports(tmp_path, row, CHECK)
