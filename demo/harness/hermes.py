"""Real Hermes, with a temporary home of its own and one endpoint to talk to."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from .endpoint import Endpoint, Json
from .project import ROOT, DemoError

TESTED_RELEASE = "hermes-agent==0.19.0"
TIMEOUT_S = 300

# All that Hermes gets from the caller's environment, so no key of any name reaches it.
_INHERITED = ("PATH", "LANG", "LC_ALL", "TMPDIR", "TEMP", "TMP", "SYSTEMROOT", "COMSPEC", "PATHEXT")

_QUIET_CONFIG: Json = {
    "agent": {"verify_on_stop": False},  # Hermes' own reminders would use up steps of a script
    # No model requests in the background.
    "auxiliary": {"title_generation": {"enabled": False}},
    "memory": {"nudge_interval": 0},
    "skills": {"creation_nudge_interval": 0},
    # No downloads.
    "security": {"tirith_enabled": False, "allow_lazy_installs": False},
    "lsp": {"enabled": False},
    "model_catalog": {"enabled": False},
}


def find_hermes(checkout: Path = ROOT) -> Path:
    if named := os.environ.get("DOCS_DRIFT_HERMES"):
        if found := shutil.which(named):
            return Path(found).absolute()
        raise DemoError(f"DOCS_DRIFT_HERMES is {named}, which is not an executable file")
    local = checkout / ".venv-hermes" / ("Scripts" if os.name == "nt" else "bin")
    if found := shutil.which("hermes", path=local) or shutil.which("hermes"):
        return Path(found).absolute()
    raise DemoError(
        "Hermes was not found. Set DOCS_DRIFT_HERMES to the hermes executable, or install it in this checkout:\n"
        f"  python3 -m venv .venv-hermes && .venv-hermes/bin/pip install {TESTED_RELEASE}"
    )


class Hermes:
    """One installation under `folder`, working in `project`. The user's own Hermes home is never touched."""

    def __init__(
        self, folder: Path, project: Path, endpoint: Endpoint, model: str = "scripted", config: Json | None = None
    ) -> None:
        self.executable = find_hermes()
        self.project = project
        self.home = folder / "home" / "hermes"
        self.home.mkdir(parents=True)
        self.variables = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        self.variables.update(
            HOME=str(self.home.parent),
            USERPROFILE=str(self.home.parent),
            HERMES_HOME=str(self.home),
            HERMES_WRITE_SAFE_ROOT=str(project),
            HTTP_PROXY=endpoint.origin,
            HTTPS_PROXY=endpoint.origin,
            NO_PROXY="127.0.0.1",
            PYTHONUTF8="1",
        )
        provider = {
            "provider": "custom",
            "default": model,
            "base_url": endpoint.base_url,
            "api_key": endpoint.key,
            "context_length": 256_000,
        }
        text = json.dumps({"model": provider, **_QUIET_CONFIG, **(config or {})}, indent=2)
        (self.home / "config.yaml").write_text(text, encoding="utf-8")  # JSON is YAML

    def run(self, *arguments: str, timeout: float = TIMEOUT_S) -> subprocess.CompletedProcess[str]:
        try:
            return subprocess.run(
                [self.executable, *arguments],
                cwd=self.project,
                env=self.variables,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=timeout,
            )
        except subprocess.TimeoutExpired:
            raise DemoError(f"hermes {arguments[0]} did not finish within {timeout:g} s") from None

    def succeed(self, *arguments: str) -> str:
        done = self.run(*arguments)
        if done.returncode:
            raise DemoError(f"hermes {arguments[0]} exited with {done.returncode}:\n{done.stdout}{done.stderr}")
        return done.stdout

    def version(self) -> str:
        return self.succeed("--version").splitlines()[0].partition(" (")[0]

    def install_plugin(self) -> None:
        """Install as a user would. This takes the committed HEAD of the checkout, not its working tree."""
        said = self.succeed("plugins", "install", ROOT.as_uri(), "--enable")
        if not (self.home / "plugins" / "docs-drift" / "plugin.yaml").is_file():
            raise DemoError(f"Hermes did not install the plugin. Is this a git checkout?\n{said}")

    def play(self, prompt: str) -> None:
        """Run one turn with every approval granted. Only for a scripted model, whose calls are known."""
        self.succeed("chat", "--quiet", "--yolo", "--query", prompt)
