from checks.rows import each, quiet, reports, rows_of, verify
from checks.samples import fenced, pyproject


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
    return {"pyproject.toml": f"{pyproject('tally')}\n[{table}]\n" + "".join(f'{name} = ["six"]\n' for name in names)}


JUST = guide("just lint") | just("lint", "test")
TOX = guide("tox -e lint") | tox("lint")
NOX = guide("nox -s lint") | nox("lint")
EXTRA = guide("pip install -e '.[lint]'") | extras("lint")

GRADLE = guide("./gradlew clean :app:bundle")
ROWS = rows_of(
    "task-missing",
    reports("just recipe", "edit", JUST, just("check", "test"), "CONTRIBUTING.md:2 lint"),
    reports("the justfile is gone", "edit", JUST, {"justfile": False}, "CONTRIBUTING.md:2 lint"),
    reports(
        "Taskfile task",
        "edit",
        guide("task lint") | taskfile("lint", "test"),
        taskfile("test"),
        "CONTRIBUTING.md:2 lint",
    ),
    reports(
        "one of several tox environments",
        "edit",
        guide("tox -e py312,lint,docs") | tox("lint", "docs"),
        tox("docs"),
        "CONTRIBUTING.md:2 lint",
    ),
    reports("nox session", "edit", NOX, nox("check"), "CONTRIBUTING.md:2 lint"),
    reports("from nox to tox", "edit", NOX, {"noxfile.py": False} | tox("lint"), "CONTRIBUTING.md:2 lint"),
    reports(
        "extra became a dependency group",
        "edit",
        EXTRA,
        extras("lint", table="dependency-groups"),
        "CONTRIBUTING.md:2 lint",
    ),
    reports(
        "extra asked of the package",
        "edit",
        guide("pip install 'tally[lint]'") | extras("lint"),
        extras("cli"),
        "CONTRIBUTING.md:2 lint",
    ),
    reports(
        "extra given to uv",
        "edit",
        guide("uv sync --extra lint") | extras("lint"),
        extras("cli"),
        "CONTRIBUTING.md:2 lint",
    ),
    reports("removed in an earlier commit", "history", JUST, just("test"), "CONTRIBUTING.md:2 lint"),
    reports("never there", "full", guide("just lint") | just("test"), {}, "CONTRIBUTING.md:2 lint"),
    reports(
        "a variable that starts like mod",
        "full",
        guide("just lint") | just("test", more='mode := "a"\n'),
        {},
        "CONTRIBUTING.md:2 lint",
    ),
    quiet("kept as an alias", "edit", JUST, just("check", more="alias lint := check\n"), {"lint": "holds"}),
    quiet(
        "moved to an imported file",
        "edit",
        JUST,
        just("test", more="import 'a.just'\n") | {"a.just": "lint:\n  true\n"},
        {"lint": "holds"},
    ),
    quiet(
        "English", "edit", JUST | {"CONTRIBUTING.md": "Then just lint the rest.\n"}, just("test"), {"lint": "no claim"}
    ),
    quiet(
        "Taskfile alias",
        "edit",
        guide("task lint") | taskfile("lint"),
        taskfile("check", more="    aliases: [lint]\n"),
        {"lint": "holds"},
    ),
    quiet(
        "tox condition",
        "edit",
        TOX,
        tox(more="[testenv]\ncommands =\n    lint: ruff check\n"),
        {"lint": "name may be built from factors"},
    ),
    quiet("tox factor", "edit", TOX, tox("py312-lint"), {"lint": "name may be built from factors"}),
    quiet(
        "moved to tox.toml",
        "edit",
        TOX,
        {"tox.ini": False, "tox.toml": "[env.lint]\ncommands = []\n"},
        {"lint": "holds"},
    ),
    quiet(
        "built into tox",
        "edit",
        guide("tox -e py38") | tox("py38"),
        tox("py312"),
        {"py38": "environment that tox has built in"},
    ),
    quiet("nox session keeps its name", "edit", NOX, nox("check", '@nox.session(name="lint")'), {"lint": "holds"}),
    quiet(
        "another spelling of the extra",
        "edit",
        guide("pip install '.[dev_all]'") | extras("dev_all"),
        extras("dev-all"),
        {"dev_all": "holds"},
    ),
    quiet(
        "another package's extra",
        "edit",
        guide("pip install 'other[lint]'") | extras("lint"),
        extras("cli"),
        {"lint": "another package's extra"},
    ),
    quiet(
        "extra given to a dependency",
        "edit",
        guide("uv add other --extra lint") | extras("lint"),
        extras("cli"),
        {"lint": "another package's extra"},
    ),
    quiet(
        "half-written manifest",
        "edit",
        EXTRA,
        {"pyproject.toml": extras("lint")["pyproject.toml"].replace("lint =", "lint")},
        {"lint": "manifest not readable"},
        skipped=("pyproject.toml",),
    ),
    quiet(
        "the reader's project",
        "edit",
        just("lint") | {"docs/use.md": "In your project:\n\n" + fenced("just lint")},
        just("test"),
        {"lint": "command may be for the reader's project"},
    ),
    quiet("placeholder", "full", guide("tox run -e ENV_NAME") | tox("lint"), {}, {"ENV_NAME": "name_is_a_stand_in"}),
    quiet("no justfile here", "full", guide("just lint"), {}, {"lint": "page_is_not_for_contributors"}),
    quiet(
        "a page for users",
        "full",
        just("test") | {"docs/use.md": fenced("just lint")},
        {},
        {"lint": "page_is_not_for_contributors"},
    ),
    quiet(
        "behind a word that may be English",
        "full",
        guide("or just ask") | just("test"),
        {},
        {"ask": "follows_an_unknown_word"},
    ),
    quiet("a stand-in in capitals", "full", guide("just LINTER") | just("test"), {}, {"LINTER": "name_is_a_stand_in"}),
    quiet("a stand-in", "full", guide("just recipe") | just("test"), {}, {"recipe": "name_is_a_stand_in"}),
    quiet(
        "another folder's",
        "full",
        guide("just lint") | just("test") | {"web/justfile": "lint:\n  true\n"},
        {},
        {"lint": "another_folder_has_it"},
    ),
    quiet(
        "a task of a project that this one includes",
        "full",
        guide("task package") | taskfile("test", more="includes:\n  editor: ../editor\n"),
        {},
        {"package": "imports_other_files"},
    ),
    quiet(
        "an import from outside",
        "full",
        guide("just lint") | just("test", more="import '../a.just'\n"),
        {},
        {"lint": "rule that matches any name"},
    ),
    quiet(
        "made of factors",
        "full",
        guide("tox -e lint-strict") | tox("lint"),
        {},
        {"lint-strict": "may_be_made_of_factors"},
    ),
    quiet(
        "the project is itself the runner",
        "edit",
        {"pyproject.toml": pyproject("just"), "README.md": fenced("just lint")} | just("lint"),
        just("test"),
        {"lint": "example of the project's own program"},
    ),
    quiet(
        "computed extras",
        "full",
        guide("pip install 'tally[lint]'")
        | {"setup.py": 'from setuptools import setup\n\nsetup(name="tally", extras_require=extras())\n'},
        {},
        {"lint": "extras built at run time"},
    ),
    *(
        reports(f"Gradle: {form}", "edit", GRADLE | {path: form}, {path: f"// {form}"}, "CONTRIBUTING.md:2 bundle")
        for path, form in (
            ("app/build.gradle", "task bundle(type: Zip)"),
            ("build.gradle.kts", 'tasks.register<Zip>("bundle")'),
            ("build.gradle.kts", "val bundle by tasks.registering"),
            ("build.gradle.kts", "tasks { val bundle by registering }"),
        )
    ),
    quiet(
        "a plugin took a Gradle task over",
        "edit",
        GRADLE | {"build.gradle": "task bundle"},
        {"build.gradle": "plugins { id 'bundler' }"},
        {"clean": "already false", "bundle": "may_come_from_a_plugin"},
    ),
    *(
        quiet(
            f"Gradle builds the name: {form}",
            "edit",
            guide("./gradlew zipFree") | {"build.gradle": f"task zipFree\n{earlier}"},
            {"build.gradle": f"flavours.each {{ {form} }}"},
            {"zipFree": "may_be_built_in_a_loop"},
        )
        for earlier, form in (
            ("", 'tasks.register("zip$it")'),
            ("", "tasks.register(it.taskName)"),
            ('task("zip" + paid)', 'task("zip" + it)'),
        )
    ),
    reports(
        "Gradle builds other names",
        "edit",
        GRADLE | {"build.gradle": "task bundle"},
        {"build.gradle": 'tasks.register("zip$it")'},
        "CONTRIBUTING.md:2 bundle",
    ),
    quiet(
        "Gradle's own task",
        "full",
        guide("gradle clean") | {"build.gradle": "task a"},
        {},
        {"clean": "may_come_from_a_plugin"},
    ),
)


@each(ROWS)
def test_row(row, tmp_path):
    verify(row, tmp_path)
