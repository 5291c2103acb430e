import pytest

from docsdrift.docs.formats import read_page
from docsdrift.docs.member_claims import symbols
from docsdrift.model.claims import Claim


def py(text, language="python"):
    return f"```{language}\n{text}\n```\n"


def js(text):
    return py(text, "ts")


CLAIMS = {
    "import list": (py("from p.m import (\n  a,  # b\n  c as d,\n)"), ["3 p.m.a", "4 p.m.c"]),
    "keywords": (py("from p import f as g\ng(h(x=1),\n  y=a == b, z='k=1')"), ["2 p.f", "4 p.f(y=)", "4 p.f(z=)"]),
    "through the module": (py("import p as q\nq.m.f(x=1)"), ["2 p", "3 p.m", "3 p.m.f", "3 p.m.f(x=)"]),
    "a fragment": (py("from p import f\nf(x=<value>, ..."), ["2 p.f", "3 p.f(x=)"]),
    "a session": (py(">>> from p import f\n>>> f(\n...   x=1)\nf(y=2)", "pycon"), ["2 p.f", "4 p.f(x=)"]),
    "an earlier block's import": (py("from p import f") + py("f(x=1)"), ["2 p.f", "5 p.f(x=)"]),
    "no language": (py("from p import f", ""), ["2 p.f"]),
    "a call shown to fail": (py(">>> from p import f\n>>> f(x=1)\nTraceback (most recent call last):"), ["2 p.f"]),
    "a name taken over": (py("from p import f") + py("def f(y): ...\nf(y=1)"), ["2 p.f"]),
    "a parameter of that name": (py("import p\ndef g(p):\n  p.x"), ["2 p"]),
    "an attribute being set": (py("import p\np.x = 1"), ["2 p"]),
    "a lambda's default": (py("from p import f\nf(lambda x=1: x)"), ["2 p.f"]),
    "standard and relative": (py("import os\nfrom . import a\nos.getcwd()"), []),
    "comments and strings": (py('# from p import a\n"""\nfrom p import b\n"""'), []),
    "a guarded import": (py("try:\n  from p import a\nexcept ImportError: ..."), []),
    "marked as old": ("Before:\n" + py("from p import a") + "Also:\n" + py("# old\nfrom p import b"), []),
    "history": ("# Tool\n## Migrating from 1.0\n" + py("from p import a"), []),
    "a diff": (py("from p import a", "diff"), []),
    "named": (js("import d, {\n  a as b, // c\n  type T,\n} from '@s/p'"), ["2 @s/p.default", "3 @s/p.a", "4 @s/p.T"]),
    "namespace": (js("import * as n from 'p/m'\nn.f('n.g')"), ["2 p/m", "3 p/m.f"]),
    "require": (js("const { a, b: c } = require('p')\nconst { d } = require('q')()"), ["2 p.a", "2 p.b"]),
    "java": (
        py("import org.p.Cart;\nimport static org.p.io.Carts.open;", "java"),
        ["2 org.p.Cart", "3 org.p.io.Carts"],
    ),
    "php": (py("use P\\Io\\{Cart, Till as T};\nuse Countable;", "php"), ["2 P\\Io\\Cart", "2 P\\Io\\Till"]),
    "c#": (py("using P.Io;\nusing var cart = Open();", "csharp"), ["2 P.Io"]),
    "an earlier block's namespace": (js("import * as n from 'p'") + js("n.f()"), ["2 p"]),
    "for its effect": (js("import 'p/register'"), ["2 p/register"]),
    "local and commented": (js("import { a } from './a'\n// import { b } from 'p'"), []),
}


@pytest.mark.parametrize(("text", "expected"), CLAIMS.values(), ids=CLAIMS)
def test_uses(text, expected):
    page = read_page("a.md", text)
    found = [f"{claim.line} {claim.name}" for claim in symbols(page) if claim.kind == "symbol"]
    keywords = (claim for claim in symbols(page) if claim.usage == "keyword" and len(claim.scope) == 2)
    found += (f"{claim.line} {'.'.join(claim.scope)}({claim.name}=)" for claim in keywords)
    assert sorted(found) == sorted(expected)


def test_a_claim_names_its_language_and_module():
    claims = symbols(read_page("a.md", py("from p.m import a") + js("import { b } from 'p/m'")))
    assert [claim for claim in claims if claim.kind == "symbol"] == [
        Claim("symbol", "p.m.a", 2, "python", value="p.m"),
        Claim("symbol", "p/m.b", 5, "javascript", value="p/m"),
    ]
