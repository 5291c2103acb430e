"""Runs checks on one tree or two. Ignores and thresholds are applied here, in one place."""
