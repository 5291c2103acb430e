"""The claims of a code block, by what it holds: a shell session, pasted help, configuration or source."""

import re
from collections.abc import Iterator

from ..model.claims import Claim
from ..model.pages import Block
from ..model.patterns import regex
from . import shell
from .client_configs import configured_commands
from .commands import command_claims
from .entries import usage_line
from .names import flags_in, variables_in
from .past_tense import says_removed

_SHELL_NAMES = (
    "sh bash zsh fish shell console terminal shell-session shellsession sh-session shell-script shellscript session "
    "powershell pwsh ps ps1 cmd bat batch dos doscon ksh nu nushell dockerfile docker cli command npm2yarn"
)
_SHELLS = frozenset(_SHELL_NAMES.split())
_PLAIN = frozenset({"", "text", "txt", "plain", "plaintext", "none", "default", "output", "help", "man", "ansi"})
_CONFIG = frozenset({"yaml", "yml", "json", "jsonc", "json5", "js", "toml", "ini", "env", "dotenv", "properties"})
_HOLD_COMMANDS = frozenset({"cron", "crontab", "make", "makefile", "systemd", "service", "just"})
_WORD_LIST = regex(r"""(?:^CMD |^ENTRYPOINT |command: |\()\[(["'][\w./-]++["'], ?[^\[\]]{1,400}+)\]""")
_ALIAS = regex(r"""(?m)^alias [\w-]++=(["'])([^"'\n]*+)\1""")
_REFUSED = regex(r"(?i)(?:unrecogni[sz]ed|unknown|no such|unexpected) (?:argument|option|flag)s?:? ['`]?(-[\w-]++)")
_NOT_CLAIMS = frozenset({"diff", "patch", "css", "scss", "less", "mermaid", "markdown", "md", "mdx", "rst"})
_HELP_TITLE = regex(r"^(?:Usage|USAGE|usage): *+(?:\n +)?\w[^\n]{0,100}[\[<]|^(?:Options|OPTIONS|Flags|FLAGS):$", re.M)
_COMMENT = regex(r"(?:^|[ \t])(?:#|//)(?:[ \t]|$)")
_COMMAND_VALUE = regex(
    r"""[ \t]*+(?:- |@|(?:[\d*/,-]++[ \t]++){5})?"""
    r"""(?:(?:run|entry|script|cmd|command):[ \t]|ExecStart=|["']?[\w:-]++["']?[ \t]?[:=][ \t]["'])?"""
    r"""(?P<command>[a-z./][\w./@-]*+ [^\n]*+)"""
)
_ASSIGNED = regex(r"""["']?[ \t]?[:=](?!=)""")
_READ = regex(r"""(?:\$\{?|\$env:|%|\benv\.|\benv(?:iron)?(?:\[|\(|\.get\()["'])\Z""", re.IGNORECASE)
_LABELLED = regex(r"\benv(?:ironment)?(?: ?var(?:iable)?)?s?[:=] ?\$?\Z", re.IGNORECASE)


def may_be_help(block: Block) -> bool:
    if block.language in _PLAIN or block.language in _SHELLS:
        return True
    # Help is often pasted under a made-up language, or under any that colours it nicely.
    return block.language not in _NOT_CLAIMS and bool(_HELP_TITLE.search(block.text, 0, 1000))


def code_claims(block: Block, is_help: bool) -> Iterator[Claim]:
    """The claims of a code block. `is_help` says that it has an option list, whose descriptions are prose."""
    if block.language in _NOT_CLAIMS:
        return
    if may_be_help(block):
        expanded = shell.own_names(block.text)
        refused = set(_REFUSED.findall(block.text))
        for claim in command_claims(shell.commands(_ALIAS.sub(r"\2", block.text), block.line)):
            if claim.name in refused:
                continue  # the sample shows the error
            # A variable that the sample both sets and expands is its own local.
            yield claim._replace(usage="read") if claim.kind == "variable" and claim.name in expanded else claim
        if is_help or "sage:" in block.text or "SAGE:" in block.text:
            yield from _help_flags(block)
    elif block.language in _CONFIG or block.language in _HOLD_COMMANDS:
        yield from _config_commands(block)
    yield from (claim for claim in command_claims(configured_commands(block)) if claim.kind in ("flag", "command"))
    if '"--' in block.text or "'--" in block.text:
        yield from _word_lists(block)
    if "_" in block.text:
        yield from _variables(block, is_help)


def _help_flags(block: Block) -> Iterator[Claim]:
    """The flags in pasted help. Those in a usage line are the command's, and those in descriptions are mentions."""
    usage, position = None, 0
    rows = block.text.split("\n")
    for index, row in enumerate(rows):
        text = row.strip()
        if text[:5].lower() == "usage":
            usage = usage_line(block.text, position)
        elif not text.startswith("["):
            usage = None
        position += len(row) + 1
        wraps = index + 1 < len(rows) and bool(re.match(r"[ \t]*+-[a-z]{2}", rows[index + 1]))
        for name, offset in flags_in(text):
            if usage:
                yield Claim("flag", name, block.line + index, "command", usage)
            elif not text.startswith(("$", "#")) and not (wraps and offset + len(name) == len(text)):
                after = " " + text[offset + len(name) : offset + 300].lstrip()
                if not says_removed(text[max(0, offset - 100) : offset], after):
                    yield Claim("flag", name, block.line + index, "prose", context=text[:300])


def _config_commands(block: Block) -> Iterator[Claim]:
    """Commands held in values (`run: make test`), and loose arguments (`args: ["--fix"]`)."""
    for number, row in enumerate(block.text.split("\n"), block.line):
        if match := _COMMAND_VALUE.match(row):
            claims = command_claims(shell.commands(match["command"].rstrip("\"', "), number))
            yield from (claim for claim in claims if claim.kind in ("flag", "command"))
        elif "--" in row:
            for name, _ in flags_in(_COMMENT.split(row, 1)[0]):
                yield Claim("flag", name, number, "snippet", value=block.text[:2000])


def _word_lists(block: Block) -> Iterator[Claim]:
    """A command as a list of strings: `CMD ["tool", "--x"]`, `subprocess.run(["tool", "--x"])`."""
    for number, row in enumerate(block.text.split("\n"), block.line):
        if match := _WORD_LIST.search(row):
            claims = command_claims(shell.commands(re.sub(r"[\"',]", " ", match[1]), number))
            yield from (claim for claim in claims if claim.kind == "flag")


def _variables(block: Block, is_help: bool) -> Iterator[Claim]:
    """Variables outside commands. In source code, an upper-case name is a constant unless it is read as one."""
    is_config = block.language in _CONFIG and block.language != "js" or block.language in _PLAIN
    for_environment = block.language in ("env", "dotenv") or "env" in block.text.lower()
    for number, row in enumerate(block.text.split("\n"), block.line):
        code = _COMMENT.split(row, 1)[0] if "_" in row else ""
        for name, offset in variables_in(code):
            before = code[max(0, offset - 30) : offset]
            if _LABELLED.search(before):
                yield Claim("variable", name, number, "list", context="environment variable")
            elif _READ.search(before):
                yield Claim("variable", name, number, "read")
            elif is_config and _ASSIGNED.match(code, offset + len(name)):
                yield Claim("variable", name, number, "set" if for_environment else "read")
            elif is_help or is_config or before.endswith(("-e ", "--env ")):
                yield Claim("variable", name, number, "read")
