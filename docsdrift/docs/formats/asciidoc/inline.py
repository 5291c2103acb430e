"""The text of one AsciiDoc block, in the neutral spelling, with the page's attributes filled in."""

import re

from ....model.patterns import regex
from ..draft import Draft, LineCounter, LinkKind, code_span, line_breaks

_ATTRIBUTE = regex(r"(?<!\\)\{(\w[\w-]*+)\}")
_BUILT_IN = {
    **dict.fromkeys(("empty", "blank", "zwsp", "wj"), ""),
    **dict.fromkeys(("sp", "nbsp"), " "),
    **{"plus": "+", "vbar": "|", "startsb": "[", "endsb": "]", "lt": "<", "gt": ">", "amp": "&", "tilde": "~"},
    **{"caret": "^", "backslash": "\\", "two-colons": "::", "apos": "'", "quot": '"'},
}
_LABEL = r"\[(?P<label>[^\[\]]*+)\]"
_MARKUP = regex(
    r"(?P<quote>[\"'])`(?P<quoted>[^`]++)`(?P=quote)(?!\w)"
    r"|``(?P<double>[^`]++)``|(?<![\w`])`(?P<code>[^\s`][^`]*+)`"
    r"|\\(?P<escaped>(?:link|xref|image):|<<|--|[`*_+{\[#])"
    rf"|(?P<macro>\b(?:link|xref|image|anchor|footnote|pass|kbd|btn):|\bhttps?://)(?P<target>[^\s\[\]]{{0,500}}+){_LABEL}"
    r"|<<(?P<reference>[^<>,]++)(?:,(?P<caption>[^<>]*+))?>>"
    r"|\[\[\[?(?P<id>[A-Za-z_:][\w:.-]*+)(?:,[^\[\]\n]*+)?\]\]\]?"
    r"|\[\.?line-through\]#(?P<struck>[^#]++)#|\[#(?P<span_id>[\w:-]++)\](?=[#*_`])"
    r"|\*\*(?P<strong>[^\s*/][^*]*+)\*\*|(?<![\w*/.;:}-])\*(?P<bold>[^\s*/][^*]*+)(?<![\s/_-])\*(?!\w)"
    r"|(?<![\w/])__?+(?P<italic>[^\s_](?>(?:[^_]++|(?<=[^\W_])_(?=[^\W_]))*))(?<!\s)__?+(?!\w|\.\w)"
    r"|(?<![\w+])(?P<pluses>\+{1,3}+)(?P<plain>[^\s+][^+]*+)(?<!\s)(?P=pluses)(?!\w)"
    r"|(?P<line_break> \+$)|`",
    re.MULTILINE,
)
_IN_CODE = regex(r"(\+{1,3}+|\*)([^+*]++)\1|pass:[a-z,]*+\[(.*)\]")
_ANTORA = regex(r"(?:^|/)modules/[^/]++/(?:pages/(?P<page>.*)|partials/|[^/]++$)")
_MAX_VALUE = 300  # attributes may be built from each other, and so double in length with each line


class Inline:
    def __init__(self, draft: Draft, path: str) -> None:
        self.draft = draft
        self.attributes = dict(_BUILT_IN)
        self._antora = _ANTORA.search(path)
        # An included fragment takes its image folder from the page around it; a README is shown by itself.
        self.stands_alone = path.rpartition("/")[2].lower().startswith("readme")

    def define(self, name: str, value: str | None) -> None:
        """Set an attribute. None is a value that depends on the build."""
        value = value and self.fill_in(value)
        self.attributes[name] = value if value is not None and len(value) <= _MAX_VALUE else f"{{{name}}}"

    def fill_in(self, text: str) -> str:
        return _ATTRIBUTE.sub(lambda match: self.attributes.get(match[1], match[0]), text) if "{" in text else text

    def convert(self, text: str, line: int) -> str:
        return self._convert(self.fill_in(text), line)

    def link(self, line: int, target: str, kind: LinkKind) -> None:
        """Record a target, unless only the build can tell where it leads."""
        if kind == "image" and "://" not in target and not target.startswith("/"):
            folder = self.attributes.get("imagesdir")
            if self._antora or (folder is None and not self.stands_alone):
                return
            target = f"{folder.rstrip('/')}/{target}" if folder else target
        is_antoras = kind == "include" and self._antora and target.startswith(("partial$", "example$", "page$"))
        if "{" not in target and ("$" not in target or is_antoras):
            self.draft.link(line, target, kind)

    def _cross_reference(self, line: int, target: str) -> None:
        """A bare id may be defined in any file that is included with this one, so only pages are recorded."""
        page, mark, fragment = target.partition("#")
        if not page or not (mark or page.endswith(".adoc")) or ":" in page or "@" in page:
            return
        if "." not in page.rpartition("/")[2]:
            page += ".adoc"
        if self._antora and not page.startswith("./"):  # Antora counts from the module's pages folder
            if self._antora["page"] is None:
                return
            page = "../" * self._antora["page"].count("/") + page
        self.link(line, page + (mark if fragment else "") + fragment, "link")

    def _convert(self, text: str, line: int) -> str:
        lines = LineCounter(text, line)
        return _MARKUP.sub(lambda match: self._spell(match, lines.at(match.start())), text)

    def _spell(self, match: re.Match[str], line: int) -> str:
        group = match.lastgroup
        content = match[group] if group else ""
        match group:
            case "code" | "double":
                marked = _IN_CODE.fullmatch(content)
                return code_span((marked[2] or marked[3]) if marked else content.replace("\\--", "--"))
            case "quoted":
                return match["quote"] + self._convert(content, line) + match["quote"]
            case "strong" | "bold" | "italic":
                return self._convert(content, line)
            case "escaped" | "plain":
                return content.replace("`", "'")
            case "label":
                return self._macro(match["macro"], match["target"], content, line)
            case "reference" | "caption":
                self._cross_reference(line, match["reference"].strip())
                caption = self._convert(match["caption"] or "", line + match["reference"].count("\n"))
                return line_breaks(match["reference"]) + caption.lstrip(" ")
            case "id" | "span_id":
                self.draft.ids.append((content, line))
        return line_breaks(content) if group else "'"

    def _macro(self, name: str, target: str, label: str, line: int) -> str:
        if name == "anchor:":
            self.draft.ids.append((target, line))
        elif name == "xref:":
            self._cross_reference(line, target)
        elif name in ("link:", "image:"):
            self.link(line, target.strip("+"), "image" if name == "image:" else "link")
        elif name.endswith("/"):
            self.link(line, name + target, "link")
        if name in ("anchor:", "image:"):
            return line_breaks(label)
        return " " * (name == "footnote:") + self._convert(label.removesuffix("^"), line)
