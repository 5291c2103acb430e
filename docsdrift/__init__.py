"""docs-drift reports doc lines that describe code that is gone."""

__version__ = "0.2.0"
