"""The files that a command runs or is given."""

from docsdrift.docs import shell
from docsdrift.docs.commands import command_claims


def test_a_file_that_is_written_after_joined_letters_is_not_claimed():
    claims = command_claims(shell.commands("curl -K conf/curl.txt -fsSLo data/out.json", 1))
    assert [claim.name for claim in claims if claim.kind == "path"] == ["conf/curl.txt"]


def test_the_name_of_a_script_or_a_target_is_no_file():
    claims = command_claims(shell.commands("npm run test/fast data/a.json\nmake docs/html", 1))
    assert [claim.name for claim in claims if claim.kind == "path"] == ["data/a.json"]
