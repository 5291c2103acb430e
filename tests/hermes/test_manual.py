"""docs/hermes.md stays in step with the plugin."""

import json
import re
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parents[2]
MANUAL = (ROOT / "docs" / "hermes.md").read_text(encoding="utf-8")


def json_after(mark, text):
    return json.JSONDecoder().raw_decode(text.partition(mark)[2])[0]


def test_the_example_is_the_first_entry_of_the_shell_demo():
    transcript = (ROOT / "evidence" / "demos" / "shell.txt").read_text(encoding="utf-8")
    assert json_after("```json\n", MANUAL) == json_after('"docs_drift": ', transcript)


def test_the_settings_table_has_every_setting_with_its_default():
    section = MANUAL.partition("\n## Settings\n")[2].partition("\n## ")[0]
    listed = {key: yaml.safe_load(value) for key, value in re.findall(r"(?m)^\| `(\w+)` \| `([^`]+)` ", section)}
    declared = yaml.safe_load((ROOT / "plugin.yaml").read_text(encoding="utf-8"))["config_schema"]
    assert listed == {key: setting["default"] for key, setting in declared.items()}
