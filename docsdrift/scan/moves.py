"""Files that a change moved, and the links that follow from that."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Sequence
from urllib.parse import quote, unquote

from ..model.claims import Claim, Rewrite
from ..project.files import File
from .renames import Pair


def moves(pairs: Sequence[Pair]) -> dict[str, str]:
    """Old path to new, for each file that went while just one with its content, or most of it, came."""
    gone = [old for old, new in pairs if old.exists and not new.exists]
    came = [new for old, new in pairs if new.exists and not old.exists]
    by_content, by_name = defaultdict(list), defaultdict(list)
    for file in came:
        by_content[file.data.replace(b"\r", b"")].append(file)
        by_name[file.path.rpartition("/")[2]].append(file)
    found = {}
    for old in gone:
        named = by_name[old.path.rpartition("/")[2]]
        same = by_content[old.data.replace(b"\r", b"")] if old.data else []
        choices = same or [file for file in (named or came[: 20 * (len(gone) <= 20)]) if _is_mostly(old, file)]
        choices = choices if len(choices) == 1 else [file for file in choices if file in named]
        if len(choices) == 1:
            found[old.path] = choices[0].path
    return found


def _is_mostly(old: File, new: File) -> bool:
    if not old.data:  # a binary file is never read, so its name has to do
        return old.path.rpartition("/")[2] == new.path.rpartition("/")[2]
    rows = {row.strip() for row in old.rows} - {""}
    return len(rows & {row.strip() for row in new.rows}) > len(rows) * 0.6


def relink(claim: Claim, doc: File, old: str, new: str) -> Rewrite | None:
    """The link or path, written for the file's new place in the way that it was written for the old."""
    written = claim.name.partition("#")[0].partition("?")[0]
    plain = unquote(written)
    folder = doc.path.rpartition("/")[0]
    if claim.kind == "path":
        fixed = new if plain == old else ""
    elif plain == "/" + old:
        fixed = "/" + new
    elif claim.setting == "document":  # Sphinx leaves the extension off, and "/" is its source folder
        fixed = "" if plain.startswith("/") else posixpath.relpath("/" + new, "/" + folder).rpartition(".")[0]
    elif plain.startswith("/") or posixpath.basename(plain) != posixpath.basename(old):
        fixed = ""  # a site's address, which the generator decides
    else:
        fixed = posixpath.relpath("/" + new, "/" + folder)
        fixed = "./" + fixed if written.startswith("./") and not fixed.startswith(".") else fixed
    if claim.kind == "link" and claim.setting in ("link", "html") or claim.setting == "image" and ".md" in doc.path:
        fixed = re.sub(r"[^\w./-]", lambda found: quote(found[0], errors="surrogateescape"), fixed)  # c#/a.md
    return Rewrite(written, fixed) if fixed else None
