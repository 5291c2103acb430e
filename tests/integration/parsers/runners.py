"""Runs programs with the real libraries.

A runner takes a folder to work in and a list of (source, command lines). For each source, it gives a list that says
which of its lines were accepted. Go and Rust programs share one binary, and $PROGRAM picks among them.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

from integration import extras
from repos import write

HERE = Path(__file__).parent
DEBIAN_GO = Path("/usr/share/gocode")
DEBIAN_CRATES = Path("/usr/share/cargo/registry")

CARGO_MANIFEST = """[package]
name = "programs"
version = "1.0.0"
edition = "2021"

[dependencies]
clap = { version = "4", default-features = false, features = ["std", "derive", "help"] }

[profile.dev]
debug = false
"""
CARGO_SOURCES = f"""[source.crates-io]
replace-with = "debian"

[source.debian]
directory = "{DEBIAN_CRATES}"
"""


def _output(command, folder, given=None, **variables):
    done = subprocess.run(command, cwd=folder, env=os.environ | variables, input=given, capture_output=True, text=True)
    assert done.returncode == 0, f"{command} failed: {done.stderr[-3000:]}"
    return done.stdout


def run_python(package, folder, trials):
    extras.module(package)
    command = [sys.executable, HERE / "run_python.py"]
    return json.loads(_output(command, folder, json.dumps(trials), TYPER_USE_RICH="0"))


def run_javascript(package, folder, trials):
    """NODE_PATH names the node_modules folder that has the package."""
    homes = os.environ.get("NODE_PATH", "").split(os.pathsep)
    if not any(Path(home, package, "package.json").is_file() for home in homes):
        extras.missing(f"{package} (in NODE_PATH)")
    return json.loads(_output([extras.program("node"), HERE / "run_javascript.cjs"], folder, json.dumps(trials)))


def _run_binary(binary, trials):
    def accepts(number, words):
        return subprocess.run([binary, *words], env={"PROGRAM": str(number)}, capture_output=True).returncode == 0

    return [[accepts(number, words) for words in lines] for number, (_, lines) in enumerate(trials)]


def run_go(folder, trials):
    if not (DEBIAN_GO / "src/github.com/spf13/cobra").is_dir():
        extras.missing("golang-github-spf13-cobra-dev")
    files, cases = {}, ""
    for number, (source, _) in enumerate(trials):
        files[f"program{number}.go"] = source.replace("func main()", f"func main{number}()")
        cases += f'case "{number}": main{number}()\n'
    files["main.go"] = f'package main\nimport "os"\nfunc main() {{ switch os.Getenv("PROGRAM") {{\n{cases}}} }}\n'
    write(folder, files)
    _output([extras.program("go"), "build", "-o", "loom"], folder, GO111MODULE="off", GOPATH=str(DEBIAN_GO))
    return _run_binary(folder / "loom", trials)


def run_rust(folder, trials):
    if not any(DEBIAN_CRATES.glob("clap-4*")):
        extras.missing("librust-clap-dev")
    modules, arms = "", ""
    for number, (source, _) in enumerate(trials):
        modules += f"mod program{number} {{\n{source}\npub fn run() {{ main() }}\n}}\n"
        arms += f'"{number}" => program{number}::run(),\n'
    main = f'fn main() {{ match std::env::var("PROGRAM").unwrap().as_str() {{\n{arms}_ => unreachable!() }} }}\n'
    source = "#![allow(warnings)]\n" + modules + main
    write(folder, {"Cargo.toml": CARGO_MANIFEST, ".cargo/config.toml": CARGO_SOURCES, "src/main.rs": source})
    _output([extras.program("cargo"), "build", "--offline", "--quiet", "--target-dir", "target"], folder)
    return _run_binary(folder / "target/debug/programs", trials)
