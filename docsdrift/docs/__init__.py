"""Docs are read into pages, and claims are drawn from pages. Knows nothing of code."""
