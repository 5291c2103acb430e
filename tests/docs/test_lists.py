"""The lists that a page has, whatever their form."""

import pytest

from docsdrift.docs.formats import read_page
from docsdrift.docs.item_names import names_in_code
from docsdrift.docs.lists import lists_in


def has_list(text, form, names, path="README.md"):
    """Whether one list of that form has exactly these entries."""
    return any(
        len(one.items) == len(names) and all(name in item.names for name, item in zip(names, one.items, strict=True))
        for one in lists_in(read_page(path, text))
        if one.form == form
    )


@pytest.mark.parametrize(
    ("text", "form", "names"),
    [
        ("| A | B |\n|-|-|\n| `ferry sail` | go |\n| **moor** | stop |\n", "column", ["sail", "moor"]),
        ("| A | B |\n|-|-|\n| Sail | `-s`, `--sail` |\n| Moor | `--moor=X` |\n", "column", ["--sail", "--moor"]),
        ("- **Blue Heron**: north\n  - `inner`\n- Otter (beta)\n", "bullets", ["Blue Heron", "Otter"]),
        ("`--sail`: goes\n\nMore on that.\n\n`--moor`: stops\n", "bullets", ["--sail", "--moor"]),
        ("# Boat\n## `boat.sail(to)`\n### Notes\n## moor\n", "headings", ["sail", "moor"]),
        ("```yaml\nradio:\n  callSign: a\n  band: 2\nhorn: 1\n```\n", "keys", ["callSign", "band"]),
        ("```\nOptions:\n  -s, --sail  go\n      --moor  stop\n```\n", "lines", ["--sail", "--moor"]),
        ("```\nCommands:\n  sail  go there\n  moor  stop here\n```\n", "lines", ["sail", "moor"]),
        ("```\nferry/\n├── api/\n│   └── v1.py\n└── tides.py  # tables\n```\n", "lines", ["api", "tides"]),
        ("```sh\nexport FERRY_PORT=1\n# FERRY_HOST=a\n```\n", "lines", ["FERRY_PORT", "FERRY_HOST"]),
        ("`--deck` is `upper` (the default), `lower` or\n`cargo`.\n", "sentence", ["upper", "lower", "cargo"]),
        ("Give `--deck {upper,lower}`.\n", "sentence", ["upper", "lower"]),
        ("We ship with Blue Heron, Otter and Marten today.\n", "sentence", ["Blue Heron", "Otter", "Marten"]),
    ],
)
def test_each_form_is_read(text, form, names):
    assert has_list(text, form, names)


def test_a_sample_of_the_past_is_no_list():
    assert not has_list("Before:\n\n```yaml\nband: 1\nhorn: 2\n```\n", "keys", ["band", "horn"])


def test_a_list_knows_what_it_stands_under():
    (found,) = lists_in(read_page("a.md", "# Horn\n\nAll settings:\n\n```toml\n[horn]\ngap = 1\ntone = 2\n```\n"))
    assert found.context == "Horn\nAll settings:\nhorn"
    assert [item.line for item in found.items] == [7, 8]


def test_the_fullest_name_comes_first():
    assert names_in_code("ferry remote add <name>") == ("ferry remote add", "add", "remote", "ferry")
