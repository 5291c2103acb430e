"""Hermes loads this folder as a package and calls `register`."""

from .docsdrift.hermes import register

__all__ = ["register"]
