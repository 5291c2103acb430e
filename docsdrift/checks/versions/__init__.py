"""Versions and dependencies."""
