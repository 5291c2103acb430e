from checks.core_cases import CLI, cli, reports, rows, sh

CHECK = "env-undefined"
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


@rows(
    ("own prefix, never read", "plain", sh("export SPRIG_GONE=1"), {}, "SPRIG_GONE"),
    ("proved by history", "history", sh("export SPRIG_API_TOKEN=1"), RENAME, "SPRIG_API_TOKEN"),
    (
        "after a raw byte string in Rust",
        "edit",
        {"a.rs": 'fn a() { b(br"\\"); std::env::var("SPRIG_A"); }', "README.md": "Set `SPRIG_A`."},
        {"a.rs": 'fn a() { b(br"\\"); } // was SPRIG_A'},
        "SPRIG_A",
    ),
    (
        "replaced by an option",
        "edit",
        {"README.md": "Set `SPRIG_LOW_MARK`."}
        | cli("SPRIG_API_TOKEN", "SPRIG_LOW_MARK")
        | {"sprig/b.py": 'a("sprig")'},
        {"sprig/cli.py": CLI, "sprig/b.py": 'a("sprig", low_mark=1)'},
        "SPRIG_LOW_MARK",
    ),
    ("spelled as a read", "edit", "Also `process.env.SPRIG_API_TOKEN`.", RENAME, "SPRIG_API_TOKEN"),
    ("a typo in the prefix", "plain", "Set `SPIRG_API_TOKEN` first.", {}, "SPIRG_API_TOKEN"),
    ("after an abbreviation", "plain", "`--retries` (env. `SPRIG_RETRY`): how often.", {}, "SPRIG_RETRY"),
    (
        "only set for a child now",
        "edit",
        {"README.md": sh("export SPRIG_API_TOKEN=1")} | SETS_IT,
        RENAME,
        "SPRIG_API_TOKEN",
    ),
    (
        "bound to an option that was renamed",
        "edit",
        {"sprig/cli.py": AUTOMATIC, "README.md": "Set `SPRIG_MODEL_FILE`."},
        {"sprig/cli.py": AUTOMATIC.replace("--model-file", "--metadata")},
        "SPRIG_MODEL_FILE",
    ),
    ("bound to no option", "plain", {"sprig/cli.py": AUTOMATIC, "README.md": "Set `SPRIG_FILE`."}, {}, "SPRIG_FILE"),
    (
        "a joined key, although a flag has its name",
        "edit",
        {"sprig/x.py": JOINED, "README.md": "Set `SPRIG_X_RETRIES`."},
        {"sprig/x.py": JOINED.replace('"RETRIES"', '"ATTEMPTS"')},
        "SPRIG_X_RETRIES",
    ),
)
def test_reports(tmp_path, row):
    reports(tmp_path, row, CHECK)


@rows(
    (
        "a struct tag under a prefix",
        "plain",
        {"go.mod": "module twig\n", "main.go": VIPER, "README.md": "Set `TWIG_EMAIL_DOMAINS`."},
        {},
    ),
    (
        "a page with so many joined keys that they could be looked up in two ways",
        "edit",
        {"sprig/x.py": JOINED + "".join(f'setting("RETRIES_{n}")\n' for n in range(30))}
        | {"README.md": "".join(f"- `SPRIG_X_RETRIES_{n}`: a\n" for n in range(30))},
        cli("--retries", "--tries"),
    ),
    ("a marker alone on a line", "plain", sh("SPRIG_STATE_END", language="text"), {}),
    (
        "exported for the reader's code",
        "history",
        {"README.md": "- `SPRIG_TMP`: for tests", "a.sh": "export SPRIG_TMP=x\n", "b.sh": 'cd "$SPRIG_TMP"\n'},
        {"b.sh": "true\n"},
    ),
    (
        "a setting of the tests beside the page",
        "plain",
        {"a/README.md": "Set `SPRIG_X`.", "a/b_test.go": '"SPRIG_X"'},
        {},
    ),
    (
        "now read by a dependency",
        "history",
        cli("SPRIG_API_TOKEN", "RICH_THEME") | {"README.md": "Set `RICH_THEME`."},
        {"sprig/cli.py": CLI, "pyproject.toml": '[project]\nname = "sprig"\ndependencies = ["rich"]\n'},
    ),
    ("the name of a CI secret", "plain", "Keep it in a repository secret named `SPRIG_PROD_API_TOKEN`.", {}),
    (
        "a standard name that starts like the program",
        "plain",
        {"bin/https": "#!/bin/sh\n", "README.md": "Set `HTTPS_PROXY`."},
        {},
    ),
    ("click's completion switch", "plain", sh("_SPRIG_COMPLETE=bash_source sprig"), {}),
    ("handed to the reader's hook", "edit", {"README.md": "Hooks see `SPRIG_API_TOKEN`."} | SETS_IT, RENAME),
    ("a joined key of the reader's choosing", "plain", {"sprig/x.py": JOINED, "README.md": "Set `SPRIG_X_OTHER`."}, {}),
    (
        "a vendor's, once read here too",
        "history",
        cli("SPRIG_API_TOKEN", "AZURE_API_VERSION") | {"README.md": sh("export AZURE_API_VERSION=1")},
        {"sprig/cli.py": CLI},
    ),
)
def test_stays_quiet(tmp_path, row):
    reports(tmp_path, row, CHECK)
