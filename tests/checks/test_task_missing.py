from checks.extra_cases import PYPROJECT, fenced, found, table

CHECK = "task-missing"


def guide(typed):
    return {"CONTRIBUTING.md": fenced(typed)}


def just(*names, more=""):
    return {"justfile": more + "".join(f"{name}:\n    true\n\n" for name in names)}


def taskfile(*names, more=""):
    return {"Taskfile.yml": "version: '3'\ntasks:\n" + "".join(f"  {n}:\n    cmds: [true]\n" for n in names) + more}


def tox(*names, more=""):
    return {"tox.ini": "[tox]\n" + more + "".join(f"[testenv:{name}]\ncommands = true\n" for name in names)}


def nox(name, decorator="@nox.session"):
    return {"noxfile.py": f"import nox\n\n\n{decorator}\ndef {name}(session):\n    pass\n"}


def extras(*names, table="project.optional-dependencies"):
    return {"pyproject.toml": f"{PYPROJECT}\n[{table}]\n" + "".join(f'{name} = ["six"]\n' for name in names)}


JUST = guide("just lint") | just("lint", "test")
TOX = guide("tox -e lint") | tox("lint")
NOX = guide("nox -s lint") | nox("lint")
EXTRA = guide("pip install -e '.[lint]'") | extras("lint")


@table(
    "mode, before, after",
    ("just recipe", "edit", JUST, just("check", "test")),
    ("the justfile is gone", "edit", JUST, {"justfile": False}),
    ("Taskfile task", "edit", guide("task lint") | taskfile("lint", "test"), taskfile("test")),
    ("one of several tox environments", "edit", guide("tox -e py312,lint,docs") | tox("lint", "docs"), tox("docs")),
    ("nox session", "edit", NOX, nox("check")),
    ("from nox to tox", "edit", NOX, {"noxfile.py": False} | tox("lint")),
    ("extra became a dependency group", "edit", EXTRA, extras("lint", table="dependency-groups")),
    ("extra asked of the package", "edit", guide("pip install 'tally[lint]'") | extras("lint"), extras("cli")),
    ("extra given to uv", "edit", guide("uv sync --extra lint") | extras("lint"), extras("cli")),
    ("removed in an earlier commit", "history", JUST, just("test")),
    ("never there", "plain", guide("just lint") | just("test"), {}),
    ("a variable that starts like mod", "plain", guide("just lint") | just("test", more='mode := "a"\n'), {}),
)
def test_reports(tmp_path, mode, before, after):
    assert found(tmp_path, CHECK, mode, before, after) == ["CONTRIBUTING.md:2 lint"]


@table(
    "mode, before, after",
    ("kept as an alias", "edit", JUST, just("check", more="alias lint := check\n")),
    ("moved to an imported file", "edit", JUST, just("test", more="import 'a.just'\n") | {"a.just": "lint:\n  true\n"}),
    ("English", "edit", JUST | {"CONTRIBUTING.md": "Then just lint the rest.\n"}, just("test")),
    ("Taskfile alias", "edit", guide("task lint") | taskfile("lint"), taskfile("check", more="    aliases: [lint]\n")),
    ("tox condition", "edit", TOX, tox(more="[testenv]\ncommands =\n    lint: ruff check\n")),
    ("tox factor", "edit", TOX, tox("py312-lint")),
    ("moved to tox.toml", "edit", TOX, {"tox.ini": False, "tox.toml": "[env.lint]\ncommands = []\n"}),
    ("built into tox", "edit", guide("tox -e py38") | tox("py38"), tox("py312")),
    ("nox session keeps its name", "edit", NOX, nox("check", '@nox.session(name="lint")')),
    ("another spelling of the extra", "edit", guide("pip install '.[dev_all]'") | extras("dev_all"), extras("dev-all")),
    ("another package's extra", "edit", guide("pip install 'other[lint]'") | extras("lint"), extras("cli")),
    ("extra given to a dependency", "edit", guide("uv add other --extra lint") | extras("lint"), extras("cli")),
    ("half-written manifest", "edit", EXTRA, {"pyproject.toml": extras("lint")["pyproject.toml"] + "cli = ["}),
    (
        "the reader's project",
        "edit",
        just("lint") | {"docs/use.md": "In your project:\n\n" + fenced("just lint")},
        just("test"),
    ),
    ("placeholder", "plain", guide("tox run -e ENV_NAME") | tox("lint"), {}),
    ("no justfile here", "plain", guide("just lint"), {}),
)
def test_stays_quiet(tmp_path, mode, before, after):
    assert found(tmp_path, CHECK, mode, before, after) == []
