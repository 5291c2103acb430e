"""However the agent changes a file, the drift is reported in that call's own result."""

import threading

import pytest
from hermes.fake_hermes import CLI, RESOLVED, gist, new, replace
from repos import commit, git, write

RENAMED = CLI.replace("--alpha", "--first")
GUIDE = "# Guide\n\nNothing yet.\n"
ENDED = {"status": "exited", "completion_reason": "exited"}
NESTED = {"session_id": "", "tool_call_id": "", "turn_id": "", "api_request_id": ""}


def test_write_file(agent):
    assert gist(agent.write("cli.py", RENAMED)) == new("--alpha")


@pytest.mark.parametrize(
    ("headers", "files", "expected"),
    [
        pytest.param(["Update File: cli.py"], {"cli.py": RENAMED}, new("--alpha"), id="update"),
        pytest.param(["Add File: docs/new.md"], {"docs/new.md": "[x](gone.md)\n"}, new("docs/gone.md"), id="add"),
        pytest.param(["Delete File: docs/guide.md"], {"docs/guide.md": False}, new("docs/guide.md"), id="delete"),
        pytest.param(
            ["Move File: docs/guide.md -> docs/the manual.md"],
            {"docs/guide.md": False, "docs/the manual.md": GUIDE},
            new("docs/guide.md"),
            id="move",
        ),
        pytest.param(
            ["Move File: cli.py -> app.py", "Update File: pyproject.toml"],
            {"cli.py": False, "app.py": CLI, "pyproject.toml": '[project.scripts]\ntool = "app:main"\n'},
            None,
            id="code moves and stays true",
        ),
    ],
)
@pytest.mark.parametrize("result", [{"success": True}, {"success": False, "error": "half", "files_modified": ["x"]}])
def test_a_patch_of_several_files_even_if_half_applied(agent, root, headers, files, expected, result):
    lines = ["Begin Patch", *headers, "Update File: util.py", "End Patch"]
    call = agent.begin("patch", {"mode": "patch", "patch": "".join(f"*** {line}\r\n" for line in lines)})
    write(root, files)
    assert gist(agent.end(call, result)) == expected


def test_a_failed_edit_says_nothing(agent):
    call = agent.begin("patch", {"path": "cli.py", "old_string": "nowhere", "new_string": "x"})
    assert agent.end(call, {"success": False, "error": "no match"}) is None


@pytest.mark.parametrize("tool", ["terminal", "execute_code"])
@pytest.mark.parametrize(
    ("action", "expected"),
    [
        pytest.param(lambda root: write(root, {"cli.py": RENAMED}), new("--alpha"), id="sed"),
        pytest.param(lambda root: git(root, "mv", "docs/guide.md", "docs/x.md"), new("docs/guide.md"), id="git mv"),
        pytest.param(lambda root: write(root, {"docs/guide.md": False}), new("docs/guide.md"), id="rm"),
        pytest.param(lambda root: replace(root / "cli.py", '"', "'"), None, id="a formatter"),
        pytest.param(lambda root: replace(root / "cli.py", "\n", "\r\n"), None, id="new line ends"),
        pytest.param(lambda root: None, None, id="nothing"),
    ],
)
def test_a_command(agent, root, tool, action, expected):
    assert gist(agent.run(lambda: action(root), tool=tool)) == expected


def test_a_command_changes_a_file_that_is_already_dirty_and_then_restores_it(agent, root):
    agent.patch("cli.py", "return 0", "return 1")
    assert gist(agent.run(lambda: replace(root / "cli.py", "--alpha", "--first"))) == new("--alpha")
    assert gist(agent.run(lambda: git(root, "restore", "cli.py"))) == RESOLVED


@pytest.mark.parametrize("ids", [NESTED, {**NESTED, "session_id": "session"}], ids=["0.19", "upstream"])
def test_an_edit_nested_in_a_script_is_reported_in_the_scripts_result(agent, ids):
    with agent.terminal("patch(...)", tool="execute_code") as script:
        assert agent.patch("cli.py", "--alpha", "--first", **ids) is None
    assert gist(script.entry) == new("--alpha")


def test_a_rename_over_several_edits_is_reported_when_the_definition_goes(agent, hermes):
    hermes.settings["report_added"] = False
    old = '    parser.add_argument("--alpha", default="one")\n'
    assert agent.patch("cli.py", old, old + old.replace("--alpha", "--first")) is None
    assert agent.write("tests/test_cli.py", 'ARGUMENTS = ["--alpha", "--first"]\n') is None
    assert gist(agent.patch("cli.py", old, "")) == new("--alpha")


def test_an_unparsable_file_loses_no_name_that_is_still_in_it(agent):
    assert agent.patch("cli.py", "def main():", "def main(:") is None
    assert agent.patch("cli.py", "def main(:", "def main():") is None


@pytest.mark.parametrize("broken", ["def main(:", 'def main(: "--alpha"'])
def test_an_unparsable_file_resolves_nothing(agent, broken):
    agent.patch("cli.py", "--alpha", "--first")
    assert agent.patch("cli.py", "def main():", broken) is None
    assert gist(agent.finish()) == {"open": ["--alpha"]}
    assert agent.patch("cli.py", broken, "def main():") is None


def test_a_doc_can_be_fixed_while_the_code_is_unparsable(agent):
    agent.patch("cli.py", "--alpha", "--first")
    agent.patch("cli.py", "def main():", "def main(:")
    assert gist(agent.patch("README.md", "--alpha", "--first")) == RESOLVED


def test_an_unrelated_unparsable_file_holds_nothing_open(agent):
    agent.patch("util.py", "def double(number):", "def double(:")
    agent.patch("cli.py", "--alpha", "--first")
    assert gist(agent.patch("cli.py", "--first", "--alpha")) == RESOLVED


def test_git_ignored_files_are_not_part_of_the_project(agent, root):
    write(root, {".gitignore": "out/\n", "out/old.py": CLI.replace("--gamma", "--omega")})
    write(root, {"docs/guide.md": "Run `tool --omega`.\n"})
    commit(root)
    assert agent.patch("out/old.py", "--omega", "--other") is None
    assert agent.write("out/page.md", "[x](gone.md)\n") is None


def test_half_a_batch_is_not_judged(agent, root):
    line = '    parser.add_argument("--alpha", default="one")\n'
    take, put = (agent.begin("patch", {"path": path}, api_request_id="batch") for path in ("cli.py", "util.py"))
    replace(root / "cli.py", line, "")
    assert agent.end(take, {"success": True}) is None
    replace(root / "util.py", "def double", f"def options(parser):\n{line}\n\ndef double")
    assert (agent.end(put, {"success": True}), agent.finish()) == (None, None)


def test_a_batch_with_a_blocked_call_is_judged_at_the_next_call(agent):
    agent.begin("patch", {"path": "util.py"}, api_request_id="batch")
    assert agent.patch("cli.py", "--alpha", "--first", api_request_id="batch") is None
    assert gist(agent.patch("util.py", "* 2", "* 3")) == new("--alpha")


@pytest.mark.parametrize("batch", ["", "batch"])
def test_parallel_edits_report_each_finding_once(agent, root, batch):
    pages = [f"docs/page{number}.md" for number in range(6)]
    calls = [agent.begin("write_file", {"path": page}, api_request_id=batch, tool_call_id="same") for page in pages]
    together, entries = threading.Barrier(len(pages)), []

    def finish(page, call):
        write(root, {page: f"[x](gone-{page[-4]}.md)\n"})
        together.wait()
        entries.append(agent.end(call, {"bytes_written": 1}))

    threads = [threading.Thread(target=finish, args=pair) for pair in zip(pages, calls, strict=True)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sorted(finding["doc"] for entry in entries if entry for finding in entry["new"]) == [f"{p}:1" for p in pages]


def start_in_background(agent):
    call = agent.begin("terminal", {"command": "make format", "background": True})
    return agent.end(call, {"output": "Background process started", "session_id": "proc_1", "exit_code": 0})


def look_at_process(agent, process="proc_1", **result):
    return agent.end(agent.begin("process", {"action": "wait", "session_id": process}), result)


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        pytest.param(ENDED, new("--alpha"), id="it ended"),
        pytest.param({"status": "timeout"}, None, id="a server runs while the user edits"),
        pytest.param({"status": "exited", "completion_reason": "killed"}, None, id="a server was stopped"),
        pytest.param({**ENDED, "process": "proc_2"}, None, id="another process ended"),
    ],
)
def test_a_background_command_is_judged_when_it_is_seen_to_end(agent, root, result, expected):
    assert start_in_background(agent) is None
    replace(root / "cli.py", "--alpha", "--first")
    assert gist(look_at_process(agent, **result)) == expected


def test_a_background_command_does_not_answer_for_an_earlier_turn(agent, root):
    start_in_background(agent)
    replace(root / "cli.py", "--alpha", "--first")
    assert (gist(agent.next_turn()), look_at_process(agent, **ENDED)) == ({"not_checked": True}, None)


def test_what_other_calls_did_meanwhile_is_not_counted_again(agent, root):
    agent.patch("cli.py", "--alpha", "--first")
    start_in_background(agent)
    assert agent.run(lambda: replace(root / "cli.py", "--first", "--second")) is None
    assert look_at_process(agent, **ENDED) is None
    assert gist(agent.finish()) == {"open": ["--alpha"]}


def test_moving_a_stale_doc_resolves_nothing(agent, root):
    agent.patch("cli.py", "--alpha", "--first")
    entry = agent.run(lambda: git(root, "mv", "README.md", "MANUAL.md"))
    assert (gist(entry), entry["new"][0]["doc"]) == ({**new("--alpha"), "moved": 1}, "MANUAL.md:5")
