import json

import pytest

from docsdrift.code import symbols
from docsdrift.model.claims import Claim


class Files:
    def __init__(self, files):
        self.files = files
        self.asked = set()

    def module(self, path):
        self.asked.add(path)
        return symbols.read(path, self.files[path]) if path in self.files else None

    def exists(self, path):
        return any(name == path or name.startswith(path + "/") for name in self.files)

    def text(self, path):
        return self.files.get(path)

    def python_roots(self):
        return ["", "src"]

    def npm_folder(self, package):
        return "" if package == "pkg" else None


def resolve(files, name, module="pkg", language="python"):
    return symbols.resolve(Claim("symbol", name, 1, language, value=module), Files(files))


INIT = "pkg/__init__.py"
F = "def f(a, *, b): ...\n"
PYTHON = {
    "defined": ({INIT: F}, "pkg.f", "found"),
    "gone": ({INIT: F + "def h():\n g = 1"}, "pkg.g", "missing"),
    "a single file under src": ({"src/pkg.py": F}, "pkg.g", "missing"),
    "another project": ({"other/__init__.py": F}, "pkg.f", "foreign"),
    "bound under a condition": ({INIT: "try:\n a, g = x\nexcept E: ..."}, "pkg.g", "found"),
    "bound as a global": ({INIT: "def h():\n global g\n g = 1"}, "pkg.g", "found"),
    "a submodule": ({INIT: "", "pkg/g.py": ""}, "pkg.g", "found"),
    "a submodule that the package imports": ({INIT: "from . import g", "pkg/g.py": F}, "pkg.g.h", "missing"),
    "re-exported under another name": ({INIT: "from .m import f as g", "pkg/m.py": F}, "pkg.g", "found"),
    "a re-export that leads nowhere": ({INIT: "from pkg.m import g", "pkg/m.py": F}, "pkg.g", "missing"),
    "re-exported from a built module": ({INIT: "from .native import g"}, "pkg.g", "found"),
    "a star": ({INIT: "from .m import *", "pkg/m.py": F}, "pkg.f", "found"),
    "a star without it": ({INIT: "from .m import *", "pkg/m.py": F}, "pkg.g", "missing"),
    "left out of __all__": ({INIT: "from .m import *", "pkg/m.py": F + "__all__ = []"}, "pkg.f", "missing"),
    "a star from a dependency": ({INIT: "from other import *"}, "pkg.g", "unknown"),
    "stars in a circle": ({INIT: "from .m import *", "pkg/m.py": "from . import *"}, "pkg.g", "unknown"),
    "__getattr__": ({INIT: "def __getattr__(name): ..."}, "pkg.g", "unknown"),
    "globals": ({INIT: "globals().update(x)"}, "pkg.g", "unknown"),
    "a lazy loader": ({INIT: "install(__name__)"}, "pkg.g", "unknown"),
    "a logger is none": ({INIT: "log = logging.getLogger(__name__)"}, "pkg.g", "missing"),
    "unparsable": ({INIT: "def g(:"}, "pkg.h", "unknown"),
    "a namespace package": ({"pkg/m.py": ""}, "pkg.g", "unknown"),
    "an extension module": ({INIT: "", "pkg/g.pyx": ""}, "pkg.g", "unknown"),
    "only the first missing part": ({INIT: ""}, "pkg.g.h", "unknown"),
    "a keyword": ({INIT: F}, "pkg.f(b=)", "found"),
    "a keyword gone": ({INIT: "from .m import f", "pkg/m.py": F}, "pkg.f(c=)", "missing"),
    "now positional only": ({INIT: "def f(a, /): ..."}, "pkg.f(a=)", "missing"),
    "a keyword of a missing function": ({INIT: ""}, "pkg.f(a=)", "unknown"),
    "**kwargs": ({INIT: "def f(**kw): ..."}, "pkg.f(c=)", "unknown"),
    "decorated": ({INIT: "@renamed('c')\n" + F}, "pkg.f(c=)", "unknown"),
    "cached": ({INIT: "@functools.lru_cache(1)\n" + F}, "pkg.f(c=)", "missing"),
    "wrapped afterwards": ({INIT: F + "f = wrap(f)"}, "pkg.f(c=)", "unknown"),
    "a constructor": ({INIT: "class C(Other):\n def __init__(self, a): ..."}, "pkg.C(c=)", "missing"),
    "inherited": ({INIT: "class B:\n def __init__(self, a): ...\nclass C(B): ..."}, "pkg.C(a=)", "found"),
    "inherited from a dependency": ({INIT: "from x import B\nclass C(B):\n a: int"}, "pkg.C(c=)", "unknown"),
    "a field": ({INIT: "@dataclass\nclass B:\n a: int\n@dataclass\nclass C(B):\n b: int"}, "pkg.C(a=)", "found"),
    "a field gone": ({INIT: "@dataclass(frozen=True)\nclass C:\n a: int"}, "pkg.C(c=)", "missing"),
    "an enum": ({INIT: "class C(IntEnum):\n def __new__(cls, a): ..."}, "pkg.C(value=)", "unknown"),
    "only a stub": ({INIT + "i": F}, "pkg.f(c=)", "unknown"),
    "a metaclass": ({INIT: "class C(metaclass=M):\n def __init__(self): ..."}, "pkg.C(c=)", "unknown"),
    "its own base": ({INIT: "class C(C, C, C, C, C, C): ..."}, "pkg.C(c=)", "unknown"),
}


@pytest.mark.parametrize(("files", "name", "status"), PYTHON.values(), ids=PYTHON)
def test_python(files, name, status):
    assert resolve(files, name).status == status


def test_python_places():
    files = {INIT: "from .m import f", "pkg/m.py": "\n" + F}
    assert resolve(files, "pkg.f") == ("found", "pkg/m.py", 2)
    assert resolve(files, "pkg.f(c=)") == ("missing", "pkg/m.py", 2)
    assert resolve(files, "pkg.old.f", "pkg.old") == ("missing", INIT, 0)


def test_only_modules_on_the_way_are_read():
    files = Files({INIT: "from .m import f\nfrom .n import g", "pkg/m.py": F, "pkg/n.py": ""})
    symbols.resolve(Claim("symbol", "pkg.f", 1, "python", value="pkg"), files)
    assert files.asked == {INIT, "pkg/m.py"}


def package(index, others=(), **manifest):
    return {
        "package.json": json.dumps({"main": "dist/cjs/index.js", **manifest}),
        "src/index.ts": index,
        **dict(others),
    }


A = "export const a = 1\n"
SCRIPT = {
    "exported": (package("export async function* g() {}"), "found"),
    "a type": (package("export type { G as g } from 'other'"), "found"),
    "a second declarator": (package("export const a = f(1, 2),\n  g = 2"), "found"),
    "destructured": (package("export const { a: g } = x"), "found"),
    "no longer exported": (package(A + "function g() {}\n// export { g }"), "missing"),
    "inside a namespace": (package("export namespace N { export const g = 1 }"), "missing"),
    "a star": (package("export * from './m.js'", {"src/m.ts": "export class g {}"}), "found"),
    "a star without it": (package("export * from './m'", {"src/m/index.ts": A}), "missing"),
    "a star from a dependency": (package("export * from 'other'"), "unknown"),
    "stars in a circle": (package("export * from '.'"), "unknown"),
    "a re-export that leads nowhere": (package("export { g } from './m'", {"src/m.ts": A}), "missing"),
    "types beside the code": (package("", {"i.js": A, "i.d.ts": "export interface g {}"}, main="i.js"), "found"),
    "an ambient declaration": (package("", {"i.d.ts": A + "interface g {}"}, main="i.js"), "unknown"),
    "commonjs property": (package("exports.a = exports.g = 1"), "found"),
    "commonjs object": (package("module.exports = { a, g() {} }"), "found"),
    "commonjs object without it": (package("module.exports = { a: g }"), "missing"),
    "commonjs object that gets more": (package("const x = module.exports = { a }\nx.g = 1"), "unknown"),
    "commonjs spread": (package("module.exports = { a, ...rest }"), "unknown"),
    "commonjs value": (package("module.exports = build()"), "unknown"),
    "a property of the default export": (package("f.g = 1\nexport default f"), "unknown"),
    "one condition has it": (
        package(A, {"b.js": "export let g"}, exports={"node": "./dist/index.js", "browser": "./b.js"}),
        "found",
    ),
    "a bundle of unknown source": (package(A, main="dist/bundle.js"), "unknown"),
    "unparsable": (package(A + "function f( {"), "unknown"),
    "a broken manifest": ({"package.json": "{"}, "unknown"),
}


@pytest.mark.parametrize(("files", "status"), SCRIPT.values(), ids=SCRIPT)
def test_javascript(files, status):
    assert resolve(files, "pkg.g", language="javascript").status == status


@pytest.mark.parametrize(
    ("module", "name", "expected"),
    [
        ("pkg", "pkg.a", ("found", "src/index.ts", 1)),
        ("pkg", "pkg.default", ("missing", "src/index.ts", 0)),
        ("pkg/tools/x", "pkg/tools/x.a", ("found", "src/tools/x.ts", 2)),
        ("pkg/tools/x", "pkg/tools/x", ("found", "src/tools/x.ts", 0)),
        ("pkg/tools/y", "pkg/tools/y", ("unknown", "", 0)),
        ("pkg/old", "pkg/old.a", ("missing", "package.json", 0)),
        ("other", "other.a", ("foreign", "", 0)),
    ],
)
def test_exports_map(module, name, expected):
    exports = {".": {"import": "./dist/index.mjs"}, "./tools/*": "./dist/tools/*.js"}
    assert resolve(package(A, {"src/tools/x.ts": "\n" + A}, exports=exports), name, module, "javascript") == expected


def test_names_keep_their_lines_when_bodies_are_skipped():
    text = "def f(\n    a,  # first:\n):\n    pass\n\n\n"
    text += 'def g(b):\n    x = """\ntext\n"""\ndef h(c):  # why\n    if c:\n        pass\nY = 1\n'
    found = [
        (one.name, one.line, one.signature and one.signature.keywords) for one in symbols.read("a.py", text).symbols
    ]
    assert found == [("f", 1, ("a",)), ("g", 7, ("b",)), ("h", 11, ("c",)), ("Y", 14, None)]


def test_a_file_cut_anywhere_is_read():
    for files in [row[0] for row in (*PYTHON.values(), *SCRIPT.values())]:
        for path, text in files.items():
            modules = {symbols.read(path, text[:end]) for end in range(len(text))}
            assert all(symbol.line <= text.count("\n") + 1 for module in modules for symbol in module.symbols)
