"""`docs-drift --related PAGE`: the code that each section speaks of."""

import pytest
from cli.tool_project import CLI, RENAME

PAGE = """\
Work starts in `sprig/cli.py`. See the [guide](docs/guide.md).

# Options

| Flag | Meaning |
| --- | --- |
| `--retries` | how often it tries |
| `--output-dir` | where it writes |
| `--colour` | how it looks |

## Manners

Be kind.

## Inside

`TwigStore.prune()` and `fetch_twigs` do the work, and `lost_twigs` is elsewhere.
Run `sprig --retries 2`.
"""
STORE = "class TwigStore:\n    def prune(self):\n        pass\n\n\ndef fetch_twigs():\n    pass\n"
FILES = {"AGENTS.md": PAGE, "sprig/store.py": STORE}


def with_flags(*definitions):
    rows = "".join(f"    parser.add_argument({definition})\n" for definition in definitions)
    return CLI.replace("    start(", f"{rows}    start(")


def table_of(*names):
    return "# Options\n\n| Flag | Meaning |\n| --- | --- |\n" + "".join(f"| `{name}` | some |\n" for name in names)


def test_each_section_has_its_families_and_names(project, report):
    project(FILES)
    found = report("--related", "AGENTS.md")
    top, options, inside = found["sections"]
    assert (found["more_sections"], "related" in found) == (0, False)
    assert (top["title"], top["names"]) == ("", [{"name": "sprig/cli.py", "code": "sprig/cli.py", "doc_line": 1}])
    assert (options["title"], options["doc"], options["end_line"], options["names"]) == (
        "Options",
        "AGENTS.md:3",
        10,
        [],
    )
    (family,) = options["families"]
    assert (family["kind"], family["doc_line"], family["other_entries"]) == ("flag", 7, ["--colour"])
    assert [(one["name"], one["code"], one["doc_line"]) for one in family["members"]] == [
        ("--output-dir", "sprig/cli.py:7", 8),
        ("--retries", "sprig/cli.py:8", 7),
        ("--verbose", "sprig/cli.py:9", None),
    ]
    assert family["members"][1]["default"] == "5"
    assert inside["names"] == [
        {"name": "TwigStore.prune", "code": "sprig/store.py:2", "doc_line": 17},
        {"name": "fetch_twigs", "code": "sprig/store.py:6", "doc_line": 17},
        {"name": "--retries", "code": "sprig/cli.py:8", "doc_line": 18, "default": "5"},
    ]


def test_text_and_markdown(project, drift):
    project(FILES)
    text = drift("--related", "AGENTS.md").out
    assert "  AGENTS.md:3-10 Options\n    For the list at line 7, each flag:\n" in text
    assert "      --retries = 5  sprig/cli.py:8\n" in text
    assert "sprig/cli.py:9  not in the list\n      Also in the list: --colour\n" in text
    markdown = drift("--related", "AGENTS.md", "--format", "markdown").out
    assert "- **`AGENTS.md:3-10`** Options\n" in markdown
    assert "`--retries` = `5` (`sprig/cli.py:8`)" in markdown


def test_several_pages_and_no_git(project, report):
    project(FILES)
    sections = report("--related", "--no-git", "README.md", "AGENTS.md")["sections"]
    assert [section["doc"] for section in sections] == ["README.md:1", "AGENTS.md:1", "AGENTS.md:3", "AGENTS.md:15"]


def test_with_a_change_a_page_gets_passages_as_ever(project, report):
    project(FILES, RENAME)
    found = report("--related", "--since", "HEAD", "README.md")
    assert "sections" not in found
    assert {passage["doc"].partition(":")[0] for passage in found["related"]} == {"README.md"}


def test_a_page_that_names_no_code_says_so(project, drift):
    project()
    assert "No list, name or path on the page was found in the code" in drift("--related", "docs/guide.md").out


def test_plain_words_that_a_function_shares_are_no_list_of_it(project, report):
    page = "# Notes\n\n## Key\n\nText.\n\n## Entry\n\nText.\n"
    project({"AGENTS.md": page, "sprig/store.py": "def put_twig(key, entry):\n    pass\n"})
    assert report("--related", "AGENTS.md")["sections"] == []


@pytest.mark.parametrize(
    ("files", "note"),
    [
        ({"AGENTS.md": b"\0" * 20}, "AGENTS.md was skipped"),
        ({"AGENTS.md": PAGE, ".gitignore": "AGENTS.md\n"}, "AGENTS.md is ignored by git"),
    ],
)
def test_a_page_that_was_not_read_is_named(project, report, files, note):
    project(files)
    assert any(one.startswith(note) for one in report("--related", "AGENTS.md")["notes"])


@pytest.mark.parametrize("arguments", [[], ["docs"], ["README.md", "."]])
def test_it_needs_a_page(project, drift, arguments):
    project()
    status, _, err = drift("--related", *arguments)
    assert (status, "--related needs a page" in err) == (2, True)


@pytest.mark.parametrize("shape", ["text", "json", "markdown"])
def test_the_default_of_a_secret_is_masked(project, drift, shape):
    flags = with_flags('"--db-password", default="marmalade"', '"--token-lifetime", default="3600s"')
    page = table_of("--db-password", "--token-lifetime") + "\n# Use\n\nRun `sprig --db-password x`.\n"
    project({"sprig/cli.py": flags, "AGENTS.md": page})
    out = drift("--related", "AGENTS.md", "--format", shape).out
    assert ("marmalade" in out, out.count("[masked]"), "3600s" in out) == (False, 2, True)


def test_a_list_that_picks_a_few_of_many_gets_only_those(project, report):
    names = [f"--twig-{number}" for number in range(30)]
    project({"sprig/cli.py": with_flags(*map(repr, names)), "AGENTS.md": table_of(*names[:3])})
    (family,) = report("--related", "AGENTS.md")["sections"][0]["families"]
    assert ([member["name"] for member in family["members"]], family["more_members"]) == (names[:3], 30)


def test_of_two_spellings_the_list_has_its_own(project, report):
    store = "class TwigStore:\n" + "".join(
        f"    def {name}(self): ...\n" for name in ("add_twig", "addTwig", "cut_twig")
    )
    project({"sprig/store.py": store, "AGENTS.md": "# TwigStore\n\n- `add_twig`\n- `cut_twig`\n"})
    (family,) = report("--related", "AGENTS.md")["sections"][0]["families"]
    assert {one["name"]: one["doc_line"] for one in family["members"]} == {
        "add_twig": 3,
        "addTwig": None,
        "cut_twig": 4,
    }


def test_a_large_family_and_a_long_page_are_cut_with_a_count(project, report, drift):
    names = [f"--twig-{number}" for number in range(100)]
    project({"sprig/cli.py": with_flags(*map(repr, names)), "AGENTS.md": "\n".join([table_of(*names[:70])] * 7)})
    (family,) = report("--related", "AGENTS.md")["sections"][6]["families"]
    assert (len(family["members"]), family["more_members"]) == (80, 23)
    text = drift("--related", "AGENTS.md").out
    assert (text.count("and 23 more members"), "2 more from AGENTS.md:376 on" in text) == (5, True)
    markdown = drift("--related", "AGENTS.md", "--format", "markdown").out
    assert len(markdown) < 65_536 and "more from `AGENTS.md:" in markdown


def test_a_password_of_digits_is_no_amount(project, drift):
    flags = with_flags('"--password-for-admin", default="73920481"', '"--token-lifetime", default=86400')
    project({"sprig/cli.py": flags, "AGENTS.md": table_of("--password-for-admin", "--token-lifetime")})
    out = drift("--related", "AGENTS.md").out
    assert ("73920481" in out, "86400" in out) == (False, True)
