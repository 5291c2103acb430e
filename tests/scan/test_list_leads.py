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
SHORT = {"ship.py": DECKS, "README.md": bullets(*FOUR)}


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


RADIO = ("band", "power", "squelch", "antenna")


@table(
    "files, expected",
    ("settings", {"ship.py": settings("DeckConfig", *FOUR, "orlop")}, 1),
    ("any other type", {"ship.py": settings("Deck", *FOUR, "orlop")}, 0),
    ("a private member", {"ship.py": settings("DeckConfig", *FOUR, "_orlop")}, 0),
    ("a selection", {"README.md": bullets(*FOUR, above="# Common decks")}, 0),
    ("the page has it elsewhere", {"README.md": bullets(*FOUR) + "\nThe orlop is closed.\n"}, 0),
    ("a sentence", {"README.md": "Take `upper`, `lower`, `cargo` or `promenade`.\n"}, 0),
    (
        "declared in another manner",
        {
            "ship.py": "",
            "DeckConfig.swift": "public struct DeckConfig {\n"
            + "".join(f"    public var {name}: Int\n" for name in FOUR)
            + "    public static let orlop = 1\n}\n",
        },
        0,
    ),
    (
        "the lists of two families leave it out",
        {
            "ship.py": settings("DeckConfig", *FOUR, "owner") + settings("RadioConfig", *RADIO, "owner"),
            "docs/radio.md": bullets(*RADIO),
        },
        0,
    ),
    ("a folder of pages", {"ship.py": "", **{f"docs/{name}.md": "Text.\n" for name in (*FOUR, "orlop")}}, 1),
    ("a folder of source files", {"ship.py": "", **{f"decks/{name}.py": "" for name in (*FOUR, "orlop")}}, 0),
)
def test_which_lists_are_taken_to_be_complete(tmp_path, files, expected):
    assert len(leads(tmp_path, SHORT | files)) == expected


def test_a_check_that_is_switched_off_gives_no_lead(tmp_path):
    assert leads(tmp_path, SHORT, checks=("-member-undocumented",)) == []


def test_a_check_that_is_switched_on_gives_its_finding_only(tmp_path):
    result = audit_of(make_repo(tmp_path, SHORT), checks=("+member-undocumented",))
    assert (lines(result), result.leads, result.hidden_leads) == (["README.md:6 member-undocumented orlop"], (), ())
