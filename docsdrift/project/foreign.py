"""Names that belong to the reader's system and to everyday tools, whatever a project does with them."""

from ..model.patterns import regex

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

_STANDARD_NAMES = (
    # The system, the shell and the terminal
    "PATH PATHEXT HOME USER USERNAME USERPROFILE LOGNAME SHELL PWD OLDPWD IFS PS1 UID GID HOSTNAME LANG LANGUAGE TZ "
    "TMP TEMP TMPDIR APPDATA LOCALAPPDATA COMSPEC EDITOR VISUAL PAGER MANPATH DISPLAY "
    "TERM TERM_PROGRAM COLORTERM COLUMNS LINES NO_COLOR FORCE_COLOR CLICOLOR CLICOLOR_FORCE "
    # The network
    "HTTP_PROXY HTTPS_PROXY NO_PROXY ALL_PROXY SSL_CERT_FILE SSL_CERT_DIR REQUESTS_CA_BUNDLE CURL_CA_BUNDLE "
    # Compilers and runtimes
    "CC CXX CFLAGS CXXFLAGS LDFLAGS CPPFLAGS RUSTFLAGS MAKEFLAGS SOURCE_DATE_EPOCH VIRTUAL_ENV JAVA_HOME "
    "GOPATH GOOS GOARCH GOBIN GOROOT GOFLAGS GOPROXY GOMAXPROCS CGO_ENABLED RUST_LOG RUST_BACKTRACE "
    "NODE_ENV NODE_OPTIONS NODE_PATH NODE_DEBUG NODE_EXTRA_CA_CERTS NODE_TLS_REJECT_UNAUTHORIZED "
    # Vendors' libraries
    "GOOGLE_APPLICATION_CREDENTIALS OPENAI_API_KEY ANTHROPIC_API_KEY "
    "AWS_ACCESS_KEY_ID AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN AWS_REGION AWS_DEFAULT_REGION AWS_PROFILE "
    "DOCKER_HOST DOCKER_TLS_VERIFY DOCKER_CERT_PATH DOCKER_CONFIG DOCKER_BUILDKIT DOCKER_API_VERSION "
    # Continuous integration
    "CI GITHUB_ENV GITHUB_TOKEN GITHUB_ACTIONS GITHUB_OUTPUT GITHUB_PATH GITHUB_WORKSPACE GITHUB_SHA "
    "GITHUB_REPOSITORY GITHUB_STEP_SUMMARY"
)
_STANDARD = frozenset(_STANDARD_NAMES.split())
# PYTHONPATH, GITHUB_REF_NAME, GITHUB_EVENT_PATH, and _TOOL_COMPLETE, by which a shell asks click for completions.
_STANDARD_SHAPES = regex(r"PYTHON[A-Z_]*+|GITHUB_REF\w*+|GITHUB_EVENT_\w++|_\w{1,60}_COMPLETE")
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
    return name in _STANDARD or bool(_STANDARD_SHAPES.fullmatch(name))


def is_system_variable(name: str, own_words: frozenset[str]) -> bool:
    family = name.partition("_")[0]
    if family in own_words and "_" in name:
        return False
    return is_standard(name) or (family in _FAMILIES and "_" in name)
