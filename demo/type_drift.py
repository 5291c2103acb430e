"""Type /drift into Hermes' interactive chat, before and after a flag is renamed, and print the answers."""

import argparse
import re
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from demo.harness.chat import PROMPT, Chat
from demo.harness.hermes import Hermes
from demo.harness.model import ScriptedModel
from demo.harness.project import CLI, copy_example, exit_status, replace_in, scratch_folder
from demo.harness.scenarios import report
from demo.harness.transcript import without_folder

FINDING_ID = re.compile(r"DD-[0-9a-f]{8}")


def main() -> int:
    argparse.ArgumentParser(description=__doc__).parse_args()
    with scratch_folder() as folder, ScriptedModel(()) as model:
        hermes = Hermes(folder, copy_example(folder / "notesync"), model)
        print(f"{hermes.version()}, interactive chat.", flush=True)
        hermes.install_plugin()
        with Chat(hermes) as chat:

            def ask(line: str, until: str) -> str:
                answer = chat.type(line, until).partition(f"{line}\n")[2].strip()  # the chat repeats the command
                print(f"\n{PROMPT} {line}\n{without_folder(answer, folder)}", flush=True)
                return answer

            clean = ask("/drift", until="No drift")
            replace_in(hermes.project / CLI, "--output-dir", "--out-dir")
            print(f"\n(In an editor, --output-dir becomes --out-dir in {CLI}.)")
            changed = ask("/drift --changed", until="README.md:7")
            ids = FINDING_ID.findall(changed)
            explained = ask(f"/drift explain {ids[0]}", until="--out-dir") if ids else ""
    return report(
        {
            "the untouched project has no finding": not FINDING_ID.search(clean),
            "after the rename, both docs are reported": "README.md:7" in changed and "configuration.md:12" in changed,
            "the explanation shows the code side": CLI in explained,
            "the model is never called": not model.requests,
        }
    )


if __name__ == "__main__":
    sys.exit(exit_status(main))
