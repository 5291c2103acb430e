"""After `--diff | git apply`, the finding is gone, no new one appears, and all else is as it was.

Each page is put together at random from lines in which every stale span is marked, beside copies of the same words
that must stay. docutils and markdown-it-py say whether the markup is still what it was.
"""

import random
import re

import docutils.core
import pytest
from markdown_it import MarkdownIt
from repos import git, make_repo, write
from scans import lines, since_head

from docsdrift.repo.trees import WorkTree
from docsdrift.report.patch import make_patch

OLD = {"flag": "--landing-dir", "target": "test", "variable": "FERRY_HOME", "number": "3", "word": "out"}
NEW = {
    "flag": ["--to", "--destination", "--a-much-longer-name-than-any-cell-has-room-for"],
    "target": ["check", "t", "test-all"],
    "variable": ["FERRY_X", "FERRY_STATE_FOLDER"],
    "number": ["7", "30", "1000"],
    "word": ["in", "a|b", "a`b", "*x*", "_x_", "[x](y)", "#x", "<b>", "a b", "x_", "日本"],
}
FOLDERS = ["guide", "c#", "1) intro", "a b", "[x]", "100%", "ü"]
MARKDOWN = [
    "Run `make «target»` to test it; see `test/`.",
    "The test is `make «target»`, and again `make «target»`.",
    "```sh\nferry «flag» a && rsync --landing-dir b\n```",
    "```console\n$ «variable»=x ferry «flag»=3 --retries 3\n```",
    "> Pass `«flag»`, as in `ferry «flag» out`.",
    "## `«flag»`\n\nWhere things go.",
    "Set the variable «variable» first, not MY_FERRY_HOME_TOO.",
    "- `--retries` (default: «number»): 3 is plenty, 33 too many",
    "| Option | Since | Default |\n| --- | --- | --- |\n| `--retries` | 3 | _«number»_ |\n"
    "| `--mode` | out | `«word»` |",
    "| Option | Default | Note |\n| --- | --- | --- |\n| `--retries` | <code>«number»</code> | 3 |",
    '- `--mode`: out or in (default: "«word»")',
    "See [docs/g.md](«link»), and [the top](«link»#g).",
    '<a href="«link»">docs/g.md</a>',
]
RST = [
    "Run ``make «target»`` to test it.",
    "``«flag»``\n-----------------\n\nWhere things go.",
    "~~~~~~~~~~~~~~~~~~~~~~~~~~~~\nUsing ``«flag»`` now\n~~~~~~~~~~~~~~~~~~~~~~~~~~~~\n\nText.",
    ".. code:: sh\n\n   ferry «flag» a | tee --landing-dir",
    "+----------------------+-----------+\n| Option               | Default   |\n+======================+===========+\n"
    "| ``«flag»``    | é         |\n+----------------------+-----------+\n"
    "| ``--mode``           | ``«word»``   |\n+----------------------+-----------+",
    "==================== =======\nOption               Default\n==================== =======\n"
    "``«flag»``    none\n``--retries``        ``«number»``\n==================== =======",
    "Set the variable ``«variable»`` first.",
]


def code(names):
    return {
        "pyproject.toml": '[project]\nname = "ferry"\n[project.scripts]\nferry = "cli:main"\n',
        "Makefile": "{target}:\n\tpytest -q\n".format_map(names),
        "cli.py": 'import argparse, os\nhome = os.environ.get("{variable}")\n'
        "p = argparse.ArgumentParser(allow_abbrev=False)\n"
        'p.add_argument("{flag}")\np.add_argument("--retries", default={number})\n'
        'p.add_argument("--mode", default="{word}")\n'.format_map(names),
    }


def markup(path, text):
    """The kinds of element that a real parser finds, in order. docutils raises at a malformed table or title."""
    if path.endswith(".rst"):
        settings = {"halt_level": 2, "report_level": 5, "syntax_highlight": "none"}
        return [node.tagname for node in docutils.core.publish_doctree(text, settings_overrides=settings).findall()]
    tokens = MarkdownIt("commonmark").enable("table").parse(text)
    return [one.type for token in tokens for one in (token, *(token.children or ()))]


def only_spans_changed(template, text, is_rst):
    """Each marked span may hold anything. In reStructuredText, so may table padding and title rules."""
    pattern = re.sub("«[a-z]+»", "[^\n]+?", re.escape(template))
    if is_rst:
        pattern = re.sub(r"``(\\ )+(?=\\\||none)", "`` *", pattern)
        pattern = re.sub(r"(?m)^(\\[-~])\1+(?=\\$)", r"\1+", pattern)
    return bool(re.fullmatch(pattern, text))


@pytest.mark.parametrize("seed", range(40))
def test_a_patch_mends_the_claim_and_nothing_else(tmp_path, seed):
    chance = random.Random(seed)
    path, pieces = ("CONTRIBUTING.rst", RST) if seed % 2 else ("CONTRIBUTING.md", MARKDOWN)
    chosen = sorted(chance.sample(pieces, 5), key=lambda piece: not piece.startswith("~"))
    template = "\n\nMore.\n\n".join(chosen) + "\n"
    old_text = re.sub("«([a-z]+)»", lambda found: (OLD | {"link": "docs/g.md"})[found[1]], template)
    root = make_repo(tmp_path, code(OLD) | {path: old_text, "docs/g.md": "# G\n"})
    moved = {"docs/g.md": False, f"{chance.choice(FOLDERS)}/g.md": "# G\n"}
    write(root, code({kind: chance.choice(choices) for kind, choices in NEW.items()}) | moved)
    before = since_head(root)
    patch = make_patch(before.findings, WorkTree.around(str(root)))
    (tmp_path / "patch").write_bytes(patch.data)
    git(root, "apply", tmp_path / "patch")
    new_text, after = (root / path).read_text("utf-8"), since_head(root)
    assert patch.fixed, "nothing was tried"
    assert {finding.id for finding in after.findings} == {finding.id for finding, _ in patch.left}
    assert set(lines(after)) <= set(lines(before))
    assert only_spans_changed(template, new_text, path.endswith(".rst")), new_text
    assert markup(path, new_text) == markup(path, old_text), new_text
