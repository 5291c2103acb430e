"""Keeps a list of books to read."""
