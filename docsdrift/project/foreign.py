"""Names that belong to the reader's system and to everyday tools, whatever a project does with them."""

import re

_TOOLS = (
    "apt apt-get apk aws az bash brew bun bundle cargo choco cmake composer conda curl deno dnf docker docker-compose "
    "eslint gcc gcloud gem gh git go gradle grep gunicorn helm jest jq kubectl ls make mvn mypy nix node nox npm npx "
    "openssl pacman pip pip3 pipx pnpm podman poetry pre-commit psql pytest python python3 rsync ruff rustc "
    "rustup scoop "
    "sed snap systemctl tar terraform tmux tox tsc uv uvx vitest webpack wget winget xargs yarn yum zsh"
)
TOOLS = frozenset(_TOOLS.split())
ENGLISH = frozenset({"go", "make", "node", "bundle", "snap", "gem", "bash", "zsh", "python", "tmux"})  # or just a topic
SURE_TOOLS = TOOLS - ENGLISH

_VARIABLES = re.compile(
    r"PATH|PATHEXT|HOME|USER|USERNAME|USERPROFILE|LOGNAME|SHELL|PWD|OLDPWD|TERM|TERM_PROGRAM|COLORTERM|LANG|LANGUAGE|TZ"
    r"|TMP|TEMP|TMPDIR|EDITOR|VISUAL|PAGER|MANPATH|DISPLAY|HOSTNAME|COLUMNS|LINES|CI|APPDATA|LOCALAPPDATA|COMSPEC"
    r"|IFS|PS1"
    r"|UID|GID|CC|CXX|(?:C|CXX|LD|CPP|RUST|MAKE)FLAGS|NO_COLOR|FORCE_COLOR|CLICOLOR(?:_FORCE)?|(?:HTTPS?|NO|ALL)_PROXY"
    r"|(?:VIRTUAL|NODE|GITHUB)_(?:ENV)|JAVA_HOME|GO(?:PATH|OS|ARCH|BIN|ROOT|FLAGS|PROXY|MAXPROCS)|CGO_ENABLED|PYTHON[A-Z_]*+"
    r"|SOURCE_DATE_EPOCH|_\w{1,60}_COMPLETE"
    r"|SSL_CERT_(?:FILE|DIR)|(?:REQUESTS|CURL)_CA_BUNDLE|RUST_(?:LOG|BACKTRACE)|GOOGLE_APPLICATION_CREDENTIALS"
    r"|NODE_(?:OPTIONS|PATH|DEBUG|EXTRA_CA_CERTS|TLS_REJECT_UNAUTHORIZED)|(?:OPENAI|ANTHROPIC)_API_KEY"
    r"|AWS_(?:ACCESS_KEY_ID|SECRET_ACCESS_KEY|SESSION_TOKEN|REGION|DEFAULT_REGION|PROFILE)"
    r"|DOCKER_(?:HOST|TLS_VERIFY|CERT_PATH|CONFIG|BUILDKIT|API_VERSION)"
    r"|GITHUB_(?:TOKEN|ACTIONS|OUTPUT|PATH|WORKSPACE|SHA|REF\w*+|REPOSITORY|STEP_SUMMARY|EVENT_\w++)"
)
# Families that another tool owns. A project of that very name owns its family.
_FAMILIES = frozenset(
    {"XDG", "LC", "LD", "DYLD", "GIT", "SSH", "PIP", "UV", "NPM", "CARGO", "CONDA", "BASH", "ZSH", "OTEL"}
)
# Families that a vendor's own library reads.
_VENDORS = (
    "AWS AZURE GOOGLE GCP GITHUB GITLAB DOCKER COMPOSE NODE RUST GO PYTHON OPENAI ANTHROPIC POSTGRES MYSQL HF CUDA "
    "FLASK DJANGO RAILS RACK CELERY GUNICORN UVICORN PYTEST SENTRY VERCEL NETLIFY HEROKU SPRING ASPNETCORE "
    "ACTIONS RUNNER"
)
VENDORS = frozenset(_VENDORS.split())
# First words that many unrelated variables share, so that two reads of the family prove nothing about a third.
_COMMON = "HTTP HTTPS SSL NO CI MAX MIN USE DEFAULT ENABLE DISABLE IS API TEST ENV"
SHARED_WORDS = VENDORS.union(_COMMON.split())


def is_standard(name: str) -> bool:
    """Whether libraries read this very name, even in a project that shares its prefix."""
    return bool(_VARIABLES.fullmatch(name))


def is_system_variable(name: str, own_words: frozenset[str]) -> bool:
    family = name.partition("_")[0]
    if family in own_words and "_" in name:
        return False
    return bool(_VARIABLES.fullmatch(name)) or (family in _FAMILIES and "_" in name)
