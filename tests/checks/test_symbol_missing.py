import json

from checks.rows import each, quiet, reports, rows_of, verify
from checks.samples import fenced, pyproject, two_packages
from scans import play, table

TOTAL = "def total(items, rounding=0):\n    return 0\n"
OTHER = "def mean(items):\n    return 0\n"
IMPORT = "from tally import total"
CALL = IMPORT + "\ntotal([1], rounding=2)"


def init(code):
    return {"tally/__init__.py": code}


def python(sample, code=None, language="python"):
    return {
        "pyproject.toml": pyproject("tally"),
        "README.md": fenced(sample, language=language),
        **(code or init(TOTAL + OTHER)),
    }


def package(**exports):
    entries = {".": "./dist/index.js", **{f"./{name}": path for name, path in exports.items()}}
    return {"package.json": json.dumps({"name": "@acme/tally", "exports": entries})}


def index(code):
    return {"src/index.ts": code}


def script(sample):
    return {
        **package(),
        "README.md": fenced(sample, language="js"),
        **index("export function total() {}\nexport const mean = 1\n"),
    }


NAMED = script("import { total } from '@acme/tally'")
MEAN = index("export const mean = 1\n")
SUMS = {"tally/sums.py": TOTAL}
CLASS = "class Base:\n    def __init__(self, {}=0):\n        pass\n\n\nclass Sheet(Base):\n    pass\n"

ROWS = rows_of(
    "symbol-missing",
    reports("function removed", "edit", python(IMPORT), init(OTHER), "README.md:2 tally.total"),
    reports("moved, and not re-exported", "edit", python(IMPORT), init(OTHER) | SUMS, "README.md:2 tally.total"),
    reports(
        "star import removed",
        "edit",
        python(IMPORT, init("from .sums import *\n") | SUMS),
        init(OTHER),
        "README.md:2 tally.total",
    ),
    reports("in a session", "edit", python(">>> " + IMPORT, language="pycon"), init(OTHER), "README.md:2 tally.total"),
    reports(
        "as an attribute", "edit", python("import tally\ntally.total([1])"), init(OTHER), "README.md:3 tally.total"
    ),
    reports(
        "under src",
        "edit",
        python(IMPORT, {"src/tally/__init__.py": TOTAL}),
        {"src/tally/__init__.py": OTHER},
        "README.md:2 tally.total",
    ),
    reports(
        "module removed",
        "edit",
        python("from tally.sums import total", init(OTHER) | SUMS),
        {"tally/sums.py": False},
        "README.md:2 tally.sums.total",
    ),
    reports(
        "keyword renamed",
        "edit",
        python(CALL),
        init(TOTAL.replace("rounding", "digits")),
        "README.md:3 tally.total(rounding=)",
    ),
    reports(
        "keyword of a base class",
        "edit",
        python("from tally import Sheet\nSheet(rows=3)", init(CLASS.format("rows"))),
        init(CLASS.format("size")),
        "README.md:3 tally.Sheet(rows=)",
    ),
    reports("export removed", "edit", NAMED, MEAN, "README.md:2 @acme/tally.total"),
    reports(
        "required", "edit", script("const { total } = require('@acme/tally')"), MEAN, "README.md:2 @acme/tally.total"
    ),
    reports(
        "subpath no longer exported",
        "edit",
        script("import '@acme/tally/csv'") | package(csv="./src/csv.ts") | {"src/csv.ts": "export const a = 1\n"},
        package(),
        "README.md:2 @acme/tally/csv",
    ),
    reports("never there", "full", python(IMPORT, init(OTHER)), {}, "README.md:2 tally.total"),
    quiet(
        "re-exported",
        "edit",
        python(CALL),
        init("from .sums import total\n") | SUMS,
        {"tally.total": "holds"},
    ),
    quiet(
        "re-exported by a star",
        "edit",
        python(CALL),
        init("from .sums import *\n") | SUMS,
        {"tally.total": "holds"},
    ),
    quiet(
        "kept as an alias",
        "edit",
        python(CALL),
        init(OTHER + "\n\ntotal = mean\n"),
        {"total": "name of an unknown owner", "rounding": "owner_was_handed_over"},
    ),
    quiet(
        "the whole package was renamed",
        "edit",
        python(IMPORT),
        {"tally/__init__.py": False, "count/__init__.py": TOTAL},
        {"tally.total": "not ours"},
    ),
    quiet(
        "served by __getattr__",
        "edit",
        python(IMPORT),
        init("def __getattr__(name):\n    return name\n"),
        {"tally.total": "name could come from elsewhere"},
    ),
    quiet(
        "now takes any keyword",
        "edit",
        python(CALL),
        init(TOTAL.replace("rounding=0", "**options")),
        {"rounding": "name could come from elsewhere"},
    ),
    quiet(
        "a decorator may translate it",
        "edit",
        python(CALL),
        init("@renamed\n" + TOTAL.replace("rounding", "digits")),
        {"rounding": "keyword_may_be_translated"},
    ),
    quiet(
        "another package's name", "edit", python("from other import total"), init(OTHER), {"other.total": "not ours"}
    ),
    quiet(
        "the sample's own function",
        "edit",
        python("import tally\ndef total(rounding): ...\ntotal(rounding=2)"),
        init(OTHER),
        {"total": "not ours", "rounding": "no claim"},
    ),
    quiet("the sample shows the old way", "edit", python("# Before:\n" + IMPORT), init(OTHER), {"total": "no claim"}),
    quiet(
        "half-written file",
        "edit",
        python(IMPORT),
        init("def mean(items,\n"),
        {"tally.total": "name could come from elsewhere"},
        skipped=("tally/__init__.py",),
    ),
    quiet(
        "a new package takes a dependency's name",
        "edit",
        python("from sums import total"),
        init(OTHER) | {"sums.py": OTHER},
        {"sums.total": "was_not_ours"},
    ),
    quiet(
        "re-exported from a script",
        "edit",
        NAMED,
        index("export * from './a.js'\n") | {"src/a.ts": "export let total\n"},
        {"@acme/tally.total": "holds"},
    ),
    quiet(
        "re-exported from a dependency",
        "edit",
        NAMED,
        index("export * from 'other'\n"),
        {"@acme/tally.total": "name could come from elsewhere"},
    ),
    quiet(
        "the reader's own module",
        "full",
        python("from app import models") | {"app/__init__.py": OTHER},
        {},
        {"app.models": "module_is_not_distributed"},
    ),
    quiet("placeholder", "full", python("from tally import my_function"), {}, {"tally.my_function": "name_is_made_up"}),
    quiet(
        "a virtual module",
        "full",
        script("import '@acme/tally/polyfill'") | {"src/plugin.ts": "const id = '@acme/tally/polyfill'\n"},
        {},
        {"@acme/tally/polyfill": "module_may_be_virtual"},
    ),
    *(
        quiet(
            f"handed over to a dependency: {title}",
            "edit",
            {"README.md": "Call `send_all()`.", path: before},
            {path: after},
            {"send_all": "owner_was_handed_over"},
        )
        for title, path, before, after in (
            ("import", "post.py", "class Post:\n    def send_all(self): ...\n", "from mail import Post\n"),
            ("star", "post.ts", "export class Post {\n  send_all() {}\n}\n", 'export * from "mail"\n'),
            ("pub use", "post.rs", "struct Post;\nimpl Post {\n    fn send_all() {}\n}\n", "pub use mail::Post;\n"),
        )
    ),
)


CART = "class Cart:\n    def add_item(self):\n        pass\n\n    def close(self):\n        pass\n"
NO_ADD = CART.replace("add_item", "put")
NO_CLOSE = CART.replace("close", "shut")
BASKET = {"tally/basket.py": CART.replace("Cart", "Basket")}
JAVA = "public class Cart {\n    public void addItem() {}\n}\n"


def library(doc, code=CART, path="README.md"):
    return {"pyproject.toml": pyproject("tally"), path: doc, **init(code)}


def in_rust(method):
    return {"src/lib.rs": f"pub struct Cart;\nimpl Cart {{\n    pub fn {method}(&self) {{}}\n}}\n"}


ROWS += rows_of(
    "symbol-missing",
    reports("a name in inline code", "edit", library("Call `add_item`."), init(NO_ADD), "README.md:1 add_item"),
    reports(
        "an entry below its class",
        "edit",
        library("## `Cart`\n\n- `.close()`: ends it"),
        init(CART.replace("close", "shut")),
        "README.md:3 Cart.close",
    ),
    reports(
        "an autodoc directive",
        "edit",
        library(".. autofunction:: mean\n", OTHER, "api.rst"),
        init(TOTAL),
        "api.rst:1 mean",
    ),
    reports("an mkdocstrings directive", "edit", library("::: tally.mean\n", OTHER), init(TOTAL), "README.md:1 mean"),
    reports(
        "a Rust method",
        "edit",
        {"README.md": fenced("let cart = Cart::new();", "cart.sum();", language="rust")} | in_rust("sum"),
        in_rust("total"),
        "README.md:3 Cart.sum",
    ),
    quiet(
        "beside one of ours",
        "full",
        {"README.md": "Use `TallySheet` or `TallyBook`.", "tally/sheets.py": "class TallySheet: ...\n"},
        {},
        {"TallyBook": "is_only_named_beside_ours"},
    ),
    reports("a class's member in a full scan", "full", library("Call `Cart.sum()`."), {}, "README.md:1 Cart.sum"),
    quiet(
        "a plain word of no known owner",
        "edit",
        library("Call `file.close()`."),
        init(CART.replace("close", "shut")),
        {"close": "did not hold before"},
    ),
    quiet(
        "another package's",
        "edit",
        library(fenced("import shop", "shop.add_item()", language="python")),
        init(NO_ADD),
        {"shop": "not ours", "shop.add_item": "not ours"},
    ),
    quiet(
        "still called elsewhere",
        "edit",
        library("Call `add_item`.") | {"tally/b.py": "def go(shop):\n    shop.add_item()\n"},
        init(NO_ADD),
        {"add_item": "name_is_still_used"},
    ),
    quiet(
        "made by a macro",
        "edit",
        {
            "README.md": "Call `Pipe::send_all`.",
            "src/lib.rs": "pub struct Pipe;\nimpl Pipe {\n    pub fn send_all(&self) {}\n}\n",
        },
        {"src/lib.rs": "pub struct Pipe;\nimpl Pipe {\n    sender!(send_all);\n}\n"},
        {"send_all": "was_written_anew"},
    ),
    quiet(
        "made in a loop",
        "edit",
        library("Call `Cart.add_item`."),
        init(NO_ADD + "\n\ninstall(Cart, verbs.add_item)\n"),
        {"add_item": "was_written_anew"},
    ),
    quiet(
        "an override of a dependency's method",
        "edit",
        library("Call `add_item`.", CART.replace("Cart:", "Cart(shop.Basket):")),
        init(NO_ADD.replace("Cart:", "Cart(shop.Basket):")),
        {"add_item": "may_have_been_an_override"},
    ),
    quiet(
        "a page of another package",
        "edit",
        two_packages("Call `add_item`.", {"one/cart.py": CART}),
        {"one/cart.py": NO_ADD},
        {"add_item": "is_about_another_package"},
    ),
    reports(
        "one word, on its owner's page", "edit", library("A `Cart` has `close`."), init(NO_CLOSE), "README.md:1 close"
    ),
    reports(
        "a leftover in a script and a comment",
        "edit",
        library("Call `add_item`.") | {"run.sh": "add_item\n", "tally/b.py": "# add_item\n"},
        init(NO_ADD),
        "README.md:1 add_item",
    ),
    reports(
        "a keyword whose attribute stays",
        "edit",
        python("from tally import Base\nBase(rows=3)", init(CLASS.format("rows").replace("pass", "self.rows = 0", 1))),
        init(CLASS.format("size").replace("pass", "self.rows = 0", 1)),
        "README.md:3 tally.Base(rows=)",
    ),
    quiet(
        "somebody else's, on its owner's page",
        "edit",
        library("With a `Cart`, call `file.close()`."),
        init(NO_CLOSE),
        {"close": "did not hold before"},
    ),
    reports(
        "a class is renamed, and its methods stay",
        "edit",
        library("Make a `Cart`.\n\nCall `add_item`, then `cart.close()`."),
        init(CART.replace("Cart", "Trolley")),
        "README.md:1 Cart",
    ),
    quiet(
        "one word after a call",
        "edit",
        library("With a `Cart`, call `connect().close()`."),
        init(NO_CLOSE),
        {"close": "is_a_word_after_a_call"},
    ),
    quiet(
        "another class has one too",
        "edit",
        library("A `Cart` has `add_item`.") | BASKET,
        init(NO_ADD),
        {"add_item": "has_a_namesake"},
    ),
    quiet(
        "a namesake that nothing uses",
        "edit",
        {"README.md": "Call `Cart.addItem()`.", "Cart.java": JAVA, "Base.java": JAVA.replace("Cart", "Base")},
        {"Cart.java": JAVA.replace("addItem", "put")},
        {"addItem": "has_a_namesake"},
    ),
    quiet(
        "the page names the other class too",
        "edit",
        library("Put the `Cart` in a `Basket` with `add_item`.") | BASKET,
        init(NO_ADD),
        {"add_item": "holds"},
    ),
    reports(
        "a keyword that is passed on to a class",
        "edit",
        python("from tally import total\ntotal(max_rows=3)", init("def total(**kw): ...\n" + CLASS.format("max_rows"))),
        init("def total(**kw): ...\n" + CLASS.format("size")),
        "README.md:3 max_rows",
    ),
    reports(
        "a C# attribute without its suffix",
        "edit",
        {"README.md": "Mark it `[Retry(3)]`.", "Retry.cs": "public class RetryAttribute : Attribute {}\n"},
        {"Retry.cs": "public class RepeatAttribute : Attribute {}\n"},
        "README.md:1 Retry",
    ),
    reports(
        "in the package com.example",
        "edit",
        {"README.md": "Call `addItem`.", "src/main/java/com/example/Cart.java": JAVA},
        {"src/main/java/com/example/Cart.java": JAVA.replace("addItem", "put")},
        "README.md:1 addItem",
    ),
    reports(
        "a call with no brackets",
        "edit",
        {"README.md": fenced("has_items :all", language="ruby"), "lib/dsl.rb": "def has_items(kind)\nend\n"},
        {"lib/dsl.rb": "def with_items(kind)\nend\n"},
        "README.md:2 has_items",
    ),
    reports(
        "a qualified name whose class moved",
        "edit",
        {"README.md": "Use `shop.Cart`.", "Cart.java": "package shop;\n" + JAVA},
        {"Cart.java": "package shop.model;\n" + JAVA},
        "README.md:1 shop.Cart",
    ),
    reports(
        "a class moved to another package",
        "edit",
        {"README.md": fenced("import org.shop.Cart;", language="java"), "Cart.java": "package org.shop;\n" + JAVA},
        {"Cart.java": "package org.shop.model;\n" + JAVA},
        "README.md:2 org.shop.Cart",
    ),
    quiet(
        "a class of that name from a dependency",
        "edit",
        {"README.md": fenced("import com.other.Cart;", "new Cart().size();", language="java"), "Cart.java": JAVA},
        {"Cart.java": JAVA.replace("Cart", "Trolley")},
        {"Cart": "not ours", "com.other.Cart": "not ours"},
    ),
    *(
        reports(
            f"one word in {language}",
            "edit",
            {"README.md": fenced(sample, language=language), path: code},
            {path: code.replace("total", "sum")},
            "README.md:2 total",
        )
        for language, path, code, sample in (
            ("java", "Cart.java", "public class Cart {\n  public int total() {}\n}\n", "Cart c = open(); c.total();"),
            ("kotlin", "Cart.kt", "class Cart {\n  fun add(total: Int) {}\n}\n", "Cart().add(total = 1)"),
            ("csharp", "Cart.cs", "public class Cart {\n  public int total { get; }\n}\n", "new Cart { total = 1 }"),
            ("php", "Cart.php", "<?php\nclass Cart {\n  public function total() {}\n}\n", "$cart->total();"),
            ("ruby", "cart.rb", "class Cart\n  def total\n  end\nend\n", "c = Cart.new; c.total"),
            ("cpp", "cart.hpp", "namespace shop {\nint total(int a);\n}\n", "shop::total(1);"),
            ("swift", "Cart.swift", "public struct Cart {\n  public var total: Int\n}\n", "let c = Cart(); c.total"),
            ("lua", "cart.lua", "local M = {}\nfunction M.total()\nend\nreturn M\n", "cart.total() -- all"),
        )
    ),
)


@each(ROWS)
def test_row(row, tmp_path):
    verify(row, tmp_path)


@table(
    "old, new",
    ("function", "total", "summed"),
    ("keyword", "rounding", "digits"),
)
def test_suggests_the_one_name_that_was_added(tmp_path, old, new):
    finding, *_ = play(tmp_path, "edit", python(CALL), init(TOTAL.replace(old, new) + OTHER)).findings
    assert finding.suggestion == f"{new} was added; if it replaces {old}, use it here."


@table(
    "code, count",
    ("in a table of the module's", 'MOVED = {"total": "sums.total"}\nforward(MOVED)\n', 0),
    ("as a keyword", 'forward(total="sums.total")\n', 0),
    ("another name is handed over", 'forward({"median": "sums.median"})\n', 1),
)
def test_a_name_that_is_handed_to_a_call_may_be_bound_by_it(tmp_path, code, count):
    assert len(play(tmp_path, "edit", python(IMPORT), init(OTHER + code)).findings) == count


def test_a_lead_says_where_the_leftover_is(tmp_path):
    before = library("Call `add_item`.") | {"tally/b.py": "def go(shop):\n    shop.add_item()\n"}
    (lead,) = play(tmp_path, "edit", before, init(NO_ADD)).in_doubt
    assert "name is still in the code, at tally/b.py:2" in lead.why


def test_the_methods_of_a_renamed_class_give_no_lead(tmp_path):
    before = library("Make a `Cart`, and call `add_item`.")
    assert play(tmp_path, "edit", before, init(CART.replace("Cart", "Trolley"))).in_doubt == ()
