from checks.core_cases import reports, rows

CHECK = "path-missing"
JEKYLL = {"site/_config.yml": "title: x\n", "site/docs/a.md": "{% include tip.md %}\n"}
TIP = {"site/_includes/tip.md": "Tip.\n"}


@rows(
    ("dead", "plain", "[a](docs/gone.md)", {}, "docs/gone.md"),
    ("proved by history", "history", {"README.md": "[a](b.md)", "b.md": "b"}, {"b.md": False}, "b.md"),
    (
        "under a how-to heading",
        "edit",
        {"README.md": "## Writing release notes\n\n[a](b.md)", "b.md": "b"},
        {"b.md": False},
        "b.md",
    ),
    ("a Jekyll include removed", "edit", JEKYLL | TIP, {"site/_includes/tip.md": False}, "site/docs/tip.md"),
    ("an address without mailto", "plain", "[write](a@example.com)", {}, "a@example.com"),
    ("written from the root", "plain", {"docs/a.md": "[b](docs/b.md)", "docs/b.md": "b"}, {}, "docs/docs/b.md"),
)
def test_reports(tmp_path, row):
    reports(tmp_path, row, CHECK)


@rows(
    ("a Jekyll include", "plain", JEKYLL | TIP, {}),
    (
        "a site whose pages all moved one folder down",
        "edit",
        {"w/.vitepress/config.ts": "", "w/src/docs/a.md": "[b](/docs/b)", "w/src/docs/b.md": "b"},
        {"w/src/docs/b.md": False, "w/src/next/docs/b.md": "b"},
    ),
    ("an address of another site", "plain", {"docs/a.md": "[b](/docs/en/sdk/overview)"}, {}),
    ("written by the Sphinx build", "plain", {"docs/conf.py": "", "docs/a.rst": "`all <llms.txt>`_\n"}, {}),
    ("a page of the host", "plain", {"a/b/c.md": "[d](../tree/HEAD/README.md)"}, {}),
    ("a theme's include", "plain", JEKYLL, {}),
    (
        "a page that GitHub shows at the root",
        "plain",
        {".github/SECURITY.md": "[a](.github/a.md)", ".github/a.md": "a"},
        {},
    ),
    (
        "a part that a script pastes into the README",
        "plain",
        {"parts/top.md": "![](logo.svg)", "logo.svg": "<svg/>", "join.sh": "cat parts/top.md > README.md\n"},
        {},
    ),
)
def test_stays_quiet(tmp_path, row):
    reports(tmp_path, row, CHECK)
