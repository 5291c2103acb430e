"""Every reader, taken from the package's own tables, with sample files taken from the other tests."""

import ast
import tomllib
from functools import cache
from importlib import import_module
from pathlib import Path

from language_samples import FILES

from docsdrift import code
from docsdrift.code import interfaces, literals, manifests, registries, route_readers, versions
from docsdrift.code.declarations import declarations
from docsdrift.code.exports import python_exports, script_exports
from docsdrift.docs import formats, key_claims, member_claims
from docsdrift.docs.addresses import addresses_in
from docsdrift.docs.claims import claims_of
from docsdrift.docs.left_out import by_content
from docsdrift.docs.requests import requests
from docsdrift.docs.skips import skips_of
from docsdrift.docs.versions import claims_of as version_claims
from docsdrift.repo.files import as_text
from docsdrift.text.languages import LANGUAGES, language_of
from docsdrift.text.source import Source

TESTS = Path(__file__).resolve().parents[1]


def reader_of(path):
    kind = formats.format_of(path) or manifests.kind_of(path) or language_of(path)
    return "tox.toml" if path.endswith("tox.toml") else kind or ("yaml" if path.endswith(".yml") else "")


_NAMES = [
    *(f"a.{ending}" for ending in (*formats._BY_EXTENSION, *manifests._BY_ENDING, "yml", "gradle")),
    *manifests._BY_NAME,
    *(f"a{row.files.split()[0]}" for row in LANGUAGES),
]
READERS = {reader_of(name): name for name in reversed(_NAMES)}  # each with the name of a file that it reads

_MORE = {"tox.toml": ['env_list = ["lint", "3.12"]\n\n[env.docs]\ncommands = [["sphinx-build", "docs"]]\n']}


def read(path, data):
    """All that a scan can read from one file, without the net that a scan holds under each reader."""
    text = as_text(data)
    if formats.format_of(path):
        page = formats.read_page(path, text)
        by_content(path, page)
        addresses_in(page)
        tuple(version_claims(page))
        for claims in ("symbols", "tools", "values"):
            tuple(getattr(member_claims, claims)(page))
        tuple(key_claims.keys(page))
        tuple(key_claims.defaults(page))
        return page, claims_of(page), tuple(requests(page)), skips_of(page, text)
    language = language_of(path, data)
    found = [code.read(path, language, text), route_readers.read(path, text)]
    found.append(tuple(versions.read(path, language, text)))
    if path.endswith(".yml"):
        found += (tuple(interfaces.read(name, text)) for name in ("action.yml", "values.yaml", "compose.yaml"))
    if language in ("python", "javascript", "go", "rust"):
        found.append(import_module(f"docsdrift.code.{language}.members").read(text))
    if language in ("python", "javascript"):
        read_exports = python_exports if language == "python" else script_exports
        found.append(read_exports(Source(text, language)).bound)
    if language:
        found.append(tuple(registries.read(Source(text, language), path)))
        found.append(literals.read(Source(text, language)))
        found.append(tuple(declarations(Source(text, language))))
    return tuple(found)


def lines_in(found):
    """Every line number in what a reader returned."""
    pending = [found]
    while pending:
        if isinstance(record := pending.pop(), tuple):
            if isinstance(getattr(record, "line", None), int):
                yield record.line
            pending += record


def _is_about(test, reader):
    words = {*test.parts[:-1], test.stem.removeprefix("test_")}
    if "manifests" in words:
        return bool(manifests.kind_of(READERS[reader])) and (reader == "make") == ("make" in words)
    if words & {"routes", "symbols"}:
        return reader in ("python", "javascript", "go")
    if words & {"requests", "samples"}:
        return reader == "markdown"
    return {"mdx": "markdown", "hash": "shell", "yaml": "shell", "slash": "c"}.get(reader, reader) in words


@cache
def _texts_in(test):
    nodes = ast.walk(ast.parse(test.read_text("utf-8")))
    texts = (node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str))
    return [text for text in texts if len(text) > 20 and not text.replace(" ", "").isalpha()]


@cache
def _case_files():
    cases = [case for path in TESTS.glob("cases/*.toml") for case in tomllib.loads(path.read_text("utf-8"))["case"]]
    return [(path, text) for case in cases for path, text in case["before"].items() if text]


def _defines_something(facts):
    return facts.programs or facts.tasks or (facts.package and facts.package.name)


@cache
def samples(reader):
    tests = [*TESTS.glob("code/**/test_*.py"), *TESTS.glob("docs/**/test_*.py")]
    texts = [text for test in tests if _is_about(test.relative_to(TESTS), reader) for text in _texts_in(test)]
    if manifests.kind_of(READERS[reader]):  # one test file holds all manifests
        texts = [text for text in texts if _defines_something(manifests.read(READERS[reader], text))]
    texts += [text for path, text in _case_files() if reader_of(path) == reader]
    texts += _MORE.get(reader, ())
    texts += FILES.get(reader, ())[:1]
    return sorted({f".TH A 1\n{text}" if reader == "man" else text for text in texts})
