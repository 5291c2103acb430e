"""Each row of the table of languages, on a file as people write it."""

import pytest
from language_samples import FILES

from docsdrift.code.declarations import declarations
from docsdrift.text.languages import language_named, language_of
from docsdrift.text.source import Source


def read(language, text=None):
    return declarations(Source(text or FILES[language][0], language))


def spelled(member):
    name = f"{member.owner}.{member.name}" if member.owner else member.name
    has_a_default = member.value.kind in ("text", "number", "bool")
    return f"{member.role} {name}" + (f"={member.value.text}" if has_a_default else "")


@pytest.mark.parametrize("language", FILES)
def test_public_members(language):
    assert ", ".join(spelled(one) for one in read(language) if not one.is_private) == FILES[language][1]


@pytest.mark.parametrize("language", FILES)
def test_each_member_is_on_the_line_of_its_name(language):
    rows = FILES[language][0].split("\n")
    assert [one for one in read(language) if one.name not in rows[one.line - 1]] == []


@pytest.mark.parametrize(
    ("language", "namespace"),
    [("java", "org.shop"), ("csharp", "Shop"), ("php", "Shop.Model"), ("c", "shop"), ("proto", "shop.v1")],
)
def test_a_type_has_its_namespace_and_is_open(language, namespace):
    cart = next(one for one in read(language) if one.name == "Cart")
    assert (cart.namespace, cart.is_open) == (namespace, True)


@pytest.mark.parametrize("language", ["java", "kotlin", "php", "ruby", "c"])
def test_a_type_has_its_base(language):
    assert next(one for one in read(language) if one.name == "Cart").bases[0] == "Base"


@pytest.mark.parametrize("language", ["java", "swift"])
def test_deprecated_members_are_marked(language):
    assert [one.name for one in read(language) if one.is_deprecated] == ["total"]


def test_a_generic_method_may_have_an_annotated_result():
    members = read("java", "class Carts { static <T> @Nullable T first(List<T> all) {} }")
    assert [one.name for one in members] == ["Carts", "first"]


def test_a_fence_label_gives_its_language():
    labels = ("kt", "c#", "c++", "terraform", "typescript", "yaml")
    assert [language_named(label).name for label in labels] == ["kotlin", "csharp", "c", "hcl", "javascript", ""]


def test_a_file_gives_its_language():
    files = [("a/CMakeLists.txt", b""), ("A.KT", b""), ("run", b"#!/bin/bash"), ("run", b"#!/bin/fish"), ("go", b"")]
    assert [language_of(*file) for file in files] == ["cmake", "kotlin", "shell", "hash", ""]
