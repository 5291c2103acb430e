import json

from checks.extra_cases import PYPROJECT, fenced, found, scan, table

CHECK = "symbol-missing"
TOTAL = "def total(items, rounding=0):\n    return 0\n"
OTHER = "def mean(items):\n    return 0\n"
IMPORT = "from tally import total"
CALL = IMPORT + "\ntotal([1], rounding=2)"


def init(code):
    return {"tally/__init__.py": code}


def python(sample, code=None, language="python"):
    return {"pyproject.toml": PYPROJECT, "README.md": fenced(sample, language), **(code or init(TOTAL + OTHER))}


def package(**exports):
    entries = {".": "./dist/index.js", **{f"./{name}": path for name, path in exports.items()}}
    return {"package.json": json.dumps({"name": "@acme/tally", "exports": entries})}


def index(code):
    return {"src/index.ts": code}


def script(sample):
    return {
        **package(),
        "README.md": fenced(sample, "js"),
        **index("export function total() {}\nexport const mean = 1\n"),
    }


NAMED = script("import { total } from '@acme/tally'")
MEAN = index("export const mean = 1\n")
GONE = ["README.md:2 tally.total"]
KEYWORD = ["README.md:3 tally.total(rounding=)"]
SUMS = {"tally/sums.py": TOTAL}
CLASS = "class Base:\n    def __init__(self, {}=0):\n        pass\n\n\nclass Sheet(Base):\n    pass\n"


@table(
    "mode, before, after, expected",
    ("function removed", "edit", python(IMPORT), init(OTHER), GONE),
    ("moved, and not re-exported", "edit", python(IMPORT), init(OTHER) | SUMS, GONE),
    ("star import removed", "edit", python(IMPORT, init("from .sums import *\n") | SUMS), init(OTHER), GONE),
    ("in a session", "edit", python(">>> " + IMPORT, language="pycon"), init(OTHER), GONE),
    ("as an attribute", "edit", python("import tally\ntally.total([1])"), init(OTHER), ["README.md:3 tally.total"]),
    (
        "under src",
        "edit",
        python(IMPORT, {"src/tally/__init__.py": TOTAL}),
        {"src/tally/__init__.py": OTHER},
        GONE,
    ),
    (
        "module removed",
        "edit",
        python("from tally.sums import total", init(OTHER) | SUMS),
        {"tally/sums.py": False},
        ["README.md:2 tally.sums.total"],
    ),
    ("keyword renamed", "edit", python(CALL), init(TOTAL.replace("rounding", "digits")), KEYWORD),
    ("keyword now positional only", "edit", python(CALL), init(TOTAL.replace("=0", "=0, /")), KEYWORD),
    (
        "keyword of a base class",
        "edit",
        python("from tally import Sheet\nSheet(rows=3)", init(CLASS.format("rows"))),
        init(CLASS.format("size")),
        ["README.md:3 tally.Sheet(rows=)"],
    ),
    ("export removed", "edit", NAMED, MEAN, ["README.md:2 @acme/tally.total"]),
    ("required", "edit", script("const { total } = require('@acme/tally')"), MEAN, ["README.md:2 @acme/tally.total"]),
    (
        "subpath no longer exported",
        "edit",
        script("import '@acme/tally/csv'") | package(csv="./src/csv.ts") | {"src/csv.ts": "export const a = 1\n"},
        package(),
        ["README.md:2 @acme/tally/csv"],
    ),
    ("never there", "plain", python(IMPORT, init(OTHER)), {}, GONE),
)
def test_reports(tmp_path, mode, before, after, expected):
    assert found(tmp_path, CHECK, mode, before, after) == expected


@table(
    "mode, before, after",
    ("re-exported", "edit", python(CALL), init("from .sums import total\n") | SUMS),
    ("re-exported by a star", "edit", python(CALL), init("from .sums import *\n") | SUMS),
    ("kept as an alias", "edit", python(CALL), init(OTHER + "\n\ntotal = mean\n")),
    ("served by __getattr__", "edit", python(IMPORT), init("def __getattr__(name):\n    return name\n")),
    ("now takes any keyword", "edit", python(CALL), init(TOTAL.replace("rounding=0", "**options"))),
    ("a decorator may translate it", "edit", python(CALL), init("@renamed\n" + TOTAL.replace("rounding", "digits"))),
    ("another package's name", "edit", python("from other import total"), init(OTHER)),
    (
        "the sample's own function",
        "edit",
        python("import tally\ndef total(rounding): ...\ntotal(rounding=2)"),
        init(OTHER),
    ),
    ("the sample shows the old way", "edit", python("# Before:\n" + IMPORT), init(OTHER)),
    ("half-written file", "edit", python(IMPORT), init("def total(items,\n")),
    (
        "a new package takes a dependency's name",
        "edit",
        python("from sums import total"),
        init(OTHER) | {"sums.py": OTHER},
    ),
    (
        "re-exported from a script",
        "edit",
        NAMED,
        index("export * from './a.js'\n") | {"src/a.ts": "export let total\n"},
    ),
    ("re-exported from a dependency", "edit", NAMED, index("export * from 'other'\n")),
    ("the reader's own module", "plain", python("from app import models") | {"app/__init__.py": OTHER}, {}),
    ("placeholder", "plain", python("from tally import my_function"), {}),
    (
        "a virtual module",
        "plain",
        script("import '@acme/tally/polyfill'") | {"src/plugin.ts": "const id = '@acme/tally/polyfill'\n"},
        {},
    ),
)
def test_stays_quiet(tmp_path, mode, before, after):
    assert found(tmp_path, CHECK, mode, before, after) == []


@table(
    "old, new",
    ("function", "total", "summed"),
    ("keyword", "rounding", "digits"),
)
def test_suggests_the_one_name_that_was_added(tmp_path, old, new):
    (finding,) = scan(tmp_path, CHECK, "edit", python(CALL), init(TOTAL.replace(old, new) + OTHER)).findings
    assert finding.suggestion == f"{new} was added; if it replaces {old}, use it here."
