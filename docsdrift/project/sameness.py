"""The proof that a new name means what an old one meant. No name is patched without it.

Standing in the same place, or looking alike, proves nothing: --dry-run may give way to --force. Proof is the same
words in another spelling, or something that gives the name its meaning and that the change left as it was:

    its description   help="print the plan, and stop", a docstring, or its own comment
    its body          the statements of a function, or the commands of a make target
    its uses          `if args.dry_run: show(plan)`, in which at most the name changed
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from ..model.budget import check_time, in_time
from ..model.names import fold, is_distinctive
from ..model.patterns import regex
from .diff import Diff
from .files import File
from .kind import Kind, Placed
from .memo import remembered
from .statements import comment_on, rows_of_definition, rows_of_statement, text_of

_NAME = regex(r"\w++(?>(?:-\w++)*)")  # max_rows, maxRows or max-rows
_STRING = regex(r'''"""[\s\S]*?(?:"""|\Z)|"[^"\n]*+"|'[^'\n]*+'|`[^`]*+`''')
# help="...", .describe("..."), Short: "..."
_LABELLED_HELP = regex(
    rf"(?i)\b(?:help|desc|describe|description|usage|short|about|summary|doc|title) ?[=:(]\s*+({_STRING.pattern})"
)
_DOCSTRING = regex(rf"(?m)^({_STRING.pattern}),?$")  # or the description that a call is given on its own line
_PROSE = regex(r"[^\W\d_]{2}[,.]? [^\W\d_]")  # two words in a row
# What a body follows: `def total(items) -> int:`, `func Total() int {`, `(items) =>` or `class Cart:`.
_HEAD = regex(r"=>|\)[^(){}\n]{0,200}?(?::\s|\{)|\b(?:class|struct|interface|enum|trait)\b[^\n{:]{0,200}+[:{]")
# Statements that stand in for a body that is not written yet.
_GIVES_UP = regex(r"\b(?:raise|throw|todo|unimplemented|panic)\b[^\n]*+")
_DOES_NOTHING = regex(r"\b(?:pass|return|None|nil|null|undefined|void|Ok|[Tt]rue|[Ff]alse|\d++)\b")
_DESTINATION = regex(r"""\bdest ?= ?["'](\w++)""")
# Where a definition puts its value: `token = getenv(`, `Port int`, `dest="target"` or `&options.target`.
_HOLDERS = (
    regex(r"^(?>(?:(?:const|let|var|pub|mut|export) |\w++\.)*)(\w++)(?:, \w++)?\s*+(?::|=(?!=)|\S++\s++`)"),
    _DESTINATION,
    regex(r"&(?>(?:\w++\.)*)(\w++)"),
)
# What stands just before a name whose value is read: `process.env.`, `getenv("`, `environ.get("` or `env::var("`.
_READ = regex(r"""(?:\.|env\w*+(?:\.get|::var)?[(\[]["'])\Z""", re.IGNORECASE)
_ACTS_AT_ONCE = regex(r"\s*+(?:if|elif|while)\b")  # if os.getenv("FERRY_DEBUG"):
_BRANCH = regex(r"(?:\} ?)?(?:if|elif|else if|case|when)\b")
_IS_NO_USE = regex(r"\s*+(?:def|fn|func|function|import|from|use)\b")
_ONLY_COPIES = regex(r"(?:(?:const|let|var) )?[\w.]++ ?:?= ?[\w.]++;?\Z")  # seconds = args.wait
# How commands learn the name that they were run by: make's $@, $(@F) or $(MAKECMDGOALS), and npm's variable.
_OWN_NAME = regex(r"\$[({]?@|MAKECMDGOALS|npm_lifecycle_event")
_SETTING = regex(r"(?m)(?<![\w-])(\w++)[ \t]*+[:?+!]*+=(.*+)")  # STAGE := test
_MOST_USES = 200  # in one file. A name with more is an everyday word, whose uses prove nothing


def is_respelled(old: str, new: str) -> bool:
    """Whether two names are the same words: max_rows and maxRows. Not -v and -V, nor 1.10 and 11.0."""
    has_the_same_numbers = re.findall(r"\d++", old) == re.findall(r"\d++", new)
    return fold(old) == fold(new) and len(fold(old)) > 1 and has_the_same_numbers


def keeps_its_meaning(old: Placed, new: Placed, kind: Kind, diff: Diff) -> bool:
    """Whether a description, a body or the uses prove that two definitions, which read alike, are one thing."""
    check_time()
    form = kind.form_of(old.definition)
    if form == "word":
        return False
    if form == "commands":
        return _runs_the_same_commands(old, new)

    names = {fold(old.definition.name), fold(new.definition.name)}
    description = _description(old, kind, names)
    if description != _description(new, kind, names):
        return False
    if form == "value" and description:
        return not _a_use_was_rewritten(old, new, names, diff)
    if form == "value":
        return _is_used_as_before(old, new, names, diff)
    if _after_its_name(old) != _after_its_name(new):
        return False
    body = _body(old)
    if body is None:  # commands.add_parser("export"), whose code is elsewhere
        return bool(description) or _is_dispatched_as_before(old, names, diff)
    return bool(description) or _does_something(body)


def _runs_the_same_commands(old: Placed, new: Placed) -> bool:
    """Whether a task's commands, and the variables in them, are as they were.

    False of `docker compose $@`, which does something else under another name.
    """
    commands = _after_its_name(old)
    if commands != _after_its_name(new) or not _NAME.search(commands) or _OWN_NAME.search(commands):
        return False
    variables = re.findall(r"(?:\$[({]?|\{\{ ?)(\w++)", commands)  # $(STAGE), $STAGE or {{stage}}
    return all(_settings(old.file).get(name) == _settings(new.file).get(name) for name in variables)


@remembered
def _settings(file: File) -> dict[str, list[str]]:
    """The values that a file of tasks gives each of its variables."""
    values = defaultdict(list)
    for name, value in _SETTING.findall(file.text):
        values[name].append(value.strip())
    return values


def _after_its_name(placed: Placed) -> str:
    """The rest of a definition: a function's parameters and body, or the commands of a make target."""
    file, definition = placed
    rows = rows_of_definition(file, definition, has_a_body=True)
    text = text_of(file.code_rows if file.language else file.rows, rows)
    own_name = (word for word in _NAME.finditer(text) if fold(word[0]) == fold(definition.name))
    if found := next(own_name, None):
        rest = text[found.end() :].rstrip(", ")
        return rest.replace(f"def {definition.name.replace('-', '_')}(", "def(")  # below @main.command("export")
    return text.split(definition.name, 1)[-1].rstrip(", ")  # a name of several parts, such as build:docs


def _description(placed: Placed, kind: Kind, names: set[str]) -> list[str]:
    """The help text, docstring and comment of a definition. None if its line defines other names too."""
    file, definition = placed
    has_a_body = kind.form_of(definition) == "code"
    texts = [definition.help] if definition.help else []
    shares_its_line = len(_names_by_line(file, kind)[definition.line]) > 1
    if has_a_body or not shares_its_line:
        rows = rows_of_definition(file, definition, has_a_body)
        code = text_of(file.code_rows, rows)
        strings = _LABELLED_HELP.findall(code) + (_DOCSTRING.findall(code) if has_a_body else [])
        # Go starts a comment with the name: "// Total adds the prices up."
        comment = comment_on(file, rows).removeprefix(definition.name + " ")
        texts += filter(_PROSE.search, [*strings, comment])
    # "See --dry-run" may follow the rename. "verbose output" and "quiet output" are two descriptions.
    spelled_as_code = names if is_distinctive(definition.name) else set()
    return [_masked(" ".join(text.split()), spelled_as_code) for text in texts]


def _does_something(body: str) -> bool:
    """Whether a body does real work. `pass`, `return nil` and `raise NotImplementedError` do not."""
    statements = _GIVES_UP.sub("", _STRING.sub("", body))
    return bool(_NAME.search(_DOES_NOTHING.sub("", statements)))


@remembered
def _names_by_line(file: File, kind: Kind) -> dict[int, set[str]]:
    """The names that each line defines. One-letter flags and other aliases do not count."""
    names = defaultdict(set)
    for definition in kind.defined_in(file):
        names[definition.line].add(definition.name)
    return names


def _body(placed: Placed) -> str | None:
    """The code after the head of a function or a class. None for a definition with no such head."""
    file, definition = placed
    rows = rows_of_definition(file, definition, has_a_body=True)
    code = text_of(file.code_rows, rows) + "\n"
    head = _HEAD.search(_STRING.sub(lambda string: "_" * len(string[0]), code))
    return code[head.end() :] if head else None


def _is_used_as_before(old: Placed, new: Placed, names: set[str], diff: Diff) -> bool:
    """Whether some code uses the value, and each statement that does is as it was, but for the name."""
    holders = _holders(old) - names
    reworded = _reworded_uses(names, holders, diff)
    if reworded is None:
        return False
    if _is_used_where_it_is_read(old) or _any_reads(names, reworded, old):
        return True
    # With dest="target" the program never sees the flag's name, however it reads the value: run(**vars(args)).
    destination = _DESTINATION.search(_code_of(new))
    if destination and fold(destination[1]) in holders:
        return True
    return any(_is_read_somewhere(holder, new, diff) for holder in holders)


def _a_use_was_rewritten(old: Placed, new: Placed, names: set[str], diff: Diff) -> bool:
    """Whether one line that uses the value gave way to another: `if args.cache:` to `if not args.fresh:`.

    A use that was only added, or only taken out, does not count. Nor does the block below a use.
    """
    sought = names | _holders(old) | _holders(new)

    def uses_in(file: File) -> set[str]:
        lines = {line for name in sought for line in _lines_by_name(file).get(name, ())}
        return {_masked(file.code_rows[line - 1].strip(), sought) for line in in_time(lines)}

    before = {use for pair in diff.code for use in uses_in(pair.old)}
    after = {use for pair in diff.code for use in uses_in(pair.new)}
    return bool(before - after) and bool(after - before)


def _is_dispatched_as_before(old: Placed, names: set[str], diff: Diff) -> bool:
    """Whether a branch such as `if args.command == "export":` does under the new name what it did under the old."""
    reworded = _reworded_uses(names, _holders(old) - names, diff) or []
    quoted = (f'"{old.definition.name}"', f"'{old.definition.name}'")
    for statement in reworded:
        condition, _, block = statement.partition("\n")
        is_a_branch = _BRANCH.match(condition) and any(text in condition for text in quoted)
        if is_a_branch and _does_something(block) and _masked(block, names) == block:
            return True
    return False


def _reworded_uses(names: set[str], holders: set[str], diff: Diff) -> list[str] | None:
    """The statements, as they were, in which only the name changed. None if a use changed in any other way."""
    indexes = (_lines_by_name(file) for pair in diff.code for file in pair)
    if any(len(index.get(name, ())) > _MOST_USES for index in indexes for name in names | holders):
        return None
    before: Counter[str] = Counter()
    after: Counter[str] = Counter()
    for pair in diff.code:
        before.update(_statements_with(names | holders, pair.old))
        after.update(_statements_with(names | holders, pair.new))
    gone, came = list((before - after).elements()), list((after - before).elements())
    is_the_same = sorted(_masked(one, names) for one in gone) == sorted(_masked(one, names) for one in came)
    return gone if is_the_same else None


def _is_used_where_it_is_read(placed: Placed) -> bool:
    """True of `if os.getenv("FERRY_DEBUG"):` and of `connect(process.env.FERRY_HOST)`."""
    before_the_name = placed.file.row(placed.definition.line).partition(placed.definition.name)[0]
    read = _READ.search(before_the_name[-100:])
    if not read:
        return False
    # `wait = int(os.getenv("FERRY_WAIT"))` only converts it. What it means is decided where `wait` is used.
    is_kept_for_later = bool(_holders(placed)) or before_the_name.lstrip().startswith("return")
    around_the_read = before_the_name.removesuffix(read[0])
    is_an_argument = around_the_read.count("(") > around_the_read.count(")") and not is_kept_for_later
    return is_an_argument or bool(_ACTS_AT_ONCE.match(before_the_name))


def _code_of(placed: Placed) -> str:
    return text_of(placed.file.code_rows, rows_of_definition(placed.file, placed.definition, has_a_body=False))


def _any_reads(names: set[str], statements: Iterable[str], placed: Placed) -> bool:
    """Whether one of these statements, other than the definition itself, does something with the value."""
    own_rows = _code_of(placed).split("\n")
    return any(_reads(names, one) for one in statements if one.partition("\n")[0] not in own_rows)


def _holders(placed: Placed) -> set[str]:
    """The variables or fields that a definition puts its value in, folded."""
    code = _code_of(placed)
    return {fold(found[1]) for pattern in _HOLDERS if (found := pattern.search(code))}


def _is_read_somewhere(holder: str, placed: Placed, diff: Diff) -> bool:
    """Whether the file that fills a holder reads it, or another file does as a member: `settings.token`."""
    if _any_reads({holder}, _statements_with({holder}, placed.file), placed):
        return True
    others = (file for file in diff.after.files_containing("code", holder, any_spelling=True) if file.language)
    rows = (row for file in others if file is not placed.file for row in in_time(file.shape_rows))
    return any(fold(member) == holder for row in rows for member in re.findall(r"\.(\w++)\b(?!\(| ?= )", row))


def _reads(names: set[str], statement: str) -> bool:
    """Whether a statement does something with a value. `wait = args.delay` and `port=args.port` only hand it on."""
    row = statement.partition("\n")[0]
    found = [match for match in _NAME.finditer(row) if fold(match[0]) in names]
    if len(found) != 1 or _IS_NO_USE.match(row) or _ONLY_COPIES.match(row) or len(_NAME.findall(row)) == 1:
        return False
    is_given_a_value = re.match(r"""["']?\s*+(?:=(?!=)|:.)""", row[found[0].end() :])
    is_in_a_sentence = any(string.start() < found[0].start() < string.end() for string in _sentences_in(row))
    is_called = row.startswith("(", found[0].end())  # a function of that name is another thing
    return not (is_given_a_value or is_in_a_sentence or is_called)


def _sentences_in(row: str) -> list[re.Match[str]]:
    return [string for string in _STRING.finditer(row) if _PROSE.search(string[0])]


def _statements_with(names: set[str], file: File) -> list[str]:
    """Each statement that spells one of these folded names, with the block below it."""
    index = _lines_by_name(file)
    lines = sorted({line for name in names for line in index.get(name, ())})
    return [text_of(file.code_rows, rows_of_statement(file, line)) for line in in_time(lines)]


@remembered
def _lines_by_name(file: File) -> dict[str, list[int]]:
    lines = defaultdict(list)
    for line, row in enumerate(in_time(file.code_rows if file.language else []), 1):
        for name in set(_NAME.findall(row)):
            lines[fold(name)].append(line)
    return lines


def _masked(text: str, names: set[str]) -> str:
    """The text with one mark in place of each of these folded names, however it is spelled."""
    return _NAME.sub(lambda word: "\0" if fold(word[0]) in names else word[0], text)
