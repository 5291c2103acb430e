from checks.extra_cases import fenced, found, scan, table

CHECK = "anchor-missing"
MKDOCS = {"mkdocs.yml": "site_name: Tally\n"}
SPHINX = {"docs/conf.py": 'project = "Tally"\n'}


def setup(*parts):
    return {"docs/setup.md": "# Setup\n\n" + "".join(f"{part}\n\nText.\n\n" for part in parts)}


def project(fragment, *parts):
    return {"docs/index.md": f"See [this](setup.md#{fragment}).\n", **setup(*parts)}


def dead(fragment):
    return [f"docs/index.md:1 docs/setup.md#{fragment}"]


FIRST = project("first-run", "## First run")
RENAMED = setup("## Getting started")


@table(
    "mode, before, after, expected",
    ("renamed", "edit", FIRST, RENAMED, dead("first-run")),
    ("now only in a code block", "edit", FIRST, setup(fenced("## First run")), dead("first-run")),
    ("explicit id removed", "edit", project("start", '<a id="start"></a>'), RENAMED, dead("start")),
    ("second of two", "edit", project("usage-1", "## Usage", "## Usage"), setup("## Usage"), dead("usage-1")),
    ("code and punctuation", "edit", project("the---out-flag", "## The `--out` flag"), RENAMED, dead("the---out-flag")),
    ("percent-encoded", "edit", project("%E5%AE%89%E8%A3%85", "## 安装"), RENAMED, dead("安装")),
    ("by MkDocs' rule", "edit", MKDOCS | project("cafe-tea", "## Café & tea"), RENAMED, dead("cafe-tea")),
    ("by Sphinx's rule", "edit", SPHINX | project("first-run", "## 1. First run"), RENAMED, dead("first-run")),
    ("on a site, with an icon", "edit", MKDOCS | project("run", "## :material-cog: Run"), RENAMED, dead("run")),
    (
        "on the same page",
        "edit",
        {"README.md": "[Use](#use)\n\n## Use\n"},
        {"README.md": "[Use](#use)\n\n## Usage\n"},
        ["README.md:1 README.md#use"],
    ),
    ("never there", "plain", project("first-rnu", "## First run"), {}, dead("first-rnu")),
)
def test_reports(tmp_path, mode, before, after, expected):
    assert found(tmp_path, CHECK, mode, before, after) == expected


@table(
    "mode, before, after",
    ("another level, case and punctuation", "edit", FIRST, setup("### First Run!")),
    ("kept as an HTML id", "edit", FIRST, setup('<a name="first-run"></a>\n\n## Start')),
    ("kept as a heading's id", "edit", MKDOCS | FIRST, setup("## Start {#first-run}")),
    ("a site leaves the new icon out", "edit", MKDOCS | FIRST, setup("## :rocket: First run")),
    ("now included", "edit", MKDOCS | FIRST, setup('--8<-- "first.md"') | {"first.md": "## First run\n"}),
    ("the link was changed too", "edit", FIRST, project("start", "## Start")),
    ("the whole file is gone", "edit", FIRST, {"docs/setup.md": False}),
    ("a heading of that name on another page", "edit", FIRST | {"a.md": "## First run\n"}, {"a.md": "## Start\n"}),
    (
        "the file is new",
        "edit",
        {"docs/index.md": FIRST["docs/index.md"], "a.md": "## First run\n"},
        RENAMED | {"a.md": "## Other\n"},
    ),
    ("already dead", "edit", project("first-run", "## First"), setup("## Second")),
    (
        "a Sphinx label moved to another page",
        "edit",
        SPHINX | {"docs/a.md": "[Go](#start)\n\n(start)=\n## Run\n"},
        {"docs/a.md": "[Go](#start)\n", "docs/b.md": "(start)=\n## Run\n"},
    ),
    ("a line of code", "plain", {"README.md": "[Here](tally.py#L3)\n", "tally.py": "pass\n"}, {}),
    ("the top", "plain", {"README.md": "[Up](#top) [Up](#readme) [Up](#)\n"}, {}),
    ("another site", "plain", {"README.md": "[There](https://example.com/a.md#b)\n"}, {}),
    ("a tooltip", "plain", {"README.md": '<a href="#ideas-ann" title="Ideas">x</a>\n'}, {}),
    ("a template may write it", "plain", project("first-run", "{{ steps }}"), {}),
)
def test_stays_quiet(tmp_path, mode, before, after):
    assert found(tmp_path, CHECK, mode, before, after) == []


@table(
    "after, suggestion",
    ("renamed", RENAMED, "#getting-started was added; if it replaces #first-run, use it here."),
    ("moved", setup() | {"docs/run.md": "# First run\n"}, "The heading moved to docs/run.md."),
)
def test_suggests(tmp_path, after, suggestion):
    assert [finding.suggestion for finding in scan(tmp_path, CHECK, "edit", FIRST, after).findings] == [suggestion]
