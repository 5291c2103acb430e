from repos import make_repo
from scans import table

from docsdrift.model.scan_options import ScanOptions
from docsdrift.project.cache import Cache
from docsdrift.project.project import Project
from docsdrift.project.store import FileStore
from docsdrift.project.today import Standing, is_front_page, standing_of
from docsdrift.repo.trees import WorkTree

RECORD, UNLINKED, TODAY = Standing
PAGE = "notes/horn.md"
SMALL = {"README.md": "See [the guide](docs/guide.md).\n", "docs/guide.md": "# Guide\n", PAGE: "# Horn\n"}
LARGE = SMALL | {f"docs/part-{number}.md": "# Part\n" for number in range(10)}
TICKED = "# Horn\n\n- [x] Sound it\n- [ ] Mute it\n"


def standing(tmp_path, files, path, line=1):
    work = WorkTree.around(str(make_repo(tmp_path, files)))
    project = Project(work, FileStore(work, ScanOptions(), Cache()))
    return standing_of(project.file(path), line, project)


@table(
    "files, expected",
    ("nothing leads to it", LARGE, UNLINKED),
    ("only an unlinked page does", LARGE | {"notes/bell.md": "[horn](horn.md)"}, UNLINKED),
    ("a link to its namesake", LARGE | {"docs/guide.md": "[horn](horn.md)", "docs/horn.md": ""}, UNLINKED),
    ("by way of another page", LARGE | {"docs/guide.md": "[horn](../notes/horn.md#use)"}, TODAY),
    ("a link without the ending", LARGE | {"docs/guide.md": "[horn](../notes/horn)"}, TODAY),
    ("a link to its folder", LARGE | {"docs/guide.md": "[notes](../notes/)"}, TODAY),
    ("its address", LARGE | {"docs/guide.md": f"[a](https://github.com/ann/ferry/blob/main/{PAGE})"}, TODAY),
    ("an agent's page names it", LARGE | {"AGENTS.md": "Read @notes/horn.md first."}, TODAY),
    ("its folder's README links to it", LARGE | {"notes/README.md": "[horn](horn.md)"}, TODAY),
    ("a site publishes it", LARGE | {"mkdocs.yml": "docs_dir: notes\n"}, TODAY),
    ("a tool loads it", LARGE | {PAGE: "---\ndescription: Sound the horn\n---\n"}, TODAY),
    ("a small project", SMALL, TODAY),
    ("a README that links to no page", LARGE | {"README.md": "[Help](CONTRIBUTING.md)", "CONTRIBUTING.md": ""}, TODAY),
    ("ticked steps", SMALL | {PAGE: TICKED}, RECORD),
    ("ticked steps in a linked folder", LARGE | {PAGE: TICKED, "docs/guide.md": "[notes](../notes)"}, RECORD),
    ("ticks on a linked page", LARGE | {PAGE: TICKED, "docs/guide.md": "[horn](../notes/horn.md)"}, TODAY),
    ("ticks in a sample", SMALL | {PAGE: f"```\n{TICKED}```\n"}, TODAY),
)
def test_the_standing_of_a_page(tmp_path, files, expected):
    assert standing(tmp_path, files, PAGE) == expected


@table("path", ("at the root", "README.md"), ("in a folder", "notes/README.md"), ("a rule", ".ferry/rules/horn.md"))
def test_a_checklist_where_readers_start_is_no_record(tmp_path, path):
    assert standing(tmp_path, LARGE | {path: TICKED}, path) == TODAY


@table(
    "heading, expected",
    ("the release comes first", "v2.1: Faster sailing", RECORD),
    ("with its word", "🎉 Version 2.1.0 highlights", RECORD),
    ("what it brought", "Fixed in v2.1", RECORD),
    ("a feature's date", "Horns (new in v2.1)", TODAY),
    ("from then on", "Setup for v2.1+", TODAY),
    ("and later", "Version 2.1 and later", TODAY),
    ("another product", "Using TLS v1.3", TODAY),
    ("a chapter's number", "2.1.3 Horns", TODAY),
)
def test_a_heading_that_names_a_release(tmp_path, heading, expected):
    files = {"README.md": f"# Ferry\n\n## {heading}\n\n### Horn\n\nText.\n\n## Use\n\nText.\n"}
    assert standing(tmp_path / "a", files, "README.md", line=7) == expected
    assert standing(tmp_path / "b", files, "README.md", line=11) == TODAY


def test_front_pages():
    front = ["README.rst", ".github/README.md", "web/AGENTS.md", ".github/copilot-instructions.md", "a/SKILL.md"]
    front += [".cursor/rules/a.mdc", ".ferryrules/a.md", ".github/instructions/a.instructions.md"]
    others = ["web/README.md", "docs/agents.md", "docs/rules/a.md", ".ferry/plans/a.md", "CONTRIBUTING.md"]
    assert list(filter(is_front_page, front + others)) == front
