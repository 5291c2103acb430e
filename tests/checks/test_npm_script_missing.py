from checks.core_cases import reports, rows, sh

CHECK = "npm-script-missing"
PACKAGE = '{"name": "twig", "scripts": {"docs": "x", "build": "y"}, "devDependencies": {"eslint": "1"}}'
RENAME = {"package.json": PACKAGE.replace('"docs"', '"site"').replace('"build"', '"pack"')}


def page(path, *typed, lead=""):
    return {"package.json": PACKAGE, path: lead + sh(*typed)}


@rows(
    ("for contributors", "plain", page("CONTRIBUTING.md", "npm run gone"), {}, "gone"),
    ("without run, proved by the edit", "edit", page("CONTRIBUTING.md", "yarn docs"), RENAME, "docs"),
    ("from a stand-in for the checkout", "edit", page("web/README.md", "cd path/to/twig", "yarn docs"), RENAME, "docs"),
)
def test_reports(tmp_path, row):
    reports(tmp_path, row, CHECK)


@rows(
    ("a dependency's program", "plain", page("CONTRIBUTING.md", "yarn eslint"), {}),
    ("the reader's project", "edit", page("docs/use.md", "npm run build", lead="In your project:\n\n"), RENAME),
    ("a command of the package manager", "plain", page("CONTRIBUTING.md", "pnpm install"), {}),
)
def test_stays_quiet(tmp_path, row):
    reports(tmp_path, row, CHECK)
