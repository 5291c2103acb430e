"""Stated defaults."""
