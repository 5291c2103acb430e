from checks.rows import each, quiet, reports, rows_of, verify
from checks.samples import SPRIG, fenced
from scans import play

PACKAGE = '{"name": "twig", "scripts": {"docs": "x", "build": "y"}, "devDependencies": {"eslint": "1"}}'
RENAME = {"package.json": PACKAGE.replace('"docs"', '"site"').replace('"build"', '"pack"')}


def page(path, *typed, lead=""):
    return {"package.json": PACKAGE, path: lead + fenced(*typed)}


ROWS = rows_of(
    "npm-script-missing",
    reports("for contributors", "full", page("CONTRIBUTING.md", "npm run gone"), {}, "CONTRIBUTING.md:2 gone"),
    reports(
        "without run, proved by the edit",
        "edit",
        page("CONTRIBUTING.md", "yarn docs"),
        RENAME,
        "CONTRIBUTING.md:2 docs",
    ),
    reports(
        "from a stand-in for the checkout",
        "edit",
        page("web/README.md", "cd path/to/twig", "yarn docs"),
        RENAME,
        "web/README.md:3 docs",
    ),
    quiet(
        "a dependency's program",
        "full",
        page("CONTRIBUTING.md", "yarn eslint"),
        {},
        {"eslint": "may be a dependency's program"},
    ),
    quiet(
        "the reader's project",
        "edit",
        page("docs/use.md", "npm run build", lead="In your project:\n\n"),
        RENAME,
        {"build": "command may be for the reader's project"},
    ),
    quiet(
        "a command of the package manager", "full", page("CONTRIBUTING.md", "pnpm install"), {}, {"install": "no claim"}
    ),
    quiet(
        "npm starts server.js by itself",
        "full",
        page("CONTRIBUTING.md", "npm start") | {"server.js": "listen()\n"},
        {},
        {"start": "holds"},
    ),
    quiet(
        "emptied by a crash",
        "edit",
        page("CONTRIBUTING.md", "npm run docs"),
        {"package.json": ""},
        {"docs": "manifest not readable"},
        skipped=("package.json",),
    ),
    quiet(
        "a page for users", "full", page("docs/use.md", "npm run gone"), {}, {"gone": "page_is_not_for_contributors"}
    ),
    quiet(
        "behind a word that may be English",
        "full",
        page("CONTRIBUTING.md", "never npm run gone"),
        {},
        {"gone": "follows_an_unknown_word"},
    ),
    quiet("a stand-in", "full", page("CONTRIBUTING.md", "npm run script"), {}, {"script": "name_is_a_stand_in"}),
    quiet(
        "another folder's",
        "full",
        page("CONTRIBUTING.md", "npm run watch") | {"web/package.json": '{"scripts": {"watch": "x"}}'},
        {},
        {"watch": "another_folder_has_it"},
    ),
    quiet(
        "a program that a dependency of another name brings",
        "full",
        page("CONTRIBUTING.md", "yarn tsc"),
        {},
        {"tsc": "may_be_a_program"},
    ),
    project=SPRIG,
)


@each(ROWS)
def test_row(row, tmp_path):
    verify(row, tmp_path)


def test_a_renamed_workspace_package_is_named(tmp_path):
    before = page("CONTRIBUTING.md", "pnpm --filter bud run docs") | {
        "core/package.json": PACKAGE.replace("twig", "bud")
    }
    (finding,) = play(tmp_path, "edit", before, {"core/package.json": PACKAGE.replace("twig", "leaf")}).findings
    assert finding.suggestion == "The package is now called leaf."
