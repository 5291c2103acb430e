from checks.rows import each, leads, quiet, reports, rows_of, verify
from checks.samples import CLI, NOT_TEXT, SPRIG, cli, fenced
from repos import commit, make_repo, write
from scans import full_scan, lines

RENAME = cli("SPRIG_API_TOKEN", "SPRIG_TOKEN")
AUTOMATIC = """import configargparse
parser = configargparse.ArgumentParser(auto_env_var_prefix="SPRIG_")
parser.add_argument("--model-file", metavar="MODEL_FILE")
parser.parse_args()
"""
JOINED = 'import os\ndef setting(key):\n    return os.environ.get("SPRIG_X_" + key)\nsetting("RETRIES")\n'
VIPER = """package main
import "github.com/spf13/viper"
type Options struct {
    Domains []string `cfg:"email_domains"`
}
func main() {
    viper.SetEnvPrefix("TWIG")
    viper.AutomaticEnv()
}
"""
SETS_IT = {"sprig/child.py": 'run(env={"SPRIG_API_TOKEN": "0"})\n'}
WITHOUT_TOKEN = cli('token = os.environ.get("SPRIG_API_TOKEN")\n', "")
SET_TOKEN = "Set `SPRIG_API_TOKEN`."
FOUR_READS = "import os\n" + "".join(f'os.getenv("SPRIG_DB_{key}")\n' for key in ("HOST", "PORT", "USER", "NAME"))
FIELDS = "from pydantic_settings import BaseSettings\n\nclass Settings(BaseSettings):\n    leaf_size: int = 1\n"

ROWS = rows_of(
    "env-undefined",
    leads("own prefix, never read", "full", fenced("export SPRIG_GONE=1"), {}, "README.md:2 SPRIG_GONE"),
    reports("proved by history", "history", fenced("export SPRIG_API_TOKEN=1"), RENAME, "README.md:2 SPRIG_API_TOKEN"),
    reports(
        "after a raw byte string in Rust",
        "edit",
        {"a.rs": 'fn a() { b(br"\\"); std::env::var("SPRIG_A"); }', "README.md": "Set `SPRIG_A`."},
        {"a.rs": 'fn a() { b(br"\\"); } // was SPRIG_A'},
        "README.md:1 SPRIG_A",
    ),
    reports(
        "replaced by an option",
        "edit",
        {"README.md": "Set `SPRIG_LOW_MARK`."}
        | cli("SPRIG_API_TOKEN", "SPRIG_LOW_MARK")
        | {"sprig/b.py": 'a("sprig")'},
        {"sprig/cli.py": CLI, "sprig/b.py": 'a("sprig", low_mark=1)'},
        "README.md:1 SPRIG_LOW_MARK",
    ),
    reports("spelled as a read", "edit", "Also `process.env.SPRIG_API_TOKEN`.", RENAME, "README.md:1 SPRIG_API_TOKEN"),
    leads(
        "a typo in the prefix",
        "full",
        "Set `SPIRG_API_TOKEN` first.",
        {},
        "README.md:1 SPIRG_API_TOKEN",
        needs="is_a_typo",
    ),
    leads(
        "after an abbreviation", "full", "`--retries` (env. `SPRIG_RETRY`): how often.", {}, "README.md:1 SPRIG_RETRY"
    ),
    reports(
        "only set for a child now",
        "edit",
        {"README.md": fenced("export SPRIG_API_TOKEN=1")} | SETS_IT,
        RENAME,
        "README.md:2 SPRIG_API_TOKEN",
    ),
    reports(
        "bound to an option that was renamed",
        "edit",
        {"sprig/cli.py": AUTOMATIC, "README.md": "Set `SPRIG_MODEL_FILE`."},
        {"sprig/cli.py": AUTOMATIC.replace("--model-file", "--metadata")},
        "README.md:1 SPRIG_MODEL_FILE",
    ),
    leads(
        "bound to no option",
        "full",
        {"sprig/cli.py": AUTOMATIC, "README.md": "Set `SPRIG_FILE`."},
        {},
        "README.md:1 SPRIG_FILE",
    ),
    reports(
        "a joined key, although a flag has its name",
        "edit",
        {"sprig/x.py": JOINED, "README.md": "Set `SPRIG_X_RETRIES`."},
        {"sprig/x.py": JOINED.replace('"RETRIES"', '"ATTEMPTS"')},
        "README.md:1 SPRIG_X_RETRIES",
    ),
    quiet(
        "a string of an example",
        "edit",
        {"examples/main.tf": 'class = "COLD_STORAGE"\n', "README.md": "In examples/main.tf, use `COLD_STORAGE`."},
        {"examples/main.tf": ""},
        {"COLD_STORAGE": "was_only_a_string_of_an_example"},
    ),
    quiet(
        "a struct tag under a prefix",
        "full",
        {"go.mod": "module twig\n", "main.go": VIPER, "README.md": "Set `TWIG_EMAIL_DOMAINS`."},
        {},
        {"TWIG_EMAIL_DOMAINS": "holds"},
    ),
    quiet(
        "a page with so many joined keys that they could be looked up in two ways",
        "edit",
        {"sprig/x.py": JOINED + "".join(f'setting("RETRIES_{n}")\n' for n in range(30))}
        | {"README.md": "".join(f"- `SPRIG_X_RETRIES_{n}`: a\n" for n in range(30))},
        cli("--retries", "--tries"),
        {"SPRIG_X_RETRIES_0": "holds"},
    ),
    quiet(
        "a marker alone on a line",
        "full",
        fenced("SPRIG_STATE_END", language="text"),
        {},
        {"SPRIG_STATE_END": "is_not_called_a_variable"},
    ),
    quiet(
        "exported for the reader's code",
        "history",
        {"README.md": "- `SPRIG_TMP`: for tests", "a.sh": "export SPRIG_TMP=x\n", "b.sh": 'cd "$SPRIG_TMP"\n'},
        {"b.sh": "true\n"},
        {"SPRIG_TMP": "holds"},
    ),
    quiet(
        "a setting of the tests beside the page",
        "full",
        {"a/README.md": "Set `SPRIG_X`.", "a/b_test.go": '"SPRIG_X"'},
        {},
        {"SPRIG_X": "tests_have_it"},
    ),
    quiet(
        "now read by a dependency",
        "history",
        cli("SPRIG_API_TOKEN", "RICH_THEME") | {"README.md": "Set `RICH_THEME`."},
        {"sprig/cli.py": CLI, "pyproject.toml": '[project]\nname = "sprig"\ndependencies = ["rich"]\n'},
        {"RICH_THEME": "prefix_is_not_ours"},
    ),
    quiet(
        "the name of a CI secret",
        "full",
        "Keep it in a repository secret named `SPRIG_PROD_API_TOKEN`.",
        {},
        {"SPRIG_PROD_API_TOKEN": "is_not_called_a_variable"},
    ),
    quiet(
        "a standard name that starts like the program",
        "full",
        {
            "bin/https": "#!/bin/sh\n",
            "a.py": 'import os\nos.getenv("HTTPS_STYLE")\n',
            "README.md": "Set `HTTPS_PROXY`.",
        },
        {},
        {"HTTPS_PROXY": "libraries_read_it"},
    ),
    quiet(
        "click's completion switch",
        "full",
        fenced("_SPRIG_COMPLETE=bash_source sprig"),
        {},
        {"_SPRIG_COMPLETE": "variable of the system or of another tool"},
    ),
    quiet(
        "handed to the reader's hook",
        "edit",
        {"README.md": "Hooks see `SPRIG_API_TOKEN`."} | SETS_IT,
        RENAME,
        {"SPRIG_API_TOKEN": "holds"},
    ),
    quiet(
        "a joined key of the reader's choosing",
        "full",
        {"sprig/x.py": JOINED, "README.md": "Set `SPRIG_X_OTHER`."},
        {},
        {"SPRIG_X_OTHER": "may_be_built"},
    ),
    quiet(
        "a vendor's, once read here too",
        "history",
        cli("SPRIG_API_TOKEN", "AZURE_API_VERSION") | {"README.md": fenced("export AZURE_API_VERSION=1")},
        {"sprig/cli.py": CLI},
        {"AZURE_API_VERSION": "prefix_is_not_ours"},
    ),
    quiet(
        "one word that the code has as a string",
        "full",
        {"README.md": "- `DEBUG`: an environment variable", "sprig/log.py": 'level = "DEBUG"\n'},
        {},
        {"DEBUG": "word that may be no variable"},
    ),
    quiet("a library's", "full", fenced("export DATABASE_URL=x"), {}, {"DATABASE_URL": "prefix_is_not_ours"}),
    quiet(
        "a prefix that one variable has by chance",
        "full",
        {"README.md": fenced("export PUSH_REMOTE=a"), "sprig/a.py": 'import os\nos.getenv("PUSH_DELAY")\n'},
        {},
        {"PUSH_REMOTE": "prefix_is_not_ours"},
    ),
    quiet("a line of output", "full", "It ends in `SPRIG_TOOL=a`.", {}, {"SPRIG_TOOL": "is_not_an_instruction"}),
    leads(
        "four missing ones, as surely as three",
        "full",
        fenced("SPRIG_NORTH=1 SPRIG_SOUTH=1 SPRIG_EAST=1 SPRIG_WEST=1 sprig"),
        {},
        *(f"README.md:2 SPRIG_{side}" for side in ("NORTH", "SOUTH", "EAST", "WEST")),
    ),
    quiet(
        "none with the prefix is read",
        "full",
        {"README.md": fenced("export SPRIG_NORTH=1"), "sprig/cli.py": "def main():\n    pass\n"},
        {},
        {"SPRIG_NORTH": "list_is_not_shown_complete"},
    ),
    quiet(
        "a loader that looks like a read",
        "full",
        {"README.md": fenced("export SPRIG_PORT=1"), "conf.go": 'package conf\n\nvar err = env.Load("SPRIG", conf)\n'},
        {},
        {"SPRIG_PORT": "may_be_built"},
    ),
    quiet(
        "a prefix that is handed to a loader",
        "full",
        {"README.md": fenced("export SPRIG_PORT=1"), "sprig/a.py": 'load("SPRIG", settings)\n'},
        {},
        {"SPRIG_PORT": "may_be_built"},
    ),
    quiet(
        "a sample's here-document and loop",
        "full",
        fenced("cat <<SPRIG_END", "SPRIG_END", "SPRIG_PAGE=", "for SPRIG_PAGE in a b; do :; done"),
        {},
        {"SPRIG_PAGE": "is_not_called_a_variable"},
    ),
    reports(
        "a leading underscore",
        "edit",
        {"README.md": "Set `_SPRIG_MODE`.", "sprig/a.py": 'import os\nos.getenv("_SPRIG_MODE")\n'},
        {"sprig/a.py": 'import os\nos.getenv("SPRIG_MODE")\n'},
        "README.md:1 _SPRIG_MODE",
    ),
    reports(
        "a leading underscore that the code gained",
        "history",
        {"README.md": "Set `SPRIG_MODE`.", "sprig/a.py": 'import os\nos.getenv("SPRIG_MODE")\n'},
        {"sprig/a.py": 'import os\nos.getenv("_SPRIG_MODE")\n'},
        "README.md:1 SPRIG_MODE",
    ),
    leads(
        "a leading underscore that the code never had",
        "full",
        {"README.md": fenced("export _SPRIG_GONE=1"), "sprig/a.py": 'import os\nos.getenv("_SPRIG_MODE")\n'},
        {},
        "README.md:2 _SPRIG_GONE",
    ),
    quiet(
        "after a note that it is gone",
        "history",
        "This feature is unavailable since 2.0.\n\n" + SET_TOKEN,
        RENAME,
        {"SPRIG_API_TOKEN": "passage_speaks_of_the_past"},
    ),
    quiet(
        "a script still fills it",
        "history",
        {"README.md": SET_TOKEN, "lib/run.sh": "SPRIG_API_TOKEN+=(a)\n"},
        WITHOUT_TOKEN,
        {"SPRIG_API_TOKEN": "source_may_still_use_it"},
    ),
    quiet("a stand-in", "full", fenced("export SPRIG_FOO=1"), {}, {"SPRIG_FOO": "name_is_a_placeholder"}),
    quiet(
        "the sample's own",
        "full",
        "Set `SPRIG_URL` to your server.\n\n" + fenced("curl $SPRIG_URL"),
        {},
        {"SPRIG_URL": "is_not_called_a_variable, is_used_by_a_sample"},
    ),
    quiet(
        "in a template of the project",
        "full",
        {"README.md": "Set `SPRIG_PORT`.", "server.conf": "listen {{ SPRIG_PORT }};\n"},
        {},
        {"SPRIG_PORT": "is_named_in_the_code"},
    ),
    leads(
        "a source file cannot be read",
        "full",
        {"README.md": "Set `SPRIG_PORT`.", "sprig/more.py": NOT_TEXT},
        {},
        "README.md:1 SPRIG_PORT",
        skipped=("sprig/more.py",),
    ),
    quiet(
        "a test reads it",
        "full",
        {"README.md": "Set `SPRIG_SLOW`.", "tests/conftest.py": 'import os\nos.getenv("SPRIG_SLOW")\n'},
        {},
        {"SPRIG_SLOW": "tests_have_it"},
    ),
    quiet(
        "now read by a template",
        "edit",
        SET_TOKEN,
        WITHOUT_TOKEN | {"server.conf": "token {{ SPRIG_API_TOKEN }};\n"},
        {"SPRIG_API_TOKEN": "may_be_read_in_a_new_way"},
    ),
    quiet(
        "now a field of a class",
        "edit",
        SET_TOKEN,
        WITHOUT_TOKEN | {"sprig/config.py": "class Config(FromEnv):\n    sprig_api_token: str\n"},
        {"SPRIG_API_TOKEN": "turned_up_elsewhere"},
    ),
    quiet(
        "made a field of a class by an earlier commit",
        "history",
        SET_TOKEN,
        WITHOUT_TOKEN
        | {
            "sprig/config.py": "class Config(FromEnv):\n    sprig_api_token: str\n",
            "compose.yaml": "- SPRIG_API_TOKEN\n",
        },
        {"SPRIG_API_TOKEN": "still_in_the_code"},
    ),
    quiet(
        "most reads were made members of an enum by an earlier commit",
        "history",
        {"README.md": "Set `SPRIG_DB_HOST`.", "sprig/db.py": FOUR_READS},
        {"sprig/db.py": 'import os\nos.getenv("SPRIG_DB_NAME")\nclass Key(FromEnv):\n    SPRIG_DB_HOST = auto()\n'},
        {"SPRIG_DB_HOST": "source_may_still_use_it"},
    ),
    quiet(
        "the reader's variable, spelled like a field that went",
        "history",
        {"README.md": fenced("export SEED_DIR=1"), "sprig/settings.py": FIELDS + "    seed_dir: str = ''\n"},
        {"sprig/settings.py": FIELDS},
        {"SEED_DIR": "was_only_a_field"},
    ),
    project=SPRIG,
)


@each(ROWS)
def test_row(row, tmp_path):
    verify(row, tmp_path)


def test_history_does_not_prove_a_common_name_on_a_page_that_came_later(tmp_path):
    repo = make_repo(
        tmp_path, SPRIG | cli("SPRIG_API_TOKEN", "DATA_PATH") | {"README.md": fenced("export DATA_PATH=a")}
    )
    for files in ({"sprig/cli.py": CLI}, {"docs/your-server.md": fenced("export DATA_PATH=b")}):
        write(repo, files)
        commit(repo)
    assert lines(full_scan(repo)) == ["README.md:2 env-undefined DATA_PATH"]
