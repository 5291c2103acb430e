"""Probes that run a command."""

import os
import select
import sys

import pytest

from docsdrift.probe.normalise import normalised

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses cat, sh and process groups")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("at 2026-01-31T09:30:00.123Z ok", "at <time> ok"),
        ("Sat Jan 31 09:30:00 UTC 2026", "<time>"),
        ("Sat, 31 Jan 2026 09:30:00 GMT", "<time>"),
        ("[09:30:00] up", "[<time>] up"),
        ("job 123e4567-e89b-12d3-a456-426614174000", "job <uuid>"),
        ("3 passed in 0.42s", "3 passed in <duration>"),
        ("took 12 ms", "took <duration>"),
        ("took 12 ms; gives up after 30s", "took <duration>; gives up after 30s"),
        ("Finished in 3s. The link expires in 60s", "Finished in <duration>. The link expires in 60s"),
        ("09:30:00 next backup at 02:00:00", "<time> next backup at 02:00:00"),
        ("1 failed, 3 passed, 2 skipped in 1m 3s", "1 failed, 3 passed, 2 skipped in <duration>"),
        ("Time:        0.512 s", "Time:        <duration>"),
        ("ok\tferry\t0.005s", "ok\tferry\t<duration>"),
        ("ok (12ms)", "ok (<duration>)"),
        ('File "/opt/lib/python3.12/a.py", line 3', 'File "<path>", line 3'),
        (r"in C:\Users\ann\ferry", "in <path>"),
    ],
)
def test_what_varies_is_replaced(line, expected):
    assert normalised(line) == expected


@pytest.mark.parametrize(
    "line",
    [
        "ferry 1.2.3",
        "(default: 0.5s)",
        "GET /api/users",
        "https://example.com/usr/a",
        "Gave up after 30s",
        "Retrying in 1.5 seconds",
        "Failed to connect, retrying in 30s",
        "Locked: the lease ends in 30s",
        "Time limit: 2.5s",
        "Unused files are deleted in 30s",
        "Backups start at 02:00:00",
        "--since  as in 2026-01-31T09:30:00Z",
        "State is kept in /var/lib/ferry and /usr/share/ferry",
        "Scratch folder, by default /tmp/ferry",
    ],
)
def test_a_fact_stays(line):
    assert normalised(line) == line


def test_only_what_differs_between_two_runs_is_replaced_and_verify_says_so(project):
    source = "import time; print(f'waited {time.time_ns() % 10**9}.5s of 1.5s')"
    assert project.accept("--run", project.python(source))["stdout"] == ["waited <duration> of 1.5s"]
    outcome = project.verify()
    assert (outcome["status"], outcome["reason"]) == ("holds", "not compared: 1 <duration>")
    project.python(source + "; print('more')")
    assert [change["impact"] for change in project.verify()["changes"]] == ["additive"]
    project.python(source.replace("of 1.5s", "of 2.5s"))
    assert project.verify()["status"] == "drifted"


def test_a_clock_is_seen_to_move(project):
    assert project.accept("--run", "date '+It is %T'")["stdout"] == ["It is <time>"]


@pytest.mark.parametrize(
    "output",
    [
        "DB_PASSWORD\t{}",
        '"password":\n  "{}",',
        "USER  PASSWORD  ROLE\n----  --------  ----\nann   {}  admin",
        "| User | API key |\n| --- | --- |\n| ann | {} |",
        "user,password,role\nbob,,guest\nann,{},admin",
        '"name";"api_key";"role"\n"Lee; Ann";"{}";"admin"',
        "Log in with the admin password {}.",
        "password={}\nLog in with {}.",
    ],
)
def test_a_password_in_the_output_is_neither_stored_nor_printed(project, output):
    project.accept_output(output.replace("{}", "hunter2x9"))
    assert project.verify()["status"] == "holds"
    project.write({"out.txt": "new\n" + output.replace("{}", "hunter3x9")})
    printed = project.run("verify")[1]
    assert "additive: stdout lines added" in printed
    assert "hunter" not in printed + project.contract.read_text()


def test_what_only_stands_near_the_word_password_is_stored(project):
    lines = ["password:", "  min_length: 12", "DB_PASSWORD  none", "DB_HOST      db01.local"]
    assert project.accept_output("\n".join(lines))["stdout"] == lines


def test_a_contract_has_the_status_and_both_streams(project):
    source = "import os, sys; print('\\x1b[1m' + os.getcwd() + '/a'); print('DB_PASSWORD=hunter22'); sys.exit('no')"
    accepted = project.accept("--run", project.python(source))
    assert accepted == {"exit_status": 1, "stdout": ["<project>/a", "DB_PASSWORD=[masked]"], "stderr": ["no"]}
    assert project.verify()["status"] == "holds"


def test_the_environment_is_small_and_fixed_and_the_input_is_empty(project, monkeypatch):
    monkeypatch.setenv("PRIVATE", "mine")
    monkeypatch.setenv("COLUMNS", "200")
    source = """import os
print(*map(os.getenv, ["PRIVATE", "COLUMNS", "LC_ALL"]), os.path.samestat(os.fstat(0), os.stat(os.devnull)))"""
    assert project.accept("--run", project.python(source))["stdout"] == ["None 80 C.UTF-8 True"]


def test_no_shell_reads_the_command(project):
    assert project.accept("--run", 'echo $HOME * "|" --text="a | b"')["stdout"] == ["$HOME * | --text=a | b"]


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("echo a > made", "failed, the command could not be started: there is no shell to read >"),
        ("./missing", "failed, the command could not be started"),
        ("echo 'a", "No closing quotation"),
        ("", "it is empty"),
        ("echo --password=hunter22", "seems to hold a secret"),
        ("yes", "skipped, it printed more than 1 MiB"),
        ("sh -c 'echo $$'", "skipped, its output differs between two runs"),
    ],
)
def test_a_command_that_cannot_be_recorded_says_why(project, command, reason):
    before = project.files()
    status, printed = project.run("accept", "--name", "p", "--run", command)
    assert status == 2
    assert reason in printed
    assert project.files() == before


def test_the_time_limit_ends_the_whole_process_group(project):
    os.mkfifo("alive")
    with open(os.open("alive", os.O_RDONLY | os.O_NONBLOCK), "rb", buffering=0) as pipe:
        project.write({"hang.sh": "(echo started; exec sleep 60) > alive &\nwait\n"})
        status, printed = project.run("accept", "--name", "p", "--run", "sh hang.sh", "--timeout", "1")
        assert (status, printed) == (2, "p: skipped, it did not end within 1 s\n")
        assert pipe.read(100) == b"started\n"
        select.select([pipe], [], [], 20)
        assert pipe.read(100) == b""  # None while the grandchild lives and holds the pipe


def test_a_command_that_became_unstable_is_skipped(project):
    project.write({"a.sh": "echo same"})
    project.accept("--run", "sh a.sh")
    project.write({"a.sh": "echo $$"})
    assert project.verify()["status"] == "skipped"


@pytest.mark.parametrize(
    ("script", "kind", "impact"),
    [
        ("echo a b; echo c; echo d", "stdout lines added", "additive"),
        ("echo a b", "stdout lines removed", "breaking"),
        ("echo a b; echo d", "stdout lines changed", "breaking"),
        ("echo a; echo b c", "stdout spacing changed", "cosmetic"),
        ("echo a b; echo c; echo d >&2", "stderr lines added", "additive"),
        ("echo a b; echo c; exit 3", "exit status changed", "breaking"),
    ],
)
def test_each_kind_of_change(project, script, kind, impact):
    project.write({"a.sh": "echo a b; echo c"})
    project.accept("--run", "sh a.sh")
    project.write({"a.sh": script})
    assert [(change["kind"], change["impact"]) for change in project.verify()["changes"]] == [(kind, impact)]


@pytest.mark.parametrize(
    ("old", "new", "stale", "true"),
    [
        ("ferry 1.2.3", "ferry 1.3.0", "    ferry   1.2.3", "ferry 1.2.30"),
        ("1.2.3", "1.3.0", "1.2.3", "New in 1.2.3"),
        ("--fast  Hurry\n--slow  Wait", "--slow  Wait", "Pass `--fast`.", "`--fast-path` or `--slow`"),
        ("Built in 0.3s", "Made in 0.3s", "Built in 12.5s", "Built in Rust"),
    ],
)
def test_doc_lines_that_still_show_the_old_output(project, old, new, stale, true):
    project.accept_output(old)
    project.write({"out.txt": new, "README.md": f"{true}\n\n{stale}\n", "CHANGELOG.md": stale})
    assert [line["doc"] for line in project.verify()["docs"]] == ["README.md:3"]
