"""The mdoc macros that stand within a line, turned into plain roff text."""

from collections.abc import Sequence

_ENCLOSURES = {"Op": "[]", "Bq": "[]", "Brq": "{}", "Aq": "<>", "Pq": "()", "Dq": '""', "Qq": '""', "Sq": "''"}
_OPENERS = {"Oo": "[", "Bo": "[", "Bro": "{", "Ao": "<", "Po": "(", "Do": '"', "Qo": '"', "So": "'"}
_CLOSERS = {"Oc": "]", "Bc": "]", "Brc": "}", "Ac": ">", "Pc": ")", "Dc": '"', "Qc": '"', "Sc": "'"}
_CODE, _ROMAN = r"\f[C]", r"\f[R]"
_WORD_STYLES = {"Fl": "-{}", "Ar": "<{}>", "Ev": _CODE + "{}" + _ROMAN}
_PLAIN = "Ad An Ap Cd Cm Dv Em Er Fa Fn Ic Li Lk Ms Mt Nd Nm No Ns Pa Pf Sx Sy Ta Tn Va Vt Xc Xo Xr"
CALLABLE = frozenset({*_ENCLOSURES, *_OPENERS, *_CLOSERS, *_WORD_STYLES, *_PLAIN.split(), "Ql"})
_TRAILING = frozenset(".,:;)]?!")


def spell(words: Sequence[str], program: str) -> str:
    """The text of a line of macros and their arguments. `program` is what a bare `Nm` stands for."""
    end = len(words)
    while end and words[end - 1] in _TRAILING:
        end -= 1
    pieces: list[str] = []
    closers: list[str] = []
    macro, space = "", ""
    for index, word in enumerate(words[:end]):
        following = words[index + 1] if index + 1 < end else "."
        is_bare = following in CALLABLE or following in _TRAILING or following == "|"
        if word in _ENCLOSURES or word == "Ql":
            opener, closer = (_CODE, _ROMAN) if word == "Ql" else (_ENCLOSURES[word][0], _ENCLOSURES[word][1])
            pieces.append(space + opener)
            closers.append(closer)
            space = ""
        elif word in _OPENERS or word in ("(", "[") or (word == "Fl" and is_bare):
            pieces.append(space + _OPENERS.get(word, "-" if word == "Fl" else word))
            space = ""
        elif word in _CLOSERS or word in _TRAILING:
            pieces.append(_CLOSERS.get(word, word))
            space = " "
        elif word == "Ns":
            space = ""
        elif word in ("|", "Ta") or (word == "Nm" and is_bare):
            pieces.append(space + (program if word == "Nm" else "|"))
            space = " "
        elif word not in CALLABLE:
            is_section = macro == "Xr" and words[index - 1] != "Xr"
            pieces.append(f"({word})" if is_section else space + _WORD_STYLES.get(macro, "{}").format(word))
            space = "" if macro == "Pf" and words[index - 1] == "Pf" else " "
        if word in CALLABLE:
            macro = word
    return "".join([*pieces, *reversed(closers), *words[end:]])
