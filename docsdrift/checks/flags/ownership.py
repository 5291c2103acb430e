"""Whose flag a doc line means, and which definitions can answer it."""

import posixpath
import re
from collections.abc import Iterable
from typing import NamedTuple

from ...model.claims import Claim, Invocation
from ...model.patterns import regex
from ...project.files import File
from ...project.flags import Defined, commands_named, parsed_flags, stops_before, subcommands, with_two_dashes
from ...project.foreign import SURE_TOOLS, TOOLS
from ...project.programs import Owner, programs_of
from ...project.project import Project

_WORD = regex(r"(?<![\w./-])[a-z][a-z0-9-]++(?![\w/]|\.\w)")  # git, but not the git of .git or git/config
# "Run ferry with the `", just before a flag.
_RUN_WITH = regex(r"\b(?:[Rr]un|[Ss]tart|[Ll]aunch|[Ii]nvok|[Cc]all)\w{0,4} `?([\w-]++)`? with (?:the )?`\Z")
_LONGEST_TITLE = 3  # words


class Subject(NamedTuple):
    """The program that a claim is about. With no owner, the page decides."""

    owner: Owner | None = None
    words: tuple[str, ...] = ()


def subject_of(claim: Claim, doc: File, project: Project) -> Subject | None:
    """The program and subcommand that a flag is said of. None if it is another program's."""
    programs, command = programs_of(project), claim.command
    if not command:
        return Subject()
    if _runs_a_tool_in_a_container(command, project):
        return None
    if owner := programs.owner(command, doc.path):
        return Subject(owner, (*owner.words, *command.words))
    is_typed = claim.usage == "command"
    if not is_typed and "-" in command.program:  # a man page's title: tool-sub(1)
        program, _, word = command.program.rpartition("-")
        if owner := programs.named(program, doc.path):
            return Subject(owner, (word,))
    if command.program in SURE_TOOLS or (is_typed and (command.program in TOOLS or command.via != "direct")):
        return None
    if commands_named(project, None, command.program):  # only the subcommand is named: `weave --every`
        return Subject(None, (command.program, *command.words))
    return None if is_typed else Subject()


def with_its_subcommand(claim: Claim, doc: File, project: Project) -> Claim:
    """The claim, given to the subcommand that its page or section is about, if that has such a flag."""
    if claim.usage != "prose" or claim.command:
        return claim
    # "# loom weave", "## weave", or docs/weave.md. The nearest heading decides.
    titles = [*reversed(claim.section.split(" > ")), posixpath.basename(doc.path).partition(".")[0]]
    title_words = (title.replace("`", "").split() for title in titles)
    subjects = [words[-1] for words in title_words if 0 < len(words) <= _LONGEST_TITLE]
    having_it = {one.flag.command[-1] for one in parsed_flags(project, claim.name) if one.flag.command}
    if having_it.isdisjoint(subjects):  # asked first: to look up a word such as "usage" is to parse many files
        return claim
    nearest = next((word for word in subjects if commands_named(project, None, word)), "")
    return claim._replace(command=Invocation(nearest)) if nearest in having_it and nearest else claim


def _runs_a_tool_in_a_container(command: Invocation, project: Project) -> bool:
    """Whether a command runs a common tool in an image, as `docker run ferry ls --all` does."""
    if command.via != "image" or not command.words:
        return False
    inside = command.words[0]
    return (inside in TOOLS or inside == "sh") and not commands_named(project, None, inside)


def names_another_tool(claim: Claim, doc: File, project: Project) -> bool:
    """Whether a loose mention is of another program's flag: "pass `--depth` to git"."""
    programs = programs_of(project)
    own = programs.own_words(doc.path)
    if claim.usage == "snippet":  # a config sample that does not name the project configures something else
        sample = claim.value.lower().replace("_", "-")
        return not any(word.lower().replace("_", "-") in sample for word in own)
    sentence = claim.context.lower()
    words = list(dict.fromkeys(_WORD.findall(sentence)))
    tools = [word for word in words if word in SURE_TOOLS and not programs.named(word, doc.path)]
    if tools:
        names_the_project = any(word.upper().replace("-", "_") in own for word in words)
        # A tool that the sentence only mentions is unlikely to have the project's --log-file as -log-file.
        is_spelled_as_ours = "-" in claim.name.lstrip("-") and bool(with_two_dashes(project, claim.name))
        # "git's `--depth`", "git clone --depth"
        tool_then_flag = rf"\b(?:{'|'.join(tools)})(?:['’]s|`)?(?: [\w`-]++)? `?{re.escape(claim.name.lower())}"
        if not (names_the_project or is_spelled_as_ours) or re.search(tool_then_flag, sentence):
            return True
    typed_after = _commands_with(doc).get(claim.name, [])
    return bool(typed_after) and all(one.program in TOOLS and not programs.owner(one, doc.path) for one in typed_after)


def _commands_with(doc: File) -> dict[str, list[Invocation]]:
    """For each flag, the commands of the page that it is typed in."""

    def index() -> dict[str, list[Invocation]]:
        found: dict[str, list[Invocation]] = {}
        for claim in doc.claims:
            if claim.kind == "flag" and claim.usage == "command" and claim.command:
                found.setdefault(claim.name, []).append(claim.command)
        return found

    return doc.reading("typed flags", index, {})


def run_with(claim: Claim, doc: File, project: Project) -> Owner | None:
    """The program of a sentence such as "run tool with `--x`"."""
    lead = _RUN_WITH.search(claim.context.partition(claim.name)[0][-100:])
    return programs_of(project).named(lead[1], doc.path) if lead else None


def relevant(found: Iterable[Defined], subject: Subject, doc: File, project: Project) -> list[Defined]:
    """The found flags that are the subject's program's.

    If it names none, those of any program that the page is about.
    """
    programs = programs_of(project)
    if subject.owner:
        return [one for one in found if programs.is_theirs(one.file.path, subject.owner)]
    return [one for one in found if programs.is_about(doc, one.file.path)]


def flags_on_its_line(claim: Claim, doc: File) -> list[Claim]:
    """The flags typed on the line of a typed flag, itself included, from left to right."""

    def index() -> dict[int, list[Claim]]:
        found: dict[int, list[Claim]] = {}
        for one in doc.claims:
            if one.kind == "flag" and one.usage == "command":
                found.setdefault(one.line, []).append(one)
        return found

    by_line: dict[int, list[Claim]] = doc.reading("typed flags by line", index, {})
    return by_line.get(claim.line, [claim])


def leading_words(claim: Claim, subject: Subject, doc: File) -> tuple[str, ...]:
    """The words typed before any flag. A later one may be a value: `build` in `tool --mode build --fast`."""
    if claim.usage != "command" or not claim.command:
        return ()
    commands = (one.command for one in flags_on_its_line(claim, doc) if one.command)
    counts = [len(command.words) for command in commands if command.program == claim.command.program]
    after_a_flag = len(claim.command.words) - min(counts, default=0)
    return subject.words[: len(subject.words) - after_a_flag]


def for_subcommand(
    found: list[Defined], subject: Subject, project: Project, typed_after: tuple[str, ...] = ()
) -> list[Defined]:
    """The found flags that the subcommand accepts, its own first. Where no subcommand is named, all."""
    found = [one for one in found if not stops_before(project, subject.owner, one.flag, typed_after)]
    if not subject.words or not any(one.flag.command for one in found):
        return found
    shared = [one for one in found if not one.flag.command]
    own = [one for one in found if one.flag.command and one.flag.command[-1] in subject.words]
    if own:
        own.sort(key=lambda one: -sum(word in subject.words for word in one.flag.command or ()))
        return own + shared
    named = subcommands(project, subject.owner, subject.words)
    if not named:
        return found
    return [one for one in found if _belongs_to(one, named)] + shared


def _belongs_to(one: Defined, named: set[str]) -> bool:
    """Whether a flag is the named subcommand's.

    The docs may use an alias, or stop at a group whose default subcommand has the flag.
    """
    path = one.flag.command
    if not path:
        return False
    if one.flag.rules.finds_the_command_first and named <= set(path[:-1]):
        return True  # the subcommand may be typed after the flag
    is_a_default = any(command.is_default and command.path == path for command in one.file.facts.commands)
    return path[-1] in named or (is_a_default and not named.isdisjoint(path[:-1]))
