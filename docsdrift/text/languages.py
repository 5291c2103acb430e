r"""The one table of languages: their files, fence labels, comments, strings, visibility and forms of declaration.

"Adding a language" in docs/architecture.md has a worked example. `Language` explains each column.

`declares` pairs a kind with a pattern. The pattern is tried after a statement's annotations and modifiers. If it ends
by matching "(", a list of parameters follows. The kinds are:

    type, enum          It owns what its body declares. An enum's body starts with constants between commas.
                        Its bases are the capitalised words between the pattern's end and the body.
    function, constant  A named constructor, such as Cart.empty(), is a function.
    field               A constant if it is in no type. A getter that is read without brackets is a field.
    constructor         Only its parameters, which belong to the type. It needs no NAME.
    extension           Nothing, but its body is read: for the type NAME, or else for the type around it.
    namespace           The PATH of its body, or of the rest of the file.
    key, default        A config key, and the statement in its body that gives its VALUE.
    private section     The visibility of what follows, as with `private:`. So is `public section`.
    nothing             It keeps a later pattern from matching: `import a;` is no field.

All patterns but those of `comments` and `strings` may have these placeholders:

    a space      Any white space, line breaks too. It may be empty, except between two words. In a class, write \s.
    NAME, NAMES  The declared name, or several between commas.
    OWNER        Its type, where the declaration names one: Cart in `void Cart::clear()`.
    TYPE         A type, such as `a.b.Map<K, List<V>>?` or `char *`.
    GENERICS     Angle brackets and all inside them.
    PATH         a.b, a::b or a\b.
    VALUE        Nothing. The default starts here, and runs to the end of the statement or parameter.

A pattern may hold each of NAME, OWNER, TYPE, PATH and VALUE once. It must run in linear time: repeat a character
possessively (\w++), and a group atomically or only a few times ({0,4}).
`python benchmarks/regex_timing.py --only NAME` tries a row on long input.
"""

from typing import NamedTuple

from . import tokens as t


class Language(NamedTuple):
    """One row. A file ending belongs to one row only.

    Each pattern of `comments` and `strings` matches a whole token, quotes included; tokens.py has the usual ones.
    They are tried in order, so a triple quote goes before a single one.

    A private member, and all inside it, is no interface. If a change adds `unseen` code to a file, a name that left
    that file is only a lead. A method with the `override` word may still be inherited from a dependency after it went.
    In a language without such a word, any method may be.
    """

    name: str
    files: str = ""  # ".kt .kts". A word with no dot in front is a whole file name
    fences: str = ""  # the labels of its samples, beside its name and its files' endings
    interpreters: str = ""  # words of a #! line
    comments: tuple[str, ...] = (t.SLASHES, t.BLOCK)
    strings: tuple[str, ...] = (t.DOUBLE, t.CHARACTER)
    is_indented: bool = False  # a body is the lines indented below its head, and not a pair of braces
    annotation: str = ""  # stands before a declaration. If it ends in an opening bracket, it runs to the closing one
    modifiers: str = ""  # words that stand before a declaration
    declares: tuple[tuple[str, str], ...] = ()  # kinds and patterns. The first that fits a statement decides
    parameter: str = ""  # one parameter, if callers may name it. Those in braces are tried too: f(a, {b, c})
    field_parameter: str = ""  # one parameter of a type or constructor that is a field too
    private: str = ""  # found in a private declaration, from its first modifier to the end of its pattern's match
    public: str = ""  # if given, a declaration in which it is not found is private, unless it is in an interface
    unseen: str = ""  # code that gives a type members which no row sees: a mixin, or a generator's annotation
    override: str = ""  # the word that marks a method which overrides, if the language has one


_AT = r"@(?!interface\b)[\w.:]++\(?"  # @Deprecated(since = "2")
_SET = r"(?: =(?![=>]) VALUE)?"
_TYPED = rf"NAME(?: : TYPE)?{_SET}"  # port: Int = 80
_RECEIVER = r"(?:GENERICS )?(?:(?:\w++\.){0,4}OWNER(?:GENERICS)?\??\.)?"  # <T> List<T>. before a Kotlin extension
_OF_ANY_OBJECT = r"\b(?:[tT]oString|[eE]quals|hashCode|GetHashCode|[mM]ain) \("  # or of any program: no interface
_C_TYPE = r"(?:TYPE ){1,6}(?:OWNER(?:GENERICS)?::){0,4}"  # API const char *Cart::
_C_BODY = r"\{(?>(?:[^{}]{1,400}+|\{[^{}]{0,400}+\}){0,40})\}"  # { union { int a; } b; }
# List<int>, the record (int, int), or void Function(int)?
_DART_TYPE = r"(?:TYPE|\([^()]{0,200}+\)\??)(?:(?: Function(?:GENERICS)?|(?<=Function))\([^()]{0,200}+\)\??)?"

# Of a file or sample in no known language, such as YAML or a makefile.
PLAIN = Language("", comments=(t.HASH_AFTER_A_SPACE,), strings=(t.DOUBLE, t.SINGLE))

LANGUAGES = (
    Language(
        "python",
        files=".py .pyw",
        fences="python3 py3 pycon python-repl doctest ipython ipython3",
        interpreters="python",
        comments=(t.HASH,),
        strings=(t.TRIPLE_DOUBLE, t.TRIPLE_SINGLE, t.DOUBLE, t.SINGLE),
    ),
    Language(
        "javascript",
        files=".js .mjs .cjs .jsx .ts .mts .cts .tsx .vue .svelte .astro",
        fences="node typescript",
        interpreters="node deno bun",
        comments=(t.JS_SLASHES, t.BLOCK, t.JS_PATTERN),  # a regular expression is blanked as a comment is
        strings=(t.JS_QUOTED, t.JS_TEMPLATE),
    ),
    Language("go", files=".go", fences="golang", strings=(t.DOUBLE, t.CHARACTER, t.BACKTICKS)),
    Language(
        "rust",
        files=".rs",
        strings=(
            r'r(?P<hashes>#{1,8})"[\s\S]*?(?:"(?P=hashes)|\Z)',  # r#"a "b""#
            r'r(?:(?<!\wr)|(?<=\b[bc]r))"[^"]*+"?',  # r"C:\"
            t.LONG_DOUBLE,
            t.CHARACTER,
        ),
    ),
    Language(
        "java",
        files=".java",
        strings=(t.TRIPLE_DOUBLE, t.DOUBLE, t.CHARACTER),
        annotation=_AT,
        modifiers="public protected private static final abstract default sealed non-sealed synchronized native "
        "transient volatile strictfp",
        declares=(
            ("namespace", r"package PATH"),
            ("nothing", r"import "),
            ("enum", r"enum NAME"),
            ("type", r"(?:class|@?interface|record) NAME(?:GENERICS)?(?: \()?"),
            ("field", r"TYPE NAME\(\) default VALUE"),  # an attribute of an annotation
            ("function", r"(?:GENERICS (?:@\w++ ){0,3})?TYPE NAME \("),
            ("field", rf"TYPE NAMES (?=[=;\[]){_SET}"),
        ),
        field_parameter=r"TYPE NAME",
        unseen=r"@(?:Getter|Setter|Data|Value(?!\()|\w{0,5}Builder|With|Delegate)\b",  # Lombok
        override="@Override",
        private=rf"\bprivate\b|{_OF_ANY_OBJECT}",
    ),
    Language(
        "kotlin",
        files=".kt .kts",
        strings=(t.RAW_TRIPLE, t.INTERPOLATED, t.CHARACTER, r"`[^`\n]*+`?"),
        annotation=_AT,
        modifiers="public protected private internal open final abstract sealed data inner value annotation override "
        "const lateinit inline suspend operator infix tailrec external expect actual vararg noinline crossinline",
        declares=(
            ("namespace", r"package PATH"),
            ("extension", r"companion object\b"),
            ("enum", r"enum class NAME(?: \()?"),
            ("type", r"(?:class|(?:fun )?interface|object|typealias) NAME(?:GENERICS)?(?:(?: @?\w++){0,3}? \()?"),
            ("constructor", r"constructor \("),
            ("function", rf"fun {_RECEIVER}NAME \("),
            ("field", rf"va[lr] {_RECEIVER}{_TYPED}"),
        ),
        parameter=rf"(?:va[lr] )?{_TYPED}",
        field_parameter=rf"va[lr] {_TYPED}",
        private=rf"\b(?:private|internal)\b|{_OF_ANY_OBJECT}",
        override="override",
    ),
    Language(
        "csharp",
        files=".cs",
        fences="c#",
        strings=(r'"(?:(?<=@")|(?<=@\$"))(?>(?:[^"]++|"")*)"?', t.RAW_TRIPLE, t.DOUBLE, t.CHARACTER),  # @"C:\"
        annotation=r"\[",
        modifiers="public protected private internal static readonly const sealed abstract virtual override partial "
        "async extern unsafe new required event volatile this ref out in params",
        declares=(
            ("namespace", r"namespace PATH"),
            ("nothing", r"(?:global|using|var|await|return) |(?:TYPE )?operator\b"),
            ("enum", r"enum NAME"),
            ("type", r"(?:record (?:class |struct )?|class |struct |interface |delegate TYPE )NAME(?:GENERICS)?\(?"),
            ("constructor", r"\w++ \((?=[^;]{0,2000}?\) (?:[{:]|=>))"),
            ("function", r"(?:TYPE|\([^()]{0,200}+\)\??) NAME(?:GENERICS)? \("),
            ("field", rf"TYPE NAME (?=[{{=;,])(?:\{{[\w\s;]{{0,80}}+\}})?{_SET}"),  # int Port { get; set; } = 80;
        ),
        parameter=rf"TYPE NAME{_SET}",
        field_parameter=rf"TYPE (?=[A-Z])NAME{_SET}",  # record Point(int X)
        private=rf"\bprivate\b|(?<!protected\s)\binternal\b|{_OF_ANY_OBJECT}",
        public=r"\b(?:public|protected|partial|namespace)\b",  # another part of a partial class may say public
        unseen=r"\bpartial\b|\[(?:ObservableProperty|RelayCommand)\b",
        override="override",
    ),
    Language(
        "php",
        files=".php",
        interpreters="php",
        comments=(t.SLASHES, t.BLOCK, r"#(?!\[)[^\n]*+"),
        strings=(t.HEREDOC, t.LONG_DOUBLE, t.LONG_SINGLE),
        annotation=r"#\[|<\?php",
        modifiers="public protected private static final abstract readonly var",
        declares=(
            ("namespace", r"namespace PATH"),
            ("type", r"(?:class|interface|trait|enum) NAME"),
            ("constructor", r"function __construct \("),
            ("function", r"function &?NAME \("),
            ("field", rf"(?:const (?:\w++ (?=\w))?|case )NAME{_SET}"),
            ("field", rf"(?<=\w\s)(?:[\w?|\\]++ )?\$NAME{_SET}"),  # after a modifier: public ?int $port = 80
            ("extension", r"if \( ! (?:function|class)_exists"),
        ),
        parameter=rf"[\w?|\\&.\s]*+\$NAME{_SET}",
        field_parameter=rf"(?<=[cdey]\s)[\w?|\\\s]*+\$NAME{_SET}",  # after public, protected, private or readonly
        unseen=r"(?<=[ \t])use [A-Z\\]|\b__(?:call|callStatic|get)\b",  # a trait, or a method that answers any name
        private=r"\bprivate\b",
    ),
    Language(
        "ruby",
        files=".rb .rake",
        interpreters="ruby",
        comments=(t.HASH, r"=(?<![^\n]=)begin\b[\s\S]*?(?:\n=end|\Z)", r"_(?<=\n_)_END__\b[\s\S]*+"),
        strings=(t.HEREDOC, t.INTERPOLATED, t.SINGLE),
        is_indented=True,
        declares=(
            ("private section", r"private(?=[^\S\n]*+\n)"),
            ("public section", r"(?:public|protected)(?=[^\S\n]*+\n)"),
            ("extension", r"class << self"),
            ("type", r"(?:class|module) (?:PATH::)?NAME"),
            ("constructor", r"def initialize\b\(?"),
            ("function", r"(?:\w++[^\S\n]++)?def (?:self\.|OWNER\.)?NAME[?!=]?\(?"),
            ("function", r"alias(?:_method)? :?NAME"),
            ("field", r"[mc]?attr_(?:reader|writer|accessor)\(? NAMES"),
            ("field", r"(?=[A-Z])NAME =(?![=~]) VALUE"),
        ),
        parameter=r"NAME: VALUE",
        private=r"^private|\bdef (?:to_s|to_json|inspect|hash|eql)\b",  # any object has those
        unseen=r"\b(?:include|extend|prepend) [A-Z:]|\b(?:define_method|method_missing|delegate_missing_to)\b",
    ),
    Language(
        "c",
        files=".c .h .cc .cpp .cxx .hh .hpp .hxx",
        fences="c++",
        strings=(r'"(?<=R")(?P<mark>\w{0,16}+)\([\s\S]*?(?:\)(?P=mark)"|\Z)', t.DOUBLE, t.CHARACTER),  # R"x(a)x"
        annotation=r"template GENERICS|\[(?=\[)|__attribute__ \(",
        modifiers="static inline virtual explicit constexpr mutable",
        declares=(
            ("constant", r"# define NAME(?:[^\S\n]++(?=\S)VALUE)?"),
            ("private section", r"private :"),
            ("public section", r"(?:public|protected) :"),
            ("namespace", r"namespace PATH"),
            ("extension", r'extern "C" (?=\{)'),
            ("enum", r"typedef enum (?:\w++ )?(?=\{[^{}]{0,4000}+\} NAME)"),
            ("type", rf"typedef (?:struct|union) (?:\w++ )?(?={_C_BODY} NAME)"),
            ("enum", r"enum (?:class |struct )?(?:NAME )?(?=[:{])"),
            ("type", r"(?:typedef )?(?:class|struct|union) (?:[A-Z_]++ )??NAME(?:GENERICS)? (?:final )?(?=\{|:[^:])"),
            ("type", r"using NAME ="),
            ("type", r"typedef (?:TYPE ){1,6}(?:\( \* )?NAME (?=[;)\[])"),
            ("nothing", r"(?:using|friend|namespace|return|typedef) |(?:class|struct) \w++ ;"),
            ("nothing", r"[^;(){}]{0,200}?\boperator\b"),
            ("function", rf'(?:extern "C" )?{_C_TYPE}NAME \('),
            ("field", rf"{_C_TYPE}NAME (?=[=;,\[{{]){_SET}"),
        ),
    ),
    Language(
        "swift",
        files=".swift",
        strings=(r'#(?P<quotes>"""|")[\s\S]*?(?:(?P=quotes)#|\Z)', t.TRIPLE_DOUBLE, t.DOUBLE),  # #"a "b""#
        annotation=rf"{_AT}|\w++\(set\)|class (?=func|var)",
        modifiers="public open internal package private fileprivate static final override required convenience "
        "mutating nonmutating lazy weak unowned dynamic indirect nonisolated optional",
        declares=(
            ("type", r"(?:class|struct|enum|protocol|actor|typealias|associatedtype) NAME"),
            ("extension", r"extension (?:\w++\.){0,4}NAME"),
            ("constructor", r"init[?!]?(?:GENERICS)? \("),
            ("function", r"func `?NAME`?(?:GENERICS)? \("),
            ("field", rf"(?:let|var) `?NAME`?(?: : TYPE)?{_SET}"),
            ("field", rf"case `?NAMES{_SET}"),
        ),
        parameter=rf"(?!_\s)NAME(?: \w++)? :(?: TYPE)?{_SET}",  # callers write the first of two names
        private=r"private\b(?!\()",
    ),
    Language(
        "dart",
        files=".dart",
        interpreters="dart",
        strings=(
            r"""r(?<!\wr)(?P<triple>"{3}|'{3})[\s\S]*?(?:(?P=triple)|\Z)""",
            r"""r(?<!\wr)(?:"[^"\n]*+"?|'[^'\n]*+'?)""",  # r'C:\'
            t.TRIPLE_DOUBLE,
            t.TRIPLE_SINGLE,
            t.INTERPOLATED,
            r"'(?>(?:[^'\\$\n]++|\\.|\$\{[^{}\n]{0,200}+\}|\$)*)'?",  # '${row['id']}'
        ),
        annotation=r"@[\w.]++\(?",
        modifiers="abstract base interface final sealed static const late var external factory covariant required",
        declares=(
            ("nothing", r"(?:import|export|library|part)\b(?! [=(])|(?:TYPE )?operator\b(?! (?:;|=[^=]))"),
            ("enum", r"enum NAME"),
            ("type", r"(?:mixin class|class|mixin|extension type(?: const)?) NAME"),
            ("extension", r"extension(?: (?!on\b)\w++)?(?:GENERICS)? on (?:\w++\.)?NAME"),
            ("type", r"typedef NAME(?:GENERICS)? ="),
            ("constructor", r"(?!Function\b)_?[A-Z]\w*+ \("),
            ("function", r"_?[A-Z]\w*+\.NAME \("),  # Cart.empty()
            ("field", rf"(?:{_DART_TYPE} )?\b[gs]et\b NAME"),
            ("function", rf"(?:{_DART_TYPE} )?\b(?!Function\b)NAME(?:GENERICS)? \("),
            ("field", rf"(?:{_DART_TYPE} )?\bNAMES (?=[=;]){_SET}"),
        ),
        parameter=rf"(?:{_DART_TYPE} )??(?:this\.|super\.)?\bNAME(?= (?:[=,)}}\]]|\Z)){_SET}",
        private=r"\b_\w*+(?:<[^<>]{0,200}+>)?\s*+(?:[(=]\s*+)?\Z",  # the name, and not a type as in _State build()
    ),
    Language(
        "lua",
        files=".lua",
        interpreters="lua",
        comments=(r"--\[(?P<level>=*+)\[[\s\S]*?(?:\](?P=level)\]|\Z)", r"--[^\n]*+"),
        strings=(r"\[(?P<depth>=*+)\[[\s\S]*?(?:\](?P=depth)\]|\Z)", t.DOUBLE, t.SINGLE),
        is_indented=True,
        modifiers="local",
        declares=(  # by custom, M is the module itself
            ("function", r"function (?:M[.:]|OWNER[.:]){0,4}NAME \("),
            ("function", r"(?:M\.|OWNER\.){0,4}NAME = function \("),
            ("field", r"(?:M\.|OWNER\.){1,4}NAME =(?!=) VALUE"),
        ),
        private=r"^local\b|\b_",
    ),
    Language(
        "shell",
        files=".sh .bash .zsh .ksh .bats",
        interpreters="sh",
        comments=PLAIN.comments,
        strings=PLAIN.strings,
        is_indented=True,
        declares=(("function", r"function (?P<name>[\w:-]++)"), ("function", r"(?P<name>[\w:-]++) \(\)")),
        private=r"\b_",
    ),
    Language(
        "hcl",
        files=".tf",
        fences="terraform",
        comments=(t.HASH, t.SLASHES, t.BLOCK),
        strings=(t.HEREDOC, t.INTERPOLATED),
        declares=(
            ("key", r'(?:variable|output) "(?P<name>[\w-]++)"'),
            ("default", r"default = VALUE"),
        ),
    ),
    Language(
        "proto",
        files=".proto",
        fences="protobuf proto3",
        strings=(t.DOUBLE, t.SINGLE),
        modifiers="optional required repeated",
        declares=(
            ("namespace", r"package PATH"),
            ("nothing", r"option "),
            ("type", r"(?:message|enum|service) NAME"),
            ("extension", r"oneof |extend (?:\w++\.){0,8}NAME"),
            ("function", r"rpc NAME"),
            ("field", r"(?:\.?TYPE )?NAME = -?\d"),
        ),
    ),
    Language(
        "cmake",
        files=".cmake CMakeLists.txt",
        comments=(t.HASH,),
        strings=(t.LONG_DOUBLE,),
        declares=(
            ("key", r'(?i:(?:cmake_dependent_)?option) \( NAME(?: "[^"]{0,400}+" (?P<word>\w++) \))?'),
            ("key", r'(?i:set) \( NAME (?:"[^"]{0,400}+"|[^\s()]++) CACHE (?!INTERNAL)'),
        ),
    ),
    # Of these, only the comments and strings are known.
    Language("slash", files=".scala .groovy .fs .zig .m .mm .d .v", strings=(t.TRIPLE_DOUBLE, t.DOUBLE, t.SINGLE)),
    PLAIN._replace(
        name="hash",
        interpreters="fish",
        files=".pl .pm .r .ex .exs .jl .nim .cr .fish .ps1 .psm1 .tcl .nu .awk .hs .ml .clj .el .vim",
    ),
)

_BY_FILE = {file: row.name for row in LANGUAGES for file in row.files.split()}
_BY_INTERPRETER = {word.encode(): row.name for row in LANGUAGES for word in row.interpreters.split()}
_BY_LABEL = {
    label.lstrip("."): row for row in LANGUAGES for label in (row.name, *row.fences.split(), *row.files.split())
}


def language_of(path: str, data: bytes = b"") -> str:
    """The name of a file's language, by its ending or else its #! line. "" for a file that is not source code."""
    name = path.rpartition("/")[2]
    _, dot, ending = name.rpartition(".")
    if language := _BY_FILE.get(name) or _BY_FILE.get(dot + ending.lower()):
        return language
    if not data.startswith((b"#!", b"\xef\xbb\xbf#!")):
        return ""
    first_line = data[:100].partition(b"\n")[0]
    named = [word for word in _BY_INTERPRETER if word in first_line]
    return _BY_INTERPRETER[max(named, key=len)] if named else "hash"  # fish is not sh


def language_named(label: str) -> Language:
    """The row for a language's name or a fence label: "kotlin", "kt", "c++". `PLAIN`, whose name is "", if none."""
    return _BY_LABEL.get(label, PLAIN)
