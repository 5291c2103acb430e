"""The comments and strings that languages share, as patterns for the rows of `languages.py`.

A token that is never closed runs to the end of its line, or of the file if it may span lines. That keeps scans linear.
Each pattern starts with a plain character, which lets `re` skip ahead to it.
"""

SLASHES = r"//[^\n]*+"
BLOCK = r"/\*(?>(?:[^*]++|\*(?!/))*)(?:\*/)?"  # /* ... */
HASH = r"#[^\n]*+"
HASH_AFTER_A_SPACE = r"#(?<![^\s;]#)[^\n]*+"  # "$#" and "a#b" are no comment

DOUBLE = r'"(?>(?:[^"\\\n]++|\\[\s\S])*)"?'
SINGLE = r"'(?>(?:[^'\\\n]++|\\[\s\S])*)'?"
LONG_DOUBLE = r'"(?>(?:[^"\\]++|\\[\s\S])*)"?'  # may span lines
LONG_SINGLE = r"'(?>(?:[^'\\]++|\\[\s\S])*)'?"
TRIPLE_DOUBLE = r'"""(?>(?:[^"\\]++|\\[\s\S]|"(?!""))*)(?:""")?'
TRIPLE_SINGLE = r"'''(?>(?:[^'\\]++|\\[\s\S]|'(?!''))*)(?:''')?"
RAW_TRIPLE = r'"""[\s\S]*?(?:"{3,}+|\Z)'  # a backslash escapes nothing
INTERPOLATED = r'"(?>(?:[^"\\\n#$]++|\\[\s\S]|[#$](?:\{[^{}\n]*+\})?)*)"?'  # "a ${b("c")}" or "a #{b("c")}"
CHARACTER = r"'(?:[^'\\\n]|\\[^\n][^'\n]{0,8})'"
BACKTICKS = r"`[^`]*+`?"
# <<~TEXT, <<-EOT or <<<'SQL'. Only the group `heredoc`, from the end of that line, is the string.
HEREDOC = (
    r"""<<[<~-]?["']?(?P<tag>[A-Z_]\w*+)["']?[^\n]{0,200}+"""
    r"(?P<heredoc>(?=\n)[\s\S]*?(?:\n[ \t]*+(?P=tag)\b|\Z))"
)

JS_SLASHES = r"/(?<!http:/)(?<!https:/)/[^\n]*+"  # JSX text may hold a bare address
# A regular expression, where no division can stand: split(/[,"]/)
JS_PATTERN = (
    r"/(?:(?<=[(,=:!&|?\[;\t\n]/)|(?<=[(,=:!&|?\[>{; ] /)(?![ >])|(?<=return /)|(?<=return/)|(?<==>/)"
    r"|(?<=[(,=:] /))"
    r"(?>(?:[^/\\\n\[]|\\[^\n]|\[(?>(?:[^\]\\\n]|\\[^\n]){0,200})\]){1,600})/"
)
# In JSX text a quote may be an apostrophe or an inch mark: one that follows a word or is never closed starts no string.
_JS_KEYWORD = "|".join(rf"(?<=\b{word}.)" for word in ("case", "from", "import", "in", "of", "return", "throw"))
JS_QUOTED = "|".join(rf"{q}(?:(?<![\w\\].)|{_JS_KEYWORD})(?>(?:[^{q}\\\n]++|\\\r\n|\\[\s\S])*){q}" for q in "\"'")
JS_TEMPLATE = "`(?P<template>)"  # templates nest, so `Source` finds the end
