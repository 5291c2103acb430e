"""The leads that lists give in a full scan."""

from repos import make_repo
from scans import audit_of, lines, table

DECKS = 'DECKS = ["upper", "lower", "cargo", "promenade", "orlop"]\n'
SOURCES = ("strangers", "incomplete list", "counts")


def bullets(*names, above="# Decks"):
    return f"{above}\n\n" + "".join(f"- `{name}`: a place on board\n" for name in names)


def leads(tmp_path, files, **options):
    result = audit_of(make_repo(tmp_path, files), **options)
    return [f"{lead.doc.line} {lead.why}" for lead in result.leads if lead.source in SOURCES]


FOUR = ("upper", "lower", "cargo", "promenade")
FIVE = (*FOUR, "bridge")
SHORT = {"ship.py": f"DECKS = {[*FIVE, 'orlop']}\n", "README.md": bullets(*FIVE)}


@table(
    "names, instead",
    ("a near miss", (*FOUR[:3], "promenades", "orlop"), "the code has promenade."),
    ("a member is not listed", (*FOUR[:3], "poop"), "the code has promenade and orlop, which the list lacks."),
    ("all members are listed", (*FOUR[:3], "poop", "promenade", "orlop"), "the code has only the others."),
)
def test_an_unknown_entry_is_a_lead_with_what_the_code_has(tmp_path, names, instead):
    found = leads(tmp_path, {"ship.py": DECKS, "README.md": bullets(*names)})
    assert found == [f"6 {names[3]} stands among names of DECKS in ship.py, and is none of them; {instead}"]


@table(
    "files",
    ("other code has it", {"README.md": bullets(*FOUR, "orlop", "poop"), "old.py": "print('poop')\n"}),
    ("a selection", {"README.md": bullets(*FOUR, "orlop", "poop", above="# Common decks")}),
    ("too many are unknown", {"README.md": bullets(*FOUR[:3], "poop", "boat")}),
    ("it is said to be gone", {"README.md": bullets(*FOUR, "orlop") + "- `poop`: removed in 2.0\n"}),
    ("it is still to come", {"README.md": bullets(*FOUR, "orlop") + "- `poop`: planned\n"}),
    ("a sentence with no near miss", {"README.md": "Try `upper`, `lower`, `cargo` or `poop`.\n"}),
)
def test_an_entry_that_may_be_right_is_no_lead(tmp_path, files):
    assert leads(tmp_path, {"ship.py": DECKS, **files}) == []


def test_a_complete_list_gets_one_lead_for_all_that_it_lacks(tmp_path):
    names = [f"berth_{letter}" for letter in "abcdefghij"]
    root = make_repo(tmp_path, {"ship.py": f"\nBERTHS = {names}\n", "README.md": bullets(*names[:8])})
    (lead,) = audit_of(root).leads
    assert lead.why == "This list has 8 names of BERTHS in ship.py, but not berth_i and berth_j."
    assert (lead.doc, lead.code, lead.check) == (("README.md", 10), ("ship.py", 2), "member-undocumented")


def settings(owner, *fields):
    return f"class {owner}:\n" + "".join(f"    {field}: int = 0\n" for field in fields)


RADIO = ("band", "power", "squelch", "antenna", "channel")


@table(
    "files, expected",
    ("settings", {"ship.py": settings("DeckConfig", *FIVE, "orlop")}, 1),
    ("any other type", {"ship.py": settings("Deck", *FIVE, "orlop")}, 0),
    ("a private member", {"ship.py": settings("DeckConfig", *FIVE, "_orlop")}, 0),
    ("a selection", {"README.md": bullets(*FIVE, above="# Common decks")}, 0),
    ("the page has it elsewhere", {"README.md": bullets(*FIVE) + "\nThe orlop is closed.\n"}, 0),
    ("a sentence", {"README.md": "Take `upper`, `lower`, `cargo`, `bridge` or `promenade`.\n"}, 0),
    (
        "declared in another manner",
        {
            "ship.py": "",
            "DeckConfig.swift": "public struct DeckConfig {\n"
            + "".join(f"    public var {name}: Int\n" for name in FIVE)
            + "    public static let orlop = 1\n}\n",
        },
        0,
    ),
    (
        "the lists of two families leave it out",
        {
            "ship.py": settings("DeckConfig", *FIVE, "owner") + settings("RadioConfig", *RADIO, "owner"),
            "docs/radio.md": bullets(*RADIO),
        },
        0,
    ),
    ("a label may stand for it", {"README.md": bullets(*FIVE) + "- Lowest deck: dark\n"}, 0),
    ("a folder of pages", {"ship.py": "", **{f"docs/{name}.md": "Text.\n" for name in (*FIVE, "orlop")}}, 1),
    (
        "a piece that a page includes",
        {"ship.py": "", "book.toml": "", "src/orlop.md": "Text.\n"}
        | {f"src/{name}.md": "{{#include orlop.md}}\n" for name in FIVE},
        0,
    ),
    ("a folder of source files", {"ship.py": "", **{f"decks/{name}.py": "" for name in (*FIVE, "orlop")}}, 0),
)
def test_which_lists_are_taken_to_be_complete(tmp_path, files, expected):
    assert len(leads(tmp_path, SHORT | files)) == expected


def test_a_check_that_is_switched_off_gives_no_lead(tmp_path):
    assert leads(tmp_path, SHORT, checks=("-member-undocumented",)) == []


def test_a_check_that_is_switched_on_gives_its_finding_only(tmp_path):
    names = [f"--{name}" for name in FIVE]
    code = "import argparse\np = argparse.ArgumentParser()\n"
    code += "".join(f'p.add_argument("{name}")\n' for name in (*names, "--orlop"))
    root = make_repo(tmp_path, {"ship.py": code, "README.md": bullets(*names)})
    assert [lead.name for lead in audit_of(root).leads] == ["--orlop"]
    result = audit_of(root, checks=("+cli-flag-undocumented",))
    assert (lines(result), result.leads) == (["README.md:7 cli-flag-undocumented --orlop"], ())


def test_an_old_gap_in_any_other_list_stays_a_lead(tmp_path):
    result = audit_of(make_repo(tmp_path, SHORT), checks=("all",))
    assert (lines(result), [lead.name for lead in result.leads]) == ([], ["orlop"])


def test_the_lead_for_an_unknown_entry_goes_with_its_check(tmp_path):
    files = {"ship.py": DECKS, "README.md": bullets(*FOUR, "orlop", "poop")}
    assert leads(tmp_path, files, checks=("path-missing",)) == []


def test_a_key_is_misspelled_although_a_flag_has_its_letters(tmp_path):
    keys = ("home_port", "crew_size", "top_speed")
    code = settings("ShipConfig", *keys, "spare_sails") + "import argparse\n"
    code += 'parser = argparse.ArgumentParser()\nparser.add_argument("--spare-sail")\n'
    page = "```toml\n" + "".join(f"{key} = 1\n" for key in (*keys, "spare_sail")) + "```\n"
    (lead,) = audit_of(make_repo(tmp_path, {"ship.py": code, "README.md": page})).leads
    assert (lead.doc.line, lead.name) == (5, "spare_sail")
    assert "spare_sails" in lead.why


@table(
    "above, names, expected",
    ("the list has more", "There are four kinds:", (*FOUR, "orlop"), "upper, lower, cargo, promenade and orlop."),
    ("the code has more", "There are four decks:", FOUR, "the list lacks orlop."),
    ("it is right", "There are five decks:", (*FOUR, "orlop"), None),
    ("it counts some of them", "Guests may use four places:", FOUR, None),
    ("it counts something else", "Both of our two ferries have:", (*FOUR, "orlop"), None),
)
def test_a_count_above_a_list(tmp_path, above, names, expected):
    found = leads(tmp_path, {"ship.py": DECKS, "README.md": bullets(*names, above=above)})
    assert found == ([f"1 This line counts 4, and DECKS in ship.py has 5: {expected}"] if expected else [])


@table("number, expected", ("wrong", 3, [(1, (3,))]), ("right", 4, []), ("far off", 40, []))
def test_a_count_after_its_owner_and_the_lines_that_repeat_it(tmp_path, number, expected):
    code = "class CarFerry(RampMixin, HornMixin, SailMixin, CrewMixin, Boat):\n    pass\n"
    page = f"A boat with {number} mixins.\n\n`CarFerry` is made of {number} mixins.\n"
    result = audit_of(make_repo(tmp_path, {"ferry.py": code, "README.md": page}))
    assert [(lead.doc.line, lead.also_at_lines) for lead in result.leads] == expected


@table(
    "entry, count",
    ("the help flag", "-h, --help", 0),
    ("another that a parser adds", "--version", 0),
    ("one that no parser adds", "--turbo", 1),
)
def test_what_a_parser_adds_is_no_unknown_entry(tmp_path, entry, count):
    flags = [f"--{name}" for name in FIVE]
    code = "import argparse\nparser = argparse.ArgumentParser()\n"
    code += "".join(f"parser.add_argument({flag!r})\n" for flag in flags)
    files = {"ship.py": code, "README.md": bullets(*flags, entry, above="# Options")}
    result = audit_of(make_repo(tmp_path, files))
    assert len(result.findings) + len(result.leads) == count
