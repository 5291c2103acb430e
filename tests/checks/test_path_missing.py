from checks.rows import each, quiet, reports, rows_of, verify
from checks.samples import SPRIG

JEKYLL = {"site/_config.yml": "title: x\n", "site/docs/a.md": "{% include tip.md %}\n"}
TIP = {"site/_includes/tip.md": "Tip.\n"}

ROWS = rows_of(
    "path-missing",
    reports("dead", "full", "[a](docs/gone.md)", {}, "README.md:1 docs/gone.md"),
    reports(
        "proved by history", "history", {"README.md": "[a](b.md)", "b.md": "b"}, {"b.md": False}, "README.md:1 b.md"
    ),
    reports(
        "under a how-to heading",
        "edit",
        {"README.md": "## Writing release notes\n\n[a](b.md)", "b.md": "b"},
        {"b.md": False},
        "README.md:3 b.md",
    ),
    reports(
        "a Jekyll include removed",
        "edit",
        JEKYLL | TIP,
        {"site/_includes/tip.md": False},
        "site/docs/a.md:1 site/docs/tip.md",
    ),
    reports("an address without mailto", "full", "[write](a@example.com)", {}, "README.md:1 a@example.com"),
    reports(
        "written from the root",
        "full",
        {"docs/a.md": "[b](docs/b.md)", "docs/b.md": "b"},
        {},
        "docs/a.md:1 docs/docs/b.md",
    ),
    quiet("a Jekyll include", "full", JEKYLL | TIP, {}, {"tip.md": "holds"}),
    quiet(
        "a site whose pages all moved one folder down",
        "edit",
        {"w/.vitepress/config.ts": "", "w/src/docs/a.md": "[b](/docs/b)", "w/src/docs/b.md": "b"},
        {"w/src/docs/b.md": False, "w/src/next/docs/b.md": "b"},
        {"/docs/b": "address on a built site"},
    ),
    quiet(
        "an address of another site",
        "full",
        {"docs/a.md": "[b](/docs/en/sdk/overview)"},
        {},
        {"/docs/en/sdk/overview": "starts_outside_the_repository"},
    ),
    quiet(
        "written by the Sphinx build",
        "full",
        {"docs/conf.py": "", "docs/a.rst": "`all <llms.txt>`_\n"},
        {},
        {"llms.txt": "is_a_sites_address"},
    ),
    quiet(
        "a page of the host",
        "full",
        {"a/b/c.md": "[d](../tree/HEAD/README.md)"},
        {},
        {"../tree/HEAD/README.md": "link_is_a_placeholder"},
    ),
    quiet("a theme's include", "full", JEKYLL, {}, {"tip.md": "is_included_from_a_search_path"}),
    quiet(
        "a page that GitHub shows at the root",
        "full",
        {".github/SECURITY.md": "[a](.github/a.md)", ".github/a.md": "a"},
        {},
        {".github/a.md": "holds"},
    ),
    quiet(
        "a part that a script pastes into the README",
        "full",
        {"parts/top.md": "![](logo.svg)", "logo.svg": "<svg/>", "join.sh": "cat parts/top.md > README.md\n"},
        {},
        {"logo.svg": "page_is_copied_to_the_root"},
    ),
    quiet("a full URL", "full", "[a](https://example.com/a.md)", {}, {"https://example.com/a.md": "not ours"}),
    quiet(
        "below a file that stands for a folder",
        "full",
        {"README.md": "[a](theme/a.md)", "theme": ""},
        {},
        {"theme/a.md": "link into a submodule or a linked folder"},
    ),
    quiet(
        "git-ignored",
        "full",
        {"README.md": "[a](out/report.txt)", ".gitignore": "out/\n"},
        {},
        {"out/report.txt": "target_is_local"},
    ),
    quiet(
        "now git-ignored",
        "edit",
        {"README.md": "[a](api.md)", "api.md": "a"},
        {"api.md": False, ".gitignore": "api.md\n"},
        {"api.md": "is_now_ignored"},
    ),
    quiet(
        "a page as it is built",
        "full",
        {"README.md": "[a](setup.html)", "setup.md": "a"},
        {},
        {"setup.html": "may_be_a_built_page"},
    ),
    quiet(
        "written by a plugin of the site",
        "full",
        {"mkdocs.yml": "plugins: [gen-files]\n", "docs/index.md": "[a](reference/api.md)"},
        {},
        {"reference/api.md": "may_be_generated"},
    ),
    quiet(
        "copied from another project",
        "full",
        "".join(f"[a]({n}.md)\n" for n in range(8)),
        {},
        {f"{n}.md": "most_links_are_dead" for n in range(8)},
    ),
    project=SPRIG,
)


@each(ROWS)
def test_row(row, tmp_path):
    verify(row, tmp_path)
