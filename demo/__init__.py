"""Runnable demonstrations. docs/demos.md describes them."""
