"""The HTTP requests that a page says the project answers."""

import re
from collections.abc import Iterator

from ..model.claims import Claim
from ..model.pages import Block, Page
from ..model.patterns import regex
from . import shell
from .claims import current_blocks
from .past_tense import says_removed, sentence
from .samples import is_past_sample, last_sentence

_METHOD = "GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS"
_HINTS = ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "curl", "http", "fetch(", "wget", "xh ")
_PATH = r"/(?>(?:\{[^{}\s]{0,60}+\}|<[^<>\s]{1,60}+>|\[:?\w{1,40}+\]|[\w.~:@%$*=+/-]){0,300})"
_BASE = r"(?:https?://)?(?>(?:\$?\{\{?[\w.-]{1,40}+\}\}?|<[\w :.-]{1,40}+>|\[[\w:]{1,40}+\]|[\w$.:@-]){0,100})"
_STATED = regex(
    rf"\b(?P<methods>(?:{_METHOD})(?>(?:`? ?[,/|] ?`?(?:{_METHOD})){{0,6}}))`?"
    rf"(?:(?: request)? (?:to|on)\s|:?[ \t]++|\n(?=[ \t]*+`))[ \t]*+`?(?P<base>{_BASE})(?P<path>{_PATH})"
)
_ADDRESS = regex(rf"(?P<base>{_BASE})(?P<path>{_PATH})(?:[?#].*+)?")
_CALL = regex(
    r"\b(?:fetch|(?:axios|requests|httpx)\.(?P<verb>get|post|put|patch|delete))\(\s*+f?['\"`]"
    rf"(?P<base>{_BASE})(?P<path>{_PATH})(?:\?[^'\"`\n]{{0,200}}+)?['\"`](?!\s*+[+%.])"
)
_STATED_METHOD = regex(rf"""\s*+,\s*+\{{[^()]{{0,200}}?\bmethod: ?['"]({_METHOD})['"]""", re.IGNORECASE)
_OWN_HOST = regex(
    r"|localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1?\]|host(?:name)?|server|(?:[\w-]++\.)*example\.(?:com|org|net)"
    r"|[\w.-]*\.(?:localhost|local|test|example)|(?:[\w-]++\.)?(?:your|my)[-_]?(?:app|api|host|server|domain|site|instance)[\w.-]*+"
)
_PLACEHOLDER = regex(r"[$<{\[]++([\w :.-]++)[>}\]]*+")
_GENERIC = regex(
    r"(?>(?:your|my|base|api|app|server|service|host|name|url|uri|domain|addr(?:ess)?|ip|port|root|[ :._-])+)"
)
# "Base URL: `http://localhost:8000/api`", "All paths are below `/api/v1`".
_BASE_PATH = regex(
    r"(?i:\b(?:base[ _-]?(?:url|uri|path|address)|prefix(?:ed)?|below|under|relative to)\b)[^/\n]{0,30}?"
    rf"(?<![\w.:-])(?P<base>{_BASE})(?P<path>/[\w/.-]{{1,100}}+)"
)
_SENDS_DATA = ("-d", "--data", "-F", "--form", "--json")
_CURL_VALUES = frozenset(
    {"-H", "--header", "-e", "--referer", "-x", "--proxy", "-o", "--output", "-u", "-T", "-b", "-c"}
)


def requests(page: Page) -> Iterator[Claim]:
    """Claims of kind "route": `name` is the path without its query, `usage` the method or "".

    `value` is the path that the page last said its requests are below, such as /api.
    """
    if not any(_may_hold(block) for block in page.blocks):
        return
    lead_in = base_path = ""
    for _, block in current_blocks(page):
        is_code = block.kind == "code"
        base_path = _base_path(block, lead_in) or base_path
        lead_in = lead_in if is_code else last_sentence(block.text)
        if (
            _may_hold(block)
            and block.language not in ("diff", "patch")
            and not (is_code and is_past_sample(lead_in, block.text))
        ):
            found = (*_stated(block), *_in_table(block), *_calls(block), *_commands(block))
            unique = {(claim.line, claim.name, claim.usage): claim for claim in found}
            yield from (unique[key]._replace(value=base_path) for key in sorted(unique))


def _base_path(block: Block, lead_in: str) -> str:
    if "/" not in block.text:
        return ""
    is_only_an_address = " " not in block.text  # below a heading such as "Base URL"
    stated = _BASE_PATH.search(f"{lead_in[-60:]} {block.text}" if is_only_an_address else block.text)
    if not stated or re.search(_METHOD, stated[0]):  # "see below: GET /pages"
        return ""
    return stated["path"].rstrip("/.") if _is_own(stated["base"]) else ""


def _may_hold(block: Block) -> bool:
    text = block.text
    return "/" in text and (
        any(hint in text for hint in _HINTS) or ".get(" in text or ".post(" in text or "axios" in text
    )


def _is_own(base: str) -> bool:
    """Whether an address may be the reader's copy of this project. `$GITHUB_API` is somebody else's."""
    machine = base.lower().rpartition("://")[2].rpartition("@")[2]
    machine = re.sub(r":(?:\d++|port|[$<{\[]++\w++[>}\]]*+)$", "", machine)
    placeholder = _PLACEHOLDER.fullmatch(machine)
    return bool(_OWN_HOST.fullmatch(machine) or placeholder and _GENERIC.fullmatch(placeholder[1]))


def _claim(method: str, address: re.Match[str], line: int) -> Iterator[Claim]:
    path = address["path"]
    # A path that trails off or holds a wildcard stands for many.
    if _is_own(address["base"]) and not path.startswith("//") and ".." not in path and "*" not in path:
        yield Claim("route", path.rstrip(".:"), line, method.upper())


def _stated(block: Block) -> Iterator[Claim]:
    """The requests that are written as `GET /x`, in any kind of block."""
    text = block.text
    host = re.search(r"(?m)^[ \t>]*+Host: ?(\S{1,100})", text) if block.kind == "code" else None
    if host and not _is_own(host[1]):
        return
    line, counted = block.line, 0
    for match in _STATED.finditer(text):
        line, counted = line + text.count("\n", counted, match.start("path")), match.start("path")
        start = match.start() - text.endswith("`", 0, match.start())
        before, after = sentence(text, start, match.end() + text.startswith("`", match.end()))
        is_list = match["path"] == "/" and re.match(rf" ?`?(?:{_METHOD})", after)  # GET / POST
        if not is_list and not says_removed(before, after):
            for method in re.findall(_METHOD, match["methods"]):
                for claim in _claim(method, match, line):
                    yield claim._replace(context=before + match[0] + after)


def _in_table(block: Block) -> Iterator[Claim]:
    """A row with the method in one cell and the path in another."""
    cells = [cell.replace("`", "").strip() for cell in block.cells]
    methods = next((cell for cell in cells if cell and not re.sub(rf"{_METHOD}|[ ,/|]", "", cell)), "")
    address = next((match for cell in cells if cell.startswith("/") and (match := _ADDRESS.fullmatch(cell))), None)
    if address and not any(says_removed("", f" - {cell[:200]}") for cell in cells):
        for method in re.findall(_METHOD, methods):
            yield from _claim(method, address, block.line)


def _calls(block: Block) -> Iterator[Claim]:
    line, counted = block.line, 0
    for match in _CALL.finditer(block.text) if block.kind == "code" else ():
        line, counted = line + block.text.count("\n", counted, match.start("path")), match.start("path")
        stated = _STATED_METHOD.match(block.text, match.end())
        plain = "GET" if block.text.startswith(")", match.end()) else ""
        yield from _claim(match["verb"] or (stated[1] if stated else plain), match, line)


def _commands(block: Block) -> Iterator[Claim]:
    text = block.text
    if not re.search(r"\b(?:curl|wget|https?|xh) ", text):
        return
    pieces = [(text, block.line)] if block.kind == "code" else []
    line, counted = block.line, 0
    for span in () if pieces else re.finditer(r"`([^`]++)`", text):
        line, counted = line + text.count("\n", counted, span.start()), span.start()
        if not says_removed(*sentence(text, *span.span())):
            pieces.append((span[1].replace("\n", " \\\n"), line))
    for piece in pieces:
        for command in shell.commands(*piece):
            if command[0].text in ("curl", "wget", "http", "https", "xh"):
                yield from _command(command)


def _command(command: shell.Command) -> Iterator[Claim]:
    words = [word.text for word in command]
    for previous, word in zip(words, command[1:], strict=False):
        is_value = previous in _CURL_VALUES or previous.startswith(_SENDS_DATA) and "=" not in previous
        address = None if is_value and words[0] == "curl" else _ADDRESS.fullmatch(word.text)
        if address and address["base"]:
            yield from _claim(_method(words), address, word.line)
            return


def _method(words: list[str]) -> str:
    for word in words:
        if stated := re.fullmatch(rf"(?:-[a-zA-Z]{{0,6}}X|--request=|--method=)?({_METHOD})", word):
            return stated[1]
    if words[0] != "curl" or any(
        re.fullmatch(r"-[a-zA-Z]{0,6}[XGTI]\w*+|--(?:request|get|upload-file|head)", word) for word in words
    ):
        return ""
    return (
        "POST"
        if any(word.startswith(_SENDS_DATA) or re.fullmatch(r"-[a-zA-Z]{1,6}[dF]", word) for word in words)
        else "GET"
    )
