import json

from checks.rows import each, quiet, reports, rows_of, verify
from checks.samples import fenced
from scans import lines, play, table

from docsdrift.docs.editing.spans import applied
from docsdrift.model.versions import admits, intervals


def python(version="1.2.3", oldest="3.9", needs=("colorama", "redis>=4.2"), name="ferry"):
    head = f'[project]\nname = "{name}"\nversion = "{version}"\nrequires-python = ">={oldest}"\n'
    return {"pyproject.toml": f"{head}dependencies = {json.dumps(needs)}\n"}


def node(path="package.json", **fields):
    return {path: json.dumps({"name": "ferry", "version": "1.2.3", **fields}, indent=2)}


def go(oldest="1.21", module="example.org/ann/ferry", more=""):
    return {"go.mod": f"module {module}\n\ngo {oldest}\n{more}"}


def cargo(version):
    return {"Cargo.toml": f'[package]\nname = "ferry"\nversion = "{version}"\n'}


def compose(tag, image="quay.io/ann/ferry"):
    return {"contrib/compose.yaml": f"services:\n  app:\n    image: {image}:{tag}\n"}


def badge(text):
    return f"![](https://img.shields.io/badge/{text}-blue.svg)"


def readme(text):
    return {"README.md": text}


RAISED = python(oldest="3.11")
BUMPED = python("1.3.0")
MAJOR = python("2.0.0")
DROPPED = python(needs=["redis>=4.2"])
USES = readme("On Windows, Ferry uses colorama for colours.")
PINNED = readme(fenced("pip install ferry==1.2.3"))
CURRENT = readme("The current release is `v1.2.3`.")
NO_PYTHON = {"pyproject.toml": "[tool.ruff]\n"}

ROWS = rows_of(
    "version-mismatch",
    reports("minimum raised", "edit", "Ferry requires Python 3.9+.", RAISED, "README.md:1 Python"),
    reports("minimum never admitted", "full", "Requires Python 3.8 or later.", {}, "README.md:1 Python"),
    reports(
        "a refused version is admitted now",
        "edit",
        python(oldest="3.9,<3.14") | readme("Python 3.14 is not yet supported."),
        python(),
        "README.md:1 Python",
    ),
    reports("a list of versions", "edit", "We support Python 3.9, 3.10 and 3.11.", RAISED, "README.md:1 Python"),
    reports("under a heading", "edit", "## Requirements\n\n- Python 3.9\n", RAISED, "README.md:3 Python"),
    reports("a dependency's minimum", "edit", "You need redis 4.2+.", python(needs=["redis>=5"]), "README.md:1 redis"),
    reports("a pin", "edit", PINNED, BUMPED, "README.md:2 ferry"),
    reports("a release after a pre-release", "edit", PINNED | python("1.3.0.dev0"), BUMPED, "README.md:2 ferry"),
    reports(
        "the tag of its own image",
        "edit",
        NO_PYTHON | go() | compose("v1.2.3") | CURRENT,
        compose("v1.3.0"),
        "README.md:1 ferry",
    ),
    reports("package renamed", "edit", fenced("pipx install ferry"), python(name="ship"), "README.md:2 ferry"),
    reports("dependency said to be used", "edit", USES, DROPPED, "README.md:1 colorama"),
    reports("dependency listed", "edit", "## Dependencies\n\n- `colorama`: colours", DROPPED, "README.md:3 colorama"),
    reports(
        "a Go module by its link's label, now only indirect",
        "edit",
        go(more="require example.org/bo/crypt v1.0.0\n") | readme("Ferry uses [crypt](https://example.org/bo/crypt)."),
        go(more="require example.org/bo/crypt v1.0.0 // indirect\n"),
        "README.md:1 example.org/bo/crypt",
    ),
    quiet(
        "a part of the series is admitted", "edit", "Needs Python 3.9+.", python(oldest="3.9.2"), {"python": "holds"}
    ),
    reports("a ceiling", "edit", "Supports Python 3.9 and 3.12.", python(oldest="3.9,<3.12"), "README.md:1 Python"),
    reports("a gap", "edit", "Supports Python 3.9, 3.10.", python(oldest="3.9,!=3.10.*"), "README.md:1 Python"),
    quiet("a small gap", "edit", "Supports Python 3.9, 3.10.", python(oldest="3.9,!=3.10.0"), {"python": "holds"}),
    reports(
        "the first limit on a runtime",
        "edit",
        node() | readme("Requires Node 18+."),
        node(engines={"node": ">=20"}),
        "README.md:1 Node.js",
    ),
    reports(
        "a fourth part",
        "edit",
        python("1.2.3.4") | readme(fenced("pip install ferry==1.2.3.4")),
        python("1.2.3.5"),
        "README.md:2 ferry",
    ),
    quiet(
        "a release with its zero",
        "full",
        python("1.2.0") | readme(fenced("pip install ferry==1.2")),
        {},
        {"ferry": "holds"},
    ),
    quiet(
        "a name that is the same to pip",
        "edit",
        python(name="ferry.cli") | readme(fenced("pip install ferry.cli")),
        python(name="ferry-cli"),
        {"ferry.cli": "holds"},
    ),
    quiet(
        "a dependency with an alias",
        "edit",
        node(dependencies={"chalk": "^4"}) | readme("Ferry uses chalk."),
        node(dependencies={"paint": "npm:chalk@^4"}),
        {"chalk": "no claim"},
    ),
    quiet("minimum lowered", "edit", "Needs Python 3.9+.", python(oldest="3.8"), {"python": "holds"}),
    quiet("a condition", "edit", "If you need Python 3.9+, read on.", RAISED, {"Python": "no claim"}),
    quiet("the title of a sample", "edit", "Python 3.9+\n\n" + fenced("x"), RAISED, {"Python": "no claim"}),
    quiet("an old release", "edit", "Ferry 1.0 was the last to support Python 3.9+.", RAISED, {"Python": "no claim"}),
    quiet("one use", "edit", "To use `truststore`, you need Python 3.9 or newer.", RAISED, {"Python": "no claim"}),
    quiet("an example", "edit", "Install a runtime, such as Python 3.9+.", RAISED, {"Python": "no claim"}),
    quiet(
        "above the minimum", "edit", "Colours: need Python 3.10+.", RAISED, {"python": "was_not_the_manifests_minimum"}
    ),
    quiet(
        "a private front end with the project's name",
        "full",
        NO_PYTHON | go() | node("web/package.json", private=True) | readme(fenced("docker pull ann/ferry:2.0.0")),
        {},
        {"ferry": "not ours"},
    ),
    quiet("never reached", "full", fenced("pip install ferry==7.8.9"), {}, {"ferry": "release_is_an_example"}),
    quiet("a pre-release", "full", fenced("pip install ferry==0.4b1"), {}, {"ferry": "release_is_an_example"}),
    quiet(
        "a page on how to make a release",
        "full",
        fenced("git tag v0.3.0", "pip install ferry==0.3.0"),
        {},
        {"ferry": "release_is_an_example"},
    ),
    quiet("refused by the page alone", "full", "Python 3.14 is not supported.", {}, {"python": "was_never_ruled_out"}),
    quiet("an old version is refused", "full", "Python 2.7 is not supported.", {}, {"python": "holds"}),
    quiet("no manifest states it", "full", "Requires Node.js 12+.", {}, {"node": "not ours"}),
    quiet(
        "a feature's minimum",
        "edit",
        "The `--watch` flag requires Python 3.9+.",
        RAISED,
        {"python": "is_said_of_something_else"},
    ),
    quiet(
        "a server that is called like its client",
        "edit",
        "You need Redis 5.0+.",
        python(needs=["redis>=6"]),
        {"Redis": "was_not_the_manifests_minimum"},
    ),
    quiet(
        "the workspace asks more of developers than its package does of users",
        "edit",
        node(private=True, engines={"node": ">=18"})
        | node("packages/a/package.json", engines={"node": ">=18"})
        | readme("Requires Node 18+."),
        node(private=True, engines={"node": ">=22"}),
        {"node": "holds"},
    ),
    quiet(
        "the site that shows the page",
        "edit",
        node("website/package.json", engines={"node": ">=18"})
        | {"website/docusaurus.config.js": "", "website/docs/a.md": "Requires Node 18+."},
        node("website/package.json", engines={"node": ">=22"}),
        {"node": "not ours"},
    ),
    quiet("a bump to a pre-release", "edit", PINNED, python("1.3.0rc1"), {"ferry": "holds"}),
    quiet("between releases", "full", PINNED | python("3.0.0a1"), {}, {"ferry": "version is a pre-release"}),
    quiet("a range", "edit", fenced("pip install 'ferry>=1.2,<2'"), BUMPED, {"ferry": "holds"}),
    quiet("another registry's namesake", "edit", fenced("npm i ferry@1.2.3"), BUMPED, {"ferry": "not ours"}),
    quiet(
        "an image, where the manifest has the version",
        "edit",
        compose("1.2.3") | CURRENT,
        compose("1.3.0"),
        {"release": "holds"},
    ),
    quiet(
        "a pin for an old runtime",
        "edit",
        "For Python 3.8 use `pip install ferry==1.2.3`.",
        BUMPED,
        {"ferry": "release_is_named_on_purpose"},
    ),
    quiet("a ceiling", "edit", fenced("pip install 'ferry<2'"), MAJOR, {"ferry": "release_is_named_on_purpose"}),
    quiet(
        "told to stay",
        "edit",
        "To stick with the present format, run `pip install ferry==1.2.3`.",
        BUMPED,
        {"ferry": "release_is_named_on_purpose"},
    ),
    quiet(
        "below the heading of an earlier series",
        "edit",
        "## Ferry 1.x\n\n### With pip\n\n" + fenced("pip install ferry==1.2.3"),
        MAJOR,
        {"ferry": "is_about_an_earlier_series"},
    ),
    reports(
        "below the heading of the current series",
        "edit",
        "## Ferry 1.x\n\n" + fenced("pip install ferry==1.2.3"),
        BUMPED,
        "README.md:4 ferry",
    ),
    quiet(
        "the minimum of an earlier series",
        "edit",
        "You need Python 3.9+ for Ferry 1.x.",
        python("2.0.0", oldest="3.11"),
        {"python": "is_about_an_earlier_series"},
    ),
    quiet(
        "a link to the last published release",
        "edit",
        "[Get it](https://github.com/ann/ferry/releases/download/v1.2.3/ferry.zip)",
        BUMPED,
        {"ferry": "links_to_the_last_release"},
    ),
    reports("what is supported", "edit", "Python 3.9+ is supported.", RAISED, "README.md:1 Python"),
    quiet(
        "an example of a pin",
        "edit",
        "To get a specific version, run `pip install ferry==1.2.3`.",
        BUMPED,
        {"ferry": "release_is_named_on_purpose"},
    ),
    quiet(
        "a package that left the repository",
        "edit",
        node("js/package.json") | readme(fenced("npm i ferry")),
        {"js/package.json": False},
        {"ferry": "package_was_not_renamed"},
    ),
    quiet(
        "a dependency that is now for developers",
        "edit",
        USES,
        {"pyproject.toml": DROPPED["pyproject.toml"] + '[dependency-groups]\ndev = ["colorama"]\n'},
        {"colorama": "holds"},
    ),
    quiet(
        "moved to a file of requirements",
        "edit",
        USES,
        DROPPED | {"requirements.txt": "colorama\n"},
        {"colorama": "no claim"},
    ),
    quiet(
        "a dependency that is still imported",
        "edit",
        USES | {"ferry/term.py": "import colorama\n"},
        DROPPED,
        {"colorama": "dependency_is_still_used"},
    ),
    quiet(
        "another project's dependency",
        "edit",
        "Pytest uses colorama.",
        DROPPED,
        {"colorama": "is_said_of_something_else"},
    ),
    quiet("the reader's dependency", "edit", "If your app uses colorama, say so.", DROPPED, {"colorama": "no claim"}),
    quiet(
        "a manifest that is half written",
        "edit",
        USES,
        {"pyproject.toml": '[project]\nname = "ferry"\ndependencies = ["colorama",\n'},
        {"colorama": "manifest not readable"},
        skipped=("pyproject.toml",),
    ),
    project=python(),
)


@each(ROWS)
def test_row(row, tmp_path):
    verify(row, tmp_path)


def setup_py(oldest):
    return {"setup.py": f'setup(name="ferry", python_requires=">={oldest}, !=3.12.0")\n'}


def setup_cfg(oldest):
    return {"setup.cfg": f"[metadata]\nname = ferry\n[options]\npython_requires = >={oldest}\n"}


def poetry(oldest):
    return {"pyproject.toml": f'[tool.poetry]\nname = "ferry"\n[tool.poetry.dependencies]\npython = "^{oldest}"\n'}


def engines(oldest):
    return node(engines={"node": f"^{oldest}.0.0 || >=24"})


def workspace(oldest):
    return {"Cargo.toml": f'[workspace.package]\nrust-version = "{oldest}"\n'}


def npm(version):
    return node(version=version)


def dunder(version):
    return {"pyproject.toml": '[project]\nname = "ferry"\n', "src/ferry/__init__.py": f'__version__ = "{version}"\n'}


def go_constant(version):
    return go() | {"ferry.go": f'package ferry\n\nconst (\n\tVersion = "{version}"\n)\n'}


def script(version):
    return {"ferry.sh": f'VERSION="{version}"\n'}


def version_file(version):
    return go() | {"VERSION": version + "\n"}


def inherited(version):
    member = '[package]\nname = "ferry"\nversion.workspace = true\n'
    return {"Cargo.toml": f'[workspace.package]\nversion = "{version}"\n', "crates/ferry/Cargo.toml": member}


def written(files):
    """The function that gives these files with a version in place of their @."""
    return lambda version: {path: text.replace("@", version) for path, text in files.items()}


PARENT = "<parent><artifactId>base</artifactId><version>7</version></parent>"
pom = written({"pom.xml": f"<project>{PARENT}\n<artifactId>ferry</artifactId>\n<version>@</version></project>"})
modules = written(
    {
        "pom.xml": "<artifactId>all</artifactId><version>${revision}</version><revision>@</revision>",
        "core/pom.xml": f"{PARENT}<artifactId>ferry</artifactId><!-- <version>0.1</version> -->",
    }
)
gradle = written({"settings.gradle": "rootProject.name = 'ferry'\n", "build.gradle": "version '@'\n"})
properties = written({"ferry/build.gradle.kts": "plugins {}\n", "gradle.properties": "VERSION_NAME=@\n"})
catalog = written({"ferry/build.gradle.kts": "plugins {}\n", "gradle/libs.versions.toml": 'version = "@"\n'})
gem = written({"ferry.gemspec": "s.version = Ferry::VERSION\n", "lib/version.rb": "module F\n  VERSION = '@'\nend\n"})
props = written({"src/Ferry.csproj": "<Project/>", "Directory.Build.props": "<Version>@</Version>"})
composer = written({"composer.json": '{"name": "ann/ferry", "version": "@"}'})
chart = written({"Chart.yaml": "name: ferry\nversion: @\n"})
pod = written({"Ferry.podspec": "s.version = '@'\n"})
cmake = written({"CMakeLists.txt": "project(ferry\n  VERSION @)\n"})
PROVIDER = 'required_providers {\n  aws = {\n    source = "a/b"\n    version = ">= @"\n  }\n}\n'
REQUIREMENTS = "## Requirements\n\n| Name | Version |\n|-|-|\n"
MAVEN = fenced("<artifactId>ferry</artifactId>", "<version>{}</version>", language="xml")
GRADLE = fenced('implementation("org.ann:ferry:{}")', language="kotlin")
HOOK = fenced("- repo: https://github.com/ann/ferry", "  rev: v{}", language="yaml")


@table(
    "files, old, new, text",
    ("setup.py", setup_py, "3.9", "3.10", "A library for Python {}+."),
    ("setup.cfg", setup_cfg, "3.9", "3.10", "It works with **Python {} and newer**."),
    ("Poetry", poetry, "3.9", "3.10", "| Requirement | Version |\n|-|-|\n| Python | {}+ |"),
    ("engines", engines, "18", "20", "Make sure that you have [Node.js](https://nodejs.org) (v{} or later)."),
    ("an entity", go, "1.21", "1.22", "Install git and Go &ge; {}."),
    ("a badge of Go", go, "1.21", "1.22", badge("go%20version-%3E={}")),
    ("a workspace's Rust", workspace, "1.70", "1.74", "The MSRV is currently {}."),
    ("a badge of Rust", workspace, "1.70", "1.74", badge("MSRV-{}")),
    ("a badge of the release", go_constant, "1.2.3", "1.2.4", badge("version-{}")),
    ("go.mod", go_constant, "1.2.3", "1.2.4", fenced("require example.org/ann/ferry v{}")),
    ("go install", version_file, "1.2.3", "1.2.4", fenced("go install example.org/ann/ferry/cmd/ferry@v{}")),
    ("a script", script, "1.2", "1.3", "Latest version: {}"),
    ("a series", dunder, "1.2", "1.3", fenced("python -m pip install 'ferry[cli]=={}.*'")),
    ("a hook", dunder, "1.2.3", "1.3.0", HOOK),
    ("an Action", npm, "1.2.3", "1.3.0", fenced("- uses: ann/ferry@v{}", language="yaml")),
    ("npx", npm, "1.2.3", "1.3.0", "Run `npx ferry@{} init`."),
    ("package.json", npm, "1.2.3", "2.0.0", fenced('"ferry": "^{}"', language="json")),
    ("a CDN", npm, "1.2.3", "1.3.0", fenced('<script src="https://unpkg.com/ferry@{}/a.js">', language="html")),
    ("docker run", npm, "1.2.3", "1.3.0", fenced("docker run --rm ghcr.io/ann/ferry:{}")),
    ("cargo add", cargo, "0.6", "0.7", fenced("cargo add ferry@{}")),
    ("cargo install", cargo, "0.6.1", "0.7.0", fenced("cargo install ferry --version {}")),
    ("Maven", pom, "1.2.3", "1.3.0", MAVEN),
    ("Maven's modules", modules, "1.2.3", "1.3.0", MAVEN),
    ("Gradle", gradle, "1.2.3", "1.3.0", GRADLE),
    ("gradle.properties", properties, "1.2.3", "1.3.0", GRADLE),
    ("a version catalog", catalog, "1.2.3", "1.3.0", GRADLE),
    ("a gem", gem, "1.2", "2.0", fenced('gem "ferry", "~> {}"', language="ruby")),
    ("NuGet", props, "1.2.3", "1.3.0", fenced('<PackageReference Include="Ferry" Version="{}" />', language="xml")),
    ("dotnet", props, "1.2.3", "1.3.0", fenced("dotnet add package Ferry --version {}")),
    ("composer require", composer, "1.2", "2.0", fenced("composer require ann/ferry:^{}")),
    ("composer.json", composer, "1.2", "2.0", fenced('"ann/ferry": "~{}"', language="json")),
    ("helm", chart, "1.2.3", "1.3.0", fenced("helm install mine ann/ferry --version {}")),
    ("a pod", pod, "1.2", "2.0", fenced("pod 'Ferry', '~> {}'", language="ruby")),
    (
        "CMake",
        cmake,
        "1.2.3",
        "1.3.0",
        fenced("GIT_REPOSITORY https://a.org/ferry.git", "GIT_TAG v{}", language="cmake"),
    ),
    ("Java", written({"pom.xml": "<java.version>@</java.version>"}), "11", "17", "Requires JDK {} or later."),
    ("Ruby", written({"a.gemspec": 's.required_ruby_version = ">= @"'}), "2.7", "3.1", "Requires Ruby {}+."),
    ("PHP", written({"composer.json": '{"require": {"php": "^@"}}'}), "7.1", "7.2", "Requires PHP {} or higher."),
    ("Swift", written({"Package.swift": "// swift-tools-version:@"}), "5.1", "5.9", "Requires Swift {}+."),
    ("a provider", written({"versions.tf": PROVIDER}), "4.35", "5.1", REQUIREMENTS + "| aws | >= {} |"),
    ("a later build of a release", python, "1.2.3", "1.2.3.post1", fenced("pip install ferry=={}")),
    ("an inherited version", inherited, "0.6.1", "0.7.0", fenced('ferry = "{}"', language="toml")),
)
def test_the_patch_writes_the_new_version(tmp_path, files, old, new, text):
    (finding,) = play(tmp_path, "edit", files(old) | readme(text.format(old)), files(new)).findings
    assert applied(text.format(old).split("\n"), finding.replacements) == text.format(new)


@table(
    "text, after",
    ("a list", badge("python-3.9%20%7C%203.10"), RAISED),
    ("a file's name", fenced("pip install ferry==1.2.3 && cat ferry-1.2.3.txt"), BUMPED),
    ("a hash", fenced("pip install ferry==1.2.3 \\", "  --hash=sha256:" + "0f" * 32), BUMPED),
    ("a former name with its version", fenced("pip install ferry==1.2.3"), python(name="ship")),
)
def test_no_patch_where_more_has_to_change(tmp_path, text, after):
    (finding,) = play(tmp_path, "edit", python() | readme(text), after).findings
    assert (finding.check, finding.replacements) == ("version-mismatch", ())


@table("engine, oldest", ("a major version", ">18", "19"), ("a minor", ">18.1", "18.2"), ("or equal", ">=18", "18"))
def test_npms_greater_than_leaves_out_the_whole_series(tmp_path, engine, oldest):
    before = node(engines={"node": ">=16"}) | readme("Requires Node 16 or newer.")
    (finding,) = play(tmp_path, "edit", before, node(engines={"node": engine})).findings
    assert [(fix.old, fix.new) for fix in finding.replacements] == [("16", oldest)]


@table("block, count", ("a plugin's", "checkstyle", 0), ("of all projects", "allprojects", 1))
def test_a_gradle_version_in_a_block(tmp_path, block, count):
    script = written({"ferry/build.gradle": block + " {\n  version = '@'\n}\n"})
    before = script("1.2.3") | readme(GRADLE.format("1.2.3"))
    assert len(play(tmp_path, "edit", before, script("1.3.0")).findings) == count


def test_java_1_8_is_java_8(tmp_path):
    before = {"build.gradle": "sourceCompatibility = JavaVersion.VERSION_1_8"} | readme("Requires Java 1.8+.")
    (finding,) = play(tmp_path, "edit", before, {"build.gradle": "sourceCompatibility = 11"}).findings
    assert (finding.name, finding.replacements) == ("Java", ())


@table("flavour", ("after a dash", "-android"), ("after a dot", ".Final"))
def test_no_patch_drops_the_flavour_of_a_release(tmp_path, flavour):
    before = pom("1.2.3") | readme(GRADLE.format("1.2.3" + flavour))
    (finding,) = play(tmp_path, "edit", before, pom("1.3.0")).findings
    assert finding.replacements == ()


def test_what_a_runtime_can_do_is_no_minimum(tmp_path):
    text = "Requires Python 3.9+.\n\nPython 3.9+ supports `list[int]`."
    assert lines(play(tmp_path, "edit", python() | readme(text), RAISED)) == ["README.md:1 version-mismatch Python"]


def test_a_new_major_version_of_a_go_module_is_a_new_name(tmp_path):
    text = fenced("go get example.org/ann/ferry") + fenced('import "example.org/ann/ferry/sub"', language="go")
    result = play(tmp_path, "edit", go() | readme(text), go(module="example.org/ann/ferry/v2"))
    assert lines(result) == [f"README.md:{line} version-mismatch example.org/ann/ferry" for line in (2, 5)]
    assert applied(text.split("\n"), result.findings[0].replacements) == text.replace("ferry", "ferry/v2")


@table(
    "requirement, inside, outside",
    ("a caret", "^1.2.3", (1, 9), (2, 0)),
    ("a caret below 1", "^0.2.3", (0, 2, 9), (0, 3)),
    ("a caret with a series", "^1.2.x", (1, 9), (2, 0)),
    ("a gap", ">=3.8, !=3.9.*", (3, 10), (3, 9, 2)),
    ("a tilde", "~1.2.3", (1, 2, 9), (1, 3)),
    ("pip's tilde", "~=1.2", (1, 9), (2, 0)),
    ("an exact version", "==1.2", (1, 2, 0), (1, 2, 1)),
    ("a series", "1.x", (1, 9), (2, 0)),
    ("two bounds", ">= 1.2, < 2", (1, 2), (1, 1)),
    ("alternatives", "^16 || >=20", (21,), (18,)),
    ("a span", "1.2 - 1.4", (1, 4, 9), (1, 5)),
)
def test_a_requirement_admits(requirement, inside, outside):
    assert (admits(intervals(requirement), inside), admits(intervals(requirement), outside)) == (True, False)
