"""What the Python and JavaScript samples of a page import, and how they call it.

Samples are often fragments that do not parse, so they are read by pattern.
"""

import re
import sys
from bisect import bisect_left
from collections.abc import Iterator

from ..model.claims import Claim
from ..model.pages import Page
from .claims import current_blocks
from .past_tense import says_removed

_PYTHON = frozenset({"python", "py", "python3", "py3", "pycon", "python-repl", "doctest", "ipython", "ipython3"})
_SCRIPT = frozenset(
    {"js", "javascript", "jsx", "mjs", "cjs", "node", "ts", "typescript", "tsx", "mts", "vue", "svelte"}
)
_UNLABELLED = frozenset({"", "default", "text", "none", "console"})
_LANGUAGES = _PYTHON | _SCRIPT | _UNLABELLED
SOURCE_LANGUAGES = _PYTHON | _SCRIPT | {"", "default", "go", "golang", "rust", "rs"}
_LOOKS_PYTHON = re.compile(r">>> |import ")
_PAST = (
    r"before|old|previously|formerly|deprecated|legacy|wrong|bad|incorrect|don't|do not|instead of|no longer|removed"
)
_PAST_LEAD_IN = re.compile(
    rf"^\W*+(?:{_PAST})\b(?: [^\s.,]{{1,12}}+){{0,2}}:?$|\b(?:used to|previously|instead of:|no longer)", re.IGNORECASE
)
_PAST_COMMENT = re.compile(
    rf"(?:#|//) ?(?:❌|v\d++:|(?:{_PAST})(?: \w++)? ?(?:[:(!]|$))|ImportError", re.IGNORECASE | re.MULTILINE
)

_STRING = r""""(?>(?:[^"\\\n]|\\.)*)"?|'(?>(?:[^'\\\n]|\\.)*)'?"""
_NOT_PYTHON = re.compile(rf'''#[^\n]*+|"""[\s\S]*?(?:"""|\Z)|\'\'\'[\s\S]*?(?:\'\'\'|\Z)|{_STRING}''')
_PROMPT = re.compile(r"[ \t]*+(?:>>>|\.\.\.:?|In \[\d++\]:)(?: |$)")
_PYTHON_TOKEN = re.compile(
    r"(?m)^[ \t]*+(?:from (?P<module>[\w.]++) import\b[ \t]*+(?P<names>\([^()]*+\)|(?>(?:\\\n|[^\n;(])*))"
    r"|import (?P<modules>[\w., ]++)(?=;|$))"
    r"|(?<![\w.])(?P<chain>[A-Za-z_]\w*+(?>(?:\.[A-Za-z_]\w*+)*))"
    r"(?:(?P<call>\()|(?P<assigned>[ \t]*+=(?!=)))?|[()\[\]{}]"
)
_ITEM = re.compile(r"(?<![\w.])([A-Za-z_][\w.]*+)(?:\s++as\s++(\w++))?")
_REBOUND = re.compile(
    r"(?m)\b(?:class|for|lambda) ([\w, ]{1,80}?)(?= in\b|[:(])|\bas (\w++)[:,]|\bdef (\w++\([^()]{0,400}+)"
    r"|^[ \t]*+([\w, ]{1,80}+)(?::[^=\n]{1,80}+)?=(?![=\w\"'])"
)

_NOT_SCRIPT = re.compile(rf"(?P<keep>{_STRING})|//[^\n]*+|/\*[\s\S]*?(?:\*/|\Z)|`[^`]*+`?")
_SCRIPT_IMPORT = re.compile(
    r"(?m)^[ \t]*+(?:import\s++(?:type\s++)?(?:(?P<default>[\w$]++)[\s,]++)?(?:\*\s*+as\s++(?P<all>[\w$]++)\s++)?"
    r"(?:\{(?P<names>[^{}]*+)\}\s*+)?(?:from\s*+)?"
    r"|(?:(?:const|let|var)\s++(?:\{(?P<picked>[^{}]*+)\}|[\w$]++)\s*+=\s*+)?(?:require|await import)\()"
    r"""['"](?P<module>[@\w][\w@./-]*+)['"](?P<further>\)[.(])?"""
)
_SCRIPT_ITEM = re.compile(r"(?:\A|,)\s*+(?:type\s++)?([A-Za-z_$][\w$]*+)")


def uses(page: Page) -> Iterator[Claim]:
    """Claims of kind "symbol": `usage` is the language and `value` the module imported from.

    `name` is `module.name`, `module.name(keyword=)`, or the module alone where nothing is picked from it.
    """
    if not any(block.kind == "code" and ("import" in block.text or "require(" in block.text) for block in page.blocks):
        return
    bindings: dict[str, tuple[str, str]] = {}  # a later sample may rely on the imports of an earlier one
    lead_in = ""
    for _, block in current_blocks(page):
        if block.kind != "code":
            lead_in = last_sentence(block.text)
            continue
        found: list[tuple[str, str, str, int]] = []
        text, language = block.text, block.language
        if language not in _LANGUAGES or is_past_sample(lead_in, text):
            continue
        # In a Sphinx page, a block without a language is Python.
        if language in _PYTHON or language == "default" or language in _UNLABELLED and _LOOKS_PYTHON.search(text):
            found += (("python", *use) for use in _python(text, block.line, bindings))
        if language not in _PYTHON:
            found += (("javascript", *use) for use in _script(text, block.line))
        for usage, module, name, line in dict.fromkeys(found):
            yield Claim("symbol", name, line, usage, value=module, context=lead_in)


def last_sentence(text: str) -> str:
    return text[-300:].rpartition(". ")[2]


def is_past_sample(lead_in: str, code: str) -> bool:
    """Whether a sample shows what once worked, what fails, or how to cope with either."""
    return bool(_PAST_LEAD_IN.search(lead_in) or _PAST_COMMENT.search(code)) or says_removed("", lead_in)


def _blank(match: re.Match[str]) -> str:
    return match[0] if match.lastgroup else re.sub(r"[^\n]", " ", match[0])


def _breaks(text: str) -> list[int]:
    return [match.start() for match in re.finditer("\n", text)]


def typed(text: str) -> str:
    """A session without its prompts and output, and without the statements that it shows to fail."""
    is_session = re.search(r"(?m)^(?:>>>|In \[\d++\]:) ", text) or text.lstrip().startswith(">>> ")
    if not is_session:
        return text
    rows: list[str] = []
    start = 0
    for row in text.split("\n"):
        prompt = _PROMPT.match(row)
        if prompt and "..." not in prompt[0]:
            start = len(rows)
        elif row.lstrip().startswith("Traceback"):
            rows[start:], start = [""] * (len(rows) - start), len(rows)
        rows.append(row[prompt.end() :] if prompt else "")
    return "\n".join(rows)


def _python(text: str, first_line: int, bindings: dict[str, tuple[str, str]]) -> Iterator[tuple[str, str, int]]:
    """Module, name and line of each use. `bindings` maps a local name to its module and its dotted name."""
    code = _NOT_PYTHON.sub(_blank, typed(text))
    breaks = _breaks(code)
    own = {name for groups in _REBOUND.findall(code) for name in _bound_names("".join(groups))}
    for name in own:
        bindings.pop(name, None)
    defaults = {name for names in re.findall(r"\blambda ([^:\n]{1,80}+)", code) for name in _bound_names(names)}
    calls: list[tuple[str, str] | None] = []  # for each open bracket, what is being called
    for token in _PYTHON_TOKEN.finditer(code):
        found: list[tuple[str, str, int]] = []
        if token["chain"]:
            first, *members = token["chain"].split(".")[:6]
            bound = bindings.get(first) if first not in own else None
            if token["assigned"] and not members and first not in defaults:
                if not calls:
                    bindings.pop(first, None)
                elif called := calls[-1]:
                    found.append((called[0], f"{called[1]}({first}=)", token.start()))
            elif bound and not first[0].isupper():
                reach = len(members) - bool(token["assigned"])
                found += ((bound[0], ".".join([bound[1], *members[: n + 1]]), token.start()) for n in range(reach))
            if token["call"]:
                calls.append((bound[0], ".".join([bound[1], *members])) if bound else None)
        elif token["module"] or token["modules"]:
            found += _imports(token, bindings)
        else:
            calls[-1:] = [*calls[-1:], None] if token[0] in "([{" else []
        yield from ((module, name, first_line + bisect_left(breaks, offset)) for module, name, offset in found)


def _bound_names(text: str) -> list[str]:
    """The names in a list of targets or parameters, without annotations and defaults."""
    return re.findall(r"(?:\A|[,(])[\s*]*+(\w++)", text)


def _imports(token: re.Match[str], bindings: dict[str, tuple[str, str]]) -> Iterator[tuple[str, str, int]]:
    group = "names" if token["module"] else "modules"
    for item in _ITEM.finditer(token[group]):
        name, alias = item.groups()
        module = token["module"] or name
        top = module.partition(".")[0]
        local = alias or name.partition(".")[0]
        if not top or top in sys.stdlib_module_names:
            bindings.pop(local, None)
            continue
        full = f"{module}.{name}" if token["module"] else name
        bindings[local] = (module, full) if token["module"] or alias else (top, top)
        yield module, full, token.start(group) + item.start()


def _script(text: str, first_line: int) -> Iterator[tuple[str, str, int]]:
    code = _NOT_SCRIPT.sub(_blank, text)
    breaks = _breaks(code)
    namespaces: dict[str, str] = {}
    found: list[tuple[int, str, str]] = []
    for match in _SCRIPT_IMPORT.finditer(code):
        module, group = match["module"], "names" if match["names"] else "picked"
        items = _SCRIPT_ITEM.finditer(match[group] or "") if not match["further"] else ()
        names = [(match.start(group) + item.start(1), item[1]) for item in items]
        names += [(match.start("default"), "default")] if match["default"] else []
        found += [(offset, module, f"{module}.{name}") for offset, name in names] or [(match.end(), module, module)]
        namespaces.update({match["all"]: module} if match["all"] else {})
    hollow = re.sub(_STRING, _blank, code) if namespaces else ""
    for match in re.finditer(r"(?<![\w$.])([\w$]++)\.([A-Za-z_$][\w$]*+)", hollow):
        if match[1] in namespaces:
            found.append((match.start(), namespaces[match[1]], f"{namespaces[match[1]]}.{match[2]}"))
    yield from ((module, name, first_line + bisect_left(breaks, offset)) for offset, module, name in sorted(found))
