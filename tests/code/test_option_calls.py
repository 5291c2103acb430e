"""Flags that a call or an annotation declares, in languages with no reader for their parsers."""

from checks.samples import fenced
from scans import lines, play, table

from docsdrift import code

JAVA = '@Command(name = "ferry")\nclass Ferry {\n  @Option(names = {"-s", "--swift"})\n  boolean on;\n}\n'


@table(
    "language, text, names",
    ("an annotation", "java", JAVA, [("--swift", "-s")]),
    ("one that can be negated", "java", '@Option(names = "--no-tint", negatable = true)', [("--no-tint", "--tint")]),
    ("a delegate", "kotlin", 'val on by option("--swift", help = "As --fast does")', [("--swift",)]),
    ("spellings in one string", "c", 'app.add_flag("-s,--swift", on);', [("--swift", "-s")]),
    ("a generic class", "csharp", 'var on = new Option<bool>("--swift");', [("--swift",)]),
    ("an argument for another program", "java", 'run(List.of("git", "--swift"));', []),
    ("a comment", "java", '// @Option(names = "--swift")', []),
)
def test_what_declares_a_flag(language, text, names):
    assert [flag.names for flag in code.read("a", language, text).flags] == names


def test_a_renamed_flag_of_a_java_program_is_a_finding(tmp_path):
    before = {"src/Ferry.java": JAVA, "README.md": "Pass `--swift`.\n\n" + fenced("ferry --swift")}
    result = play(tmp_path, "edit", before, {"src/Ferry.java": JAVA.replace("swift", "rapid")})
    assert lines(result) == [f"README.md:{line} cli-flag-undefined --swift" for line in (1, 4)]


def test_a_full_scan_does_not_take_the_list_for_complete(tmp_path):
    before = {"src/Ferry.java": JAVA, "README.md": fenced("ferry --swift", "ferry --verbose")}
    assert lines(play(tmp_path, "full", before, {})) == []


def test_a_flag_that_is_ported_to_a_language_with_no_reader_is_no_finding(tmp_path):
    script = 'import { program } from "commander"\nprogram.option("--base-dir <dir>")\n'
    before = {"compare.js": script, "README.md": "Give it `--base-dir`.\n"}
    assert lines(play(tmp_path / "gone", "edit", before, {"compare.js": False})) != []
    after = {"compare.js": False, "compare.nu": "def main [--base-dir: string] {}\n"}
    assert lines(play(tmp_path / "ported", "edit", before, after)) == []
