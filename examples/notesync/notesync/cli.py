"""The notesync command."""

import argparse
import filecmp
import os
import shutil
from pathlib import Path


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="notesync", description="Copy changed notes to a backup folder.")
    parser.add_argument("source", nargs="?", default=os.environ.get("NOTESYNC_SOURCE", "notes"))
    parser.add_argument("--output-dir", dest="target", default="backup", help="where the copies go")
    parser.add_argument("--pattern", default="*.txt", help="which files are notes")
    parser.add_argument("--max-size", type=int, default=512, help="skip notes larger than this many KiB")
    parser.add_argument("--dry-run", action="store_true", help="list the notes and copy nothing")
    return parser


def changed_notes(source: Path, target: Path, pattern: str, max_kib: int) -> list[Path]:
    skipped = os.environ.get("NOTESYNC_SKIP", "").split(",")
    return [
        note
        for note in sorted(source.glob(pattern))
        if note.is_file()
        and note.name not in skipped
        and note.stat().st_size <= max_kib * 1024
        and not ((target / note.name).is_file() and filecmp.cmp(note, target / note.name))
    ]


def main() -> int:
    parser = build_parser()
    args = parser.parse_args()
    source, target = Path(args.source), Path(args.target)
    if not source.is_dir():
        parser.error(f"{source} is not a folder")
    notes = changed_notes(source, target, args.pattern, args.max_size)
    for note in notes:
        print(note.name)
        if not args.dry_run:
            target.mkdir(parents=True, exist_ok=True)
            shutil.copy2(note, target)
    if log := os.environ.get("NOTESYNC_LOG_FILE"):
        with open(log, "a", encoding="utf-8") as file:
            file.writelines(f"{note.name}\n" for note in notes)
    return 0
