"""What a list lacks after a change."""

import pytest
from scans import diff_of, set_up

from docsdrift.lists import lacking

FLAGS = ("--berth", "--quay", "--max-load", "--tide")


def cli(*flags):
    """A flag may be followed by more arguments: '--old", help="deprecated'."""
    calls = "".join(f'parser.add_argument("{flag}")\n' for flag in flags)
    return {"ferry/cli.py": f"import argparse\nparser = argparse.ArgumentParser()\n{calls}parser.parse_args()\n"}


def bullets(*names):
    return "".join(f"- `{name}`: does it\n" for name in names)


def carriers(*names):
    return {f"ferry/{name.lower()}.py": f"class {name}Carrier(Carrier):\n    pass\n" for name in names}


@pytest.fixture
def added(tmp_path):
    def entries(before, after, **options):
        diff = diff_of(set_up(tmp_path, "edit", before, after), **options)
        return [f"{entry.doc} {entry.name}" for entry in lacking.added(diff)]

    return entries


def test_the_words_of_a_name_in_prose_are_no_entry(added):
    readme = "- `--berth`: for a night run\n" + bullets(*FLAGS[1:])
    assert added(cli(*FLAGS) | {"README.md": readme}, cli(*FLAGS, "--night-run")) == ["README.md:4 --night-run"]


@pytest.mark.parametrize("flag", ['--old", help="deprecated', "--debug-dump", "--no-tide"])
def test_some_flags_are_owed_no_entry(added, flag):
    assert added(cli(*FLAGS) | {"README.md": bullets(*FLAGS)}, cli(*FLAGS, flag)) == []


def test_a_renamed_member_is_not_new(added):
    assert added(cli(*FLAGS) | {"README.md": bullets(*FLAGS)}, cli(*FLAGS[:3], "--ebb")) == []


@pytest.mark.parametrize("lead_in", ["## Common options", "It takes options such as:"])
def test_a_selection_is_owed_nothing_even_if_it_had_all(added, lead_in):
    assert added(cli(*FLAGS) | {"README.md": f"{lead_in}\n\n{bullets(*FLAGS)}"}, cli(*FLAGS, "--wind")) == []


def test_a_reference_that_is_split_by_topic_is_one_list(added):
    readme = f"## Where\n\n{bullets(*FLAGS[:2])}\n## When\n\n{bullets(*FLAGS[2:])}"
    assert added(cli(*FLAGS) | {"README.md": readme}, cli(*FLAGS, "--wind")) == ["README.md:9 --wind"]


def test_one_list_may_hold_the_flags_of_several_files(added):
    others = [f"--redis-{letter}" for letter in "abcdefgh"]
    before = cli(*FLAGS) | {"ferry/redis.py": cli(*others)["ferry/cli.py"], "README.md": bullets(*FLAGS, *others)}
    assert added(before, cli(*FLAGS, "--wind")) == ["README.md:4 --wind"]


def test_a_list_with_holes_need_not_have_what_another_page_has(added):
    docs = {"README.md": bullets(*FLAGS[:3]), "docs/wind.md": "Pass `--wind`."}
    assert added(cli(*FLAGS) | docs, cli(*FLAGS, "--wind", "--crew")) == ["README.md:3 --crew"]


def test_the_fullest_list_comes_first(added):
    docs = {"README.md": bullets(*FLAGS[:3]), "docs/all.md": bullets(*FLAGS)}
    assert added(cli(*FLAGS) | docs, cli(*FLAGS, "--wind")) == ["docs/all.md:4 --wind", "README.md:3 --wind"]


def test_a_skip_comment_applies(added):
    readme = "<!-- docs-drift: off -->\n" + bullets(*FLAGS)
    assert added(cli(*FLAGS) | {"README.md": readme}, cli(*FLAGS, "--wind")) == []


def test_a_list_may_leave_out_the_word_that_all_members_end_in(added):
    names = ("Otter", "Heron", "Marten", "Kite")
    code = ["".join(carriers(*some).values()) for some in (names[:3], names)]
    before = {"ferry/post.py": code[0], "README.md": "- Otter\n- Heron\n- Marten\n"}
    assert added(before, {"ferry/post.py": code[1]}) == ["README.md:3 KiteCarrier"]


def test_an_entry_that_the_change_wrote_in_other_words_will_do(added):
    readme = "- Otter\n- Heron\n- Marten\n"
    before = carriers("Otter", "Heron", "Marten") | {"README.md": readme}
    assert added(before, carriers("Kite") | {"README.md": readme + "- Red Kite Post\n"}) == []


def test_a_sample_call_is_no_list_of_the_parameters(added):
    call = "```python\nsail(\n    port=1,\n    speed=2,\n    crew=3,\n)\n```\n"
    before = {"ferry/boat.py": "def sail(port, speed, crew):\n    pass\n", "README.md": call}
    assert added(before, {"ferry/boat.py": "def sail(port, speed, crew, wind=0):\n    pass\n"}) == []


def test_a_name_with_another_ending_is_not_one_of_them(added):
    code = "".join(f"def {name}_client():\n    pass\n" for name in ("otter", "heron", "marten"))
    before = {"ferry/post.py": code, "README.md": "- Otter\n- Heron\n- Marten\n"}
    assert added(before, {"ferry/post.py": code + "def listen():\n    pass\n"}) == []


@pytest.mark.parametrize(("title", "told"), [("Fields of a plugin", []), ("Bundle", ["README.md:8 digest"])])
def test_a_list_that_only_overlaps_is_a_records_only_if_the_page_names_it(added, title, told):
    fields = ("name", "version", "author", "license", "role", "origin")
    code = "class Bundle:\n" + "".join(f"    {name}: str\n" for name in fields)
    before = {"ferry/bundle.py": code, "README.md": f"# {title}\n\n{bullets('hooks', *fields[:5])}"}
    assert added(before, {"ferry/bundle.py": code + "    digest: str\n"}) == told


def test_a_new_parameter_is_told_at_the_method_of_its_own_class(added):
    code = "class Boat:\n    def sail(self, port, speed, crew{}): ...\n"
    code += "class Raft:\n    def sail(self, port, speed, crew): ...\n"
    docs = {f"{name}.md": f"# {name}.sail\n\n{bullets('port', 'speed', 'crew')}" for name in ("Boat", "Raft")}
    assert added({"ferry/boat.py": code.format("")} | docs, {"ferry/boat.py": code.format(", wind")}) == [
        "Boat.md:5 wind"
    ]


def test_a_name_of_one_letter_is_found_in_the_list_that_has_it(added):
    code = 'LANGUAGES = ["ruby", "rust", "perl"{}]\n'
    before = {"ferry/code.py": code.format(""), "README.md": bullets("ruby", "R", "C++", "rust", "perl")}
    assert added(before, {"ferry/code.py": code.format(', "r", "c++", "c#"')}) == ["README.md:5 c#"]


def boat(*methods):
    body = "".join(f"  {method}() {{}}\n" for method in methods)
    return {"boat.js": f"export class Boat {{\n{body}}}\n"}


GETTERS = ("homePort", "crewSize", "topSpeed", "flagState")


@pytest.mark.parametrize(("new", "expected"), [("get callSign", ["README.md:4 callSign"]), ("resetLog", [])])
def test_a_list_of_getters_is_owed_only_a_getter(added, new, expected):
    had = [*(f"get {name}" for name in GETTERS), "copyState", "clearState"]
    assert added(boat(*had) | {"README.md": bullets(*GETTERS)}, boat(*had, new)) == expected


def test_a_sentence_that_names_methods_is_owed_nothing(added):
    readme = "It skips `homePort`, `crewSize`, `topSpeed` and `flagState`.\n"
    assert added(boat(*GETTERS) | {"README.md": readme}, boat(*GETTERS, "callSign")) == []


@pytest.mark.parametrize(("unlisted", "expected"), [((), ["README.md:1 --wind"]), (("--fog", "--ice"), [])])
def test_a_sentence_must_have_had_nearly_all(added, unlisted, expected):
    readme = "Pass `--berth`, `--quay`, `--max-load` or `--tide`.\n"
    assert added(cli(*FLAGS, *unlisted) | {"README.md": readme}, cli(*FLAGS, *unlisted, "--wind")) == expected


@pytest.mark.parametrize(("last", "expected"), [("radio.tone.low", []), ("horn.low", ["README.md:3 tone"])])
def test_a_key_is_listed_by_a_key_below_it(added, last, expected):
    values = "radio:\n  band: 1\n  power: 2\n  squelch: 3\n"
    readme = bullets("radio.band", "radio.power", "radio.squelch", last)
    before = {"Chart.yaml": "name: ferry\n", "values.yaml": values, "README.md": readme}
    assert added(before, {"values.yaml": f"{values}  tone:\n    low: 1\n"}) == expected


@pytest.mark.parametrize(("new", "expected"), [("horn.py", ["README.md:3 horn.py"]), ("tides.json", [])])
def test_a_list_of_modules_is_owed_no_data_file(added, new, expected):
    modules = ("deck.py", "crew.py", "sail.py")
    before = {f"ferry/{name}": "pass\n" for name in modules} | {"README.md": bullets(*modules)}
    assert added(before, {f"ferry/{new}": "{}\n"}) == expected


def test_a_file_that_the_page_names_elsewhere_is_owed_no_entry(added):
    modules = ("deck.py", "crew.py", "sail.py")
    readme = "Signals are in `horn.py`. The other modules:\n\n" + bullets(*modules)
    before = {f"ferry/{name}": "pass\n" for name in modules} | {"README.md": readme}
    assert added(before, {"ferry/horn.py": "pass\n"}) == []
