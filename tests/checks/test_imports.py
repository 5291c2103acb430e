import json

import pytest
from scans import diff_of, set_up

from docsdrift.checks.names import imports
from docsdrift.model.claims import Claim
from docsdrift.model.verdicts import Holds, Missing, NotOurs, Unknown

STATUS = {Holds: "found", Missing: "missing", Unknown: "unknown", NotOurs: "foreign"}


def resolve(tmp_path, files, name, module="pkg", language="python"):
    project = diff_of(set_up(tmp_path, "edit", files, {"notes.txt": "changed"})).after
    return STATUS[type(imports.judge(Claim("symbol", name, 1, language, value=module), project))]


INIT = "pkg/__init__.py"
F = "def f(a, *, b): ...\n"
PYTHON = {
    "defined": ({INIT: F}, "pkg.f", "found"),
    "gone": ({INIT: F + "def h():\n g = 1"}, "pkg.g", "missing"),
    "a single file under src": ({"src/pkg.py": F}, "pkg.g", "missing"),
    "another project": ({"other/__init__.py": F}, "pkg.f", "foreign"),
    "bound under a condition": ({INIT: "try:\n a, g = x\nexcept E: ..."}, "pkg.g", "unknown"),
    "bound as a global": ({INIT: "def h():\n global g\n g = 1"}, "pkg.g", "unknown"),
    "a submodule": ({INIT: "", "pkg/g.py": ""}, "pkg.g", "found"),
    "a submodule that the package imports": ({INIT: "from . import g", "pkg/g.py": F}, "pkg.g.h", "missing"),
    "re-exported under another name": ({INIT: "from .m import f as g", "pkg/m.py": F}, "pkg.g", "found"),
    "a re-export that leads nowhere": ({INIT: "from pkg.m import g", "pkg/m.py": F}, "pkg.g", "missing"),
    "re-exported from a built module": ({INIT: "from .native import g"}, "pkg.g", "found"),
    "a star": ({INIT: "from .m import *", "pkg/m.py": F}, "pkg.f", "found"),
    "a star without it": ({INIT: "from .m import *", "pkg/m.py": F}, "pkg.g", "missing"),
    "left out of __all__": ({INIT: "from .m import *", "pkg/m.py": F + "__all__ = []"}, "pkg.f", "missing"),
    "a star from a dependency": ({INIT: "from other import *"}, "pkg.g", "unknown"),
    "stars in a circle": ({INIT: "from .m import *", "pkg/m.py": "from . import *"}, "pkg.g", "missing"),
    "__getattr__": ({INIT: "def __getattr__(name): ..."}, "pkg.g", "unknown"),
    "globals": ({INIT: "globals().update(x)"}, "pkg.g", "unknown"),
    "a lazy loader": ({INIT: "install(__name__)"}, "pkg.g", "unknown"),
    "a logger is none": ({INIT: "log = logging.getLogger(__name__)"}, "pkg.g", "missing"),
    "unparsable": ({INIT: "def g(:"}, "pkg.h", "unknown"),
    "a namespace package": ({"pkg/m.py": ""}, "pkg.g", "unknown"),
    "an extension module": ({INIT: "", "pkg/g.pyx": ""}, "pkg.g", "found"),
    "only the first missing part": ({INIT: ""}, "pkg.g.h", "unknown"),
}


@pytest.mark.parametrize(("files", "name", "status"), PYTHON.values(), ids=PYTHON)
def test_python(tmp_path, files, name, status):
    assert resolve(tmp_path, files, name) == status


def package(index, others=(), **manifest):
    return {
        "package.json": json.dumps({"name": "pkg", "main": "dist/cjs/index.js", **manifest}),
        "src/index.ts": index,
        **dict(others),
    }


A = "export const a = 1\n"
SCRIPT = {
    "exported": (package("export async function* g() {}"), "found"),
    "a type": (package("export type { G as g } from 'other'"), "found"),
    "a second declarator": (package("export const a = f(1, 2),\n  g = 2"), "unknown"),
    "destructured": (package("export const { a: g } = x"), "unknown"),
    "no longer exported": (package(A + "function g() {}\n// export { g }"), "missing"),
    "inside a namespace": (package("export namespace N { export const g = 1 }"), "missing"),
    "a star": (package("export * from './m.js'", {"src/m.ts": "export class g {}"}), "found"),
    "a star without it": (package("export * from './m'", {"src/m/index.ts": A}), "missing"),
    "a star from a dependency": (package("export * from 'other'"), "unknown"),
    "stars in a circle": (package("export * from '.'"), "missing"),
    "a re-export that leads nowhere": (package("export { g } from './m'", {"src/m.ts": A}), "missing"),
    "types beside the code": (package("", {"i.js": A, "i.d.ts": "export interface g {}"}, main="i.js"), "found"),
    "an ambient declaration": (package("", {"i.d.ts": A + "interface g {}"}, main="i.js"), "unknown"),
    "commonjs property": (package("exports.a = exports.g = 1"), "found"),
    "commonjs object": (package("module.exports = { a, g() {} }"), "unknown"),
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
    "a broken manifest": ({"package.json": "{"}, "foreign"),
}


@pytest.mark.parametrize(("files", "status"), SCRIPT.values(), ids=SCRIPT)
def test_javascript(tmp_path, files, status):
    assert resolve(tmp_path, files, "pkg.g", language="javascript") == status


@pytest.mark.parametrize(
    ("module", "name", "expected"),
    [
        ("pkg", "pkg.a", "found"),
        ("pkg", "pkg.default", "missing"),
        ("pkg/tools/x", "pkg/tools/x.a", "found"),
        ("pkg/tools/x", "pkg/tools/x", "found"),
        ("pkg/tools/y", "pkg/tools/y", "unknown"),
        ("pkg/old", "pkg/old.a", "missing"),
        ("other", "other.a", "foreign"),
    ],
)
def test_exports_map(tmp_path, module, name, expected):
    exports = {".": {"import": "./dist/index.mjs"}, "./tools/*": "./dist/tools/*.js"}
    files = package(A, {"src/tools/x.ts": A}, exports=exports)
    assert resolve(tmp_path, files, name, module, "javascript") == expected
