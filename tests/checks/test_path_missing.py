import pytest
from checks.rows import each, leads, quiet, reports, rows_of, verify
from checks.samples import SPRIG
from repos import git, write
from scans import full_scan, lines, play, set_up, since_head, table

JEKYLL = {"site/_config.yml": "title: x\n", "site/docs/a.md": "{% include tip.md %}\n"}
TIP = {"site/_includes/tip.md": "Tip.\n"}
PRIMER = {"text/primer.md": "[a](./gone.md)\n"}
WITH_A_LIVE_LINK = {"text/primer.md": "[a](./gone.md) [b](b.md)\n", "text/b.md": "b"}
EMBEDDED = {"main.rs": 'const PRIMER: &str = include_str!("text/primer.md");\n'}
FIGURE = {"pages/a.md": "![](gear.svg) [b](b.md)", "pages/b.md": "b", "figures/gear.svg": "<svg/>"}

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
    reports("another link works from here", "full", WITH_A_LIVE_LINK | EMBEDDED, {}, "text/primer.md:1 text/gone.md"),
    reports(
        "another page links to this one",
        "full",
        PRIMER | {"README.md": "[p](text/primer.md)"},
        {},
        "text/primer.md:1 text/gone.md",
    ),
    leads("nothing shows that it is read where it lies", "full", PRIMER, {}, "text/primer.md:1 text/gone.md"),
    reports(
        "a script makes another file of that name",
        "full",
        {"README.md": "[a](docs/maps.md)", "publish.sh": "cp a.md site/maps.md\n# cp a.md docs/maps.md\n"},
        {},
        "README.md:1 docs/maps.md",
    ),
    reports(
        "only the site's navigation spells it",
        "full",
        {"mkdocs.yml": "nav: [sea/maps.md]\n", "docs/index.md": "[a](sea/maps.md)"},
        {},
        "docs/index.md:1 docs/sea/maps.md",
    ),
    quiet(
        "a workflow copies it in",
        "full",
        {"README.md": "[a](docs/maps.md)", ".github/workflows/site.yml": "run: cp charts/maps.md docs/\n"},
        {},
        {"docs/maps.md": "may_be_made_by_a_script"},
    ),
    quiet(
        "a rule for an agent links from the root",
        "full",
        {".ferry/rules/a.md": "[b](.ferry/rules/b.md) [b](b.md)", ".ferry/rules/b.md": "b"},
        {},
        {".ferry/rules/b.md": "holds"},
    ),
    quiet(
        "an unknown generator builds a page into a folder",
        "full",
        {"pages/a.md": "---\ntitle: A\n---\n![](../gear.svg)", "pages/gear.svg": "<svg/>"},
        {},
        {"../gear.svg": "holds"},
    ),
    quiet(
        "VitePress rewrites the addresses",
        "full",
        {"docs/.vitepress/config.mts": "export default { rewrites: moves }", "docs/en/a.md": "[b](./b.md)"},
        {},
        {"./b.md": "is_a_sites_address"},
    ),
    reports("at the root", "full", {"TEAM.md": "[a](RULES.md)"}, {}, "TEAM.md:1 RULES.md"),
    leads("among links to folders", "full", {"docs/a.md": "[a](../gone/) [b](../docs/)"}, {}, "docs/a.md:1 gone"),
    quiet(
        "from the top of an unknown generator's site",
        "full",
        {"docs/a.md": "[b](/docs/b.md)", "docs/docs/b.md": ""},
        {},
        {"/docs/b.md": "works_from_a_folder_above"},
    ),
    quiet(
        "a built page that moved",
        "history",
        {"doc/conf.py": "", "doc/a.rst": "`Set up <setup.html>`_", "doc/setup.rst": "Setup"},
        {"doc/setup.rst": False, "doc/how/setup.rst": "Setup"},
        {"setup.html": "host_may_redirect_it"},
    ),
    quiet(
        "a theme's file",
        "full",
        {"mkdocs.yml": "", "docs/a.md": "![icon](img/icon.png)", "themes/plain/img/icon.png": b"x"},
        {},
        {"img/icon.png": "theme_may_provide_it"},
    ),
    quiet(
        "an address on a site that is built elsewhere",
        "full",
        {"docs/a.md": "[a](../setup/) [b](setup.md)", "docs/setup.md": "b"},
        {},
        {"../setup/": "may_be_a_name"},
    ),
    reports("a bare name on the front page", "full", "[MIT](LICENSE)", {}, "README.md:1 LICENSE"),
    leads("an image, with no Doxygen", "full", FIGURE, {}, "pages/a.md:1 pages/gear.svg"),
    quiet(
        "nothing shows where it is read",
        "full",
        {"parts/primer.md": "[a](./gone.md)"},
        {},
        {"./gone.md": "page_may_be_read_elsewhere"},
    ),
    quiet(
        "compiled into the program",
        "full",
        PRIMER | EMBEDDED | {"README.md": "[p](text/primer.md)"},
        {},
        {"./gone.md": "page_may_be_read_elsewhere"},
    ),
    quiet(
        "published as a copy in which the link works",
        "full",
        WITH_A_LIVE_LINK | EMBEDDED | {"docs/primer.md": "[a](./gone.md)", "docs/gone.md": "g"},
        {},
        {"./gone.md": "holds, page_is_copied_elsewhere"},
    ),
    quiet(
        "Doxygen's IMAGE_PATH",
        "full",
        FIGURE | {"Doxyfile": "IMAGE_PATH = figures\n"},
        {},
        {"gear.svg": "is_on_the_image_path"},
    ),
    quiet(
        "names of a symbol and of a wiki's page",
        "full",
        {"docs/a.md": "[a](sprig.filters) [b](fn@crate::sync) [c](Setup) [d](b.md)", "docs/b.md": "b"},
        {},
        dict.fromkeys(("sprig.filters", "fn@crate::sync", "Setup"), "may_be_a_name"),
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
        {"docs/README.md": "[b](/docs/en/sdk/overview)"},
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
        {"a/b/README.md": "[d](../tree/HEAD/README.md)"},
        {},
        {"../tree/HEAD/README.md": "link_is_a_placeholder"},
    ),
    quiet(
        "a theme's include",
        "full",
        JEKYLL | {"README.md": "[a](site/docs/a.md)"},
        {},
        {"tip.md": "is_included_from_a_search_path"},
    ),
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
        {"logo.svg": "page_is_copied_elsewhere"},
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


@table(
    "files, confidence",
    ("the host shows the page", {"README.md": "[a](gone.md)"}, "high"),
    ("another of its links works", WITH_A_LIVE_LINK, "high"),
    ("an address that works in no folder", {"text/a.md": "[a](www.example.com/a)"}, "high"),
    ("its site links by file", {"mkdocs.yml": "", "docs/a.md": "![](gone.png)"}, "high"),
)
def test_confidence_from_the_tree(tmp_path, files, confidence):
    (finding,) = play(tmp_path, "full", SPRIG | files, {}).findings
    assert finding.confidence == confidence


@pytest.mark.parametrize("mode", ["edit", "history"])
@pytest.mark.parametrize("new", ["notes/guide.md", "notes/tour.md"])
def test_a_page_moved_away_from_its_targets(tmp_path, mode, new):
    page = "".join(f"[a](parts/{n}.md)\n" for n in range(8)) + "[never there](never.md)\n"
    targets = {f"parts/{n}.md": "text" for n in range(8)}
    findings = play(tmp_path, mode, SPRIG | targets | {"guide.md": page}, {"guide.md": False, new: page}).findings
    assert {(finding.doc.path, finding.evidence) for finding in findings} == {(new, mode)}
    fixes = sorted(fix.new for finding in findings for fix in finding.replacements)
    assert fixes == [f"../{target}" for target in targets]
    assert len(findings) == len(targets)


def test_a_page_that_went_in_the_same_commit_is_no_origin_without_the_link(tmp_path):
    before = SPRIG | {"guide.md": "Other text.\n", "b.md": "b"}
    result = play(tmp_path, "history", before, {"guide.md": False, "docs/guide.md": "[b](b.md)\n"})
    assert (result.findings, [lead.source for lead in result.in_doubt]) == ((), ["has_no_proof"])


def test_history_gives_no_lead_for_a_file_that_a_build_now_makes(tmp_path):
    before = SPRIG | {"README.md": "[a](api.md)", "api.md": "a"}
    result = play(tmp_path, "history", before, {"api.md": False, ".gitignore": "api.md\n"})
    assert (result.findings, result.in_doubt) == ((), ())


MKDOCS = {"mkdocs.yml": "site_name: x\n"}
WITH_BASE = {"mkdocs.yml": "markdown_extensions:\n  - pymdownx.snippets:\n      base_path:\n        - demo\n  - toc\n"}
SPHINX = {"docs/conf.py": ""}
VITEPRESS = {"docs/.vitepress/config.ts": ""}
ANTORA = "docs/modules/ROOT"
OURS = "https://github.com/example/sprig"
RAW = "https://raw.githubusercontent.com/example/sprig"
BADGE = "https://img.shields.io/github/actions/workflow/status/example/sprig"
WORKFLOW = ".github/workflows"


@table(
    "site, page, text, old, new, fixed",
    ("a snippet", MKDOCS, "docs/a.md", '--8<-- "x/b.py:part"', "x/b.py", "y/b.py", "y/b.py"),
    ("a snippet below base_path", WITH_BASE, "docs/a.md", '--8<-- "b.py"', "demo/b.py", "demo/y/b.py", "y/b.py"),
    ("a snippet that left base_path", WITH_BASE, "docs/a.md", '--8<-- "b.py"', "demo/b.py", "docs/b.py", None),
    ("mdBook", {"book.toml": ""}, "src/a.md", "{{#include x/b.rs:2}}", "src/x/b.rs", "x/b.rs", "../x/b.rs"),
    ("rst", SPHINX, "docs/a.rst", ".. literalinclude:: x/b.py", "docs/x/b.py", "x/b.py", "../x/b.py"),
    ("rst from the top", SPHINX, "docs/g/a.rst", ".. include:: /b.txt", "docs/b.txt", "docs/x/b.txt", "/x/b.txt"),
    ("a toctree", SPHINX, "docs/a.rst", ".. toctree::\n\n   b\n", "docs/b.rst", "docs/x/c.rst", "x/c"),
    ("a role", SPHINX, "docs/a.rst", "See :doc:`b`.", "docs/b.rst", "docs/x/c.rst", "x/c"),
    ("AsciiDoc", {}, "docs/a.adoc", "include::x/b.txt[]", "docs/x/b.txt", "x/b.txt", "../x/b.txt"),
    (
        "Antora",
        {},
        f"{ANTORA}/pages/a.adoc",
        "include::example$b.py[]",
        f"{ANTORA}/examples/b.py",
        "examples/b.py",
        None,
    ),
    ("VitePress", VITEPRESS, "docs/g/a.md", "<<< @/x/b.js{2}", "docs/x/b.js", "docs/y/b.js", "@/y/b.js"),
    ("a link to our file", {}, "README.md", f"[b]({OURS}/blob/main/x/b.py#L3)", "x/b.py", "y/b.py", "y/b.py"),
    ("a bare address", {}, "README.md", f"Get {RAW}/refs/heads/main/b.sh.", "b.sh", "x/b.sh", "x/b.sh"),
    ("a link to our folder", {}, "README.md", f"[b]({OURS}/tree/HEAD/demo/)", "demo/b.py", "y/b.py", "y"),
    ("a badge", {}, "README.md", f"![]({BADGE}/a.yml?branch=main)", f"{WORKFLOW}/a.yml", f"{WORKFLOW}/b.yml", "b.yml"),
)
def test_a_moved_file_is_reported_with_its_fix(tmp_path, site, page, text, old, new, fixed):
    before = SPRIG | site | {page: text, old: "content\n"}
    (finding,) = play(tmp_path, "edit", before, {old: False, new: "content\n"}).findings
    assert (finding.check, finding.doc.path) == ("path-missing", page)
    assert [fix.new for fix in finding.replacements] == ([fixed] if fixed else [])


@table(
    "text",
    ("an include below base_path", '--8<-- "b.py"'),
    ("an address", f"[b]({OURS}/blob/main/demo/b.py)"),
)
def test_only_a_change_under_review_proves(tmp_path, text):
    before = SPRIG | WITH_BASE | {"docs/a.md": text, "demo/b.py": "content\n"}
    assert lines(play(tmp_path / "a", "history", before, {"demo/b.py": False})) == []
    uncommitted = full_scan(set_up(tmp_path / "b", "edit", before, {"demo/b.py": False}))
    assert lines(uncommitted) == ["docs/a.md:1 path-missing demo/b.py"]


def test_the_remote_says_which_repository_and_branch_this_is(tmp_path):
    links = "".join(f"[b](https://gitlab.com/ann/ferry/-/blob/{branch}/b.py)\n" for branch in ("next", "stable"))
    root = set_up(tmp_path, "edit", {"README.md": links, "b.py": "content\n"}, {"b.py": False})
    assert lines(since_head(root)) == []
    git(root, "remote", "add", "origin", "git@gitlab.com:Ann/ferry.git")
    write(root, {".git/refs/remotes/origin/HEAD": "ref: refs/remotes/origin/next\n"})
    assert lines(since_head(root)) == ["README.md:1 path-missing b.py"]


@table(
    "manifest, text",
    ("npm's shorthand", "package.json", '{"name": "x", "repository": "ann/ferry"}'),
    ("npm", "package.json", '{"name": "x", "repository": {"url": "git+https://github.com/ann/ferry.git"}}'),
    ("Cargo", "Cargo.toml", '[package]\nname = "x"\nrepository = "https://github.com/ann/ferry"\n'),
    ("setup.py", "setup.py", 'setup(\n    name="x",\n    url="https://github.com/ann/ferry",\n)\n'),
    ("Go", "go.mod", "module github.com/ann/ferry/v2\n"),
)
def test_a_manifest_says_which_repository_this_is(tmp_path, manifest, text):
    before = {manifest: text, "README.md": "[b](https://github.com/ann/ferry/blob/main/b.py)", "b.py": "content\n"}
    assert lines(play(tmp_path, "edit", before, {"b.py": False})) == ["README.md:1 path-missing b.py"]
