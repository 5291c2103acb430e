"""Lines that today's files alone make only a lead, each beside a like line that is a finding."""

from checks.rows import each, leads, quiet, reports, rows_of, verify
from checks.samples import CLI, SPRIG, fenced

PLAIN_SITE = {"mkdocs.yml": "site_name: Sprig\n"}
WITH_PLUGINS = {"mkdocs.yml": "site_name: Sprig\nplugins:\n  - weaver\n"}
SKILL = {"skills/prune/notes.md": "n"}
INCLUDED = {"src/lib.rs": '#![doc = include_str!("../README.md")]\n'}
PACKAGE = {"package.json": '{"name": "sprig", "private": true, "scripts": {"pack": "x", "check": "y"}}'}
THREE = fenced("npm run pack", "npm run check", "npm run gone")
MANAGE = {"manage.py": "from trellis import main\nmain()\n"}
PORT = {"sprig/cli.py": CLI.replace("--retries", "--port")}
PORT_ENTRY = "- `--port`: where it listens (default: 9)\n"


def lead(title, files, line):
    return leads(title, "full", files, {}, line)


def finding(title, files, line):
    return reports(title, "full", files, {}, line)


def variables(prefix):
    """A list of three variables that are read, and on line 6 one that is not."""
    names = [f"{prefix}_{word}" for word in ("DEPTH", "SHADE", "WIDTH")]
    code = "import os\n" + "".join(f'os.getenv("{name}")\n' for name in names)
    entries = "".join(f"- `{name}`: a setting\n" for name in (*names, f"{prefix}_PATIENCE"))
    return {"sprig/settings.py": code, "README.md": "# Environment variables\n\n" + entries}


LINKS = rows_of(
    "path-missing",
    finding("a site with no plugin", PLAIN_SITE | {"docs/a.md": "[b](api/b.md)"}, "docs/a.md:1 docs/api/b.md"),
    lead("a plugin may write it", WITH_PLUGINS | {"docs/a.md": "[b](api/b.md)"}, "docs/a.md:1 docs/api/b.md"),
    lead("settings that are a program", {"docs/conf.py": "", "docs/a.rst": ":doc:`b`"}, "docs/a.rst:1 docs/b"),
    finding(
        "one folder too far up",
        WITH_PLUGINS | {"docs/a.md": "[b](../api/b.md)", "docs/api/b.md": "b"},
        "docs/a.md:1 api/b.md",
    ),
    finding("its folder is here", {"docs/a.md": "[b](b.md)"}, "docs/a.md:1 docs/b.md"),
    lead("its folder may be another repository's", {"docs/a.md": "[b](../api/b.md)"}, "docs/a.md:1 api/b.md"),
    lead("a wiki finds it by name", {"docs/a.md": "[b](b.md)", "docs/deep/b.md": "b"}, "docs/a.md:1 docs/b.md"),
    lead(
        "an address in a manual's README", {"docs/README.md": "[b](first-steps)"}, "docs/README.md:1 docs/first-steps"
    ),
    finding("a folder in the README", "[b](Shears)", "README.md:1 Shears"),
    lead("a symbol in an included README", INCLUDED | {"README.md": "[b](Shears)"}, "README.md:1 Shears"),
    finding(
        "a skill's own file",
        SKILL | {"skills/prune/SKILL.md": "[n](notes.md) [b](b.md)"},
        "skills/prune/SKILL.md:1 skills/prune/b.md",
    ),
    lead(
        "a link for the agent to write",
        SKILL | {"skills/prune/SKILL.md": "[n](notes.md) [b](guide/b.md)"},
        "skills/prune/SKILL.md:1 skills/prune/guide/b.md",
    ),
    lead("the reader is to create it", "Create [words.md](words.md) to add your own.", "README.md:1 words.md"),
    project=SPRIG,
)
SCRIPTS = rows_of(
    "npm-script-missing",
    finding("the agents' guide", {"AGENTS.md": fenced("npm run gone")}, "AGENTS.md:2 gone"),
    lead("a skill for any project", {".claude/skills/a/SKILL.md": THREE}, ".claude/skills/a/SKILL.md:4 gone"),
    finding("a chapter with our scripts", {"docs/dev/a.md": THREE}, "docs/dev/a.md:4 gone"),
    lead("a chapter with no script of ours", {"docs/dev/a.md": fenced("npm run gone")}, "docs/dev/a.md:2 gone"),
    lead("if there is one", {"AGENTS.md": "Run `npm run gone` if available."}, "AGENTS.md:1 gone"),
    quiet("built into npm", "full", {"AGENTS.md": fenced("npm run env")}, {}, {"env": "holds"}),
    lead("npm skips it", {"AGENTS.md": fenced("npm run gone --if-present")}, "AGENTS.md:2 gone"),
    lead("sent to another folder", {"AGENTS.md": fenced("cd ../engine") + fenced("npm run gone")}, "AGENTS.md:5 gone"),
    lead(
        "sent to another repository",
        {"AGENTS.md": "The site is in the sprig-site repository.\n" + fenced("npm run gone")},
        "AGENTS.md:3 gone",
    ),
    project=PACKAGE,
)
FLAGS = rows_of(
    "cli-flag-undefined",
    finding("beside a flag of ours", {"docs/a.md": fenced("sprig --retries 1 --turbo")}, "docs/a.md:2 --turbo"),
    lead("may be a namesake's", {"docs/a.md": fenced("sprig --turbo")}, "docs/a.md:2 --turbo"),
    lead("the page adds it", fenced("sprig --turbo") + fenced('add("--turbo")', language="py"), "README.md:2 --turbo"),
    lead("a script with no flag", MANAGE | {"README.md": fenced("python manage.py --turbo")}, "README.md:2 --turbo"),
    finding(
        "a script that takes our flags",
        MANAGE | {"README.md": fenced("python manage.py --retries 1 --turbo")},
        "README.md:2 --turbo",
    ),
    quiet(
        "a build tool's flag",
        "full",
        {"setup.py": "setup()\n", "README.md": fenced("python setup.py install --user")},
        {},
        {"--user": "parser_is_unknown"},
    ),
    lead("shown as a mistake", fenced("# this fails", "sprig --turbo"), "README.md:3 --turbo"),
    quiet(
        "a letter that only the usage text has",
        "full",
        {"README.md": "- `-r`, `--retries`: how often\n", "sprig/cli.py": CLI + 'print("Try -r --retries")\n'},
        {},
        {"-r": "not ours"},
    ),
    project=SPRIG,
)
VARIABLES = rows_of(
    "env-undefined",
    finding("in a list of ours", variables("SPRIG"), "README.md:6 SPRIG_PATIENCE"),
    lead("a dependency may share the prefix", variables("TRELLIS"), "README.md:6 TRELLIS_PATIENCE"),
    project=SPRIG,
)
DEFAULTS = rows_of(
    "default-mismatch",
    finding("in the README", PORT_ENTRY, "README.md:1 --port"),
    lead("any program's option", {"docs/proxy.md": PORT_ENTRY}, "docs/proxy.md:1 --port"),
    lead("the image's default", {"README.md": PORT_ENTRY, "Dockerfile": "CMD sprig --port 9\n"}, "README.md:1 --port"),
    project=SPRIG | PORT,
)


@each([*LINKS, *SCRIPTS, *FLAGS, *VARIABLES, *DEFAULTS])
def test_row(row, tmp_path):
    verify(row, tmp_path)
