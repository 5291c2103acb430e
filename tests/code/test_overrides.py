"""Defaults that a variable overrides, in each language."""

from fact_summary import summary
from scans import lines, play, table

from docsdrift import code
from docsdrift.text.languages import language_of

GO_IF = 'if v := os.Getenv("APP_PORT"); v != "" {\n'
RUST_IF = 'if let Ok(v) = env::var("APP_PORT") {\n'
RUST_DEFAULT = "impl Default for Config {\nfn default() -> Self {\nSelf { port: 8080 }\n}\n}\n"
PYTHON_IF = 'if v := os.getenv("APP_PORT"):\n    '


def go(body, above=""):
    return "main.go", f'package main\n\nimport "os"\n{above}\nfunc main() {{\n{body}\n}}\n'


def rust(body, above=""):
    return "main.rs", f"{above}fn main() {{\n{body}\n}}\n"


def python(body):
    return "app.py", f"import os\n{body}\n"


@table(
    "path, text",
    ("Go field", *go(f"cfg := Config{{Port: 8080}}\n{GO_IF}cfg.Port, _ = strconv.Atoi(v)\n}}")),
    ("Go local, read above", *go('port := "8080"\nv := os.Getenv("APP_PORT")\nif v != "" {\nport = v\n}')),
    (
        "Go constructor, nested",
        *go(
            f"cfg := defaults()\n{GO_IF}if n, err := strconv.Atoi(v); err == nil {{\ncfg.Net.Port = n\n}}\n}}",
            "func defaults() *Config {\nreturn &Config{Db: Db{Port: 1}, Net: Net{Port: 8080}}\n}",
        ),
    ),
    ("Rust field", *rust(f"let mut c = Config {{ port: 8080 }};\n{RUST_IF}c.port = v.parse()?;\n}}")),
    ("Rust Default", *rust(f"let mut c = Config::default();\n{RUST_IF}c.port = v.parse()?;\n}}", RUST_DEFAULT)),
    ("JS statement", "a.js", "const c = { port: 8080 }\nif (process.env.APP_PORT) c.port = process.env.APP_PORT\n"),
    (
        "JS copy",
        "a.js",
        "const BASE = { port: 8080 };\nconst c = { ...BASE };\n"
        "if (process.env.APP_PORT) {\n  c.port = Number(process.env.APP_PORT);\n}\n",
    ),
    ("Python keyword", *python(f"c = Config(port=8080)\n{PYTHON_IF}c.port = int(v)")),
    ("Python class", *python(f"class Config:\n    port: int = 8080\nc = Config()\n{PYTHON_IF}c.port = int(v)")),
    (
        "Python dict",
        *python('c = {"port": 8080}\nif "APP_PORT" in os.environ:\n    c["port"] = os.environ["APP_PORT"]'),
    ),
    ("Python local, read above", *python('port = 8080\nv = os.getenv("APP_PORT")\nif v:\n    port = int(v)')),
)
def test_a_changed_default_is_found(tmp_path, path, text):
    readme = "| Variable | Default |\n| --- | --- |\n| `APP_PORT` | `8080` |\n"
    result = play(tmp_path, "edit", {path: text, "README.md": readme}, {path: text.replace("8080", "9090")})
    assert lines(result) == ["README.md:3 default-mismatch APP_PORT"]
    assert "9090" in result.findings[0].code_quote


@table(
    "path, text",
    ("a switch", *go(f"cfg := Config{{Port: 8080}}\n{GO_IF}cfg.Port = 1\n}}")),
    ("another unit", *go(f"cfg := Config{{Port: 8080}}\n{GO_IF}cfg.Port = atoi(v) * 10\n}}")),
    ("an else", *go(f"port := 8080\n{GO_IF}port = v\n}} else {{\nport = 1\n}}")),
    ("another function's local", *go(f"{GO_IF}cfg.Port = v\n}}", "func f() {\ncfg := Config{Port: 8080}\n}")),
    ("another type's default", *rust(f"let mut c = Other::default();\n{RUST_IF}c.port = v;\n}}", RUST_DEFAULT)),
    ("set in a branch", *go(f"port := 8080\nif secure {{\nport = 443\n}}\n{GO_IF}port = v\n}}")),
    ("field set in a branch", *go(f"c := C{{Port: 8080}}\nif secure {{\nc.Port = 443\n}}\n{GO_IF}c.Port = v\n}}")),
    ("Python branch", *python(f"port = 8080\nif secure:\n    port = 443\n{PYTHON_IF}port = v")),
    ("Python field in a branch", *python(f"c = C(port=8080)\nif secure:\n    c.port = 443\n{PYTHON_IF}c.port = v")),
    ("Python switch", *python(f"port = 8080\n{PYTHON_IF}port = 1")),
    ("Python unit", *python(f"port = 8080\n{PYTHON_IF}port = int(v) * 10")),
    ("Python arguments", *python(f"class C:\n    port = 8080\nc = C(**loaded)\n{PYTHON_IF}c.port = v")),
)
def test_what_is_not_the_variables_default(path, text):
    assert summary(code.read(path, language_of(path), text)) == ["$APP_PORT"]
