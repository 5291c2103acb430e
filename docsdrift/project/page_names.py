"""What a page's path says about who reads it."""

import posixpath

from ..model.patterns import regex

_SHOWN_BY_THE_HOST = regex(r"(?i)(?:readme|contributing|code.of.conduct|security|support|governance)(?:[._-]|\Z)")
_AGENTS_PAGE = regex(
    r"""(?x) (?:^|/) (?:AGENTS?|CLAUDE|GEMINI|SKILL) (?:\.local)? \.md \Z  # in capitals: docs/agents.md is a chapter
           | ^ (?i:agents|claude|gemini) \.md \Z
           | (?: copilot-instructions\.md | \.mdc ) \Z
           | (?:^|/) \.[\w-]{0,30}? (?:rules|/rules|/instructions|/steering) /  # .ferryrules/a.md, .ferry/rules/a.md
           | (?:^|/) \.[\w-]{1,30}+ / (?:agents|commands|prompts|skills) /"""
)


def is_shown_by_the_host(path: str) -> bool:
    """Whether the host shows a page to visitors, whatever else is made of it: README.de.md, CONTRIBUTING.rst."""
    return bool(_SHOWN_BY_THE_HOST.match(posixpath.basename(path)))


def is_a_guide_to_its_folder(path: str) -> bool:
    """Whether a page's name says that it is about the code around it: README.md or AGENTS.md, but not SKILL.md."""
    name = posixpath.basename(path)
    return is_shown_by_the_host(name) or (is_agents_page(name) and not name.endswith(("SKILL.md", ".mdc")))


def is_agents_page(path: str) -> bool:
    """Whether a coding agent loads a page by itself: AGENTS.md, a skill, or a rule in its tool's hidden folder."""
    return bool(_AGENTS_PAGE.search(path))
