import pytest
from reader_checks import assert_reads

from docsdrift.code import javascript
from docsdrift.model.facts import Value

CASES = {
    "reads": (
        "process.env.A_A\nprocess.env['A_B'] ?? 'x'\nNumber(process.env.A_C) || 3\nimport.meta.env.A_D\n"
        "Deno.env.get('A_E')\n;'A_F' in process.env",
        ["$A_A", "$A_B=x", "$A_C=3", "$A_D", "$A_E", "$A_F"],
    ),
    "writes": ("process.env.A_A = '1'\ndelete process.env.A_B\nsetEnv('A_C', 1)", []),
    "comments and strings": ("// process.env.A_A\nx = 'process.env.A_B'\ny = /process.env.A_C/", []),
    "destructuring": ("const { A_A = 1, A_B: b } = process.env", ["$A_A=1", "$A_B"]),
    "an alias": ("import { env } from 'node:process'\nenv.A_A\nother.env.A_B", ["$A_A"]),
    "a template": ("x = `\n${process.env.A_A || 1}`", ["$A_A=1"]),
    "a name in a constant": ("const KEY = 'A_A'\nprocess.env[KEY]", ["$A_A"]),
    "a prefix": ("process.env[`A_${key}`]", ["$A_*"]),
    "a search by prefix": ("Object.keys(process.env).filter((k) => k.startsWith('A_'))", ["$A_*"]),
    "a helper": ("getEnv('A_A')\nenvelope('A_B')", ["$A_A"]),
    "a helper in any style": ("env_or('A_A')\nreadENVVar('A_B')\nvenv('A_C')\nENVELOPE('A_D')", ["$A_A", "$A_B"]),
    "a schema": ("z.object({ A_A: z.number().default(1) }).parse(process.env)", ["$A_A=1"]),
    "another variable is no default": ("process.env.A_A || process.env.A_B", ["$A_A=?", "$A_B"]),
}


@pytest.mark.parametrize(("text", "expected"), CASES.values(), ids=CASES)
def test_definitions(text, expected):
    assert_reads(javascript, text, expected)


def test_constants():
    text = "export const A: number = 2 * 60\nlet b = 1\nconst C = load()\nfunction f() {\n  const D = 1\n}"
    assert dict(javascript.read(text).constants) == {"A": Value("number", "120", 1)}
