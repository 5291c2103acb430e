"""Subcommands, and the program's own name."""
