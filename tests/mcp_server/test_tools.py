"""The three tools of `docs-drift --mcp`."""

import pytest
from cli.tool_project import CLI, DEAD, DEAD_LINK, README, RENAME, RENAMED, brief, make_project
from mcp_server.client import TOOL_NAMES, server
from repos import commit, git, write

SCAN, EXPLAIN, RELATED = TOOL_NAMES


@pytest.mark.parametrize("has_handshake", [True, False])
def test_a_renamed_flag_is_found_and_explained(tmp_path, has_handshake):
    root = make_project(tmp_path, edited=RENAME)
    with server(root) as client:
        if has_handshake:
            client.shake_hands()
        listed = client.request("tools/list")["result"]["tools"]
        assert [(tool["name"], tool["annotations"]["readOnlyHint"]) for tool in listed] == [
            (name, True) for name in TOOL_NAMES
        ]
        findings = client.answer(SCAN, changed_only=True)["findings"]
        assert brief(findings) == [RENAMED]
        assert "sprig --output-dir out" in str(client.answer(EXPLAIN, finding_id=findings[0]["id"]))
        assert "README.md" in str(client.answer(RELATED)["related"])


def test_each_call_sees_the_files_as_they_are_now(tmp_path):
    root = make_project(tmp_path)
    with server(root) as client:
        assert client.answer(SCAN)["findings"] == []
        write(root, {**RENAME, **DEAD_LINK})
        assert brief(client.answer(SCAN)["findings"]) == [RENAMED, DEAD]
        write(root, {"sprig/cli.py": CLI, "docs/manual.md": "# Manual\n"})
        assert client.answer(SCAN)["findings"] == []
        write(root, {"README.md": README.replace("guide.md", "guild.md")})  # the size stays the same
        assert [finding["name"] for finding in client.answer(SCAN)["findings"]] == ["docs/guild.md"]


def test_a_bad_argument_is_an_error_result_that_names_the_cause(tmp_path):
    with server(make_project(tmp_path)) as client:
        assert "unknown argument 'folder'" in client.refusal(SCAN, folder=".")
        assert "no such file or folder: nowhere" in client.refusal(SCAN, path="nowhere")
        assert "no finding DD-00000000" in client.refusal(EXPLAIN, finding_id="DD-00000000")


def test_a_server_started_outside_the_project_asks_for_an_absolute_path(tmp_path):
    plugin = make_project(tmp_path / "plugin", committed=DEAD_LINK)
    root = make_project(tmp_path / "project", edited=RENAME)
    with server(plugin) as client:
        [in_plugin] = client.answer(SCAN)["findings"]
    with server(plugin, DOCS_DRIFT_NEEDS_PATH="1") as client:
        listed = client.request("tools/list")["result"]["tools"]
        assert [tool["inputSchema"]["required"] for tool in listed] == [["path"], ["finding_id"], ["path"]]
        for tool in (SCAN, RELATED):
            for arguments in ({}, {"path": ""}, {"path": "."}, {"path": "docs"}):
                assert "absolute path" in client.refusal(tool, **arguments)
        assert "first call docs_drift_scan" in client.refusal(EXPLAIN, finding_id=in_plugin["id"])
        findings = client.answer(SCAN, path=str(root))["findings"]
        assert brief(findings) == [RENAMED]
        assert client.answer(EXPLAIN, finding_id=findings[0]["id"])["repository"] == str(root)


def test_the_server_writes_nothing(tmp_path):
    def everything():
        return {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}

    root = make_project(tmp_path, edited=RENAME)
    home = tmp_path / "home"
    home.mkdir()
    places = dict.fromkeys(("HOME", "TMPDIR", "XDG_CACHE_HOME", "XDG_STATE_HOME"), str(home))
    before = everything()
    with server(root, **places) as client:
        [finding] = client.answer(SCAN, changed_only=True)["findings"]
        client.answer(SCAN)
        client.answer(EXPLAIN, finding_id=finding["id"])
        client.answer(RELATED)
    assert everything() == before


@pytest.mark.parametrize("fix", [{"README.md": "# Sprig\n"}, {"sprig/cli.py": CLI}], ids=["the doc", "the code"])
def test_a_finding_that_was_fixed_is_not_explained_as_current(tmp_path, fix):
    root = make_project(tmp_path, edited=RENAME)
    with server(root) as client:
        (finding,) = client.answer(SCAN, changed_only=True)["findings"]
        write(root, fix)
        assert "it is fixed" in client.refusal(EXPLAIN, finding_id=finding["id"])


def test_a_finding_is_explained_where_it_now_stands_even_after_a_commit(tmp_path):
    root = make_project(tmp_path, edited=RENAME)
    with server(root) as client:
        (finding,) = client.answer(SCAN, changed_only=True)["findings"]
        write(root, {"README.md": "Two more lines.\n\n" + (root / "README.md").read_text()})
        commit(root)
        explained = client.answer(EXPLAIN, finding_id=finding["id"])
        assert explained["doc"] == f"README.md:{int(finding['doc'].partition(':')[2]) + 2}"


def test_an_all_clear_without_a_path_names_the_worktrees_that_it_does_not_cover(tmp_path):
    root, worktree = make_project(tmp_path), tmp_path.resolve() / "elsewhere"
    with server(root) as client:
        assert "worktree" not in client.answer(SCAN, changed_only=True)["note"]
        git(root, "worktree", "add", "--quiet", "--detach", str(worktree))
        write(worktree, RENAME)
        answer = client.answer(SCAN, changed_only=True)
        assert answer["other_worktrees"] == [str(worktree)]
        assert answer["note"].startswith(f"Only {answer['repository']} was looked at, not its 1 other worktree.")
        answer = client.answer(SCAN, changed_only=True, path=str(worktree))
        assert (brief(answer["findings"]), "other_worktrees" in answer) == ([RENAMED], False)
    with server(root) as client:
        assert client.answer(EXPLAIN, finding_id=answer["findings"][0]["id"], path=str(worktree))["replacements"]
