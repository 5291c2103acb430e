"""A wrapper is known by what follows it, not by its name."""

from checks.core_cases import cli, reports, rows, sh

RENAME = cli("--output-dir", "--out-dir")
MAKE = {"Makefile": "install:\n\tcp a b\n"}


@rows(
    ("beside a flag of the project", "plain", sh("ionice sprig --retries 2 --gone"), {}, "--gone"),
    ("after the wrapper's option and its value", "plain", sh("runuser -u www sprig --retries 2 --gone"), {}, "--gone"),
    ("after an assignment", "edit", sh("sudo TZ=UTC sprig --output-dir a"), RENAME, "--output-dir"),
    ("alone, proved by history", "history", sh("sudo sprig --output-dir a"), RENAME, "--output-dir"),
    ("behind a launcher too", "plain", sh("sudo -E uv run sprig --gone"), {}, "--gone"),
    ("the name as an operand", "plain", sh("black sprig --check", "journalctl -u sprig --since today"), {}),
    ("after a known tool", "edit", sh("pytest sprig --output-dir a"), RENAME),
)
def test_flags(tmp_path, row):
    reports(tmp_path, row, "cli-flag-undefined")


@rows(
    (
        "by the edit",
        "edit",
        MAKE | {"CONTRIBUTING.md": sh("sudo make install")},
        {"Makefile": "a:\n"},
        "install",
    ),
    ("English in a block", "plain", MAKE | {"CONTRIBUTING.md": sh("please make backups", language="")}, {}),
    ("the project's subcommand", "edit", MAKE | {"CONTRIBUTING.md": sh("sprig make install")}, {"Makefile": "a:\n"}),
)
def test_targets(tmp_path, row):
    reports(tmp_path, row, "make-target-missing")
