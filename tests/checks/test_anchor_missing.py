from checks.rows import each, quiet, reports, rows_of, verify
from checks.samples import fenced
from scans import play, table

MKDOCS = {"mkdocs.yml": "site_name: Tally\n"}
SPHINX = {"docs/conf.py": 'project = "Tally"\n'}


def setup(*parts):
    return {"docs/setup.md": "# Setup\n\n" + "".join(f"{part}\n\nText.\n\n" for part in parts)}


def project(fragment, *parts):
    return {"docs/index.md": f"See [this](setup.md#{fragment}).\n", **setup(*parts)}


FIRST = project("first-run", "## First run")
RENAMED = setup("## Getting started")

ROWS = rows_of(
    "anchor-missing",
    reports("renamed", "edit", FIRST, RENAMED, "docs/index.md:1 docs/setup.md#first-run"),
    reports(
        "now only in a code block",
        "edit",
        FIRST,
        setup(fenced("## First run")),
        "docs/index.md:1 docs/setup.md#first-run",
    ),
    reports(
        "explicit id removed",
        "edit",
        project("start", '<a id="start"></a>'),
        RENAMED,
        "docs/index.md:1 docs/setup.md#start",
    ),
    reports(
        "second of two",
        "edit",
        project("usage-1", "## Usage", "## Usage"),
        setup("## Usage"),
        "docs/index.md:1 docs/setup.md#usage-1",
    ),
    reports(
        "code and punctuation",
        "edit",
        project("the---out-flag", "## The `--out` flag"),
        RENAMED,
        "docs/index.md:1 docs/setup.md#the---out-flag",
    ),
    reports(
        "percent-encoded",
        "edit",
        project("%E5%AE%89%E8%A3%85", "## 安装"),
        RENAMED,
        "docs/index.md:1 docs/setup.md#安装",
    ),
    reports(
        "by MkDocs' rule",
        "edit",
        MKDOCS | project("cafe-tea", "## Café & tea"),
        RENAMED,
        "docs/index.md:1 docs/setup.md#cafe-tea",
    ),
    reports(
        "by Sphinx's rule",
        "edit",
        SPHINX | project("first-run", "## 1. First run"),
        RENAMED,
        "docs/index.md:1 docs/setup.md#first-run",
    ),
    reports(
        "on a site, with an icon",
        "edit",
        MKDOCS | project("run", "## :material-cog: Run"),
        RENAMED,
        "docs/index.md:1 docs/setup.md#run",
    ),
    reports(
        "on the same page",
        "edit",
        {"README.md": "[Use](#use)\n\n## Use\n"},
        {"README.md": "[Use](#use)\n\n## Usage\n"},
        "README.md:1 README.md#use",
    ),
    reports("never there", "full", project("first-rnu", "## First run"), {}, "docs/index.md:1 docs/setup.md#first-rnu"),
    quiet(
        "another level, case and punctuation", "edit", FIRST, setup("### First Run!"), {"setup.md#first-run": "holds"}
    ),
    quiet(
        "kept as an HTML id",
        "edit",
        FIRST,
        setup('<a name="first-run"></a>\n\n## Start'),
        {"setup.md#first-run": "holds"},
    ),
    quiet(
        "kept as a heading's id",
        "edit",
        MKDOCS | FIRST,
        setup("## Start {#first-run}"),
        {"setup.md#first-run": "holds"},
    ),
    quiet(
        "a site leaves the new icon out",
        "edit",
        MKDOCS | FIRST,
        setup("## :rocket: First run"),
        {"setup.md#first-run": "holds"},
    ),
    quiet(
        "now included",
        "edit",
        MKDOCS | FIRST,
        setup('--8<-- "first.md"') | {"first.md": "## First run\n"},
        {"setup.md#first-run": "page has parts written at build time"},
    ),
    quiet("the link was changed too", "edit", FIRST, project("start", "## Start"), {"setup.md#start": "holds"}),
    quiet(
        "the whole file is gone",
        "edit",
        FIRST,
        {"docs/setup.md": False},
        {"setup.md#first-run": "not ours"},
        others=("docs/index.md:1 path-missing docs/setup.md",),
    ),
    quiet(
        "a heading of that name on another page",
        "edit",
        FIRST | {"a.md": "## First run\n"},
        {"a.md": "## Start\n"},
        {"setup.md#first-run": "holds"},
    ),
    quiet(
        "the file is new",
        "edit",
        {"docs/index.md": FIRST["docs/index.md"], "a.md": "## First run\n"},
        RENAMED | {"a.md": "## Other\n"},
        {"setup.md#first-run": "was_not_ours"},
    ),
    quiet(
        "already dead",
        "edit",
        project("first-run", "## First"),
        setup("## Second"),
        {"setup.md#first-run": "already false"},
    ),
    quiet(
        "a Sphinx label moved to another page",
        "edit",
        SPHINX | {"docs/a.md": "[Go](#start)\n\n(start)=\n## Run\n"},
        {"docs/a.md": "[Go](#start)\n", "docs/b.md": "(start)=\n## Run\n"},
        {"#start": "not ours"},
    ),
    quiet(
        "a line of code",
        "full",
        {"README.md": "[Here](tally.py#L3)\n", "tally.py": "pass\n"},
        {},
        {"tally.py#L3": "not ours"},
    ),
    quiet(
        "the top",
        "full",
        {"README.md": "[Up](#top) [Up](#readme) [Up](#)\n"},
        {},
        {"#top": "not ours", "#readme": "not ours"},
    ),
    quiet(
        "another site",
        "full",
        {"README.md": "[There](https://example.com/a.md#b)\n"},
        {},
        {"https://example.com/a.md#b": "not ours"},
    ),
    quiet(
        "a tooltip",
        "full",
        {"README.md": '<a href="#ideas-ann" title="Ideas">x</a>\n'},
        {},
        {"#ideas-ann": "is_an_html_tooltip"},
    ),
    quiet(
        "in a format whose ids are not all read",
        "full",
        {"a.md": "[Go](b.mdx#run)", "b.mdx": "<Steps />\n"},
        {},
        {"b.mdx#run": "page_may_have_more_ids"},
    ),
    reports(
        "a template's marks in code, and the word in brackets",
        "full",
        project("sail", fenced("echo ${{ inputs.port }}"), "Write `{{ name }}` (sailing ships only)."),
        {},
        "docs/index.md:1 docs/setup.md#sail",
    ),
    quiet(
        "a template may write it",
        "full",
        project("first-run", "{{ steps }}"),
        {},
        {"setup.md#first-run": "page_may_have_more_ids"},
    ),
    quiet(
        "other punctuation",
        "full",
        project("tea-cake", "## Tea & cake"),
        {},
        {"setup.md#tea-cake": "differs_only_in_punctuation"},
    ),
    quiet(
        "other punctuation, on a site",
        "edit",
        MKDOCS | FIRST,
        setup("## First_run"),
        {"setup.md#first-run": "heading is there under another slug rule"},
    ),
)


@each(ROWS)
def test_row(row, tmp_path):
    verify(row, tmp_path)


@table(
    "after, suggestion",
    ("renamed", RENAMED, "#getting-started was added; if it replaces #first-run, use it here."),
    ("moved", setup() | {"docs/run.md": "# First run\n"}, "The heading moved to docs/run.md."),
)
def test_suggests(tmp_path, after, suggestion):
    assert [finding.suggestion for finding in play(tmp_path, "edit", FIRST, after).findings] == [suggestion]


@table(
    "files, suggestion",
    ("nearly that heading", setup("## First runs"), "Did you mean #first-runs?"),
    ("a longer heading", setup("## First run on a server"), "Did you mean #first-run-on-a-server?"),
    ("on another page", setup() | {"docs/run.md": "# First run\n"}, "docs/run.md has that heading."),
    ("on two", setup() | dict.fromkeys(("a.md", "b.md"), "# First run\n"), "Update or remove this line."),
)
def test_suggests_from_todays_headings(tmp_path, files, suggestion):
    (finding,) = play(tmp_path, "full", FIRST | files, {}, checks=("anchor-missing",)).findings
    assert finding.suggestion == suggestion
