"""No output shows a secret, wherever a cut falls and however the code spells it."""

import json

import pytest
from repos import make_repo, write

from docsdrift.cli import main
from docsdrift.model.errors import DriftError
from docsdrift.model.findings import Lead, Location, Passage
from docsdrift.model.masking import REACH
from docsdrift.report.clean import PASSAGE_LIMIT, clean, clean_lead, clean_passage
from docsdrift.scan.findings import quote_around
from docsdrift.service import finding_id_of

SECRET = "Zq7hunter2Wx"
CLI = """import argparse
parser = argparse.ArgumentParser(prog="ferry")
parser.add_argument("--landing-dir", help="where to land")
parser.parse_args()
"""
MANIFEST = '[project]\nname = "ferry"\n[project.scripts]\nferry = "ferry:main"\n'


def shows_part_of(secret, text):
    return any(secret[start : start + 4] in text for start in range(len(secret) - 3))


@pytest.fixture
def scan(tmp_path, capsys):
    """Makes a change, and gives a function that returns what the command line prints for it."""

    def change(before, after):
        root = make_repo(tmp_path, before)
        write(root, after)

        def printed(*options):
            main([str(root), "--since", "HEAD", *options])
            return capsys.readouterr().out

        return printed

    return change


def test_no_cut_of_a_quote_shows_a_secret():
    for gap in range(0, 1100, 3):
        left = f"{'word ' * 30}password={SECRET}{' ' * gap} {'n' * (gap % 70)} --old"
        right = f"--old{' ' * gap} postgres://app:{SECRET}@db/app"
        for row in (left, right, "word " * 30 + right):
            quote = clean(quote_around(row, "--old"), 2000)
            assert "--old" in quote
            assert not shows_part_of(SECRET, quote)


def test_padding_does_not_bring_half_a_secret_into_view():
    for padding in range(2 * REACH + 100, 2 * REACH + 170):
        assert not shows_part_of(SECRET, clean(" " * padding + f"postgres://app:{SECRET}@db/app"))


def test_the_echo_of_a_mistyped_id_is_masked_before_it_is_cut():
    with pytest.raises(DriftError, match="is not a finding's id") as raised:
        finding_id_of(f"postgres://the_application_user:{SECRET}@db/app")
    assert not shows_part_of(SECRET, str(raised.value))


def test_a_passage_is_masked_before_it_is_cut():
    for length in range(350, 390):
        rows = ["a " * 199, "a " * 199, "b" * length, f"postgres://app:{SECRET}@db/app", "c" * 100]
        passage = Passage("words", "app", Location("a.md", 1), 5, "\n".join(rows), Location("a.py", 1))
        text = clean_passage(passage).text
        assert len(text) == PASSAGE_LIMIT
        assert not shows_part_of(SECRET, text)


def test_any_lead_whose_name_mentions_a_secret_hides_its_values():
    values, why = ("swordfish", "anglerfish"), "It changed from swordfish to anglerfish."
    lead = Lead("PASSWORD_FOR_ADMIN", Location("a.md", 1), (), "Try swordfish.", Location("a.py", 1), why, values)
    cleaned = clean_lead(lead)
    assert (cleaned.doc_quote, cleaned.why) == ("Try [masked].", "It changed from [masked] to [masked].")


@pytest.mark.parametrize("shape", ["text", "json", "sarif", "github", "markdown"])
def test_a_long_line_is_masked_in_every_format(scan, shape):
    line = f"ferry {'--region north ' * 7}--password {SECRET} --name {'n' * 32} --landing-dir x"
    before = {"pyproject.toml": MANIFEST, "ferry.py": CLI, "README.md": f"```sh\n{line}\n```\n"}
    printed = scan(before, {"ferry.py": CLI.replace("--landing-dir", "--dest")})("--format", shape)
    assert "--landing-dir" in printed
    assert not shows_part_of(SECRET, printed)


def test_a_changed_default_on_a_long_line_is_masked_in_the_finding_and_its_explanation(scan):
    code = 'import os\nos.getenv("DB_PASSWORD", "{}")\n'
    doc = f"{'Some words. ' * 20}The default of `DB_PASSWORD` is `$wordfish`.\n\npassword:\n  {SECRET}\n"
    printed = scan({"a.py": code.format("$wordfish"), "README.md": doc}, {"a.py": code.format("-anglerfish")})
    (finding,) = json.loads(printed("--json"))["findings"]
    explained = printed("--explain", finding["id"])
    assert "3 | password:" in explained
    everything = str(finding) + explained + printed("--surface")
    assert "fish" not in everything
    assert not shows_part_of(SECRET, everything)


@pytest.mark.parametrize(
    ("path", "code", "key", "value"),
    [
        ("a.py", 'db_password = SecretStr("{}")', "db_password", "@fish"),
        ("a.py", 'db_login: SecretStr = "{}"', "db_login", "@fish"),
        ("a.py", 'db_login = SecretStr("{}")', "db_login", "@fish"),
        ("a.py", 'db_password = Sealed("{}")', "db_password", "@fish"),
        ("a.py", 'DB_DSN = "{}"', "DB_DSN", "host=db password=@fish"),
        ("a.py", 'DB_DSN = "{}"', "DB_DSN", "app:@fish@tcp(db:3306)/app"),
        ("a.py", 'DB_DSN = "{}"', "DB_DSN", "postgres://app:$@fish@db/app"),
        ("a.yaml", "secret_key_base: {}", "secret_key_base", "@fish"),
        ("a.yaml", "password:\n  for_admin: {}", "for_admin", "@fish"),
        ("a.py", 'ADMIN_PASSWORD = "{}"', "ADMIN_PASSWORD", "$@fish"),
        ("a.py", 'PASSWORD_FOR_ADMIN = "{}"', "PASSWORD_FOR_ADMIN", "-@fish"),
        ("a.py", 'ADMIN_PASSWORD = "{}"', "ADMIN_PASSWORD", "1.2@fish"),
        ("a.py", 'JWT_KEY = "{}"', "JWT_KEY", "@fish77"),
        ("a.yaml", "mailer_key: {}", "mailer_key", "4f9@fish"),
    ],
)
def test_a_lead_shows_neither_value_of_a_secret(scan, path, code, key, value):
    old, new = value.replace("@fish", "swordfish"), value.replace("@fish", "anglerfish")
    before = {path: code.format(old) + "\n", "README.md": f"Unless you set it, `{key}` will be `{old}`.\n"}
    printed = scan(before, {path: code.format(new) + "\n"})("--json")
    assert [lead["doc"] for lead in json.loads(printed)["leads"]] == ["README.md:1"]
    assert "fish" not in printed


@pytest.mark.parametrize(
    ("key", "old", "new"),
    [
        ("TOKEN_LIFETIME", "3600", "7200"),
        ("TOKEN_FILE", '"~/.a/token"', '"~/.b/token"'),
        ("SORT_KEY", '"created_at"', '"updated_at"'),
        ("TOKENIZER", '"bpe"', '"word"'),
    ],
)
def test_a_lead_shows_what_is_only_about_a_secret(scan, key, old, new):
    before = {"a.py": f"{key} = {old}\n", "README.md": f"`{key}` will be `{old}`.\n"}
    (lead,) = json.loads(scan(before, {"a.py": f"{key} = {new}\n"})("--json"))["leads"]
    assert f"from {old} to {new}".replace('"', "") in lead["why"]


def test_a_lead_about_removed_text_does_not_quote_a_password_in_it(scan):
    sentence = "Log in to the console with the admin password oldfish77 and then change it"
    before = {"app.py": f'print("{sentence}")\n', "README.md": f"# App\n\n{sentence}.\n"}
    printed = scan(before, {"app.py": 'print("Ask for an account")\n'})
    for output in (printed(), printed("--format", "json")):
        assert "README.md" in output
        assert "oldfish77" not in output


@pytest.mark.parametrize(
    "text",
    ["token v2.0.1", "password field", "secret base64-encoded", "password min_length=12", "secret store2.json"],
)
def test_a_fact_after_the_name_of_a_secret_is_shown(text):
    assert clean(f"See the {text} here") == f"See the {text} here"
