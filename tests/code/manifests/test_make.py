import pytest

from docsdrift.code import manifests
from docsdrift.code.manifests import make
from docsdrift.model.facts import Task

CASES = {
    "rules": ("a b: c\n\tx: y\nd:: ; z\ne \\\n f &: g", "a b d e f"),
    "special targets and comments": (".PHONY: gone\n# old:\n.c.o:", ".c.o"),
    "assignments": ("A := b:c\nB = d: e\nexport C ?= f:\nt: D = 1", ""),
    "patterns": ("test-%:\n.DEFAULT:", "test-% %"),
    "names from variables": ("A = x y\nA += z\n$(A) $(A:%=run-%):", "x y z run-x run-y run-z"),
    "a variable of another file": ("build-$(OS):", "build-%"),
    "functions": ("$(addprefix go-,a b) $(subst .,-,c.d):", "go-a go-b c-d"),
    "both arms of a conditional": ("ifdef X\nN = a\nc:\nelse\nN = b\nendif\n$(N):", "c a b"),
    "a definition is no rule": ("define HELP\nusage: x\nendef", ""),
    "eval": ("define R\nrun-$(1):\nendef\n$(foreach n,a b,$(eval $(call R,$(n))))", "run-a run-b"),
    "a template of another file": ("$(eval $(call R,a))", "%"),
    "a static pattern rule": ("$(OBJECTS): %.o: %.c", "%.o"),
    "a variable that refers to itself": ("A = $(A)\n$(A):", "%"),
    "another recipe prefix": (".RECIPEPREFIX = >\na:\n> b: c", "a"),
}


@pytest.mark.parametrize(("text", "expected"), CASES.values(), ids=CASES)
def test_targets(text, expected):
    facts = manifests.read("Makefile", text)
    assert ([task.name for task in facts.tasks], facts.unparsable) == (expected.split(), False)


def test_line_and_recipe():
    assert manifests.read("a.mk", "\ufeff\r\na:\r\n\tone\r\n\ttwo").tasks == (Task("target", "a", 2, "one\ntwo"),)


def test_includes():
    text = "D = mk\ninclude $(D)/a.mk b.mk\n-include $(wildcard c/*.mk)\nsinclude $(OTHER)/d.mk\n# include e.mk"
    assert make.includes(text) == ("mk/a.mk", "b.mk", "c/*.mk", "%/d.mk")
