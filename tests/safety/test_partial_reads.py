"""A reader that stops at one of its limits has the file named in the report."""

import pytest
from repos import commit, make_repo, write

from docsdrift.model import sizes
from docsdrift.project.cache import Cache
from docsdrift.project.files import File
from docsdrift.repo import history
from docsdrift.repo.git import Git
from docsdrift.service import Request, Service

# A file's name, its text for a count, and a count that is just within the limit.
GROWING = {
    "getopts": ("run.sh", lambda count: 'while getopts "a" o; do :; done\n' * count, 50),
    "aliases": ("a.js", lambda count: "".join(f"const e{n} = process.env;\n" for n in range(count)), 8),
    "nesting": ("a.rst", lambda count: "".join(f"{'   ' * n}.. note::\n\n" for n in range(count)), 12),
    "columns": ("a.rst", lambda count: "\n".join(["== " * count, "ab " * count, "== " * count, ""]), 40),
    "paragraph": ("a.md", lambda count: "The default of `--a` is 3. " + "word " * count, 3990),
}


@pytest.mark.parametrize(("path", "text", "most"), GROWING.values(), ids=GROWING)
def test_a_file_is_named_only_past_the_limit_and_also_when_it_comes_from_the_cache(path, text, most):
    cache = Cache()

    def failure(count):
        is_doc = path.endswith((".md", ".rst"))
        file = File(path, text(count).encode(), "doc" if is_doc else "code", cache)
        _ = file.claims if is_doc else file.facts
        return file.failure

    assert failure(most) is None
    for _ in range(2):
        assert failure(most + 10).reason.startswith("was read only in part: it has more than ")


def test_an_oversized_python_file_is_named_and_its_defaults_are_still_checked(tmp_path, monkeypatch):
    monkeypatch.setattr(sizes, "MAX_SIZE_READ_WHOLE", 500)
    code = (
        "import argparse\ndef main():\n    parser = argparse.ArgumentParser(prog='sprig')\n"
        "    parser.add_argument('--tries', default=0)\n    tune(parser)\n"
        "def tune(parser):\n    parser.set_defaults(tries=3)\n"
        f"def busy(a):\n    return [{'a, ' * 500}]\n"
    )
    root = make_repo(tmp_path, {"cli.py": code, "README.md": "| Option | Default |\n| - | - |\n| `--tries` | `3` |\n"})
    write(root, {"cli.py": code.replace("tries=3", "tries=9")})
    result = Service().scan(Request((str(root),), "HEAD")).result
    assert [finding.name for finding in result.findings] == ["--tries"]
    assert result.skipped == (("cli.py", "was read only in part: it has more than 500 words, marks and lines"),)


def test_a_python_file_that_grows_past_the_limit_is_named_and_loses_no_function(tmp_path, monkeypatch):
    monkeypatch.setattr(sizes, "MAX_SIZE_READ_WHOLE", 500)
    code = "def fold_sails(mast):\n    return mast\n"
    page = "Call `fold_sails()`.\n\n```python\nfrom sprig import fold_sails\nfold_sails(mast=1)\n```\n"
    root = make_repo(tmp_path, {"sprig/__init__.py": code, "README.md": page})
    write(root, {"sprig/__init__.py": f"{code}\n\ndef busy(a):\n    return [{'a, ' * 500}]\n"})
    result = Service().scan(Request((str(root),), "HEAD")).result
    assert (result.findings, [path for path, _ in result.skipped]) == ((), ["sprig/__init__.py"])
    assert not [lead for lead in result.leads if "left the code" in lead.why]


@pytest.mark.parametrize("folder", ["", "docs/old/"])
def test_history_finds_more_files_than_one_command_can_name(tmp_path, folder):
    paths = [f"{folder}{number}.md" for number in range(history.MAX_PATHS + 20)]
    root = make_repo(tmp_path, {"kept": ""})
    write(root, dict.fromkeys([*paths, "other"], "text"))
    commit(root)
    assert set(history.arrivals(Git(str(root)), paths)) == set(paths)
    for path in paths:
        (root / path).unlink()
    commit(root)
    assert {path for _, path in history.deletions(Git(str(root)), paths)} == set(paths)


def test_a_link_in_a_late_section_about_the_past_is_not_claimed():
    text = "# Page\n\n" + "## Removed options\n\n[a](gone.md)\n\n## Use\n\n" * 120 + "[b](now.md)\n"
    assert [claim.name for claim in File("a.md", text.encode(), "doc", Cache()).claims] == ["now.md"]
