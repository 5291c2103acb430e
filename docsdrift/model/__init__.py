"""Immutable records shared by every layer. Lines are 1-based; paths use "/" and start at the repository root."""
