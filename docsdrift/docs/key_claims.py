"""What a page claims of config keys and of defaults. `scope` holds the sections around a key, outermost first."""

from collections import defaultdict
from collections.abc import Iterator

from ..model.claims import Claim, Invocation
from ..model.pages import Block, Page
from ..model.patterns import regex
from ..text.keys import DataKey, format_of_sample, settings_in
from . import shell
from .defaults import entry_default
from .entries import Entry
from .member_claims import FILE_NAME, data_keys, entry_claims, inline_code, samples_of
from .named_entries import named_entries

_DOTTED = regex(r"([A-Za-z_][\w-]*+(?>(?:\.[A-Za-z_][\w-]*+)*))(?: ?[:=] ?(\S.*+))?")  # server.port: 80
_STEP_OUTPUT = regex(r"\bsteps\.([\w-]++)\.outputs\.([\w-]++)")
_CMAKE_OPTION = regex(r"-D(\w++)(?::\w++)?=")  # -DFAST:BOOL=ON
_HELM_VALUE = regex(r"""(?:^|,)["']?([\w.-]++)[=\[]""")  # a.b=1,c[0]=2
_CHART = regex(r"\.|[\w.:@-]*+/[\w./:@-]*+")  # ann/ferry, ./charts/ferry
_HELM_FILES = ("-f", "--values", "--repo", "--kubeconfig")
_TAKE_SERVICES = ("up", "run", "exec", "logs", "build", "pull", "start", "stop", "restart")
_TAKE_A_VALUE = ("-u", "--user", "-e", "--env", "--name", "--entrypoint", "--pull", "--tail", "--profile")
_SERVICE = regex(r"[A-Za-z_][\w.-]*+")
_ANOTHER_FILE = regex(r" (?:-f|--file)[ =](?!\S{0,200}compose)")  # -f stack.yml, which is not read


def keys(page: Page) -> Iterator[Claim]:
    """The config keys that a page names.

    `usage` is "passed" for a key that is given to an interface. `command` then has its kind and its address.
    """
    for sample in data_keys(page):
        yield from _sample_keys(sample)
    commands = [(block.text, block.line) for block in samples_of(page)] + list(inline_code(page))
    for text, line in commands:
        if "helm" in text or "compose" in text or "--set" in text or "-D" in text:
            yield from (claim for command in shell.commands(text, line) for claim in _typed_keys(command))
    entries = list(entry_claims(page, "key"))
    listed = {(claim.line, claim.name) for claim in entries}
    yield from entries
    for text, line in inline_code(page):
        if (dotted := _DOTTED.fullmatch(text)) and not FILE_NAME.search(dotted[1]):
            *sections, name = dotted[1].split(".")
            if (line, name) not in listed:
                yield Claim("key", name, line, "qualified" if sections else "prose", scope=tuple(sections))


def _sample_keys(sample: list[DataKey]) -> Iterator[Claim]:
    siblings = defaultdict(list)
    for key in sample:
        siblings[key.path[:-1], key.mapping].append(key.path[-1])
    addresses = {key.mapping: key.text for key in sample if key.path[-1] in ("uses", "source")}
    steps = {key.text: addresses.get(key.mapping) for key in sample if key.path[-1] == "id"}
    step = ""  # what the last `with:` belongs to
    for key in sample:
        scope, name = key.path[:-1], key.path[-1]
        claim = Claim("key", name, key.line, "sample", None, tuple(siblings[scope, key.mapping][:50]), scope=scope)
        if name == "with":
            step = addresses.get(key.mapping, "")
        if scope[-1:] == ("with",):
            claim = _passed(claim, "action", step, "inputs")
        elif scope[:-1] == ("module",):
            variables = tuple(one for one in claim.siblings if one not in ("source", "version"))
            claim = _passed(claim._replace(siblings=variables), "terraform", addresses.get(key.mapping, ""), "variable")
        yield claim
        for line, text in ((key.line, key.value), *key.below):
            for step_id, output in _STEP_OUTPUT.findall(text):
                if address := steps.get(step_id):
                    yield _passed(Claim("key", output, line), "action", address, "outputs")


def _typed_keys(command: shell.Command) -> Iterator[Claim]:
    """The keys that a command passes.

    `cmake -DFAST=ON`, `helm install a ann/ferry --set log.level=info`, `docker compose --profile dev up web`.
    """
    texts = [word.text for word in command]
    pairs = list(zip(["", *texts], command, strict=False))  # each word, after the one before it
    charts = (word.text for before, word in pairs if _CHART.fullmatch(word.text) and before not in _HELM_FILES)
    chart = next(charts, "")
    is_compose = "compose" in texts[1:3] or "docker-compose" in texts[:2]
    for before, word in pairs:
        option, _, value = word.text.partition("=") if word.text.startswith("--") else (before, "", word.text)
        if defined := _CMAKE_OPTION.match(word.text):
            yield Claim("key", defined[1], word.line, "prose")
        elif option.startswith("--set") and ("helm" in texts or texts[0].startswith("--set")):
            for path in _HELM_VALUE.findall(value):
                *sections, name = path.split(".")
                yield _passed(Claim("key", name, word.line), "helm", chart, *sections)
        elif is_compose and option == "--profile":
            yield _passed(Claim("key", value, word.line), "compose", "", "profiles")
    operands = [word for before, word in pairs if before not in _TAKE_A_VALUE and _SERVICE.fullmatch(word.text)]
    action = next((word for word in operands if word.text in _TAKE_SERVICES), None)
    if is_compose and action and not _ANOTHER_FILE.search(" ".join(texts[: command.index(action)])):
        services = operands[operands.index(action) + 1 :]
        for word in services[:1] if action.text in ("run", "exec") else services:  # a command follows the first
            yield _passed(Claim("key", word.text, word.line), "compose", "", "services")


def _passed(claim: Claim, kind: str, address: str, *owner: str) -> Claim:
    return claim._replace(usage="passed", command=Invocation(kind, folder=address), scope=owner)


def defaults(page: Page) -> Iterator[Claim]:
    for named in named_entries(page):
        if stated := entry_default(named.entry):
            usage = "literal" if stated.literal else "word"
            scope = (*named.parents, *named.path[:-1])
            claim = Claim("default", named.name, stated.line, usage, siblings=(".".join(named.path),), scope=scope)
            yield claim._replace(value=stated.value, section=named.section)
    for block in samples_of(page):
        yield from _defaults_in_comments(block) if "efault" in block.text else ()


def _defaults_in_comments(block: Block) -> Iterator[Claim]:
    """The defaults that a sample's comments state: `port: 8080 # default: 80`, or such a comment on the line above."""
    rows = block.text.split("\n")
    data_format = format_of_sample(block.language, block.text) or "yaml"  # an object in code reads like YAML
    for key in settings_in(block.text, data_format, block.line):
        above = rows[key.line - block.line - 1].strip() if key.line > block.line else ""
        comments = [(key.line, key.comment.strip())]
        if above.startswith(("#", "//")) and not settings_in(above, data_format):
            comments.append((key.line - 1, above.lstrip("#/ ")))
        if stated := entry_default(Entry((), key.line, 0, tuple(comments))):
            usage = "literal" if stated.literal else "word"
            claim = Claim("default", key.path[-1], stated.line, usage, siblings=(".".join(key.path),))
            yield claim._replace(value=stated.value, scope=key.path[:-1])
