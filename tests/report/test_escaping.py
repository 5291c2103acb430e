"""Whatever a repository holds, every format shows it as data."""

import json
import re

import pytest
from report.samples import HOSTILE, everywhere, made_up

from docsdrift.report.github_format import render_github
from docsdrift.report.json_format import render_json
from docsdrift.report.markdown_format import render_markdown
from docsdrift.report.sarif_format import render_sarif
from docsdrift.report.text_format import render_text

RENDERERS = [render_text, render_json, render_sarif, render_github, render_markdown]
hostile = pytest.mark.parametrize("text", HOSTILE, ids=range(len(HOSTILE)))


def rendered(render, text):
    result, extras = everywhere(text)
    return render(result, run=extras)


def strings_in(value):
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        return [text for item in value for text in strings_in(item)]
    return [value] if isinstance(value, str) else []


@hostile
@pytest.mark.parametrize("render", RENDERERS)
def test_no_control_character_no_log_command_and_no_flood(render, text):
    output = rendered(render, text)
    assert output.replace("\n", "").isprintable()
    assert not re.search("[\ufe00-\ufe0f]|##(?:vso)?\\[", output)
    commands = re.findall(r"^\s*::(\w*)", output, re.MULTILINE)
    assert commands == (["error", "notice"] if render is render_github else [])
    assert len(output) < 50_000


@hostile
@pytest.mark.parametrize("render", [render_text, render_github])
def test_no_line_is_added(render, text):
    assert rendered(render, text).count("\n") == rendered(render, "plain").count("\n")


@hostile
def test_json_is_ascii_and_its_strings_are_clean_once_decoded(text):
    output = rendered(render_json, text)
    assert output.isascii()
    assert all(string.isprintable() for string in strings_in(json.loads(output)))


@hostile
def test_an_annotation_gains_no_property_and_no_line(text):
    properties, message = rendered(render_github, text).split("\n")[0].removeprefix("::error ").split("::", 1)
    assert [pair.partition("=")[0] for pair in properties.split(",")] == ["file", "line", "title"]
    assert message.count("%0A") == 4


@hostile
def test_a_sarif_message_gains_no_link_and_no_placeholder(text):
    (result,) = json.loads(rendered(render_sarif, text))["runs"][0]["results"]
    quoted, _, own_links = result["message"]["text"].rpartition("\n")
    assert re.fullmatch(r"See \[the code]\(1\)(, \[line \d+]\(\d+\))*\.", own_links)
    assert not re.search(r"[\[\]{}]", re.sub(r"\\.|\{\{|\}\}", "", quoted))


def outside_code_spans(line):
    """By the rules of GitHub's Markdown: cells are split first, then backslashes and backtick runs are read."""
    cells = re.split(r"(?<!\\)\|", line) if line.startswith("|") else [line]
    return " ".join(re.sub(r"\\.|(`+)(?!`).*?(?<!`)\1(?!`)", " ", cell) for cell in cells)


@hostile
def test_markdown_has_nothing_live_outside_code_spans(text):
    lines = rendered(render_markdown, text).split("\n")
    assert [line for line in lines if re.search(r"[@<>\[\]`/]|#\d|GH-|www\.", outside_code_spans(line))] == []
    assert {len(re.findall(r"(?<!\\)\|", line)) for line in lines if line.startswith("|")} == {7}


@pytest.mark.parametrize("render", RENDERERS)
def test_a_secret_is_shown_nowhere(render):
    secret = f"ghp_{made_up(36)}"
    assert secret not in rendered(render, f"see {secret}")
