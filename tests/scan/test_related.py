from checks.samples import pyproject
from repos import make_repo, write
from scans import diff_of, table

from docsdrift.related import related
from docsdrift.report.clean import PASSAGE_LIMIT, clean_passage

CLI = """\
import argparse
import os


def build():
    parser = argparse.ArgumentParser(prog="tally")
    parser.add_argument(
        "--max-rows",
        type=int,
    )
    parser.add_argument(
        "--force",
        type=bool,
    )
    return parser


def main(args, report):
    home = os.getenv("TALLY_HOME")
    print(home)


def _show(args, report):
    report.cut(args.max_rows)
    report.force(1)
    report.save(args.force)


def round_total(amount):
    check(amount)
    amount += 1  # up
    return None


def send(amount):
    log(amount)
    return None
"""
API = """\
from flask import Flask

app = Flask(__name__)


@app.get("/entries/<key>")
def entry(key):
    return find(key)


@app.get("/entries/latest")
def latest():
    return newest()
"""
GO = 'package main\n\nimport "net/http"\n\nfunc main() {\n\thttp.HandleFunc("GET /health", health)\n}\n'
HANDLER = "package main\n\nfunc health(w Writer) {\n\tw.Status(200)\n}\n"
README = """\
# Tally

`--max-rows` cuts the report.

`--force` overwrites it.

`TALLY_HOME` is where it goes.

`round_total` rounds up.

We send it as `send` in the form.

## GET /entries/:id

Returns one entry.

## Latest

```
GET /entries/latest
```

Returns the newest.

## Health

`GET /health` answers 200.
"""
PROJECT = {
    "pyproject.toml": pyproject("tally"),
    "README.md": README,
    "tally/cli.py": CLI,
    "tally/api.py": API,
    "main.go": GO,
    "health.go": HANDLER,
    "client/health.go": HANDLER.replace("200", "0"),
}


def passages(tmp_path, edits, files=(), limit=12, **options):
    files = PROJECT | dict(files)
    root = make_repo(tmp_path, files)
    for old, new in edits.items():
        (path,) = (path for path, text in files.items() if old in text and not path.endswith(".md"))
        files[path] = files[path].replace(old, new)
    write(root, files)
    return related(diff_of(root, **options), limit)


def holds(passage, line):
    return passage.doc.line <= line <= passage.end_line


@table(
    "old, new, expected",
    ("a flag's definition", "type=int", "type=float", "3 flag --max-rows tally/cli.py:8"),
    ("not the flag with a like line", "type=bool", "type=int", "5 flag --force tally/cli.py:12"),
    ("a use of a flag's value", "report.cut(", "report.pad(", "3 flag --max-rows tally/cli.py:24"),
    ("a use of a one-word flag", "args.force)", "args.force, 1)", "5 flag --force tally/cli.py:26"),
    ("just after a variable is read", "print(home)", "print(home or 1)", "7 variable TALLY_HOME tally/cli.py:19"),
    ("a function's body", "+= 1", "-= 1", "9 function round_total tally/cli.py:31"),
    ("a line taken out", "    amount += 1  # up\n", "", "9 function round_total tally/cli.py:30"),
    ("a function that is gone", "def round_total", "def rounded", "9 function round_total tally/cli.py"),
    ("a decorated handler", "find(key)", "find(key, 1)", "13 route GET /entries/<key> tally/api.py:8"),
    ("the closer of two routes", "newest()", "oldest()", "20 route GET /entries/latest tally/api.py:13"),
    ("a handler in another file", "Status(200)", "Status(204)", "27 route GET /health health.go:4"),
)
def test_finds(tmp_path, old, new, expected):
    line, _, about = expected.partition(" ")
    # The entries stand far apart, as in a real manual. Neighbours would share one passage.
    found = passages(tmp_path, {old: new}, {"README.md": README.replace("\n\n`", "\n# More\n`")})
    assert [f"{one.kind} {one.name} {one.code}" for one in found[:2] if holds(one, int(line))] == [about]


@table(
    "old, new",
    ("a comment", "# up", "# upwards"),
    ("a function that is called like an English word", "log(amount)", "log(-amount)"),
    ("words that no doc has", "report.force(1)", "report.force(1)\n    gzip_everything(level=9)"),
)
def test_an_unrelated_change_gets_none(tmp_path, old, new):
    assert passages(tmp_path, {old: new}, {"README.md": "# Tally\n\nWe send what we count.\n"}) == ()


def test_prose_that_names_no_code_is_found_by_its_rare_words(tmp_path):
    code = {"Retry.java": "class A {\n  void go() {\n    sleep(exponentialBackoff(attempt));\n  }\n}\n"}
    doc = {"docs/net.md": "# Net\n\nIt talks.\n\n## Failures\n\nEach attempt waits, with exponential backoff.\n"}
    (passage,) = passages(tmp_path, {"exponentialBackoff(attempt)": "1000"}, code | doc)
    assert (passage.kind, str(passage.doc), passage.end_line) == ("words", "docs/net.md:5", 7)
    assert (passage.text, str(passage.code)) == (doc["docs/net.md"].split("\n\n", 2)[2].strip(), "Retry.java:3")


def test_a_request_on_its_own_brings_the_prose_below_it(tmp_path):
    assert passages(tmp_path, {"newest()": "oldest()"})[0].text.endswith("```\n\nReturns the newest.")


def test_the_limit_holds(tmp_path):
    edits = {"+= 1": "-= 1", "type=bool": "type=str", "find(key)": "key", "newest()": "oldest()"}
    assert len(passages(tmp_path / "all", edits)) > len(passages(tmp_path / "two", edits, limit=2)) == 2


def test_one_name_gets_a_few_short_passages(tmp_path):
    found = passages(tmp_path, {"type=bool": "type=str"}, {"README.md": f"`--force` {'word ' * 500}\n\n" * 90})
    assert [len(clean_passage(passage).text) <= PASSAGE_LIMIT for passage in found] == [True] * 3
    assert all(passage.end_line - passage.doc.line < 16 for passage in found)


def test_records_and_ignored_docs_are_left_out(tmp_path):
    docs = dict.fromkeys(("CHANGELOG.md", "docs/old.md"), README)
    found = passages(tmp_path, {"type=bool": "type=str"}, docs, ignore_paths=("docs",))
    assert [passage.doc.path for passage in found] == ["README.md"]
