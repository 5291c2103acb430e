import pytest

from docsdrift.code import manifests
from docsdrift.model.facts import Facts, Package, Program, Task


def lines(facts):
    found = [f"{task.kind} {task.name}:{task.line}" for task in facts.tasks]
    return found + [f"{program.name}={program.entry}:{program.line}" for program in facts.programs]


CASES = {
    "package.json with a BOM": (
        "package.json",
        '\ufeff{"name": "@a/kiln",\n"bin": "./cli.js",\n"scripts": {\n"up": "x"}, "x": {"scripts": {"no": ""}}}',
        ["script up:4", "kiln=cli.js:2"],
    ),
    "package.json with odd types": ("package.json", '{"scripts": [], "bin": {"a": 1}, "name": 2}', []),
    "composer": ("composer.json", '{"bin": ["bin/kiln"]}', ["kiln=bin/kiln:1"]),
    "pyproject": (
        "pyproject.toml",
        '[project]\nname = "k"\n[project.scripts]\nkiln = "k.cli:main"\n[project.optional-dependencies]\nfast = []',
        ["extra fast:6", "kiln=k.cli:4"],
    ),
    "Poetry": (
        "pyproject.toml",
        '[tool.poetry]\nscripts.kiln = { callable = "k:main" }\nextras = { fast = [] }',
        ["extra fast:3", "kiln=k:2"],
    ),
    "dynamic extras": ("pyproject.toml", '[project]\ndynamic = ["optional-dependencies"]', ["extra %:2"]),
    "setup.py": (
        "setup.py",
        "E = {'fast:python_version<\"4\"': []}\nsetup(extras_require=E,\n"
        "entry_points={'console_scripts': ['kiln = k:m']})",
        ["extra fast:1", "kiln=k:3"],
    ),
    "setup.py that adds extras": ("setup.py", "E = {}\nE['all'] = []\nsetup(extras_require=E)", ["extra %:2"]),
    "setup.cfg": (
        "setup.cfg",
        "[options.extras_require]\nfast = a\n[options.entry_points]\nconsole_scripts =\n  kiln = k:m",
        ["extra fast:2", "kiln=k:5"],
    ),
    "Cargo": (
        "Cargo.toml",
        '[package]\nname = "k"\n[[bin]]\nname = "kiln"\npath = "src/main.rs"',
        ["kiln=src/main.rs:4"],
    ),
    "go.mod": ("go.mod", "module example.com/kiln/v2", ["kiln=:1"]),
    "gemspec": ("k.gemspec", "s.bindir = 'exe'\ns.executables = %w[kiln]", ["kiln=exe/kiln:2"]),
    "Dockerfile": ("Dockerfile", 'FROM a AS b\nENTRYPOINT ["kiln", "up"]\nFROM b', ["=kiln up:2"]),
    "just": (
        "justfile",
        'x := "a:"\nset shell := ["sh"]\nalias u := up\n[private]\n@up n="a:b": dep\n  no: x\n# old:\nmod db',
        ["just u:3", "just up:5", "just db::%:8", "just db:8"],
    ),
    "just with imports": (".justfile", "import 'more.just'", ["just %:1"]),
    "Taskfile": (
        "Taskfile.yml",
        "includes:\n  db: ./db\nvars:\n  no: 1\ntasks:\n  docs:build:\n    aliases: [b]\n  'run-*': x",
        ["task db:%:2", "task db:2", "task docs:build:6", "task b:7", "task run-%:8"],
    ),
    "tox.ini": (
        "tox.ini",
        "[tox]\nenvlist = py3{11,12}, lint\n[testenv:docs]\ncommands = x",
        ["tox py311:2", "tox py312:2", "tox lint:2", "tox docs:3"],
    ),
    "tox in pyproject": ("pyproject.toml", '[tool.tox]\nenv_list = ["a"]\n[tool.tox.env.b]', ["tox a:2", "tox b:3"]),
    "nox": (
        "noxfile.py",
        "@nox.session\ndef lint(s): ...\n@nox.session(name='t', python=V)\ndef test(s): ...\ndef helper(): ...",
        ["nox lint:2", "nox t:3", "nox t-%:3", "nox t(%:3"],
    ),
    "not a manifest": ("docs/Makefile.md", "a:", []),
}
BROKEN = {
    "package.json": ('{"scripts": {"up": "x",', ["script up:1"]),
    "pyproject.toml": ('[project]\nname = \n[project.scripts]\nkiln = "k:m"', ["kiln=k:4"]),
    "setup.py": ("setup(name='k'", []),
    "tox.ini": ("[testenv:a]\nnonsense", ["tox a:1"]),
    "Makefile": ("ifdef X\na:", ["target a:2"]),
    "justfile": ("<<<<<<< HEAD\na:", ["just a:2"]),
    "Taskfile.yml": ("tasks:\n  a: x\n  nonsense", ["task a:2"]),
    "noxfile.py": ("@nox.session\ndef a(s:", ["nox a:2"]),
    "go.mod": ("require (", []),
}


@pytest.mark.parametrize(("path", "text", "expected"), CASES.values(), ids=CASES)
def test_definitions(path, text, expected):
    facts = manifests.read(path, text)
    assert (lines(facts), facts.unparsable) == (expected, False)
    for end in range(len(text)):
        cut = manifests.read(path, text[:end])
        assert all(0 < fact.line <= text[:end].count("\n") + 1 for fact in (*cut.tasks, *cut.programs))


@pytest.mark.parametrize("path", BROKEN)
def test_a_broken_file_keeps_what_can_be_read(path):
    text, expected = BROKEN[path]
    facts = manifests.read(path, text)
    assert (lines(facts), facts.unparsable) == (expected, True)


def test_all_of_a_package_json():
    text = '{"name": "k", "private": true, "devDependencies": {"d": "1"},\n'
    text += '"bin": {"kiln": "c.js"}, "scripts": {"up": "node c.js"}}'
    assert manifests.read("web/package.json", text) == Facts(
        programs=(Program("kiln", 2, "c.js"),),
        tasks=(Task("script", "up", 2, "node c.js"),),
        package=Package("k", ("d",), True),
    )


def test_python_dependencies():
    text = '[project]\nname = "k"\ndependencies = ["rich[x]>=1"]\n[dependency-groups]\ndev = ["pytest", {a = "b"}]'
    assert manifests.read("pyproject.toml", text).package == Package("k", ("rich", "pytest"))
