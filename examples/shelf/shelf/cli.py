"""The shelf command."""

import argparse
from pathlib import Path

SHELF = Path("shelf.txt")


def load() -> list[str]:
    return SHELF.read_text("utf-8").splitlines() if SHELF.exists() else []


def save(titles: list[str]) -> None:
    SHELF.write_text("".join(f"{title}\n" for title in titles), "utf-8")


def show(titles: list[str]) -> None:
    for title in titles:
        print(title)


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="shelf", description="Keep a list of books to read.")
    commands = parser.add_subparsers(required=True)
    add = commands.add_parser("add", help="put a title on the shelf")
    add.add_argument("title")
    add.set_defaults(run=lambda args: save([*load(), args.title]))
    remove = commands.add_parser("remove", help="take a title off the shelf")
    remove.add_argument("title")
    remove.set_defaults(run=lambda args: save([title for title in load() if title != args.title]))
    commands.add_parser("list", help="print all titles").set_defaults(run=lambda args: show(load()))
    commands.add_parser("count", help="print how many there are").set_defaults(run=lambda args: print(len(load())))
    return parser


def main() -> None:
    args = build_parser().parse_args()
    args.run(args)
