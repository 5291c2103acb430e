import json

from hermes.fake_hermes import data, gist
from repos import commit, write

LIBRARY = "".join(f'run("fetch_{letter}_rows")\n' for letter in "abcdefg")


def with_library(root):
    write(root, {"lib.lua": LIBRARY, "docs/api.md": LIBRARY.replace("run", "Say "), "docs/b.md": "fetch_a_rows"})
    commit(root)


def test_a_lead_is_said_once_and_is_never_open(agent, root):
    with_library(root)
    entry = agent.patch("lib.lua", "fetch_a_rows", "get_rows")
    assert gist(entry) == {"still_open": 0, "leads": ["fetch_a_rows"]}
    assert {entry["leads"][0]["doc"], *entry["leads"][0]["also_in"]} == {"docs/api.md:1", "docs/b.md:1"}
    assert "docs-drift:review-prose" in entry["note"]
    assert gist(agent.patch("lib.lua", "fetch_b_rows", "get_more")) == {"still_open": 0, "leads": ["fetch_b_rows"]}
    assert (agent.finish(), agent.next_turn()) == (None, None)


def test_at_most_five_leads(agent, root):
    with_library(root)
    entry = agent.write("lib.lua", "")
    assert len(entry["leads"]) == 5
    assert "2 weaker ones" in entry["note"]


def test_the_setting_turns_leads_off(agent, hermes, root):
    with_library(root)
    hermes.settings["report_leads"] = False
    assert agent.write("lib.lua", "") is None
    assert agent.tool("scan", changed_only=True)["leads"] == []


def test_removing_what_no_doc_holds_starts_no_child_after_the_first_time(agent, root, children):
    write(root, {"lib.lua": LIBRARY})
    commit(root)
    assert agent.patch("lib.lua", "fetch_a_rows", "get_a") is None
    agent.next_turn()
    del children[:]
    assert agent.patch("lib.lua", "fetch_b_rows", "get_b") is None
    assert children == []


def test_a_doc_that_the_user_edits_between_turns_is_read_again(agent, root):
    write(root, {"lib.lua": LIBRARY})
    commit(root)
    agent.patch("lib.lua", "fetch_a_rows", "get_a")
    write(root, {"docs/guide.md": "Call fetch_b_rows.\n"})
    agent.next_turn()
    assert gist(agent.patch("lib.lua", "fetch_b_rows", "get_b"))["leads"] == ["fetch_b_rows"]


def test_one_name_in_fifteen_docs_is_one_short_note(agent, root):
    docs = [f"docs/deployment/platform-{number}.md" for number in range(14)]
    write(root, dict.fromkeys(docs, "# Set-up\n\nSet the environment variable `TOOL_HOME` before you start.\n"))
    commit(root)
    entry = agent.patch("cli.py", "TOOL_HOME", "TOOL_FOLDER")
    reminder = agent.finish()
    for text in (json.dumps(entry), reminder):
        assert len(text) <= 2500
        assert all(f"{doc}:" in text for doc in ("README.md", *docs))
    assert (entry["still_open"], len(entry["new"]), len(data(reminder)["open"][0]["also_in"])) == (15, 1, 14)
    assert " docs-drift --since HEAD --diff | git apply`" in entry["note"]
    fixed = agent.patch(docs[3], "TOOL_HOME", "TOOL_FOLDER")
    assert entry["new"][0]["also_in"][fixed["resolved"][0]] == f"{docs[3]}:3"


def test_half_a_move_brings_no_order_to_remove_a_line(agent, root):
    read = 'os.environ.get("TOOL_DEPTH")'
    write(root, {"depth.py": f"import os\n{read}\n", "docs/depth.md": "Set the variable `TOOL_DEPTH` first.\n"})
    commit(root)
    entry = agent.patch("depth.py", read, "read_depth()")
    assert "If you are moving or rewriting that code, finish first" in entry["note"]
    assert entry["new"][0]["suggestion"].startswith("Leave this line if")
    assert agent.patch("depth.py", "import os", f"import os\nread_depth = lambda: {read}")["still_open"] == 0
