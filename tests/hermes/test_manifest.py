"""plugin.yaml against what `register` really does."""

import importlib.util
import re
import sys
import tomllib
from pathlib import Path

import pytest
from hermes.fake_hermes import Agent, Context, gist, new

import docsdrift
from docsdrift.agent.settings import READERS
from docsdrift.hermes.config import Config
from docsdrift.session.preferences import Preferences
from docsdrift.settings.switches import Switches

CHECKOUT = Path(__file__).resolve().parents[2]
MANIFEST = (CHECKOUT / "plugin.yaml").read_text(encoding="utf-8")


def listed(key):
    return re.findall(r"- (\w+)", re.search(rf"^{key}:\n((?:  - .*\n)+)", MANIFEST, re.MULTILINE)[1])


@pytest.fixture
def as_hermes_loads_it():
    """The checkout as a package of another name, which only relative imports survive."""
    spec = importlib.util.spec_from_file_location("some_plugin", CHECKOUT / "__init__.py")
    sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    yield module
    for name in [name for name in sys.modules if name.partition(".")[0] == spec.name]:
        del sys.modules[name]


def test_the_manifest_declares_exactly_what_is_registered(as_hermes_loads_it):
    as_hermes_loads_it.register(ctx := Context())
    assert (list(ctx.hooks), list(ctx.tools)) == (listed("provides_hooks"), listed("provides_tools"))
    assert list(ctx.middleware) == listed("provides_middleware")
    assert [tool.schema["name"] for tool in ctx.tools.values()] == list(ctx.tools)
    assert (list(ctx.commands), list(ctx.cli_commands)) == (["drift"], ["docs-drift"])
    for name in ("review-prose", "audit-docs"):
        assert ctx.skills[name].read_text(encoding="utf-8").startswith(f"---\nname: {name}\n")


def test_it_works_under_another_name(as_hermes_loads_it, hermes):
    as_hermes_loads_it.register(hermes)
    assert gist(Agent(hermes).patch("cli.py", "--alpha", "--first")) == new("--alpha")


def test_the_manifest_installs_without_a_question():
    fields = dict(re.findall(r'^(\w+): "?([^"\n]+)', MANIFEST, re.MULTILINE))
    assert fields.pop("description")
    assert fields == {
        "name": "docs-drift",
        "version": docsdrift.__version__,
        "license": "MIT",
        "requires_hermes": ">=0.19",
        "python_runtime": "external",
    }


def test_every_setting_is_declared_with_its_real_default(hermes, caplog):
    declared = dict(
        re.findall(r"^  (\w+):\n    type: \w+\n    default: (.+)\n    description: ", MANIFEST, re.MULTILINE)
    )
    assert sorted(declared) == sorted(READERS)
    hermes.settings.update(declared)
    unset = {"checks": (), "min_confidence": "medium", "ignore_names": (), "ignore_paths": (), "include_paths": ()}
    defaults = Preferences(unset | {"report_leads": True}, Switches()._asdict())
    assert (Config(hermes).read(), caplog.messages) == (defaults, [])


def test_the_entry_point_is_a_module_with_register():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    importlib.import_module(project["entry-points"]["hermes_agent.plugins"]["docs-drift"]).register(ctx := Context())
    assert list(ctx.hooks) == listed("provides_hooks")
