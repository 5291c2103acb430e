"""Play a scripted session in real Hermes with the plugin installed, and print what the model was sent."""

import argparse
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from demo.harness.hermes import Hermes
from demo.harness.model import ScriptedModel
from demo.harness.project import DemoError, copy_example, exit_status, scratch_folder
from demo.harness.scenarios import SCENARIOS, report
from demo.harness.transcript import render, without_folder, without_hermes_folder


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", choices=SCENARIOS)
    scenario = SCENARIOS[parser.parse_args().scenario]
    with scratch_folder() as folder, ScriptedModel(scenario.steps) as model:
        hermes = Hermes(folder, copy_example(folder / scenario.example.name, scenario.example), model)
        print(scenario.summary)
        print(f"{hermes.version()}, scripted model. Hermes' system message is left out.\n", flush=True)
        hermes.install_plugin()
        hermes.play(scenario.prompt)
    print(without_hermes_folder(without_folder(render(model.messages), folder)))
    if len(model.requests) < sum(not isinstance(step, str) for step in scenario.steps) + 1:
        raise DemoError("Hermes ended the session before the script's last tool call")
    return report(scenario.outcomes(model.messages))


if __name__ == "__main__":
    sys.exit(exit_status(main))
