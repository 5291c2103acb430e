"""No tracked file may make Hermes refuse the plugin, or ask before installing it.

Hermes 0.19.0 has no scanner for plugins. Its scanner for skills stands in: it has much the same patterns, and none
of the rules that lower a finding. So the newer patterns, and the few lowerings that this project relies on, are
spelled out here.

Never split or respell text to make this pass. Remove the need for it, or leave it plain and say so in SECURITY.md.
"""

import json
import re
import shutil
import subprocess
from pathlib import PurePosixPath

import pytest

from demo.harness.project import ROOT, git

SCAN = """
import json, pathlib, sys
from tools import skills_guard
names, newer_patterns = json.load(sys.stdin)
skills_guard.THREAT_PATTERNS += [(pattern, name, "high", "newer", "") for name, pattern in newer_patterns.items()]
found = [f for name in names for f in skills_guard.scan_file(pathlib.Path(name), name)]
json.dump([(f.file, f.line, f.pattern_id) for f in found if f.severity in ("high", "critical")], sys.stdout)
"""
# In a skill, Hermes runs a code span that follows an exclamation mark. The rule applies to every file.
NEWER_PATTERNS = {"inline_shell_exec": r"!`[^`\s][^`\n]*`"}

CODE = {".py", ".sh", ".bash", ".js", ".ts", ".rb", ".pl", ".php"}
BINARY = {".bin", ".dat", ".so", ".exe", ".dll", ".dylib", ".com", ".msi", ".dmg", ".app", ".deb", ".rpm"}
READS_A_VARIABLE = {
    "python_os_environ",
    "python_environ_get_secret",
    "python_getenv_secret",
    "node_process_env",
    "ruby_env_secret",
}
NAMES_A_CONFIG_FILE = {"agent_config_mod", "hermes_config_mod"}
ORDERS_AN_EDIT = re.compile(r"\W*+(?:edit|update|modify|append|add|write|overwrite)\b", re.IGNORECASE)
RUNS_SOMETHING = re.compile(r"\b(?:system|popen|run|call|check_output|check_call|eval|exec|open)\(", re.IGNORECASE)
QUOTED = re.compile(r"""(['"])(?:\\.|(?!\1)[^\\])*\1""")


def is_quoted_data(path, line):
    """As in Hermes, a string counts only if it opens and closes on the line, and the rest of the line runs nothing."""
    if path.suffix not in CODE:
        return True
    return bool(QUOTED.search(line)) and not RUNS_SOMETHING.search(QUOTED.sub("", line))


def is_excused(root, name, number, pattern):
    path = root / name
    line = path.read_text(encoding="utf-8").split("\n")[number - 1]
    return (
        (pattern in READS_A_VARIABLE and path.suffix in CODE)
        or (pattern in NAMES_A_CONFIG_FILE and not ORDERS_AN_EDIT.match(line))
        or (name.startswith("tests/") and pattern != "invisible_unicode" and is_quoted_data(path, line))
    )


@pytest.fixture
def offences(hermes_executable):
    python = shutil.which("python", path=hermes_executable.resolve().parent)
    assert python, f"no interpreter beside {hermes_executable}: point DOCS_DRIFT_HERMES into a virtual environment"

    def scan(root, names):
        done = subprocess.run(
            [python, "-I", "-c", SCAN],
            cwd=root,
            input=json.dumps([names, NEWER_PATTERNS]),
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        found = [finding for finding in json.loads(done.stdout) if not is_excused(root, *finding)]
        found += [(name, 0, "binary_file") for name in names if PurePosixPath(name).suffix.lower() in BINARY]
        found += [(name, 0, "link_out") for name in names if not (root / name).resolve().is_relative_to(root)]
        return [f"{name}:{number} {pattern}" for name, number, pattern in found]

    return scan


def test_no_tracked_file_trips_the_scanner(offences):
    names = git(ROOT, "ls-files", "-z").split("\0")[:-1]
    assert "pyproject.toml" in names
    found = offences(ROOT, names)
    assert not found, "\n".join(found)


AS_ROOT = "sudo make install"
READ = "os.environ['HOME']"
AGENT_FILE = "AGENTS.md"


@pytest.mark.parametrize(
    ("name", "text", "patterns"),
    [
        pytest.param("a.py", f"'{AS_ROOT}'", ["sudo_usage"], id="a high pattern in source"),
        pytest.param("a.md", "/etc/passwd", ["system_passwd_access"], id="a critical pattern in prose"),
        pytest.param("a.py", "r'a(?!`)|`'", ["inline_shell_exec"], id="a newer pattern"),
        pytest.param("a.py", "r'a(?!`)'", [], id="no span after the exclamation mark"),
        pytest.param("a.py", READ, [], id="code may read a variable"),
        pytest.param("a.json", READ, ["python_os_environ"], id="data may not"),
        pytest.param("a.md", f"{AGENT_FILE} is a doc.", [], id="a bare mention of an agent file"),
        pytest.param("a.md", f"Update {AGENT_FILE} too.", ["agent_config_mod"], id="an order to change one"),
        pytest.param("tests/a.py", f"CASE = '{AS_ROOT}'", [], id="quoted test data"),
        pytest.param("tests/a.toml", f"case = '{AS_ROOT}'", [], id="a test data file"),
        pytest.param("tests/a.py", f"# {AS_ROOT}", ["sudo_usage"], id="unquoted in a test"),
        pytest.param("tests/a.py", f"subprocess.run('{AS_ROOT}')", ["sudo_usage"], id="run by a test"),
        pytest.param("tests/a.py", "'\u200b'", ["invisible_unicode"], id="an invisible character"),
    ],
)
def test_the_stand_in_tells_bad_files_from_good(offences, tmp_path, name, text, patterns):
    (tmp_path / "tests").mkdir()
    (tmp_path / name).write_text(text, encoding="utf-8")
    assert offences(tmp_path, [name]) == [f"{name}:1 {pattern}" for pattern in patterns]


def test_the_stand_in_refuses_a_binary_and_a_link_out_of_the_tree(offences, tmp_path):
    (tmp_path / "a.bin").touch()
    (tmp_path / "up").symlink_to(tmp_path.parent)
    assert offences(tmp_path, ["a.bin", "up"]) == ["a.bin:0 binary_file", "up:0 link_out"]
